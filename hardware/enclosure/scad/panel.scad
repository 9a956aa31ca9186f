// The button panel. To shed a spill, it slopes, every hole has a collar, and its eaves drip clear of the walls.

module panel() {
    layer(0, 1) difference() { panel_plate(); drip_groove(); }
    layer(1, panel.z) panel_plate();
    layer(panel.z, panel.z + collar) difference() {
        union() { collars(); lettering(); }
        panel_holes();
    }
}

module panel_plate() difference() { rounded([panel.x, panel.y], 4); panel_holes(); }

module drip_groove() difference() {
    square([panel.x, panel.y] - [2.6, 2.6], center = true);
    square([panel.x, panel.y] - [5, 5], center = true);
}

module panel_holes() {
    for (button = small_buttons) translate(button[1]) circle(d = small_button[0] + gap, $fn = 32);
    translate(big_button_at) circle(d = big_button[0] + gap, $fn = 32);
    for (lamp = lamps) translate(lamp[1]) circle(d = lamp_hole, $fn = 16);
    translate(display_at) square(display_window, center = true);
    at(panel_screws) circle(d = screw_hole, $fn = 8);
}

module collars() {
    for (button = small_buttons) translate(button[1]) circle(d = small_button[1] + 2, $fn = 32);
    translate(big_button_at) circle(d = big_button[1] + 2, $fn = 48);
    for (lamp = lamps) translate(lamp[1]) circle(d = lamp_hole + 5, $fn = 16);
    translate(display_at) square(display_window + [10, 10], center = true);
    at(panel_screws) circle(d = screw_head + 1, $fn = 16);
}

module lettering() {
    for (button = small_buttons) caption(button[0], button[1], small_button[1], len(button[0]) == 1 ? 6.5 : 5);
    for (lamp = lamps) caption(lamp[0], lamp[1], lamp_hole + 4, 5);
    caption("DISHONESTY!", big_button_at, big_button[1], 5.5);
}

// In front of its part, where a seated player can see it.
module caption(words, part_at, part_width, size) translate(part_at - [0, part_width / 2 + 2.6 + size])
    text(words, size, "DejaVu Sans:style=Bold", halign = "center", $fn = 6);
