"""Renders the finished box and each step of its assembly, with the pieces named."""

import math
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from trimesh import Trimesh, transform_points

from hardware.enclosure import openscad, svg
from hardware.enclosure.checks import solid
from hardware.enclosure.measures import CasePart, Measures
from hardware.enclosure.optics import Points

_OVERSIZE = 2  # OpenSCAD draws jagged edges, so it draws larger
_FIELD_OF_VIEW = 22.5  # OpenSCAD's own, from top to bottom
_LETTERING = "#e8c878"  # as with a change of filament
_MARGIN = 150  # pixels at each side, for the captions


@dataclass(frozen=True)
class Shot:
    """A picture from `bearing` degrees right of the front, and `elevation` degrees above the table."""

    bearing: float
    elevation: float
    pieces: Mapping[str, str] = field(default_factory=dict)  # with their captions; if empty, all are shown
    lifted: Mapping[str, float] = field(default_factory=dict)  # millimetres above their places
    size: tuple[int, int] = (900, 560)


SHOTS = {
    "enclosure": Shot(16, 30, size=(1000, 800)),
    "step-base": Shot(
        20, 30,
        {"base": "Base", "tray_felt": "Felt", "rim_corner": "Four corners", "foot": "Foot", "chest": "Chest"},
        {"tray_felt": 25, "rim_corner": 80, "foot": 110},
    ),
    "step-chest": Shot(
        20, 76,
        {"chest": "", "pi": "Pi", "pi_plugs": "Room for plugs", "speaker": "Speaker", "hatch": "Hatch",
         "power_bank": "Power bank", "buzzer": "Buzzer"},
    ),
    "step-panel": Shot(
        200, -24,
        {"panel": "", "small_button": "Small buttons", "big_button": "Dishonesty", "truth_lamp": "Green LED",
         "lie_lamp": "Red LED", "display": "Display"},
    ),
    "step-lantern": Shot(
        12, 26,
        {"lantern": "Lantern", "camera": "Camera", "microphone": "Microphone", "roof": "Roof",
         "light": "LED strip"},
        {"camera": 85, "microphone": 72, "roof": 85, "light": -40},
    ),
}  # fmt: skip
HEAD_SHOT = Shot(
    40, -22,
    {"head": "Head", "camera": "Camera", "boom": "Boom", "boom_nut": "3/8″ nut", "arm_nut": "1/4″ nut"},
    {"camera": -52, "boom_nut": -34, "arm_nut": -44},
    (900, 420),
)  # fmt: skip


@dataclass(frozen=True)
class _Viewpoint:
    """A perspective camera. The rows of `axes` point right, up and ahead."""

    position: Points
    axes: Points

    def nearest(self, points: Points) -> Points:
        """The point of a piece that is least likely to be hidden."""
        return np.array(points[np.linalg.norm(points - self.position, axis=1).argmin()])

    def project(self, point: Points, size: tuple[int, int]) -> Points:
        right, up, ahead = self.axes @ (point - self.position)
        focal = size[1] / 2 / math.tan(math.radians(_FIELD_OF_VIEW / 2))
        return np.array([size[0] / 2 + focal * right / ahead, size[1] / 2 - focal * up / ahead])


def render(shot: Shot, measures: Measures, meshes: Mapping[str, Trimesh]) -> Image.Image:
    rig = measures.head if shot is HEAD_SHOT else measures
    pieces = [_lift(piece, shot) for piece in rig.pieces if piece.name in (shot.pieces or meshes)]
    points = {
        piece.name: np.vstack(
            [transform_points(meshes[piece.name].vertices, place) for place in piece.places]
        )
        for piece in pieces
    }
    viewpoint = _frame(shot, np.vstack(list(points.values())))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scene.scad").write_text("\n".join(_statements(pieces, measures, meshes, folder)))
        camera = [*viewpoint.position, *(viewpoint.position + 1000 * viewpoint.axes[2])]
        large = (shot.size[0] * _OVERSIZE, shot.size[1] * _OVERSIZE)
        openscad.photograph(folder / "scene.scad", camera, large, folder / "scene.png")
        picture = Image.open(folder / "scene.png").convert("RGB")
    tips = {words: viewpoint.nearest(points[name]) for name, words in shot.pieces.items() if words}
    _write_captions(picture, {words: viewpoint.project(tip, large) for words, tip in tips.items()})
    return picture.reduce(_OVERSIZE)


def _lift(piece: CasePart, shot: Shot) -> CasePart:
    places = np.array(piece.places)
    places[:, 2, 3] += shot.lifted.get(piece.name, 0)
    return piece._replace(places=places.tolist())


def _frame(shot: Shot, points: Points) -> _Viewpoint:
    """The nearest viewpoint from which all the points are in the picture."""
    bearing, elevation = math.radians(shot.bearing), math.radians(shot.elevation)
    right = np.array([math.cos(bearing), math.sin(bearing), 0])
    ahead = np.cross((0, 0, 1), right) * math.cos(elevation) - (0, 0, math.sin(elevation))
    axes = np.array([right, np.cross(right, ahead), ahead])
    seen = points @ axes.T
    width, height = shot.size
    room = np.array([width - 2 * (_MARGIN if shot.pieces else 20), height - 40]) / height
    slopes = room * math.tan(math.radians(_FIELD_OF_VIEW / 2))
    high, low = (
        (seen[:, :2] - slopes * seen[:, 2:]).max(axis=0),
        (seen[:, :2] + slopes * seen[:, 2:]).min(axis=0),
    )
    return _Viewpoint(np.array([*(high + low) / 2, min((low - high) / 2 / slopes)]) @ axes, axes)


def _statements(
    pieces: list[CasePart], measures: Measures, meshes: Mapping[str, Trimesh], folder: Path
) -> Iterator[str]:
    """OpenSCAD statements that draw the pieces, from meshes that this saves in `folder`."""
    for piece in pieces:
        coats = {piece.colour: meshes[piece.name]}
        if piece.name == "panel":
            raised = (
                solid(meshes["panel"])
                .trim_by_plane((0, 0, 1), measures.panel[2] + 0.1)
                .translate((0, 0, 0.2))
            )
            coats[_LETTERING] = Trimesh(raised.to_mesh().vert_properties, raised.to_mesh().tri_verts)
        for number, (colour, mesh) in enumerate(coats.items()):
            mesh.export(folder / (file := f"{piece.name}-{number}.stl"))
            yield f'for (place = {piece.places}) color("{colour}") multmatrix(place) import("{file}");'


def _write_captions(picture: Image.Image, tips: Mapping[str, Points]) -> None:
    """Writes each caption in the nearer margin, with a line to its tip."""
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype("DejaVuSans.ttf", 15 * _OVERSIZE)
    for on_left in (True, False):
        x = _MARGIN * _OVERSIZE if on_left else picture.width - _MARGIN * _OVERSIZE
        this_side = [named for named in tips.items() if (named[1][0] < picture.width / 2) == on_left]
        y = 0.0
        for words, tip in sorted(this_side, key=lambda named: named[1][1]):
            y = max(tip[1], y + 1.6 * font.size)
            pen.line([(x, y), tuple(tip)], svg.INK, _OVERSIZE)
            pen.ellipse([*tip - 3 * _OVERSIZE, *tip + 3 * _OVERSIZE], "white", svg.INK, _OVERSIZE)
            pen.text((x, y), f" {words} ", svg.INK, font, anchor="rm" if on_left else "lm")
