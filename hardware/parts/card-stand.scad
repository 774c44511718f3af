// Stands an inventory card on its long edge. The arrow and the card's face point at the others.
include <sizes.scad>

width = 0.7 * card_width;
depth = 34;
height = 8;
slit_width = 1.4;  // a sleeved card
slit_depth = 5;
lean = 8;  // degrees, towards the owner

difference() {
    hull() {
        linear_extrude(2) square([width, depth], center = true);
        linear_extrude(height) square([width, 8], center = true);
    }
    translate([0, 0, height - slit_depth]) rotate([-lean, 0, 0])
        translate([-width, -slit_width / 2, 0]) cube([2 * width, slit_width, height]);
    translate([0, 7 - depth / 2, 1.2]) rotate(-90) cylinder(r = 4.5, h = height, $fn = 3);
}

// The card, in the preview only.
%translate([0, 0, height - slit_depth]) rotate([-lean, 0, 0])
    translate([-card_width / 2, -0.2, 0]) cube([card_width, 0.4, card_height]);
