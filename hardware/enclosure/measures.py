"""The measures that the OpenSCAD design reports, in millimetres and degrees."""

from typing import NamedTuple

from pydantic import BaseModel

Point = tuple[float, float]
Point3 = tuple[float, float, float]
Matrix = list[list[float]]


class CasePart(NamedTuple):
    """A printed or bought part, and where each of its copies goes."""

    name: str
    printed: bool
    colour: str
    places: list[Matrix]


class Hole(NamedTuple):
    """A round hole to drill."""

    label: str
    at: Point
    diameter: float


class Rig(BaseModel):
    """Pieces that hold a camera over a zone, which is the case's tray or a whole table."""

    pieces: list[CasePart]
    bed: float
    die: float
    lens: Point3
    tilt: float
    zone: Point
    zone_middle: Point3
    under_dice: float  # a coaster's floor
    ribbon_route: list[Point3]
    ribbon_length: float


class Head(Rig):
    """The head on its boom, and the bare bulbs that light the table."""

    bulbs: list[Point3]
    lumens: float


class Measures(Rig):
    """The case, from the list at the end of scad/enclosure.scad. scad/measures.scad explains each name."""

    head: Head
    panel: Point3
    display: tuple[Point, Point]  # its middle and its window
    panel_holes: list[Hole]
    board_holes: Point
    camera_holes: list[Point]
    base: Point
