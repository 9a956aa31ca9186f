import numpy as np
import pytest

from hardware.enclosure.measures import Measures


def at(x, y, z):
    place = np.eye(4)
    place[:3, 3] = x, y, z
    return place.tolist()


@pytest.fixture
def measures():
    """A camera that looks straight down on a 100 mm tray from 300 mm."""
    return Measures(
        pieces=[],
        bed=180,
        die=16,
        lens=(0, 0, 300),
        tilt=0,
        tray=100,
        tray_middle=(0, 0, 0),
        coaster_floor=4,
        ribbon_route=[(0, 0, 0), (0, 0, 300), (30, 40, 300)],
        ribbon_length=500,
        panel=(170, 170, 4),
        display=((0, 60), (31, 17)),
        panel_holes=[("A & B", (-30, 10), 24), ("C", (30, 10), 5)],
        board_holes=(58, 49),
        camera_holes=[(0, 10.5)],
        base=(470, 250),
    )
