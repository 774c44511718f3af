// Holds a reader against the underside of the lid, flat face up. Glue the rim to the lid.
include <sizes.scad>

solder_gap = 0.8;  // above the board, for joints trimmed flush
ledge = 1.5;
ledge_height = 2;
lead_width = 26;

height = ledge_height + board_thickness + solder_gap;

// The board's outline, grown by `margin`. The antenna's centre is the origin.
module outline(margin) {
    translate([-antenna_inset - margin, -board_width / 2 - margin])
        square([board_length + 2 * margin, board_width + 2 * margin]);
}

render() difference() {
    linear_extrude(height) outline(tray_wall);
    translate([0, 0, ledge_height]) linear_extrude(height) outline(fit);
    translate([0, 0, -1]) linear_extrude(height + 2) {
        outline(-ledge);
        // The pins' joints, and the lead that drops from them.
        translate([board_length - antenna_inset, 0]) square([tray_wall, lead_width], center = true);
        // Three notches point at the antenna's centre, to line up with a cross on the lid.
        side = board_width / 2 + tray_wall;
        for (at = [[0, side], [0, -side], [-antenna_inset - tray_wall, 0]])
            translate(at) circle(2, $fn = 4);
    }
}
