"""The faces of the pieces that are counted: coins, tokens, chips, beads and stones, from straight above."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.lookalikes import random_lookalike
from training.render.pieces_relief import blurred, domed, lit, metal_colour, mottle, write
from training.render.tables import clouds

FACE = 64  # pixels to the side of a face, which a piece fills but for a pixel all round


@dataclass(frozen=True)
class Face:
    """The top of a piece. Its thickness is in widths, and a domed piece looks round from any side."""

    pixels: Array  # BGRA, the colours multiplied by alpha
    thickness: float = 0.08
    metal: bool = True
    domed: bool = False


@cache
def polar(side: int) -> tuple[Array, Array]:
    """Each pixel's distance from the middle, which is 1 at a round face's edge, and its angle."""
    down, across = (floats(np.mgrid[:side, :side]) - (side - 1) / 2) / (side / 2 - 1)
    return np.hypot(across, down), np.arctan2(down, across)


def within(reach: Array, radius: float) -> Array:
    """Ones inside a radius, with a soft edge."""
    return floats(((radius - reach) * len(reach) / 2 + 0.5).clip(0, 1))


def coin(chance: Chance, side: int = FACE, emblem: Array | None = None) -> Face:
    """A struck coin. `emblem` is any BGRA cut-out, to stand in relief where a head would."""
    reach, angle = polar(side)
    if chance.odds(0.13):  # many-sided, or scalloped
        lobes = np.abs(np.sin(angle * chance.choice([7, 7, 8, 12]) / 2))
        reach = reach * (1 + chance.uniform(0.02, 0.06) * (lobes if chance.odds(0.8) else 1 - lobes))
    mask, rim = within(reach, 1), chance.uniform(0.84, 0.95)
    relief = np.maximum(_motif(chance, side, emblem) * within(reach, rim - 0.05), 1 - within(reach, rim))
    paint = np.broadcast_to(metal_colour(chance), (side, side, 3))
    if chance.odds(0.3):  # two metals
        core = within(reach, chance.uniform(0.62, 0.78))
        paint = paint + (metal_colour(chance) - paint) * core[..., None]
        relief = relief - 2 * core * (1 - core)
    if chance.odds(0.05):
        mask = mask * (1 - within(reach, chance.uniform(0.15, 0.27)))
    grime = 1 - chance.uniform(0, 1) * (blurred(relief, side / 32) - relief).clip(0, 1)
    sheen = 1 + chance.scale(0.01, 0.3) * np.cos(2 * angle + chance.uniform(0, 7)) * reach.clip(0, 1)
    tone = grime * sheen * mottle(chance, reach.shape, chance.scale(0.01, 0.12))
    tone *= 1 + chance.gauss(0.05, 0.15) * relief
    heights = blurred(relief * mask, side / 110) * side / FACE * chance.scale(0.4, 2.5)
    pixels = lit(
        paint * tone[..., None], heights, mask, chance, chance.uniform(0.1, 0.6), chance.scale(0.02, 0.5)
    )
    return Face(pixels, chance.uniform(0.05, 0.11))


def _motif(chance: Chance, side: int, emblem: Array | None) -> Array:
    """Lettering around the rim, and an emblem or a number in the middle: heights from 0 to 1."""
    canvas = np.zeros((2 * side, 2 * side), np.uint8)
    radius, count = side * chance.uniform(0.66, 0.78), chance.randint(14, 30)
    for place in range(chance.randint(count // 3, count)):
        x, y = math.cos(math.tau * place / count), math.sin(math.tau * place / count)
        write(canvas, chance, side + radius * x, side + radius * y, 3.8 * side / count)
    if chance.odds(0.3):
        cv2.circle(canvas, (side, side), int(radius * 0.82), (255,), side // 30, cv2.LINE_AA)
    if emblem is None or chance.odds(0.3):
        write(
            canvas,
            chance,
            side * chance.gauss(1, 0.08),
            side,
            side * chance.uniform(0.4, 0.75),
            chance.randint(1, 2),
        )
    if emblem is not None:
        half = int(side * chance.uniform(0.45, 0.75))
        cut = cv2.resize(emblem, (2 * half, 2 * half))
        middle = canvas[side - half : side + half, side - half : side + half]
        np.maximum(middle, cut[..., 3] // 3 + cut[..., 1] // 3 * 2, out=middle)
    return floats(cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA)) / 255


def recast(face: Face, chance: Chance) -> Face:
    """The same coin in another metal."""
    grey = cv2.cvtColor(face.pixels, cv2.COLOR_BGRA2GRAY) / face.pixels[..., :3].mean()
    colours = (200 * grey[..., None] * metal_colour(chance)).clip(0, face.pixels[..., 3:])
    return Face(np.dstack([colours.astype(np.uint8), face.pixels[..., 3]]))


def token(chance: Chance) -> Face:
    """A disc of wood, card or plastic: plain, stamped, or ringed like a draught."""
    reach, _ = polar(FACE)
    mask, wooden = within(reach, 1), chance.odds(0.55)
    colour = chance.colour((0.04, 0.12), (0.2, 0.7), (0.35, 0.95)) if wooden else _plastic(chance)
    grain = clouds(chance, FACE, FACE, 60, chance.scale(1.5, 6)) * chance.scale(0.02, 0.12) if wooden else 0
    stamp = _motif(chance, FACE, None) if chance.odds(0.35) else np.zeros_like(reach)
    tone = (mottle(chance, reach.shape, 0.015) + grain) * (1 - chance.uniform(0.1, 0.7) * stamp)
    heights = domed(mask, chance.uniform(1.5, 5)) - stamp
    if chance.odds(0.2):
        heights += np.sin(reach * chance.uniform(10, 25))
    pixels = lit(floats(colour) * tone[..., None], heights, mask, chance, 0, chance.scale(0.01, 0.25))
    return Face(pixels, chance.uniform(0.06, 0.25), metal=False)


def _plastic(chance: Chance) -> tuple[float, float, float]:
    white, black = chance.colour((0, 1), (0, 0.1), (0.75, 1)), chance.colour((0, 1), (0, 0.3), (0.03, 0.2))
    return chance.choice([white, black, chance.colour((0, 1), (0.4, 1), (0.3, 1))])


def chip(chance: Chance) -> Face:
    pixels = cv2.resize(random_lookalike(chance, "chip", tilt=0).pixels, (FACE, FACE))
    return Face(pixels, 0.09, metal=False)


def stone(chance: Chance) -> Face:
    """A go stone, or a pebble of uneven outline."""
    reach, angle = polar(FACE)
    pebble = chance.odds(0.45)
    if pebble:
        lumps = sum(
            chance.gauss(0, 0.2 / lobes**1.5) * np.cos(lobes * angle + chance.uniform(0, 7))
            for lobes in (2, 3, 4, 5)
        )
        reach = reach * (1 + lumps - np.min(lumps))
    colour = (
        chance.colour((0, 0.2), (0, 0.45), (0.2, 0.9)) if pebble and chance.odds(0.7) else _plastic(chance)
    )
    mask = within(reach, 1)
    paint = (
        floats(colour) * mottle(chance, reach.shape, chance.scale(0.01, 0.15) if pebble else 0.005)[..., None]
    )
    heights = _cap(reach) * chance.uniform(0.3, 0.8)
    return Face(lit(paint, heights, mask, chance, 0, chance.scale(0.03, 1)), 0.35, metal=False, domed=True)


def bead(chance: Chance) -> Face:
    """A drop of glass: the table shows through it, and light gathers on the side away from the lamp."""
    reach, angle = polar(FACE)
    reach = reach * (1 + chance.uniform(0, 0.1) * np.cos(angle) ** 2)
    mask = within(reach, 1)
    glow = (
        1
        + chance.uniform(0.1, 0.7) * reach * np.cos(angle + chance.uniform(0, 7))
        - chance.uniform(0.2, 0.7) * reach**6
    )
    colour = chance.colour((0, 1), (0, 1) if chance.odds(0.25) else (0.6, 1), (0.3, 0.95))
    paint = floats(colour) * (glow * mottle(chance, reach.shape, chance.scale(0.01, 0.15)))[..., None]
    clearness = chance.uniform(0, 0.6) * (1 - reach**4).clip(0, 1)
    pixels = lit(paint, 0.7 * _cap(reach), mask * (1 - clearness), chance, 0.15, chance.uniform(0.6, 2))
    return Face(pixels, 0.4, metal=False, domed=True)


def _cap(reach: Array) -> Array:
    return floats(np.sqrt((1.05 - reach**2).clip(0, 2)) * FACE / 2)


OTHER_PIECES: dict[str, Callable[[Chance], Face]] = {
    "token": token,
    "chip": chip,
    "stone": stone,
    "bead": bead,
}
