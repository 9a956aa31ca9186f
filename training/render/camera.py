"""What a room's light and a cheap camera do to a picture."""

import math

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.sprite import soft_shape
from training.render.tables import clouds, tinted


def photograph(pixels: Array, chance: Chance, softness: float = 1) -> Array:
    """From floats of 0 to 255, to 8 bits. `softness` scales the blur, in pixels."""
    lit = _light(pixels, chance)
    focused = _focus(lit, chance, softness)
    return _develop(focused, chance)


def contrast(picture: Array, outline: Array) -> float:
    """How far apart the levels inside a convex outline are, in the colour where they are furthest."""
    mask = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), outline.round().astype(np.int32), (1,))
    inside = cv2.blur(picture, (2, 2))[mask > 0]
    return float(np.ptp(inside, axis=0).max()) if len(inside) else 0


def _light(pixels: Array, chance: Chance) -> Array:
    height, width = pixels.shape[:2]
    level = 1 + chance.scale(0.02, 0.2) * clouds(chance, height, width, width * 0.7, height * 0.7)
    if chance.odds(0.2):  # the shadow of a hand, a phone or a mug
        corners = (chance.noise(3, 2) * 0.7 + 0.5).clip(-2, 3) * floats((width, height))
        level *= 1 - chance.uniform(0.2, 0.65) * soft_shape(
            corners, (height, width), width * chance.scale(0.005, 0.1)
        )
    warmth = chance.weighted([(chance.gauss(0, 0.06), 7), (chance.uniform(0.1, 0.5), 2.5), (-0.2, 0.5)])
    exposure = chance.weighted(
        [(chance.scale(0.7, 1.2), 6), (chance.scale(0.25, 0.7), 1.7), (chance.scale(1.1, 1.6), 1.5)]
    )
    lamp = floats((1 - 1.3 * warmth, 1 - 0.45 * warmth + chance.gauss(0, 0.03), 1 + 0.1 * warmth))
    return floats(pixels * tinted(level, lamp * exposure))


def _focus(pixels: Array, chance: Chance, softness: float) -> Array:
    if chance.odds(0.08):
        angle, reach = chance.uniform(0, math.pi), softness * chance.uniform(0.7, 1.8)
        shift = floats([[1, 0, reach * math.cos(angle)], [0, 1, reach * math.sin(angle)]])
        pixels = (
            pixels + cv2.warpAffine(pixels, shift, pixels.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
        ) / 2
    if chance.odds(0.5):
        pixels = cv2.GaussianBlur(pixels, (0, 0), softness * chance.scale(0.35, 1.1))
    if chance.odds(0.2):
        pixels = pixels + chance.uniform(0.3, 1.3) * (pixels - cv2.blur(pixels, (3, 3)))
    return pixels


def _develop(pixels: Array, chance: Chance) -> Array:
    height, width = pixels.shape[:2]
    grain = chance.scale(0.3, 7) * (0.35 + float(pixels[::4, ::4].mean()) / 200)
    pixels = pixels + grain * chance.noise(height, width, 3 if chance.odds(0.3) else 1)
    saturation = 0 if chance.odds(0.06) else chance.uniform(0.6, 1.3)
    mixer = saturation * np.eye(3) + (1 - saturation) * np.array([[0.11, 0.59, 0.3]] * 3)
    picture: Array = cv2.transform(pixels, mixer).clip(0, 255).astype(np.uint8)
    veil = chance.uniform(-0.05, 0.15) * chance.random()
    curve = veil + (1 - veil) * np.linspace(0, 1, 256) ** chance.scale(0.7, 1.4)
    picture = cv2.LUT(picture, (255 * curve.clip(0, 1)).astype(np.uint8))
    if chance.odds(0.35):
        _, packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(45, 95)])
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture
