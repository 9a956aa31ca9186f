// The chest, which holds the Pi, the speaker and the power bank; and the hatch over the power bank.

on_chest_top = move([0, 0, chest_height]) * turn_x(slope);
bank_middle = bank_at.y + power_bank.y / 2;

module chest() difference() {
    union() {
        difference() {
            layer(0, 2 * chest_height) chest_outline();
            layer(floor, 3 * chest_height) square(2 * inside, center = true);
        }
        corner_posts();
        layer(floor - 1, floor + post_height) at(board_posts) circle(d = 5.5);
        bank_cradle();
        speaker_ledge();
        hatch_rails();
        on_front_wall(1.2) polygon([[-13, 66], [13, 66], [13, 44], [0, 32], [-13, 44]]);
    }
    multmatrix(on_chest_top) {
        layer(0, 3 * chest_height) square(2 * chest, center = true);
        layer(-10, 1) at(panel_screws) circle(d = screw_pilot, $fn = 8);
    }
    layer(floor, floor + post_height + 1) at(board_posts) circle(d = 2.2, $fn = 8);
    layer(-1, floor + 1) at(floor_screws) circle(d = screw_hole, $fn = 8);
    wall_openings();
}

// The walls, with two straps up the front and two up the back.
module chest_outline() {
    rounded([chest, chest], 2, $fn = 8);
    at([[-66, 0], [66, 0]]) square([14, chest + 2.4], center = true);
}

module on_front_wall(depth) translate([0, -chest / 2, 0]) across(2 * depth) children();

// They hang from the top on a slant, so that they print without support and leave the floor free.
module corner_posts() for (screw = panel_screws) {
    corner = [sign(screw.x), sign(screw.y)] * inside;
    top = chest_height + corner.y * tan(slope);
    hull() {
        layer(top - 12, top + 3) translate(corner * (1 - 3.5 / inside)) square(9, center = true);
        layer(top - 24, top - 23) translate(corner * (1 + 0.5 / inside)) square(1, center = true);
    }
}

// Two runners keep the power bank off a wet floor, and a fence keeps it from the Pi.
module bank_cradle() {
    layer(floor - 1, bank_at.z) at([[0, bank_middle - 22], [0, bank_middle + 22]])
        square([2 * inside - 16, 3], center = true);
    layer(floor - 1, 14) translate([0, bank_at.y + power_bank.y + 2]) square([2 * inside - 16, 2], center = true);
}

module speaker_ledge() translate([speaker_at.x + speaker.x / 2, inside, speaker_at.z]) rotate([0, 0, 90])
    across(speaker.x - 10) polygon([[1, 0], [-7, 0], [-7, -1], [1, -9]]);

module hatch_rails() layer(0, hatch.y) translate([chest / 2, bank_middle]) difference() {
    translate([-1, -hatch.x / 2 - 2.5]) square([hatch.z + 2 * gap + 3, hatch.x + 5]);
    translate([0, -hatch.x / 2 - gap]) square([hatch.z + 2 * gap, hatch.x + 2 * gap]);
    translate([-2, -hatch.x / 2 + 3]) square([20, hatch.x - 6]);
}

module wall_openings() {
    translate([-inside, ribbon_socket.y, port_height + port.y / 2]) cube([10, port.x, port.y], center = true);
    translate([inside - 1, bank_at.y - 1, bank_at.z]) cube([wall + 2, power_bank.y + 2, power_bank.z + 2]);
    on_front_wall(wall + 1) {
        translate([0, buzzer_height + 2]) circle(d = 7, $fn = 12);  // a keyhole lets the buzzer be heard
        polygon([[0, buzzer_height + 4], [3.5, buzzer_height - 9], [-3.5, buzzer_height - 9]]);
        at([[-40, floor + 0.75], [40, floor + 0.75]]) square([12, 1.5], center = true);  // drains
    }
    louvres(0, [10, 42], [40 : 7 : 70]);      // the back: the speaker, whose ties also pass through these
    louvres(0, [-38], [12 : 7 : 33]);         // cool air comes in low, behind the Pi
    louvres(90, [62], [12 : 7 : 33]);
    louvres(90, [-24, 62], [62 : 7 : 76]);    // and warm air leaves high
    louvres(-90, [-56, -24], [62 : 7 : 76]);
}

// Slots that slope down and out, so that what runs down the wall stays outside. Side 0 is the back.
module louvres(side, columns, heights) rotate([0, 0, side]) for (x = columns, z = heights)
    translate([x, inside, z]) rotate([0, 0, 90])
        across(26) polygon([[-1, 1], [-1, 4.5], [wall + 1, 2.5 - wall], [wall + 1, -1 - wall]]);

// It slides up in its rails. The notch lets a mains lead in.
module hatch() {
    layer(0, hatch.z) difference() {
        translate([-hatch.x / 2, 0]) square([hatch.x, hatch.y]);
        translate([hatch.x / 2 - 14, 0]) square([7, 26], center = true);
    }
    layer(0, hatch.z + 4) translate([0, hatch.y - 5]) square([30, 3], center = true);
}
