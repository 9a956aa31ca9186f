// The whole enclosure. Open this file in OpenSCAD to see it assembled, or set `piece` to export one piece.

include <measures.scad>
include <shapes.scad>
include <chest.scad>
include <panel.scad>
include <mast.scad>
include <tray.scad>
include <head.scad>
include <bought.scad>

piece = "all";
assert(board == "pi" || board == "zero", "board is pi or zero");

in_chest = move(chest_at);
on_panel = in_chest * on_chest_top;
in_lantern = move([0, 0, lantern_height]);
on_board = in_chest * move(concat(board_at, floor + post_height));
on_coaster = move(concat(tray_at + [-14, -8], felt));
on_dice = [on_coaster * move([-13, 9, coaster.y + felt]) * turn_z(25),
           on_coaster * move([14, -8, coaster.y + felt]) * turn_z(-20)];

// Each piece's name, whether it is printed, its colour in the pictures, and where each copy goes.
pieces = [
    ["chest", true, "#96602f", [in_chest]],
    ["panel", true, "#4a3524", [on_panel]],
    ["hatch", true, "#4a3524", [in_chest * move([chest / 2 + gap, bank_middle]) * turn_z(90) * turn_x(90)]],
    ["foot", true, "#55504c", [move([0, 0])]],
    ["lantern", true, "#c99a3c", [in_lantern]],
    ["roof", true, "#55504c", [in_lantern * move([lantern_middle, 0, lantern.z - roof_skirt])]],
    ["rim_corner", true, "#6e4523", [for (side = [0 : 90 : 270]) move(tray_at) * turn_z(side)]],
    ["coaster", true, "#96602f", [on_coaster * turn_z(-125)]],
    ["base", false, "#dcc091", [move([0, 0])]],
    ["tray_felt", false, "#4f8a63", [move(tray_at)]],
    ["coaster_felt", false, "#4f8a63", [on_coaster * move([0, 0, coaster.y])]],
    ["tube", false, "#8a8d92", [move([0, 0, tube_seat])]],
    ["pi", false, "#2f9e55", [on_board]],
    ["pi_plugs", false, "#b9bcc2", [on_board]],
    ["power_bank", false, "#3b6ea5", [in_chest * move(bank_at)]],
    ["speaker", false, "#3a3a3e", [in_chest * move(speaker_at)]],
    ["buzzer", false, "#3a3a3e", [in_chest * move([0, -inside, buzzer_height]) * turn_x(-90)]],
    ["small_button", false, "#f3e9d2", [for (button = small_buttons) on_panel * move(button[1])]],
    ["big_button", false, "#d23b2e", [on_panel * move(big_button_at)]],
    ["truth_lamp", false, "#3ddc6a", [on_panel * move(lamps[0][1])]],
    ["lie_lamp", false, "#ff4a3a", [on_panel * move(lamps[1][1])]],
    ["display", false, "#16324f", [on_panel * move(display_at)]],
    ["camera", false, "#2f9e55", [in_lantern * camera_in_lantern]],
    ["microphone", false, "#3a3a3e", [in_lantern * move([-50, -lantern.x / 2 + wall + 1, floor])]],
    ["light", false, "#fff3b0", [in_lantern * move([light_x - light.x / 2, -light.y / 2 - 2, -light.z])]],
    ["die", false, "#fbf7ee", on_dice],
    ["pips", false, "#202020", on_dice],
];

hung = move([0, 0, head_height]);
head_pieces = [
    ["head", true, "#c99a3c", [hung * move([0, 0, head_to.z]) * turn_x(180)]],
    ["camera", false, "#2f9e55", [hung]],
    ["boom", false, "#3a3a3e", [hung]],
    ["boom_nut", false, "#b9bcc2", [hung]],
    ["arm_nut", false, "#b9bcc2", [hung]],
];

module shape(name) {
    if (name == "head") head();
    if (name == "boom") boom();
    if (name == "boom_nut") boom_nut();
    if (name == "arm_nut") arm_nut();
    if (name == "chest") chest();
    if (name == "panel") panel();
    if (name == "hatch") hatch();
    if (name == "foot") foot();
    if (name == "lantern") lantern();
    if (name == "roof") roof();
    if (name == "rim_corner") rim_corner();
    if (name == "coaster") coaster();
    if (name == "base") base();
    if (name == "tray_felt") layer(0, felt) square(tray, center = true);
    if (name == "coaster_felt") cylinder(d = coaster.x - 7, h = felt, $fn = 64);
    if (name == "tube") tube();
    if (name == "pi") pi();
    if (name == "pi_plugs") pi_plugs();
    if (name == "power_bank") cube(power_bank);
    if (name == "speaker") cube(speaker);
    if (name == "buzzer") cylinder(d = buzzer[0], h = buzzer[1]);
    if (name == "small_button") button(small_button);
    if (name == "big_button") button(big_button);
    if (name == "truth_lamp" || name == "lie_lamp") lamp();
    if (name == "display") display();
    if (name == "camera") camera();
    if (name == "microphone") cube(microphone);
    if (name == "light") cube(light);
    if (name == "die") die();
    if (name == "pips") pips();
}

if (piece == "all") for (one = pieces, place = one[3]) color(one[2]) multmatrix(place) shape(one[0]);
else shape(piece);

// What the checks, the templates and the pictures read: `Measures` in measures.py.
if (piece == "measures") echo([
    ["pieces", pieces], ["bed", bed], ["die", die], ["lens", lens], ["tilt", tilt], ["zone", [tray, tray]],
    ["zone_middle", concat(tray_at, felt)], ["under_dice", coaster.y + felt],
    ["ribbon_route", ribbon_route], ["ribbon_length", ribbon_length],
    ["panel", panel], ["display", [display_at, display_window]],
    ["panel_holes", concat(
        [for (button = small_buttons) [button[0], button[1], small_button[0]]],
        [["DISHONESTY!", big_button_at, big_button[0]]],
        [for (lamp = lamps) [lamp[0], lamp[1], 5]])],
    ["board_holes", board_holes], ["camera_holes", camera_posts], ["base", base_to - base_from],
    ["head", [
        ["pieces", head_pieces], ["bed", bed], ["die", die], ["lens", [0, 0, head_height]], ["tilt", 0],
        ["zone", table], ["zone_middle", [0, 0, 0]], ["under_dice", 0], ["ribbon_length", long_ribbon_length],
        ["ribbon_route", [[0, 0, head_height + 10], [stand_away, 0, head_height + 10], [stand_away, 0, 0],
                          [stand_away, box_away, 0]]],
        ["bulbs", [for (side = [-1, 1]) [side * bulb_at[0], 0, bulb_at[1]]]], ["lumens", bulb_lumens]]],
]);
