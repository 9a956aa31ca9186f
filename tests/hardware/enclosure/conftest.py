import numpy as np
import pytest

from hardware.enclosure.measures import Head, Measures


def at(x, y, z):
    place = np.eye(4)
    place[:3, 3] = x, y, z
    return place.tolist()


@pytest.fixture
def head():
    """A camera a metre above a table of 60 × 100 cm, between two bulbs."""
    return Head(
        pieces=[],
        bed=180,
        die=16,
        lens=(0, 0, 1016),
        tilt=0,
        zone=(600, 1000),
        zone_middle=(0, 0, 0),
        under_dice=0,
        ribbon_route=[(0, 0, 1016), (400, 0, 1016), (400, 0, 0)],
        ribbon_length=2000,
        bulbs=[(-700, 0, 1016), (700, 0, 1016)],
        lumens=2000,
    )


@pytest.fixture
def measures(head):
    """A camera that looks straight down on a 100 mm tray from 300 mm."""
    return Measures(
        pieces=[],
        bed=180,
        die=16,
        lens=(0, 0, 300),
        tilt=0,
        head=head,
        zone=(100, 100),
        zone_middle=(0, 0, 0),
        under_dice=4,
        ribbon_route=[(0, 0, 0), (0, 0, 300), (30, 40, 300)],
        ribbon_length=500,
        panel=(170, 170, 4),
        display=((0, 60), (31, 17)),
        panel_holes=[("A & B", (-30, 10), 24), ("C", (30, 10), 5)],
        board_holes=(58, 49),
        camera_holes=[(0, 10.5)],
        base=(470, 250),
    )
