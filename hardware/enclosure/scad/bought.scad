// The room that each bought part needs, for the checks and the pictures. None of these is printed.

module pi() {
    linear_extrude(1.6) translate(board_size / 2) rounded(board_size, 3);
    if (board != "zero") translate([10, 8, 1]) cube([35, 38, 13]);  // a cooler
}

module pi_plugs() {
    translate([7, board == "zero" ? 1 : 50, 1.6]) cube([51, 5, 32]);  // jumper wires on the header
    if (board == "zero") translate([4, 30, 0]) cube([28, 26, 8]);     // it lies turned round, camera socket first
    else {
        translate([66, 2, 1.6]) cube([64, 52, 15]);                   // the USB sockets, and plugs in them
        translate([5, -20, 0]) cube([13, 20, 8]);                     // an angled power plug
    }
}

// A button stands on its collar, and `size` is its hole, its bezel and its depth.
module button(size) {
    layer(panel.z + collar, panel.z + collar + 3) circle(d = size[1], $fn = 32);
    translate([0, 0, panel.z + collar + 3]) cylinder(d1 = size[1] - 6, d2 = size[1] * 0.66, h = size[1] / 7, $fn = 32);
    layer(-1, panel.z + collar + 1) circle(d = size[0] - gap);
    layer(-size[2], 0) circle(d = size[0] + 5);
}

module lamp() layer(-20, panel.z + collar + 4) circle(d = lamp_hole - gap, $fn = 12);

module display() {
    layer(-display_board.z, 0) square([display_board.x, display_board.y], center = true);
    layer(-22, -1) translate([0, display_board.y / 2 - 3]) square([11, 4], center = true);
}

// The origin is the front of the lens, which looks towards -z.
module camera() {
    layer(0, lens_length) square(11, center = true);
    translate([-lens_inset, -camera_board.y / 2, lens_length]) cube(camera_board);
    translate([camera_board.x - lens_inset - 6, -10, lens_length + 1]) cube([6, 20, 3]);
}

module tube() layer(0, tube_length) difference() {
    square(tube, center = true);
    square(tube - 2 * tube_wall, center = true);
}

module base() layer(-base_thickness, 0) translate((base_from + base_to) / 2) rounded(base_to - base_from, 8);

module die() hull() {
    layer(0, die) square(die - 3, center = true);
    layer(1.5, die - 1.5) rounded([die, die], 1.5, $fn = 8);
}

// Five on top, and three, four and one round the sides. They stand proud, to show in the pictures.
module pips() translate([0, 0, die / 2]) {
    corners = [[-1, -1], [1, 1], [-1, 1], [1, -1]];
    faces = [[[0, 0, 0], concat(corners, [[0, 0]])], [[90, 0, 0], [[-1, -1], [0, 0], [1, 1]]],
             [[-90, 0, 0], corners], [[0, -90, 0], [[0, 0]]]];
    for (face = faces) rotate(face[0]) layer(die / 2, die / 2 + 0.1) at(face[1] * die / 4) circle(d = die / 5, $fn = 12);
}
