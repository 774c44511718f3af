// A paper monkey stands in the slit. Underneath goes the sticker, and over it the fruit disc.
include <sizes.scad>

height = 7;
slit_width = 0.9;
slit_depth = 4.5;
disc_depth = 0.5;
sticker_depth = 0.3;

module base() {
    difference() {
        cylinder(d = base_diameter, h = height);
        translate([0, 0, height])
            cube([monkey_width + 2 * fit, slit_width, 2 * slit_depth], center = true);
        cylinder(d = fruit_disc_diameter + 2 * fit, h = 2 * disc_depth, center = true);
        cylinder(d = sticker_diameter + 2 * fit, h = 2 * (disc_depth + sticker_depth), center = true);
    }
}

// It prints with the recesses up, and needs no supports. The preview also shows it as it stands.
translate([0, 0, height]) rotate([180, 0, 0]) base();
if ($preview) translate([-base_diameter - 8, -20, 0]) base();
