// A low fence, glued on the lid, that centres a card over the slot's antenna.
// It has no floor, so it adds nothing between reader and tag, and a monkey fits inside it.
include <sizes.scad>

height = 2.4;
rim = 6;
wing = 16;
play = 1.5;
mark = 9;

inside = [card_width + 2 * play, card_height + 2 * play];

linear_extrude(height) difference() {
    translate([0, rim / 2]) offset(3) offset(-3) square(inside + [2 * wing, rim], center = true);
    // Open at the front, to slide a card out.
    translate([0, -1]) square(inside + [0, 2], center = true);
}

// The marks of the left and right buttons.
linear_extrude(height + 1.2) {
    translate([-(inside.x + wing) / 2, 0]) circle(d = 1.1 * mark);
    translate([(inside.x + wing) / 2, 0]) square(mark, center = true);
}
