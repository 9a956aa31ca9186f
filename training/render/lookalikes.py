"""Things that are not dice, lit and shaded exactly as the dice are, so that only their shape tells."""

import math
import string
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.render.chance import Array, Chance, Colour, floats
from training.render.dice import LAYOUTS
from training.render.finish import random_finish, random_view, shade, swirl
from training.render.looks import BLACK, WHITE, random_look
from training.render.solid import Solid, cut_out, trace, unit
from training.render.sprite import Sprite

INK = 32  # pixels to a unit in a design
DOMINO_LAYOUTS = [*LAYOUTS.values(), *LAYOUTS.values(), [*LAYOUTS[6], (0, 0)], [*LAYOUTS[6], (0, 1), (0, -1)]]


@dataclass
class Design:
    """A solid, and what is painted on it as seen from above."""

    solid: Solid
    body: Colour
    metal: bool = False
    mottle: float = 0.03
    decoys: tuple[tuple[float, float], ...] = ((0, 0),)

    def __post_init__(self) -> None:
        shape = (int(2 * INK * self.solid.half[1]) + 1, int(2 * INK * self.solid.half[0]) + 1, 3)
        self.paint = np.full(shape, _ink(self.body), np.uint8)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round((x + self.solid.half[0]) * INK), round((y + self.solid.half[1]) * INK)

    def dot(self, x: float, y: float, radius: float, colour: Colour, line: int = -1) -> None:
        cv2.circle(self.paint, self._at(x, y), round(radius * INK), _ink(colour), line, cv2.LINE_AA)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], width: float, colour: Colour
    ) -> None:
        cv2.line(
            self.paint,
            self._at(*start),
            self._at(*end),
            _ink(colour),
            max(1, round(width * INK)),
            cv2.LINE_AA,
        )

    def panel(self, x: float, y: float, across: float, along: float, colour: Colour) -> None:
        """A filled rectangle that reaches `across` and `along` from its middle."""
        corners = self._at(x - across, y - along), self._at(x + across, y + along)
        cv2.rectangle(self.paint, *corners, _ink(colour), cv2.FILLED)

    def write(
        self, x: float, y: float, height: float, colour: Colour, chance: Chance, letters: int = 1
    ) -> None:
        text = "".join(chance.choices(string.ascii_uppercase + string.digits * 2 + "+#$", k=letters))
        corner = self._at(x - 0.45 * height * letters, y + height / 2)
        font, weight = chance.choice([0, 2, 3, 4]), chance.randint(1, 2 + int(height * 3))
        cv2.putText(self.paint, text, corner, font, height * INK / 22, _ink(colour), weight, cv2.LINE_AA)


def _ink(colour: Colour) -> tuple[int, ...]:
    return tuple(int(255 * part) for part in colour)


def _domino(chance: Chance) -> Design:
    look = random_look(chance, chance.weighted([("white", 6), ("black", 2), ("coloured", 1), ("wooden", 1)]))
    half = chance.choice([1, chance.uniform(0.75, 1.05)])  # some are stubby, or are seen end on
    corners = math.hypot(1, 2 * half) * chance.uniform(0.95, 1.08)
    solid = Solid((1, 2 * half, chance.uniform(0.22, 0.5)), chance.uniform(0.05, 0.22), corners)
    design, rainbow = Design(solid, look.body, decoys=((0, -half), (0, half))), chance.odds(0.35)
    for middle in (-half, half):
        colour = chance.colour((0, 1), (0.5, 1), (0.3, 0.9)) if rainbow else look.pips[1]
        for x, y in chance.choice(DOMINO_LAYOUTS):
            design.dot(x * look.spacing, middle + y * half * look.spacing, half * look.pip_radius, colour)
    # Any fainter or longer, and the bar could not be told from the seam between two dice.
    reach = chance.uniform(0.62, 0.92)
    design.line((-reach, 0), (reach, 0), chance.uniform(0.06, 0.2), look.pips[1])
    if chance.odds(0.3):
        design.dot(0, 0, 0.12, chance.colour((0.1, 0.14), (0.1, 0.7), (0.4, 0.9)))
    return design


def _disc(chance: Chance, thickness: float) -> Solid:
    return Solid((1.2, 1.2, thickness), thickness * chance.uniform(0.3, 0.9), disc=True)


def _around(count: int, start: float = 0) -> list[tuple[float, float]]:
    turns = (np.arange(count) + start) * 2 * np.pi / count
    return list(zip(np.cos(turns), np.sin(turns), strict=True))


def _chip(chance: Chance) -> Design:
    body = chance.choice(
        [WHITE, BLACK, chance.colour(saturation=(0.6, 1)), chance.colour(saturation=(0.6, 1))]
    )
    mark = chance.colour((0, 1), (0.6, 1), (0.1, 0.7)) if body == WHITE else WHITE
    design, count = (
        Design(_disc(chance, chance.choice([0.1, 0.1, 0.3, 0.7])), body),
        chance.choice([4, 6, 6, 8]),
    )
    for x, y in _around(count):
        design.line((x * 1.05, y * 1.05), (x * 1.3, y * 1.3), chance.uniform(0.22, 0.28), mark)
    if chance.odds(0.6):  # many chips have small dice printed around the rim
        for face, (x, y) in enumerate(_around(count, 0.5)):
            for across, along in LAYOUTS[face % 6 + 1]:
                design.dot(x + 0.08 * across, y + 0.08 * along, 0.03, mark)
    design.dot(0, 0, chance.uniform(0.55, 0.8), mark, chance.choice([-1, 1, 2]))
    if chance.odds(0.6):
        design.write(0, 0, 0.45, chance.colour(), chance, chance.randint(1, 3))
    return design


def _coin(chance: Chance) -> Design:
    body = chance.colour((0.03, 0.15), (0, 0.65), (0.35, 0.95))
    relief = (body[0] * 0.65, body[1] * 0.65, body[2] * 0.65)
    design = Design(_disc(chance, 0.1), body, metal=True, mottle=chance.uniform(0.05, 0.3))
    design.dot(0, 0, 1.08, relief, 1)
    if chance.odds(0.3):
        design.dot(0, 0, 0.8, chance.colour((0.08, 0.15), (0, 0.6), (0.5, 0.95)))
    for x, y in _around(chance.randint(6, 16)):
        design.write(0.9 * x, 0.9 * y, 0.18, relief, chance)
    if chance.odds(0.25):
        design.dot(0, 0, chance.uniform(0.2, 0.6), chance.colour(saturation=(0, 0.4)))
    else:
        design.write(0, 0, chance.uniform(0.5, 0.9), relief, chance, chance.randint(1, 2))
    return design


def _button(chance: Chance) -> Design:
    """Buttons, washers, screw heads and draughts."""
    design = Design(_disc(chance, chance.uniform(0.1, 0.4)), chance.colour(), metal=chance.odds(0.3))
    hole, gap = chance.choice([BLACK, chance.colour()]), chance.uniform(0.2, 0.33)
    design.dot(0, 0, chance.uniform(0.7, 1.1), chance.colour(saturation=(0, 0.5)), chance.randint(1, 3))
    for x, y in LAYOUTS[chance.choice([0, 1, 2, 4])]:
        design.dot(x * gap, y * gap, 0.14 if x else chance.uniform(0.15, 0.6), hole)
    if chance.odds(0.2):
        design.line((-0.6, 0), (0.6, 0), 0.15, hole)
        design.line((0, -0.6), (0, 0.6), 0.15, hole)
    return design


def _tile(chance: Chance) -> Design:
    """Keys of a keyboard, letter tiles, sugar lumps, plugs and small boxes."""
    look = random_look(chance)
    half = (1, chance.choice([1, chance.uniform(1, 1.8)]), chance.uniform(0.2, 0.9))
    design = Design(Solid(half, chance.uniform(0.05, 0.2)), look.body, look.metal)
    if chance.odds(0.6):
        design.write(
            chance.gauss(0, 0.15), chance.gauss(0, 0.15), chance.uniform(0.5, 1.2), look.pips[1], chance
        )
    elif chance.odds(0.7):
        for x in np.linspace(-0.45, 0.45, chance.randint(2, 4)):
            design.line((x, -0.3), (x, chance.uniform(0.2, 0.6)), 0.12, look.pips[1])
    return design


def _card(chance: Chance) -> Design:
    design = Design(Solid((1.3, 1.85, 0.04), 0.03, 2.2), WHITE)
    suit, shape = chance.choice([BLACK, (0.1, 0.1, 0.8)]), chance.choice([-1, 1])
    for x, y in chance.choice(DOMINO_LAYOUTS):
        for across, along in ((-0.1, 0), (0.1, 0), (0, 0.12 * shape)):
            design.dot(x * 0.55 + across, y * 1.1 + along, 0.12, suit)
        design.line((x * 0.55, y * 1.1), (x * 0.55, y * 1.1 + 0.27), 0.05, suit)
    for side in (-1, 1):
        design.write(side * 1.05, side * 1.5, 0.3, suit, chance)
    return design


def _stone(chance: Chance) -> Design:
    """Pebbles, glass beads, sweets and nuts."""
    height = chance.uniform(0.5, 1)
    solid = Solid(
        (1, chance.uniform(1, 1.5), height), height * 0.98, disc=False, ball=chance.uniform(1.1, 1.6)
    )
    return Design(solid, chance.colour(), chance.odds(0.2), mottle=chance.scale(0.02, 0.5))


def _finger(chance: Chance) -> Design:
    skin = chance.colour((0.02, 0.08), (0.25, 0.6), (0.35, 0.95))
    design = Design(Solid((0.7, 2.6, 0.65), 0.64), skin, mottle=0.07, decoys=((0, 2),))
    design.line((0, 1.8), (0, 2.1), 0.75, chance.colour((0, 0.06), (0.15, 0.4), (skin[2], 1)))
    for y in (0.5, 0.65, -1, -1.15):
        design.line((-0.4, y), (0.4, y), 0.03, (skin[0] * 0.8, skin[1] * 0.8, skin[2] * 0.85))
    return design


def _cup(chance: Chance) -> Design:
    solid = Solid((1.3, 1.3, chance.uniform(0.8, 1.6)), chance.uniform(0.05, 0.3), disc=True)
    design = Design(solid, chance.choice([WHITE, chance.colour()]), chance.odds(0.2), chance.scale(0.02, 0.2))
    design.dot(0, 0, chance.uniform(0.85, 1.15), chance.colour(value=(0.05, 0.6)), chance.choice([-1, -1, 2]))
    return design


KINDS: dict[str, tuple[Callable[[Chance], Design], float]] = {
    "domino": (_domino, 44),
    "chip": (_chip, 14),
    "coin": (_coin, 10),
    "button": (_button, 10),
    "tile": (_tile, 14),
    "card": (_card, 9),
    "stone": (_stone, 7),
    "finger": (_finger, 11),
    "cup": (_cup, 4),
}


def random_lookalike(chance: Chance, kind: str | None = None, tilt: float | None = None) -> Sprite:
    design = (KINDS[kind][0] if kind else chance.weighted(list(KINDS.values())))(chance)
    return render_design(design, chance, tilt)


def render_design(design: Design, chance: Chance, tilt: float | None = None) -> Sprite:
    """A design under a random lamp, from a random side."""
    view = random_view(chance, chance.uniform(0, 50) * chance.random() if tilt is None else tilt)
    surface = trace(design.solid, view)
    paint, slopes = _sample(design, surface.points)
    paint = paint * (1 + design.mottle * swirl(surface.points, chance, chance.scale(1, 8)))
    normals = unit(surface.normals + slopes * chance.uniform(-1.5, 1.5) * surface.normals[2])
    colours = shade(surface, paint, normals, view, random_finish(chance, design.metal), chance)
    decoys = floats([(x, y, design.solid.half[2] * 0.5) for x, y in design.decoys]).T
    return replace(
        cut_out(design.solid, view, surface, colours), decoys=view.project(decoys) - surface.corner
    )


def _sample(design: Design, points: Array) -> tuple[Array, Array]:
    """The paint at each point, and slopes that emboss it."""
    paint = floats(design.paint) / 255
    down, across = np.gradient(cv2.blur(paint[..., 1], (3, 3)))
    layers = np.dstack([paint, 3 * across, 3 * down, 0 * down])
    x = ((points[0] + design.solid.half[0]) * INK).round().astype(int).clip(0, paint.shape[1] - 1)
    y = ((points[1] + design.solid.half[1]) * INK).round().astype(int).clip(0, paint.shape[0] - 1)
    seen = np.ascontiguousarray(layers[y, x].T)
    return seen[:3], seen[3:]
