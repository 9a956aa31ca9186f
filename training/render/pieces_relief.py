"""Things seen from straight above, drawn as a map of heights and then lit.

Marching rays is too coarse for the relief on a coin, and cannot make the outline of a key or a hand.
"""

import math
import string

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.tables import clouds

METALS = [  # hue, saturation and value of silver, nickel, brass, gold, copper and old bronze
    ((0, 1), (0, 0.06), (0.5, 0.9)),
    ((0.08, 0.15), (0.05, 0.25), (0.4, 0.8)),
    ((0.09, 0.14), (0.3, 0.6), (0.45, 0.85)),
    ((0.1, 0.14), (0.5, 0.8), (0.6, 0.95)),
    ((0.02, 0.07), (0.4, 0.7), (0.5, 0.9)),
    ((0.03, 0.1), (0.3, 0.6), (0.2, 0.5)),
]


def metal_colour(chance: Chance) -> Array:
    return floats(chance.colour(*chance.choice(METALS)))


def blurred(values: Array, spread: float) -> Array:
    return floats(cv2.GaussianBlur(floats(values), (0, 0), spread))


def mottle(chance: Chance, shape: tuple[int, ...], strength: float) -> Array:
    """Stains and wear, coarse and fine, as a gain for each pixel."""
    coarse, fine = shape[1] / chance.scale(2, 6), shape[1] / chance.scale(12, 40)
    stains = clouds(chance, shape[0], shape[1], coarse, coarse) + clouds(
        chance, shape[0], shape[1], fine, fine
    )
    return floats(1 + strength * stains)


def write(canvas: Array, chance: Chance, x: float, y: float, height: float, letters: int = 1) -> None:
    """Random letters and figures in white, centred on (x, y)."""
    text = "".join(chance.choices(string.ascii_uppercase + string.digits * 4, k=letters))
    corner = (round(x - 0.42 * height * letters), round(y + height / 2))
    weight = max(1, round(height * chance.uniform(0.05, 0.2)))
    cv2.putText(canvas, text, corner, chance.choice([0, 2, 3]), height / 24, (255,), weight, cv2.LINE_AA)


def domed(mask: Array, radius: float) -> Array:
    """Heights that round off the edge of a shape over `radius` pixels."""
    inward = cv2.distanceTransform((mask > 0.5).astype(np.uint8), cv2.DIST_L2, 5).clip(0, radius)
    return blurred(np.sqrt(inward * (2 * radius - inward)), 0.8)


def lit(paint: Array, heights: Array, mask: Array, chance: Chance, metal: float, gloss: float) -> Array:
    """BGRA with the colours multiplied by alpha. Heights are in pixels, and the rest run from 0 to 1."""
    down, across = np.gradient(floats(heights))
    up = 1 / np.sqrt(1 + across**2 + down**2)
    across, down = across * up, down * up
    bearing, lean = chance.uniform(0, math.tau), chance.uniform(0.25, 0.8)
    towards = across * math.cos(bearing) + down * math.sin(bearing)
    facing = towards * lean + up * math.sqrt(1 - lean**2)
    light = 1 + chance.uniform(0.3, 1) * (facing - math.sqrt(1 - lean**2))
    if metal:  # it mirrors a room of bright and dark patches, so slopes differ greatly from the flat
        waves = chance.noise(2) * 3
        room = np.sin(waves[0] * across + waves[1] * down) + chance.gauss(-0.5, 1.5) * (1 - up)
        light = light * np.exp(metal * room.clip(-1.5, 1.2))
    shine = gloss * np.exp(chance.scale(12, 90) * (facing - 1))
    colours = (paint * light[..., None] + shine[..., None]).clip(0, 1)
    return np.asarray(np.dstack([colours * mask[..., None], mask]) * 255, np.uint8)
