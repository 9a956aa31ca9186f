// The mast's foot, and the lantern on top of it with the camera, the light and the microphone.
// The lantern sits on the mast, not on an arm, and the camera tilts towards the tray: an arm would swing.

camera_in_lantern = move(lens_in_lantern) * turn_y(tilt);
camera_posts = [for (x = [0, 1], y = [-1, 1])
    [camera_hole_inset - lens_inset + x * camera_holes.x, y * camera_holes.y / 2]];

module foot() difference() {
    union() {
        layer(0, foot_height) square(sleeve, center = true);
        layer(0, 4) translate([-28, -55]) square([28 + sleeve / 2, 110]);
        at([[-sleeve / 2 + 4, 0], [sleeve / 2 - 14, 0]]) rotate([0, 0, 90])
            across(4) polygon([[-55, 0], [55, 0], [55, 4], [0, foot_height + 10 - tube], [-55, 4]]);
        across(sleeve) polygon([[-28, 0], [0, 0], [0, 60], [-sleeve / 2, 60], [-28, 4]]);
    }
    layer(tube_seat, foot_height + 1) square(tube + gap, center = true);
    translate([-port.x / 2, -port.x / 2, port_height]) cube([port.x, port.x, port.y + 1]);
    translate([0, -port.x / 2, port_height]) cube([sleeve, port.x, port.y]);
    layer(-1, 5) at(foot_screws) circle(d = screw_hole, $fn = 8);
    set_screw(foot_height - 8, 180);
    set_screw(foot_height - 8, 90);
}

// A screw in this hole presses the tube against the far side of its sleeve.
module set_screw(height, side) translate([0, 0, height]) rotate([0, 90, side])
    cylinder(d = screw_pilot, h = sleeve, $fn = 8);

module lantern() difference() {
    union() {
        translate([lantern_middle, 0]) lantern_shell();
        layer(0, lantern_grip + 3) square(sleeve - 1, center = true);
        multmatrix(camera_in_lantern) layer(-6, lens_length) at(camera_posts) circle(d = 4, $fn = 12);
    }
    layer(-20, 0) square(3 * lantern.x, center = true);
    layer(-1, lantern_grip) square(tube + gap, center = true);
    layer(0, lantern.z) square(port.x, center = true);
    layer(-1, floor + 1) {
        translate([lens_in_lantern.x + 1, 0]) square([19, 15], center = true);
        translate([light_x, light.y / 2 + 1]) square([light.x + 2, 5], center = true);
    }
    multmatrix(camera_in_lantern) layer(2, lens_length + 1) at(camera_posts) circle(d = 1.7, $fn = 8);
    set_screw(9, 0);
}

// Its windows let sound in to the microphone. The side behind the mast has none.
module lantern_shell() difference() {
    taper(lantern.x, lantern.y, lantern.z);
    translate([0, 0, floor]) taper(lantern.x - 2 * wall, lantern.y - 2 * wall, lantern.z);
    for (side = [0, 90, 180]) rotate([0, 0, side]) translate([0, lantern.x / 2, 0]) across(16)
        at([[-23, 14], [0, 14], [23, 14]]) polygon([[-8, 0], [8, 0], [8, 22], [0, 31], [-8, 22]]);
}

roof_skirt = 4;

module roof() difference() {
    mouth = lantern.y + gap;
    union() {
        layer(0, roof_skirt) square(mouth + 2 * wall + 2, center = true);
        translate([0, 0, roof_skirt]) taper(mouth + 2 * wall + 2, 26, 35);
        translate([0, 0, roof_skirt + 34]) taper(16, 20, 6);
        translate([0, 0, roof_skirt + 40]) taper(20, 2, 10);
    }
    layer(-1, roof_skirt) square(mouth, center = true);
    translate([0, 0, roof_skirt]) taper(mouth, mouth - 62, 31);
}
