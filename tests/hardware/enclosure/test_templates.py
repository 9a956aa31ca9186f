from xml.etree import ElementTree

from hardware.enclosure.templates import templates


def holes(sheet):
    circles = ElementTree.fromstring(sheet).findall("{*}circle")
    return [tuple(float(circle.get(key)) for key in ("cx", "cy", "r")) for circle in circles]


def test_a_unit_of_a_template_is_a_millimetre(measures):
    for sheet in map(ElementTree.fromstring, templates(measures).values()):
        width, height = sheet.get("viewBox").split()[2:]
        assert (sheet.get("width"), sheet.get("height")) == (f"{width}mm", f"{height}mm")


def test_holes_have_their_true_sizes_and_distances(measures):
    sheets = templates(measures)
    left, right = holes(sheets["template-lid.svg"])
    assert (right[0] - left[0], right[1] - left[1], left[2], right[2]) == (60, 0, 12, 2.5)
    first, *_, last = (hole for hole in holes(sheets["template-fittings.svg"]) if hole[2] == 1.25)
    assert (last[0] - first[0], last[1] - first[1]) == (58, 49)
