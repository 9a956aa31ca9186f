// The head that hangs the camera over a whole table, from a microphone boom or a lamp's arm.
// Its origin is the front of the lens. The boom and the ribbon leave towards +x, over the table's long edge.

head_from = [-20, -17, 14.5];
head_to = [34, 17, 36];
boom_axis = [head_to.x, 0, 25.5];
nut_skin = 3;                        // between a nut and the shoulder of its stud
arm_at = [-4, 0];
head_as_printed = turn_x(180) * move([0, 0, -head_to.z]);

module head() multmatrix(head_as_printed) difference() {
    union() {
        translate(head_from) cube(head_to - head_from);
        // A hood guards the board, and is open towards the ribbon.
        layer(3, head_from.z + 1) difference() {
            translate([head_from.x, head_from.y]) square([30, head_to.y - head_from.y]);
            translate([head_from.x + wall, head_from.y + wall]) square([30, head_to.y - head_from.y - 2 * wall]);
        }
        layer(lens_length + camera_board.z, head_from.z + 1) at(camera_posts) circle(d = 4, $fn = 12);
    }
    layer(lens_length, head_from.z) at(camera_posts) circle(d = 1.7, $fn = 8);
    // Both nuts slide in from below, and each stud pulls its nut against the skin.
    hull() for (drop = [0, 20]) translate([0, 0, -drop]) boom_nut(gap);
    along_boom(-nut_skin - boom_thread[2] - 4, 1) circle(d = boom_thread[0] + 2 * gap);
    hull() for (drop = [0, 15]) translate([0, 0, -drop]) arm_nut(gap);
    layer(head_from.z, head_to.z + 1) translate(arm_at) circle(d = arm_thread[0] + 2 * gap);
}

module hexagon(flats) circle(d = flats / cos(30), $fn = 6);

module along_boom(from, to) translate(boom_axis) rotate([0, 90, 0]) layer(from, to) children();

module boom_nut(room = 0) along_boom(-nut_skin - boom_thread[2] - room, -nut_skin) difference() {
    hexagon(boom_thread[1] + room);
    circle(d = boom_thread[0]);
}

module arm_nut(room = 0) layer(head_to.z - nut_skin - arm_thread[2], head_to.z - nut_skin) translate(arm_at)
    hexagon(arm_thread[1] + room);

// The boom's last few centimetres, and its stud.
module boom() {
    along_boom(0, 50) circle(d = 16);
    along_boom(-10, 1) circle(d = boom_thread[0] - gap);
}
