import math

import pytest

from hardware.enclosure.optics import CameraModule, dimmest_lux, view_of_zone

CAMERA = CameraModule(across=90, down=60, pixels=2000)  # so its focal length is 1000 pixels


def test_the_view_from_straight_above(measures):
    view = view_of_zone(measures, CAMERA)
    assert view.die_pixels == pytest.approx(1000 * 16 / 300)
    assert view.spare_degrees == pytest.approx(30 - math.degrees(math.atan(50 / 280)))
    assert view.steepest_degrees == pytest.approx(math.degrees(math.atan(math.hypot(50, 50) / 280)))


@pytest.mark.parametrize(("tilt", "seen"), [(30, True), (0, False), (-30, False)])
def test_the_camera_must_tilt_towards_a_tray_that_lies_to_one_side(measures, tilt, seen):
    aside = measures.model_copy(update={"zone_middle": (-170, 0, 0), "tilt": tilt})
    assert (view_of_zone(aside, CAMERA).spare_degrees > 0) is seen


def test_a_bulb_of_one_candela_gives_one_lux_at_a_metre(head):
    spot = head.model_copy(update={"zone": (0, 0), "bulbs": [(0, 0, 1000)], "lumens": 4 * math.pi})
    assert dimmest_lux(spot) == pytest.approx(1)
