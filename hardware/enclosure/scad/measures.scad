// Every measure of the enclosure, in millimetres and degrees.
// The origin is on top of the base, under the mast. The tray lies towards -x, the chest towards +x,
// and the players' side of the panel towards -y.

/* [Choices] */
board = "pi";        // [pi: Pi 4 or 5, zero: Zero 2 W]
tray = 210;          // inside the rim
tube = 25;           // the mast, a square aluminium tube
tube_length = 300;
ribbon_length = 500;
cup = 90;            // across its mouth
die = 16;
bed = 180;           // the printer
gap = 0.3;           // between parts that slide into each other

/* [The head, over a whole table] */
table = [700, 1200];
head_height = 1100;  // of the lens, over the table's middle
stand_away = 450;    // from the table's middle to the boom's upright
box_away = 250;      // from the upright, at the table's edge, to the Pi's socket
long_ribbon_length = 2000;
bulb_at = [700, 850];  // out from the table's middle, and up: one bulb beyond each long edge
bulb_lumens = 1500;
boom_thread = [9.525, 14.3, 8.4];  // 3/8-16: the stud, the nut's flats, and its thickness
arm_thread = [6.35, 11.1, 5.6];    // 1/4-20

/* [Raspberry Pi's measures] */
// From Raspberry Pi's mechanical drawings, as other published designs quote them.
// The Module 2 and the Wide are taken to have the Module 3's holes.
board_size = board == "zero" ? [65, 30] : [85, 56];
board_holes = board == "zero" ? [58, 23] : [58, 49];
board_hole_inset = 3.5;
camera_board = [23.862, 25, 1.12];  // the Module 3, with its ribbon towards +x
camera_holes = [12.5, 21];
camera_hole_inset = 2;
lens_inset = 14.4;                  // from the edge opposite the ribbon
lens_length = 7.4;                  // in front of the board

/* [Bought parts: typical sizes, so measure yours] */
small_button = [24, 28, 38];        // hole, bezel, depth under the panel with its connectors
big_button = [25, 61, 55];
lamp_hole = 5.1;
display_window = [31, 17];          // shows all of a 0.96-inch or a 1.3-inch display
display_board = [36, 34, 6];
speaker = [84, 32, 43];
power_bank = [152, 72, 28];
microphone = [60, 18, 10];          // a USB stick in the socket of its extension lead
light = [10, 64, 3];
buzzer = [24, 9];                   // across, and deep
tube_wall = 1.5;
base_thickness = 12;
felt = 1;

/* [Hidden] */
$fn = 24;
wall = 2.5;
floor = 3;
screw_hole = 3.4;                   // for a 3 mm wood screw
screw_pilot = 2.5;
screw_head = 6.5;

// The chest, measured from the middle of its floor.
chest = 170;
chest_height = 90;                  // in the middle; it slopes down to the front
inside = chest / 2 - wall;
slope = 10;
board_at = [-76, 20];               // the corner by the card slot and the power socket
post_height = 6;
board_posts = [for (x = [0, 1], y = [0, 1])
    board_at + [board_hole_inset + x * board_holes.x, board_hole_inset + y * board_holes.y]];
ribbon_socket = board_at + [board == "zero" ? 0 : 55, 8];
bank_at = [-inside + gap, -inside + 4, floor + 2];
speaker_at = [-4, inside - gap - speaker.y, 34];
buzzer_height = 52;
hatch = [power_bank.y + 10, power_bank.z + 9, 2];
floor_screws = [[-66, 4], [68, 4], [68, 62]];

// The panel, measured from its middle.
eave = 3;
panel = [chest + 2 * eave, chest / cos(slope) + 2 * eave, 4];
collar = 1.2;                       // holes and lettering stand this much above the panel
panel_screws = [for (x = [-1, 1], y = [-1, 1]) [x, y] * (inside - 3)];
small_buttons = [
    ["1", [-64, 28]], ["2", [-31, 28]], ["3", [2, 28]],
    ["4", [-64, -13]], ["5", [-31, -13]], ["6", [2, -13]],
    ["ROBBERY", [-52, -55]], ["OUT", [0, -55]], ["UNDO", [52, -55]]];
big_button_at = [52, 14];
lamps = [["TRUTH", [-50, 68]], ["LIE", [50, 68]]];
display_at = [0, 63];

// The mast. Cables leave its foot through a port into the chest.
sleeve = tube + 9;
port = [tube - 2 * tube_wall, 18];
port_height = 24;
tube_seat = port_height + port.y;
foot_height = 88;
foot_screws = [for (x = [-21, 10], y = [-1, 1]) [x, y * 46]];
chest_at = [sleeve / 2 + gap + chest / 2, -ribbon_socket.y];

// The lantern, measured from the mast's axis at the underside of its floor.
lantern = [80, 88, 54];             // across the floor, across the top, and tall
lantern_middle = sleeve / 2 - lantern.x / 2;
lantern_grip = 24;
lantern_height = tube_seat + tube_length - lantern_grip;
lens_in_lantern = [-45, 0, 1];
light_x = -25;
lens = lens_in_lantern + [0, 0, lantern_height];

// The tray begins beyond the point between light and lens, where the top of a die would mirror the light.
rim = [10, 8];
tray_near = -40;
tray_at = [tray_near - tray / 2, 0];
coaster = [cup + 22, 3, 3];         // across, its floor, and its lip
tilt = (atan((lens.x - tray_near) / lens.z) + atan((lens.x - tray_near + tray) / (lens.z - die))) / 2;

base_from = [tray_near - tray - 2 * rim.x, -max(tray / 2 + 2 * rim.x, 125)];
base_to = [ceil((chest_at.x + chest / 2 + 10) / 10) * 10, -base_from.y];

// From the Pi's socket, over to the mast, up it, and down to the camera.
ribbon_route = [
    [chest_at.x + ribbon_socket.x, 0, floor + post_height], [chest_at.x + ribbon_socket.x, 0, port_height],
    [0, 0, port_height + port.y / 2], [0, 0, lantern_height + lantern_grip + 6],
    [-sleeve / 2 - 3, 0, lantern_height + lantern_grip + 6], lens + [5, 0, lens_length]];
