"""One die, rendered."""

import string
from dataclasses import replace

import numpy as np

from training.render.chance import Array, Chance, Colour, floats
from training.render.finish import Finish, blend, random_finish, random_view, shade, swirl
from training.render.lettering import FONTS, ink_at, lettering, random_text
from training.render.looks import DieLook, casino_look, dim_look, large_one_look, random_look
from training.render.solid import Solid, Surface, View, column, cut_out, length, trace, unit
from training.render.sprite import Sprite

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
LAYOUTS = {
    0: [],
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}
HARD_KINDS = ("dim pips", "over-exposed", "casino")
TOP_POINTS = floats([(x, y, 1) for x in (-0.55, 0, 0.55) for y in (-0.55, 0, 0.55)]).T


def render_die(look: DieLook, face: int, view: View, finish: Finish | None = None, seed: int = 0) -> Sprite:
    """A die showing `face` on top. The seed picks its side faces, its marbling and the room's reflections."""
    chance = Chance(seed)
    solid = Solid(rounding=look.rounding, ball=look.ball)
    surface = trace(solid, view)
    pips = _Pips(look, face, chance)
    paint, alpha = body_paint(look, surface, chance), np.ones(surface.points.shape[1], np.float32)
    if look.clearness:
        paint = _seen_through(look, surface, paint, pips, chance)
    if look.serial:
        paint = _with_serial(surface, paint, chance)
    if face == look.logo:
        paint = _with_logo(surface, paint, look.pips[1], chance)
    paint, normals, inked = pips.drill(surface, paint)
    alpha -= 0.3 * look.clearness * (1 - inked)
    colours = shade(surface, paint, normals, view, finish or Finish(metal=look.metal), chance)
    sprite = cut_out(solid, view, surface, colours * (0.9 + 0.1 * surface.points[2]), alpha)
    return replace(sprite, face=face, logo=face == look.logo, top=view.project(TOP_POINTS) - surface.corner)


def random_set(
    chance: Chance, count: int, kind: str | None = None, tilt: float | None = None
) -> list[Sprite]:
    """Dice of one make, under one lamp and one camera. Some sets lie square with one another."""
    look, view = random_look(chance, kind), random_view(chance, tilt)
    return _set_of(look, view, random_finish(chance, look.metal), count, chance)


def hard_set(chance: Chance, count: int, kind: str, view: View) -> list[Sprite]:
    """Dice of one of the `HARD_KINDS`."""
    if kind != "over-exposed":
        look = dim_look(chance) if kind == "dim pips" else casino_look(chance)
        return _set_of(look, view, random_finish(chance), count, chance)
    finish = replace(random_finish(chance), exposure=chance.scale(1.6, 6))
    stretch = chance.scale(0.82, 1.22)
    return [
        die.stretched(stretch) for die in _set_of(random_look(chance, "white"), view, finish, count, chance)
    ]


def large_one_set(chance: Chance, count: int, view: View) -> list[Sprite]:
    """Dice whose one is a wide bowl. The first shows it."""
    return _showing(1, large_one_look(chance), view, count, chance)


def logo_set(chance: Chance, count: int, view: View) -> list[Sprite]:
    """Dice with an emblem for their one or their six. The first shows it."""
    look = replace(random_look(chance), logo=chance.choice([1, 6]))
    return _showing(look.logo, look, view, count, chance)


def glaring_set(chance: Chance, count: int, view: View) -> list[Sprite]:
    """Dark, glossy dice that mirror a lamp in their tops."""
    look = (
        dim_look(chance) if chance.odds(0.25) else random_look(chance, chance.choice(["black", "coloured"]))
    )
    finish = replace(random_finish(chance), gloss=chance.scale(0.5, 2.5), hot_spot=chance.scale(0.1, 1))
    return _set_of(look, view, finish, count, chance)


def _showing(face: int, look: DieLook, view: View, count: int, chance: Chance) -> list[Sprite]:
    finish = random_finish(chance)
    first = render_die(look, face, view, finish, chance.getrandbits(32))
    return [first, *_set_of(look, view, finish, count - 1, chance)]


def _set_of(look: DieLook, view: View, finish: Finish, count: int, chance: Chance) -> list[Sprite]:
    scatter = 3 if chance.odds(0.3) else 180
    views = [replace(view, spin=view.spin + chance.uniform(-scatter, scatter)) for _ in range(count)]
    return [render_die(look, chance.randint(1, 6), each, finish, chance.getrandbits(32)) for each in views]


class _Pips:
    """All 21 pips of a die. Opposite faces add up to seven."""

    def __init__(self, look: DieLook, top: int, chance: Chance) -> None:
        front = chance.choice([face for face in range(1, 7) if face not in (top, 7 - top)])
        side = chance.choice([face for face in range(1, 7) if face not in (top, 7 - top, front, 7 - front)])
        centres, faces = [], []
        for axis, shown in enumerate((side, front, top)):
            for sign, face in ((1, shown), (-1, 7 - shown)):
                for x, y in _layout(look, face, turned=chance.odds(0.5)):
                    centres.append([*(x, y)[:axis], sign, *(x, y)[axis:]])
                    faces.append(face)
        self.look = look
        self.centres = floats(centres).T + 0.008 * chance.noise(3, 21)
        self.radii = floats([look.one_radius if face == 1 else look.pip_radius for face in faces])
        self._reach = np.where(self.radii > 0.46, self.radii**2, 0)  # a bowl reaches past the halfway line
        self.colours = floats([look.pips[face - 1] for face in faces]).T
        self.strengths = floats([(1 - look.wear * chance.random()) * (face != look.logo) for face in faces])

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """Each point's nearest pip, and its offset from that pip's centre in radii."""
        pip = (points.T @ self.centres - 0.5 * ((self.centres**2).sum(0) - self._reach)).argmax(1)
        return pip, (points - self.centres.take(pip, 1)) / self.radii[pip]

    def drill(self, surface: Surface, paint: Array) -> tuple[Array, Array, Array]:
        """The paint and the normals with the pips in them, and how much of each point is pip."""
        pip, offsets = self.nearest(surface.points)
        reach = length(offsets)
        inked = ((1 - reach) * 7 + 0.5).clip(0, 1) * self.strengths[pip]
        if self.look.ringed:
            inked *= (np.abs(reach - 0.55) * 8 - 0.6).clip(0, 1)
        hollow = self.look.dimple * ((1.1 - reach) * 8).clip(0, 1) * (self.strengths[pip] > 0)
        normals = unit(surface.normals - offsets * hollow)
        return blend(paint, self.colours.take(pip, 1), inked) * (1 - 0.1 * hollow), normals, inked


def _layout(look: DieLook, face: int, turned: bool) -> list[tuple[float, float]]:
    across, along = look.six_spacing if face == 6 else (look.spacing, look.spacing)
    spots = [(0.0, -0.85), (0.0, 0.85)] if face == 2 and look.straight_two else LAYOUTS[face]
    return [(-y * along, x * across) if turned else (x * across, y * along) for x, y in spots]


def _with_serial(surface: Surface, paint: Array, chance: Chance) -> Array:
    """Small print on the top and on the sides. The pips are drilled through it afterwards."""
    x, y, z = surface.points
    text, height = random_text(chance, chance.randint(3, 7)), chance.uniform(0.2, 0.42)
    middle = chance.choice([0, 0.3, -0.3, 0.55])
    across, down = np.where(np.abs(x) > 0.97, y, x), np.where(z > 0.97, -y, -z) - middle
    inked = ink_at(lettering(text, chance.choice(FONTS)), across, down, height, chance.uniform(0.7, 1.6))
    foil = chance.colour((0.09, 0.17), (0, 0.8), (0.6, 1))
    return blend(paint, column(foil), inked * chance.uniform(0.5, 1))


def _with_logo(surface: Surface, paint: Array, ink: Colour, chance: Chance) -> Array:
    """An emblem on the top: a blot that is the same on both sides, like a skull or a crest, or a word."""
    x, y, z = surface.points
    if chance.odds(0.75):
        field = swirl(np.stack([np.abs(x), y, 0 * z]), chance, chance.scale(2, 6))
        inked = (field * 6 + 1.5).clip(0, 1) * ((chance.uniform(0.55, 0.8) - np.hypot(x, y)) * 12).clip(0, 1)
    else:
        word = lettering("".join(chance.choices(string.ascii_uppercase, k=4)), chance.choice(FONTS))
        inked = ink_at(word, x, -y, chance.uniform(0.4, 0.8), 1.5)
    return blend(paint, column(ink), inked * (z > 0.95))


def body_paint(look: DieLook, surface: Surface, chance: Chance) -> Array:
    """The colour of a die's material at each point, before any pips or numerals."""
    points = surface.points
    share: Array = np.zeros(points.shape[1], np.float32)
    if look.pattern == "marbled":
        share = (0.4 + swirl(points, chance, chance.scale(0.7, 3.5)) * chance.scale(0.6, 3)).clip(0, 1)
    elif look.pattern == "speckled":
        share = (swirl(points, chance, chance.scale(6, 16)) * 3).clip(0, 1)
    elif look.pattern == "grained":
        share = 0.5 + 0.5 * swirl(
            points * column(chance.sample([1, 0.1, 0.2], 3)), chance, chance.scale(3, 9)
        )
    elif look.pattern == "inlaid":
        share = ((chance.uniform(1.25, 1.36) - length(points)) * 30).clip(0, 1)
    return blend(column(look.body), column(look.vein), share)


def _seen_through(look: DieLook, surface: Surface, paint: Array, pips: _Pips, chance: Chance) -> Array:
    """Clear dice show ghosts of their far pips, and gather light in their edges."""
    inside = unit(surface.rays - 0.55 * surface.normals) + 1e-6
    depth = ((np.sign(inside) - surface.points) / inside).min(0)
    far = surface.points + inside * depth
    ghosts = ((1.1 - length(pips.nearest(far)[1])) * 3).clip(0, 1) * chance.uniform(0.1, 0.45)
    glow = 1 + look.clearness * (0.45 * swirl(far, chance, 1.2) + 0.25 * (1.4 - depth))
    return blend(paint * glow, 0.5 * (paint + 1), ghosts * look.clearness)
