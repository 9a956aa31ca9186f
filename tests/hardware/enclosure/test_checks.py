"""Each check is shown a design that breaks it. `./run enclosure` runs them on the real design."""

import pytest
import trimesh

from hardware.enclosure.checks import check_case, check_head
from hardware.enclosure.measures import CasePart
from tests.hardware.enclosure.conftest import at

BRICK = trimesh.creation.box((20, 20, 20))
BESIDE_THE_TRAY = at(200, 0, 10)


def faults(measures, mesh=BRICK, places=(BESIDE_THE_TRAY,), **changes):
    design = measures.model_copy(update={"pieces": [CasePart("brick", True, "red", list(places))], **changes})
    return " / ".join(finding.words for finding in check_case(design, {"brick": mesh}) if not finding.passed)


def test_pieces_may_rest_on_each_other(measures):
    assert faults(measures, places=[BESIDE_THE_TRAY, at(200, 0, 30)]) == ""


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"mesh": trimesh.Trimesh(BRICK.vertices, BRICK.faces[1:])}, "is not watertight"),
        ({"mesh": BRICK + BRICK.copy().apply_translation((30, 0, 0))}, "falls apart"),
        ({"mesh": trimesh.creation.box((20, 181, 20))}, "does not fit a 180 mm printer"),
        ({"places": [BESIDE_THE_TRAY, at(200, 0, 29)]}, "brick and brick share 400 mm³"),
        ({"places": [at(0, 0, 150)]}, "between the lens and the zone is brick"),
        ({"zone": (220, 220)}, "a Module 3 sees the zone with -0.9° to spare"),
        ({"lens": (0, 0, 600)}, "a die at least 25 pixels wide"),
        ({"ribbon_length": 360}, "ribbon runs 350 mm"),
    ],
)
def test_a_bad_design_fails(measures, change, fault):
    assert fault in faults(measures, **change)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({}, ""),
        ({"zone": (1000, 600)}, "-6.1° to spare"),
        ({"lens": (0, 0, 1500), "bulbs": [(-700, 0, 900), (700, 0, 900)]}, "a die at least 19 pixels wide"),
        ({"ribbon_length": 1000}, "ribbon runs 1416 mm"),
        ({"lumens": 800}, "the bulbs give the table at least"),
        ({"bulbs": [(-700, 0, 1016), (400, 0, 1016)]}, "glare falls -100 mm outside"),
    ],
)
def test_a_badly_hung_head_fails(head, change, fault):
    failed = " / ".join(c.words for c in check_head(head.model_copy(update=change), {}) if not c.passed)
    assert fault in failed and bool(failed) == bool(fault)
