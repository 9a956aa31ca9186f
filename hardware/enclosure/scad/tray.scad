// The tray's rim, in four equal corners; and the coaster on which a cup is carried to it.

module rim_corner() difference() {
    intersection() {
        taper(tray + 2 * rim.x, tray + 2 * rim.x - 3, rim.y);
        translate([0.5, 0.5, -1]) cube(tray);  // the joints let a spill out
    }
    layer(-1, rim.y + 1) square(tray, center = true);
    screws = [[tray / 2 + 4.3, 20], [20, tray / 2 + 4.3], [1, 1] * (tray / 2 + 4.3)];
    layer(-1, rim.y) at(screws) circle(d = screw_hole, $fn = 8);
    layer(4, rim.y + 1) at(screws) circle(d = screw_head, $fn = 12);
}

// The cup is set down on it after the shake. Cup and dice then travel together, so that nothing slides.
module coaster() difference() {
    union() {
        cylinder(d = coaster.x, h = coaster.y + coaster.z, $fn = 64);
        layer(0, coaster.y + coaster.z) translate([coaster.x / 2, 0]) rounded([50, 26], 9);
    }
    layer(coaster.y, 20) circle(d = coaster.x - 6, $fn = 64);
    // The handle is undercut, so that a fingertip gets beneath it.
    translate([coaster.x / 2 + 25, 0, 0]) across(30) polygon([[-5, -1], [1, -1], [1, 5]]);
}
