"""What lies under and around the dice in a training picture."""

import cmath
import math
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.reader.patches import shrink
from training.render.chance import Array, Chance, floats
from training.render.dice import LAYOUTS
from training.render.layout import Placed, random_roll
from training.render.sprite import soft_shape
from training.render.tables import drawn_table, stained
from training.source_images import SourceImages


def window(
    pixels: Array, side: int, centre: tuple[float, float], scale: Array, roll: float
) -> tuple[Array, Array]:
    """A turned square of a picture, scaled (across, down), and the matrix that leads to it."""
    turn = cv2.getRotationMatrix2D((0, 0), roll, 1)[:, :2] * scale
    matrix = np.hstack([turn, ((side - 1) / 2 - turn @ centre)[:, None]])
    reach = 0.72 * side / float(scale.min())
    left, top = max(0, int(centre[0] - reach)), max(0, int(centre[1] - reach))
    part = pixels[top : int(centre[1] + reach) + 2, left : int(centre[0] + reach) + 2]
    small = part
    if scale.max() < 0.6:
        small = shrink(part, *(max(1, round(each * 1.2 * scale.max())) for each in part.shape[1::-1]))
    steps = np.divide(part.shape[1::-1], small.shape[1::-1])
    start = matrix[:, 2] + turn @ ((left, top) + (steps - 1) / 2)
    moved = np.hstack([turn * steps, start[:, None]])
    return floats(cv2.warpAffine(small, moved, (side, side), borderMode=cv2.BORDER_REFLECT)), matrix


def recoloured(pixels: Array, chance: Chance) -> Array:
    return np.ascontiguousarray(pixels[..., chance.sample(range(3), 3)])


def any_part(pixels: Array, side: int, chance: Chance) -> Array:
    height, width = pixels.shape[:2]
    scale = chance.scale(min(1.2, max(0.25, 0.7 * side / min(height, width))), 1.5)
    centre = (chance.uniform(0.1, 0.9) * width, chance.uniform(0.1, 0.9) * height)
    part, _ = window(pixels, side, centre, floats((scale, scale)), _any_roll(chance))
    return recoloured(part, chance) if chance.odds(0.2) else part


def false_alarm(sources: SourceImages, side: int, size: float, chance: Chance) -> Array:
    """Clutter that the finder took for a die, in the middle and `size` pixels wide."""
    if not sources.alarms:
        return any_part(chance.choice(sources.clutter), side, chance)
    index, x, y, width = chance.choice(sources.alarms)
    centre = (x + chance.gauss(0, 0.06) * width, y + chance.gauss(0, 0.06) * width)
    scale = floats((1, chance.scale(0.85, 1.18))) * size / width
    part, _ = window(sources.clutter[index], side, centre, scale, _any_roll(chance))
    part = recoloured(part, chance) if chance.odds(0.3) else part
    return 255 - part if chance.odds(0.15) else part


def _any_roll(chance: Chance) -> float:
    return chance.choice([chance.uniform(0, 360), chance.gauss(0, 4)])


def backdrop(sources: SourceImages, side: int, chance: Chance, busy: float) -> Array:
    """A table top, sometimes with the edge of a mat or a page across it. `busy` is the share of clutter."""
    pixels = _one_surface(sources, side, chance, busy)
    if chance.odds(0.15):
        share = soft_shape((chance.noise(3, 2) * 0.8 + 0.5) * side, (side, side), 0)[..., None]
        pixels += (_one_surface(sources, side, chance, busy) - pixels) * share
    if chance.odds(0.06):
        pixels = stained(pixels, chance)
    if chance.odds(0.1):  # the rim of a cup, a tray or a coaster
        rim = np.zeros((side, side), np.uint8)
        centre = (int(chance.gauss(0.5, 0.2) * side), int(chance.gauss(0.5, 0.2) * side))
        cv2.circle(
            rim, centre, int(side * chance.uniform(0.3, 0.8)), (255,), chance.randint(1, 9), cv2.LINE_AA
        )
        pixels *= 1 + floats(cv2.blur(rim, (3, 3)))[..., None] * chance.uniform(-0.8, 0.6) / 255
    return pixels


def camouflaged(pixels: Array, die: Placed, chance: Chance) -> Array:
    """The table in nearly the die's own colour, so that little shows but the pips."""
    sprite = die.sprite.pixels[::3, ::3]
    body = np.median(sprite[sprite[..., 3] >= 0.6 * sprite[..., 3].max()][:, :3], 0) + chance.uniform(0, 14)
    return floats(pixels * floats(body * chance.scale(0.7, 1.4) / (pixels.mean((0, 1)) + 4)))


def in_a_dish(pixels: Array, die: Placed, chance: Chance) -> Array:
    """The die lies in a cup, a bowl or a lid, or on a coaster, hardly larger than itself."""
    x, y, size = die.square
    down, across = np.ogrid[: len(pixels), : len(pixels)]
    reach = np.hypot(across - x - chance.gauss(0, 0.07) * size, down - y - chance.gauss(0, 0.07) * size)
    beyond = reach / size - chance.uniform(0.52, 0.85)
    inside = floats((0.5 - beyond * chance.scale(4, 40)).clip(0, 1))[..., None]
    rings = 1 + chance.uniform(0, 0.3) * np.sin(beyond.clip(0, 0.35) * chance.uniform(15, 60))
    floor = camouflaged(pixels, die, chance) if chance.odds(0.6) else pixels * chance.scale(0.3, 1.5)
    return floats((pixels + (floor - pixels) * inside) * rings[..., None])


def around(pixels: Array, die: Placed, chance: Chance) -> Array:
    """Now and then, a setting that hides the die's outline."""
    if chance.odds(0.07):
        return in_a_dish(pixels, die, chance)
    return camouflaged(pixels, die, chance) if chance.odds(0.16) else pixels


def _one_surface(sources: SourceImages, side: int, chance: Chance, busy: float) -> Array:
    if chance.odds(busy):
        return any_part(chance.choice(sources.clutter), side, chance)
    if chance.odds(0.35):
        return any_part(chance.choice(sources.surfaces), side, chance)
    return drawn_table(chance, side, side)


def odd_thing(sources: SourceImages, size: float, chance: Chance, drawn: float = 0.6) -> Placed:
    """Something that is not a die, at the origin, on the scale of dice `size` pixels wide."""
    if chance.odds(drawn):
        sprite = chance.choice(sources.lookalikes)
        return Placed(sprite, 0, 0, size / 68 * chance.scale(0.75, 1.3), chance.uniform(0, 360))
    sprite = chance.choice(sources.things)
    return Placed(sprite, 0, 0, size / sprite.width * chance.scale(0.9, 4), _any_roll(chance))


def numeral_die(sources: SourceImages, size: float, chance: Chance) -> Placed:
    """A die with numerals at the origin, about `size` pixels wide."""
    sprite = chance.choice(sources.numeral_dice)
    die = Placed(sprite, 0, 0, 1, random_roll(sprite, chance))
    return replace(die, scale=size * math.exp(chance.gauss(0, 0.14)) / die.square[2])


def scatter(sources: SourceImages, size: float, chance: Chance, dice: bool = False) -> list[Placed]:
    """Small things around the origin, lying as the pips of a die `size` pixels wide might."""
    count, width, reach = (
        chance.randint(1, 6),
        size * chance.scale(0.12, 0.3),
        size * chance.uniform(0.22, 0.36),
    )
    untidiness, turn = chance.scale(0.03, 0.8), cmath.rect(reach, math.radians(_any_roll(chance)))
    sprites = (
        chance.choice(sources.sets) if dice else chance.choices(sources.lookalikes, k=chance.choice([1, 6]))
    )
    places = [turn * complex(*(pip + untidiness * chance.noise(2))) for pip in LAYOUTS[count]]
    return [
        Placed(sprite, place.real, place.imag, width / sprite.width, chance.uniform(0, 360))
        for place, sprite in zip(places, chance.choices(sprites, k=count), strict=True)
    ]
