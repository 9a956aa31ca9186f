"""The dice that role-players carry: four to twenty sides, with numerals on them."""

import itertools
import math
from dataclasses import dataclass, field, replace

import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.dice import TOP_POINTS, body_paint
from training.render.finish import blend, random_finish, random_view, shade
from training.render.lettering import FONTS, ink_at, lettering
from training.render.looks import dim_look, random_look
from training.render.solid import Solid, Surface, View, column, cut_out, trace, unit
from training.render.sprite import Sprite

GOLDEN = (1 + math.sqrt(5)) / 2
SHARES = ((4, 1), (6, 5), (8, 1.5), (10, 2), (12, 1.5), (20, 2))  # sides, and how often; a cube misleads most
NUMERAL_HEIGHTS = {4: 0.7, 6: 1.15, 8: 0.8, 10: 0.72, 12: 0.62, 20: 0.48}  # where faces are 1 from the centre


def _signed(*vectors: tuple[float, float, float]) -> list[tuple[float, ...]]:
    """The vectors with every choice of signs, and with their axes rotated."""
    return sorted(
        {
            tuple(np.roll(np.multiply(vector, signs), shift) + 0.0)
            for vector in vectors
            for signs in itertools.product((1, -1), repeat=3)
            for shift in range(3)
        }
    )


FACE_NORMALS = {
    4: [(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)],
    6: _signed((1, 0, 0)),
    8: _signed((1, 1, 1)),
    10: [(math.cos(n * math.pi / 5), math.sin(n * math.pi / 5), 0.85 * (-1) ** n) for n in range(10)],
    12: _signed((0, 1, GOLDEN)),
    20: _signed((1, 1, 1), (0, 1 / GOLDEN, GOLDEN)),
}


@dataclass(frozen=True)
class Polyhedron(Solid):
    """A solid with flat faces, each one unit from its centre. `faces` are their normals, 3 × n."""

    faces: Array = field(default_factory=lambda: _resting(8))

    def meet(self, camera: Array, rays: Array) -> tuple[Array, Array]:
        slopes = self.faces.T @ rays
        depths = (1 - self.faces.T @ camera) / slopes
        enters = np.where(slopes < 0, depths, -np.inf).max(0)
        leaves = np.where(slopes > 0, depths, np.inf).min(0)
        return floats(camera + rays * enters), enters + 0.3 * self.rounding < leaves

    def normals(self, points: Array) -> Array:
        """Blended near the edges, which makes them look rounded."""
        return unit(self.faces @ np.exp(((self.faces.T @ points - 1) * 6 / self.rounding).clip(-20, 0)))


def _resting(sides: int) -> Array:
    """The normals of a die's faces, turned so that it lies on one."""
    normals = unit(floats(FACE_NORMALS[sides]).T)
    up = -normals[:, :1]
    across = unit(np.cross(up, normals[:, 1:2], axis=0))
    return floats(np.hstack([across, np.cross(up, across, axis=0), up]).T @ normals)


def random_numeral_die(chance: Chance, sides: int | None = None, view: View | None = None) -> Sprite:
    """A die with numerals, made of the same materials as the dice with pips."""
    sides, view = sides or chance.weighted(SHARES), view or random_view(chance)
    look = dim_look(chance) if chance.odds(0.15) else random_look(chance)
    faces = _resting(sides)
    solid = Solid(rounding=look.rounding, ball=chance.choice([look.ball, 99]))
    if sides != 6:
        reach = {4: 3.0, 8: 1.75, 10: 1.6}.get(sides, 1.27)
        solid = Polyhedron((reach, reach, 3 if sides == 4 else 1), chance.uniform(0.08, 0.3), faces=faces)
        view = replace(view, detail=view.detail * 1.35 / reach**0.9, distance=view.distance * reach)
    surface = trace(solid, view)
    inked = _numerals(surface, faces, chance) * (1 - look.wear * chance.random())
    paint = blend(body_paint(look, surface, chance), column(look.pips[1]), inked)
    colours = shade(surface, paint, surface.normals, view, random_finish(chance, look.metal), chance)
    standing = replace(solid, half=(1, 1, 1))
    sprite = cut_out(standing, view, surface, colours, 1 - 0.3 * look.clearness * (1 - inked))
    return replace(sprite, numeral=True, top=view.project(TOP_POINTS) - surface.corner)


def _numerals(surface: Surface, faces: Array, chance: Chance) -> Array:
    """How much of each point is ink."""
    sides = faces.shape[1]
    font, weight, narrow = chance.choice(FONTS), chance.choice([0, 0, 1]), chance.uniform(0.75, 1.1)
    height = NUMERAL_HEIGHTS[sides] * chance.uniform(0.75, 1.25)
    on_face = (faces.T @ surface.points).argmax(0)
    inked = np.zeros(len(on_face), np.float32)
    for face, text in zip(np.unique(on_face), _texts(sides, chance), strict=False):
        normal, here = faces[:, face], on_face == face
        neighbours = np.argsort(-(normal @ faces))[1:4]
        right = unit(np.cross(faces[:, chance.choice(neighbours.tolist())], normal))
        across, down = np.stack([right, np.cross(right, normal)]) @ surface.points[:, here]
        ink = lettering(text, font, text in ("6", "9") and chance.odds(0.6), weight)
        width = min(narrow * height * ink.shape[1] / ink.shape[0], 1.3 * height)
        for turn in np.exp(2j * np.pi * np.arange(3) / 3) if sides == 4 else [1]:  # a d4 has three to a face
            place = (across + 1j * down) * turn + (0.95j if sides == 4 else 0)
            inked[here] += ink_at(ink, place.real, place.imag, height, width)
    return inked.clip(0, 1)


def _texts(sides: int, chance: Chance) -> list[str]:
    texts = [str(number) for number in range(1, sides + 1)]
    if sides == 10 and chance.odds(0.4):
        texts = [f"{tens}0" for tens in range(10)]
    elif sides == 6 and chance.odds(0.1):  # poker dice, word games and the like
        texts = list("AKQJ+X")
    return chance.sample(texts, sides)
