"""What each camera module sees of the tray, as a pinhole camera."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.enclosure.measures import Measures

DIE_PIXELS = 30  # the narrowest die that the camera page accepts
STEEPEST_VIEW = 45  # degrees from straight above

Points = NDArray[np.float64]


class CameraModule(NamedTuple):
    """A field of view in degrees, from Raspberry Pi's documentation, and the picture's width in the box."""

    across: float
    down: float
    pixels: int


CAMERAS = {
    "Module 3": CameraModule(66, 41, 2304),
    "Module 3 Wide": CameraModule(102, 67, 2304),
    "Module 2": CameraModule(62.2, 48.8, 1640),
}


@dataclass(frozen=True)
class TrayView:
    """The worst that a camera gets anywhere in the tray."""

    spare_degrees: float  # between the tray and the picture's edge; below zero, the tray is cut off
    die_pixels: float
    steepest_degrees: float


def tray_corners(measures: Measures, height: float = 0) -> Points:
    half = measures.tray / 2
    x, y, z = measures.tray_middle
    return np.array([(x + right, y + back, z + height) for right in (-half, half) for back in (-half, half)])


def view_of_tray(measures: Measures, camera: CameraModule) -> TrayView:
    """Takes the tray from its felt up to the top of a die on a coaster."""
    corners = np.vstack(
        [tray_corners(measures), tray_corners(measures, measures.coaster_floor + measures.die)]
    )
    off_axis = np.degrees(np.arctan(np.abs(_project(corners, measures)))).max(axis=0)
    focal_pixels = camera.pixels / 2 / math.tan(math.radians(camera.across / 2))
    edges = [
        np.linalg.norm(_project(corners + step, measures) - _project(corners, measures), axis=1).min()
        for step in np.eye(3)[:2] * measures.die
    ]
    rays = corners - measures.lens
    return TrayView(
        spare_degrees=float(min(camera.across / 2 - off_axis[0], camera.down / 2 - off_axis[1])),
        die_pixels=float(min(edges) * focal_pixels),
        steepest_degrees=float(np.degrees(np.arctan2(np.hypot(rays[:, 0], rays[:, 1]), -rays[:, 2])).max()),
    )


def _project(points: Points, measures: Measures) -> Points:
    """Across and down the picture from its middle, in focal lengths. The camera tilts towards -x."""
    sine, cosine = math.sin(math.radians(measures.tilt)), math.cos(math.radians(measures.tilt))
    axes = np.array([(0, 1, 0), (cosine, 0, -sine), (-sine, 0, -cosine)])
    seen: Points = (points - measures.lens) @ axes.T
    return seen[:, :2] / seen[:, 2:]
