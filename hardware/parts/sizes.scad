// Millimetres. Measure your own reader: clones differ. The layout reads these sizes too.
board_length = 60;
board_width = 40;
board_thickness = 1.6;
antenna_inset = 20;  // from the end without pins to the antenna's centre
tray_wall = 5;

sticker_diameter = 25;
fruit_disc_diameter = 36;
monkey_width = 36;
base_diameter = 40;
card_width = 88;
card_height = 63;

fit = 0.3;  // play on each side of anything that drops in
$fn = 96;
