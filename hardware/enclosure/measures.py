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


class Measures(BaseModel):
    """The list at the end of scad/enclosure.scad. scad/measures.scad explains each name."""

    pieces: list[CasePart]
    bed: float
    die: float
    lens: Point3
    tilt: float
    tray: float
    tray_middle: Point3
    coaster_floor: float
    ribbon_route: list[Point3]
    ribbon_length: float
    panel: Point3
    display: tuple[Point, Point]  # its middle and its window
    panel_holes: list[Hole]
    board_holes: Point
    camera_holes: list[Point]
    base: Point
