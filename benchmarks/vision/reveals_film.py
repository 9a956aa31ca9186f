"""A filmed table: things that move along paths, under a camera that is noisy and may be bumped."""

import math
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from companion.vision.reading import Picture
from hardware.cameras.demo import paste
from training.render.chance import Chance, floats
from training.render.dice import render_die
from training.render.finish import Finish
from training.render.lookalikes import random_lookalike
from training.render.looks import random_look
from training.render.solid import View
from training.render.tables import drawn_table

WIDTH, HEIGHT = 576, 432
TILTS = (0, 15, 30, 45)
MAKES, TURNS, TABLES = 16, 2, 40  # in one box of props; each thousand seeds has a box of its own
LOOKALIKES = ("coin", "coin", "chip", "domino", "stone", "button", "card")
_DETAIL = 24  # pixels to half a die, as rendered


@cache
def die(props: int, make: int, face: int, turn: int, tilt: int) -> Picture:
    look, chance = random_look(Chance(f"{props} {make}")), Chance(f"{props} {make} {face} {turn}")
    view = View(tilt=tilt, spin=chance.uniform(0, 360), detail=_DETAIL)
    return render_die(look, face, view, Finish(metal=look.metal), chance.getrandbits(32)).with_shadow()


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
    return np.asarray(np.dstack([skin * (shape > 0)[..., None], np.maximum(shape, 255 * shadow)]), np.uint8)


def sized(sprite: Picture, die_width: float) -> Picture:
    zoom = die_width / (2 * _DETAIL)
    return cv2.resize(sprite, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


@cache
def _grain(strength: int) -> Picture:
    """Each frame takes another part of it."""
    noise = Chance(strength).noise(2 * HEIGHT, WIDTH, 3) * strength + 32
    return np.asarray(noise.clip(0, 255), np.uint8)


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
    table: Picture
    noise: int = 2
    actors: list[Actor] = field(default_factory=list)
    flicker: float = 0  # how far the light swings
    bump: tuple[float, complex, float] = (math.inf, 0, 0)  # when, how far, and the turn in degrees
    _staged: tuple[object, Picture] | None = None

    def picture(self, at: float) -> Picture:
        grain = _grain(self.noise)[round(at * 1000) % (HEIGHT - 1) :][:HEIGHT]
        staged = self._stage(at)
        if self.flicker:  # candles, and the bands that a rolling shutter makes of a mains lamp
            bands = 1 + self.flicker * (np.sin(at * 23) + 0.5 * np.sin(np.arange(HEIGHT) / 30 + at * 41))
            light = cv2.resize(np.asarray(bands[:, None] * 128, np.uint8), (WIDTH, HEIGHT))
            staged = cv2.multiply(staged, cv2.merge([light] * 3), scale=1 / 128)
        return cv2.addWeighted(staged, 1, grain, 1, -32)

    def _stage(self, at: float) -> Picture:
        cast = sorted((a for a in self.actors if a.during[0] <= at < a.during[1]), key=lambda a: a.layer)
        places = [(round(place.real), round(place.imag)) for place in (actor.place(at) for actor in cast)]
        pose = places, [id(actor) for actor in cast], at >= self.bump[0]
        if self._staged is None or self._staged[0] != pose:
            picture = self.table.copy()
            for actor, (x, y) in zip(cast, places, strict=True):
                high, wide = (side // 2 - 1 for side in actor.sprite.shape[:2])
                if -wide < x < WIDTH + wide and -high < y < HEIGHT + high:
                    paste(picture, actor.sprite, (x, y))
            self._staged = pose, self._bumped(picture) if at >= self.bump[0] else picture
        return self._staged[1]

    def _bumped(self, picture: Picture) -> Picture:
        _, shift, turn = self.bump
        move = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), turn, 1) + floats(
            [[0, 0, shift.real], [0, 0, shift.imag]]
        )
        return cv2.warpAffine(picture, move, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
