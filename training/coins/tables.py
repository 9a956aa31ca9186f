"""Table tops for coins, with the round marks that a counter might take for them: knots, glare and stains."""

import math

import cv2
import numpy as np

from training.backdrops import any_part, backdrop
from training.coins.sources import CoinSources
from training.render.chance import Array, Chance, floats
from training.render.tables import clouds, drawn_table, tinted


def coin_table(sources: CoinSources, side: int, size: float, chance: Chance) -> Array:
    """A square of table for pieces `size` pixels wide: blue, green and red from 0 to 255, as floats."""
    pixels = _surface(sources, side, size, chance)
    if chance.odds(0.15):  # a sheet of paper or a mat
        corners = cv2.boxPoints(
            (tuple(chance.arrays.uniform(0, side, 2)), (side, 1.3 * side), chance.uniform(0, 180))
        )
        sheet = cv2.fillConvexPoly(
            np.zeros((side, side), np.uint8), corners.astype(np.int32), (255,), cv2.LINE_AA
        )
        pixels += (drawn_table(chance, side, side) - pixels) * (sheet[..., None] / np.float32(255))
    for mark, odds in ((_knot, 0.14), (_glare, 0.14), (_stain, 0.07)):
        for _ in range(chance.randint(1, 3) if chance.odds(odds) else 0):
            down, across = (np.arange(side, dtype=np.float32) - chance.uniform(0, side) for _ in range(2))
            reach = np.hypot(across[None], down[:, None] * chance.scale(0.65, 1.5)) / (
                size * chance.scale(0.2, 0.8)
            )
            reach *= 1 + chance.uniform(0.03, 0.14) * clouds(chance, side, side, size / 2.5, size / 2.5)
            pixels = mark(pixels, reach, chance)
    return floats(pixels)


def _surface(sources: CoinSources, side: int, size: float, chance: Chance) -> Array:
    style = chance.weighted(
        [("shared", 46), ("cloth", 14), ("texture", 16), ("weave", 14), ("board", 4), ("paper", 6)]
    )
    if style == "shared":
        return backdrop(sources.images, side, chance, 0.25)
    if style in ("cloth", "texture"):
        return any_part(
            chance.choice(sources.cloths if style == "cloth" else sources.images.surfaces), side, chance
        )
    if style == "paper":
        return np.full((side, side, 3), floats(chance.colour((0, 1), (0, 0.15), (0.6, 1))) * 255)
    pixels = (_weave if style == "weave" else _board)(2 * side, size, chance)
    roll = chance.choice([chance.gauss(0, 4), chance.uniform(0, 360)])
    turn = floats(cv2.getRotationMatrix2D((side, side), roll, 1))
    turn[:, 2] -= side / 2
    return floats(cv2.warpAffine(pixels, turn, (side, side)))


def _weave(side: int, size: float, chance: Chance) -> Array:
    """Waffle cloth, quilting, stripes, carpet or leather."""
    pitch = max(2.5, size * chance.scale(0.1, 1.1))
    colour = floats(chance.colour(saturation=(0, chance.random()), value=(0.15, 0.95))) * 255
    grain = chance.scale(1.2, 5)
    fibres = 1 + chance.scale(0.02, 0.22) * clouds(chance, side, side, grain, grain)
    style, steps = chance.randrange(4), floats(np.arange(side)) * math.pi / pitch
    if style == 0:
        cells = np.abs(np.outer(np.sin(steps), np.sin(steps * chance.scale(0.8, 1.25)))) ** chance.scale(
            0.4, 1.5
        )
        return tinted(
            fibres + chance.uniform(-0.4, 0.4) * cells + chance.uniform(0, 0.2) * np.sin(2 * steps), colour
        )
    if style == 1:
        inks = floats([colour, colour, *(255 * floats(chance.colour()) for _ in range(2))])
        bands = inks[chance.arrays.integers(4, size=side)[(steps / math.pi).astype(int)]]
        return floats(fibres[..., None] * ((bands + bands[:, None]) / 2 if chance.odds(0.4) else bands))
    if style == 2:  # a patterned carpet
        inks = floats([colour, *(255 * floats(chance.colour(value=(0.05, 0.8))) for _ in range(3))])
        field = clouds(chance, side, side, pitch, pitch) + clouds(chance, side, side, 3 * pitch, 3 * pitch)
        return floats(fibres[..., None] * inks[(field * chance.scale(0.5, 1.5) + 8).astype(int) % 4])
    creases = np.abs(clouds(chance, side, side, pitch, pitch)).clip(0, 0.5)
    return tinted(fibres + chance.uniform(0.1, 0.6) * (creases - 0.5), colour)


def _board(side: int, size: float, chance: Chance) -> Array:
    """The grid of a board game, with a dot at some crossings."""
    colour = chance.choice([chance.colour((0.05, 0.13), (0.15, 0.6), (0.5, 0.95)), chance.colour()])
    pixels = np.full((side, side, 3), floats(colour) * 255, np.uint8)
    ink, lines = (chance.randint(0, 70),) * 3, range(0, side, max(4, round(size * chance.uniform(1, 1.3))))
    for at in lines:
        cv2.line(pixels, (at, 0), (at, side), ink, 1 + int(size / 36), cv2.LINE_AA)
        cv2.line(pixels, (0, at), (side, at), ink, 1 + int(size / 36), cv2.LINE_AA)
        cv2.circle(pixels, (at, chance.choice(lines)), round(size * 0.11), ink, -1, cv2.LINE_AA)
    return floats(pixels)


def _knot(pixels: Array, reach: Array, chance: Chance) -> Array:
    """A dark heart, with growth rings that fade into the wood around it."""
    heart = ((1 - reach) * chance.scale(1, 5) + 0.5).clip(0, 1) * chance.uniform(0.25, 0.75)
    rings = (1 + np.sin(reach**0.8 * chance.uniform(8, 22))) * np.exp(-reach * chance.uniform(0.4, 1))
    dark = (heart + rings * chance.uniform(0.08, 0.25)).clip(0, 0.9)
    return floats(pixels * (1 - tinted(dark, floats((1.1, 1, 0.85)))))


def _glare(pixels: Array, reach: Array, chance: Chance) -> Array:
    """A lamp mirrored in varnish: a burnt-out middle in a halo."""
    light = chance.scale(80, 500) / (1 + reach ** chance.uniform(2, 5))
    return floats(pixels + tinted(light, floats((chance.uniform(0.7, 1.1), 0.95, 1))))


def _stain(pixels: Array, reach: Array, chance: Chance) -> Array:
    """The ring that a glass leaves, or a soft blot."""
    dark = np.exp(-((reach - chance.choice([0, 1, 2])) ** 2) * chance.scale(2, 60))
    return floats(pixels * (1 - chance.uniform(0.1, 0.5) * dark)[..., None])
