// Placements as matrices, so that the checks can read them too, and a few plain shapes.

function move(to) = [[1, 0, 0, to.x], [0, 1, 0, to.y], [0, 0, 1, len(to) > 2 ? to.z : 0], [0, 0, 0, 1]];
function turn_x(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function turn_y(a) = [[cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0], [0, 0, 0, 1]];
function turn_z(a) = [[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];

module at(points) for (point = points) translate(point) children();

module rounded(size, radius) offset(radius) offset(-radius) square(size, center = true);

// Extrudes a drawing from one height to another.
module layer(from, to) translate([0, 0, from]) linear_extrude(to - from) children();

// A square frustum, centred on the z axis.
module taper(bottom, top, height) linear_extrude(height, scale = top / bottom) square(bottom, center = true);

// Extrudes a drawing in the x-z plane along y, equally to both sides.
module across(width) rotate([90, 0, 0]) linear_extrude(width, center = true) children();
