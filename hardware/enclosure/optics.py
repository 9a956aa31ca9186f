"""What each camera module sees of the zone, as a pinhole camera, and how a table is lit."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.enclosure.measures import Head, Rig

DIE_PIXELS = 30  # the narrowest die that the camera page accepts
TABLE_DIE_PIXELS = 20  # over a whole table: the narrowest in the simulated reveals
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
class ZoneView:
    """The worst that a camera gets anywhere in the zone."""

    spare_degrees: float  # between the zone and the picture's edge; below zero, the zone is cut off
    die_pixels: float
    steepest_degrees: float


def zone_corners(rig: Rig, height: float = 0) -> Points:
    half_x, half_y = np.divide(rig.zone, 2)
    x, y, z = rig.zone_middle
    return np.array(
        [(x + right * half_x, y + back * half_y, z + height) for right in (-1, 1) for back in (-1, 1)]
    )


def view_of_zone(rig: Rig, camera: CameraModule) -> ZoneView:
    """Takes the zone from its felt up to the top of a die on a coaster."""
    corners = np.vstack([zone_corners(rig), zone_corners(rig, rig.under_dice + rig.die)])
    off_axis = np.degrees(np.arctan(np.abs(_project(corners, rig)))).max(axis=0)
    focal_pixels = camera.pixels / 2 / math.tan(math.radians(camera.across / 2))
    edges = [
        np.linalg.norm(_project(corners + step, rig) - _project(corners, rig), axis=1).min()
        for step in np.eye(3)[:2] * rig.die
    ]
    rays = corners - rig.lens
    return ZoneView(
        spare_degrees=float(min(camera.across / 2 - off_axis[0], camera.down / 2 - off_axis[1])),
        die_pixels=float(min(edges) * focal_pixels),
        steepest_degrees=float(np.degrees(np.arctan2(np.hypot(rays[:, 0], rays[:, 1]), -rays[:, 2])).max()),
    )


def dimmest_lux(head: Head) -> float:
    """The bulbs' direct light at the table's darkest point. What the room gives back comes on top."""
    spots = np.linspace(-0.5, 0.5, 11)
    points = np.array([(x * head.zone[0], y * head.zone[1], 0) for x in spots for y in spots])
    rays = (np.array(head.bulbs)[:, None] - points - head.zone_middle) / 1000
    lux = head.lumens / (4 * math.pi) * rays[..., 2] / np.linalg.norm(rays, axis=2) ** 3
    return float(lux.sum(axis=0).min())


def glare_clearance(head: Head) -> float:
    """How far outside the table a die would have to lie for its top to mirror a bulb into the lens."""
    top = np.add(head.zone_middle, (0, 0, head.die))
    lens, bulbs = head.lens - top, head.bulbs - top
    mirrors = (lens[:2] * bulbs[:, 2:] + bulbs[:, :2] * lens[2]) / (lens[2] + bulbs[:, 2:])
    return float((np.abs(mirrors) - np.divide(head.zone, 2)).max(axis=1).min())


def _project(points: Points, rig: Rig) -> Points:
    """Across and down the picture from its middle, in focal lengths. The camera tilts towards -x."""
    sine, cosine = math.sin(math.radians(rig.tilt)), math.cos(math.radians(rig.tilt))
    axes = np.array([(0, 1, 0), (cosine, 0, -sine), (-sine, 0, -cosine)])
    seen: Points = (points - rig.lens) @ axes.T
    return seen[:, :2] / seen[:, 2:]
