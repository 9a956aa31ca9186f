"""Whole pictures of hard tables, with known faces, for measuring the reader."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.render.camera import photograph
from training.render.chance import Array, Chance, floats
from training.render.dice import render_die
from training.render.finish import random_finish, random_view
from training.render.layout import Placed, Table
from training.render.lookalikes import random_lookalike
from training.render.looks import BLACK, KINDS, random_look
from training.render.tables import drawn_table

HARDSHIPS = (
    "red on black",
    "candlelight",
    "glare",
    "touching",
    "partly hidden",
    "cluttered",
    "small",
    "no dice",
)
TRIALS = (*KINDS, *HARDSHIPS)
Surface = Callable[[Chance, int, int, float], Array]


@dataclass(frozen=True)
class LabelledPicture:
    """A whole picture, and the faces that its dice with pips show."""

    picture: Array
    faces: list[int]  # sorted


def trial(
    kind: str, chance: Chance, shape: tuple[int, int] = (540, 960), surface: Surface = drawn_table
) -> LabelledPicture:
    """One of the `TRIALS`: two to four dice, from straight above to 45° off, a 28th to a 7th of the width."""
    size = chance.uniform(20, 26) if kind == "small" else shape[1] * chance.scale(1 / 28, 1 / 7)
    tilt, things = chance.uniform(0, 45), list[Placed]()
    for die in _dice(kind, chance, size, tilt):
        put(die, things, shape, chance, touching=kind == "touching")
    dice = list(things)
    for _ in range(6 if kind in ("cluttered", "no dice") else 0):
        put(
            Placed(random_lookalike(chance, tilt=tilt), 0, 0, size / 68),
            things,
            shape,
            chance,
            touching=False,
        )
    table = Table(surface(chance, *shape, size / 30), chance)
    table.lay(things)
    if kind == "partly hidden":
        finger = Placed(random_lookalike(chance, "finger", tilt), 0, 0, size / 60)
        table.lay([finger.beside(dice[0], chance, -0.2 * size)])
    pixels = _candlelit(table.pixels, chance) if kind == "candlelight" else table.pixels
    return LabelledPicture(
        photograph(pixels, chance, min(1.5, size / 45)), sorted(die.sprite.face for die in dice)
    )


def _dice(kind: str, chance: Chance, size: float, tilt: float) -> list[Placed]:
    look = random_look(chance, kind if kind in KINDS else None)
    if kind == "red on black":
        look = replace(random_look(chance, "black"), body=BLACK, pips=((0.12, 0.12, 0.8),) * 6)
    finish, view = (
        random_finish(chance, look.metal),
        replace(random_view(chance, tilt), detail=max(26, size / 2.6)),
    )
    if kind == "glare":
        finish = replace(finish, gloss=1.5, glare=chance.uniform(0.15, 0.35))
    views = [
        replace(view, spin=chance.uniform(0, 360))
        for _ in range(0 if kind == "no dice" else chance.randint(2, 4))
    ]
    sprites = [render_die(look, chance.randint(1, 6), each, finish, chance.getrandbits(32)) for each in views]
    return [Placed(sprite, 0, 0, size / 2.6 / view.detail) for sprite in sprites]


def put(thing: Placed, things: list[Placed], shape: tuple[int, int], chance: Chance, touching: bool) -> None:
    """Add a thing somewhere wholly in the picture and clear of the rest, unless there is no room."""
    for _ in range(30):
        moved = replace(thing, x=chance.uniform(0, shape[1]), y=chance.uniform(0, shape[0]))
        if touching and things:
            moved = thing.beside(things[-1], chance)
        x, y, size = moved.square
        inside = size / 2 < x < shape[1] - size / 2 and size / 2 < y < shape[0] - size / 2
        apart = all(
            max(abs(x - other.x), abs(y - other.y)) > (size + other.square[2]) / 2 for other in things
        )
        if inside and (apart or (touching and not any(moved.collides(other) for other in things))):
            things.append(moved)
            return


def _candlelit(pixels: Array, chance: Chance) -> Array:
    down, across = np.mgrid[0:1:16j, 0:1:16j]
    glow = 0.7 / (1 + 2.5 * ((across - chance.random()) ** 2 + (down - chance.random()) ** 2))
    return floats(pixels * cv2.resize(floats(glow[..., None] * (0.35, 0.7, 1)), pixels.shape[1::-1]))
