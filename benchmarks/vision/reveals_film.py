"""A filmed table: things that move along paths, and the props that play them."""

import math
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from benchmarks.vision.reveals_lens import Lens
from companion.vision.reading import Picture
from hardware.cameras.demo_layout import paste
from training.render.chance import Chance, floats
from training.render.dice import render_die
from training.render.finish import Finish
from training.render.lookalikes import random_lookalike
from training.render.looks import random_look
from training.render.numeral_dice import random_numeral_die
from training.render.solid import View
from training.render.tables import drawn_table

WIDTH, HEIGHT = 576, 432
TILTS = (0, 15, 30, 45)
MAKES, TURNS, TABLES = 16, 2, 40  # in one box of props; each hundred seeds has a box of its own
LOOKALIKES = ("coin", "coin", "chip", "domino", "stone", "button", "card")
_DETAIL = 24  # pixels to half a die, as rendered


@cache
def die(props: int, make: int, face: int, turn: int, tilt: int) -> Picture:
    look, chance = random_look(Chance(f"{props} {make}")), Chance(f"{props} {make} {face} {turn}")
    view = View(tilt=tilt, spin=chance.uniform(0, 360), detail=_DETAIL)
    return render_die(look, face, view, Finish(metal=look.metal), chance.getrandbits(32)).with_shadow()


@cache
def numeral_die(props: int, number: int, tilt: int) -> Picture:
    chance = Chance(f"{props} numerals {number}")
    view = View(tilt=tilt, spin=chance.uniform(0, 360), detail=_DETAIL)
    return random_numeral_die(chance, view=view).with_shadow()


@cache
def lookalike(props: int, number: int, tilt: int) -> Picture:
    return random_lookalike(
        Chance(f"{props} {number}"), LOOKALIKES[number % len(LOOKALIKES)], tilt
    ).with_shadow()


@cache
def table(props: int, number: int) -> Picture:
    return np.asarray(drawn_table(Chance(f"{props} {number}"), HEIGHT, WIDTH).clip(0, 255), np.uint8)


@cache
def cup() -> Picture:
    """Its rim is 2.4 dice from its middle."""
    painted = np.asarray(cv2.imread(str(files("hardware.cameras") / "props/cup.webp"), cv2.IMREAD_UNCHANGED))
    return sized(painted, 2 * _DETAIL * 2 * _DETAIL * 2.4 / 142)


@cache
def hand(tone: int) -> Picture:
    """Reaching down the picture, with its fingertips in the middle."""
    unit = 2 * _DETAIL
    shape = np.zeros((16 * unit, 6 * unit), np.uint8)
    strokes = [(3, 0, 3, 3, 2.4), (3, 3.6, 3, 4.6, 3.3), (1.7, 4.2, 0.7, 6, 0.9)]
    for x0, y0, x1, y1, width in strokes + [
        (x, 5, x, 8.4 - abs(x - 3) / 2, 0.8) for x in (1.8, 2.6, 3.4, 4.2)
    ]:
        ends = (int(x0 * unit), int(y0 * unit)), (int(x1 * unit), int(y1 * unit))
        cv2.line(shape, *ends, (255,), int(width * unit), cv2.LINE_AA)
    relief = floats(cv2.blur(shape, (19, 19))) / 255
    skin = floats((120, 150, 215)) * (1 - 0.2 * tone) * (0.3 + 0.7 * relief * shape / 255)[..., None]
    shadow = 0.4 * np.roll(relief, (10, 10), (0, 1))
    return np.asarray(
        np.dstack([np.where(shape[..., None] > 0, skin, 0), np.maximum(shape, 255 * shadow)]), np.uint8
    )


def sized(sprite: Picture, die_width: float) -> Picture:
    zoom = die_width / (2 * _DETAIL)
    return cv2.resize(sprite, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


@dataclass
class Actor:
    """A thing that glides between the places on its `path`, and is on the table `during` those times."""

    sprite: Picture
    path: list[tuple[float, complex]]
    layer: int = 0
    during: tuple[float, float] = (-math.inf, math.inf)
    shaky: list[tuple[float, float]] = field(default_factory=list)  # when it is held, and so trembles
    face: int = 0

    def place(self, at: float) -> complex:
        times, places = zip(*sorted(self.path, key=lambda step: step[0]), strict=True)
        held = any(start < at < end for start, end in self.shaky)
        tremor = complex(math.sin(9 * at), math.cos(7 * at)) * 1.5 if held else 0
        return complex(np.interp(at, times, places)) + tremor

    def go(self, start: float, seconds: float, to: complex) -> None:
        self.path += [(start, self.path[-1][1]), (start + seconds, to)]


@dataclass
class Film:
    """A table, what moves on it, and the lens that it is seen through."""

    table: Picture
    lens: Lens
    actors: list[Actor] = field(default_factory=list)
    _composed: tuple[object, Picture] | None = None

    def picture(self, at: float) -> Picture:
        return self.lens.filmed(self._compose(at), at)

    def beyond(self, spot: complex, die_width: float) -> complex:
        """Off the table, by the nearer edge."""
        height, out = len(self.table), 4.5 * die_width
        return complex(spot.real, height + out if spot.imag > height / 2 else -out)

    def reach(self, spot: complex, start: float, end: float, die_width: float, tone: int) -> None:
        """A hand comes from the nearer edge, is at the spot from `start` to `end`, and goes back."""
        sprite, away = sized(hand(tone), die_width), self.beyond(spot, die_width)
        path = [(start - 0.3, away), (start, spot), (end, spot), (end + 0.3, away)]
        facing = sprite[::-1] if away.imag > 0 else sprite
        self.actors.append(Actor(facing, path, 3, (start - 0.3, end + 0.3), [(start, end)]))

    def _compose(self, at: float) -> Picture:
        cast = sorted((a for a in self.actors if a.during[0] <= at < a.during[1]), key=lambda a: a.layer)
        places = [(round(place.real), round(place.imag)) for place in (actor.place(at) for actor in cast)]
        arrangement = places, [id(actor) for actor in cast]
        if self._composed is None or self._composed[0] != arrangement:
            picture = self.table.copy()
            for actor, (x, y) in zip(cast, places, strict=True):
                high, wide = (side // 2 - 1 for side in actor.sprite.shape[:2])
                if -wide < x < picture.shape[1] + wide and -high < y < len(picture) + high:
                    paste(picture, actor.sprite, (x, y))
            self._composed = arrangement, picture
        return self._composed[1]
