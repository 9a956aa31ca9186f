"""A face made into a sprite: turned, lit, seen at a slant, and standing on its edge's thickness."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.pieces import Face
from training.render.sprite import Sprite

_TURNS = np.arange(16) * math.tau / 16
CIRCLE = floats(np.stack([np.cos(_TURNS), np.sin(_TURNS)], 1))
SPREAD = np.vstack([0.88 * CIRCLE, 0.62 * CIRCLE[::2], 0.3 * CIRCLE[::4]])  # evenly over a face


@dataclass(frozen=True)
class Setting:
    """What all the pieces in a picture share. Angles are in degrees."""

    tilt: float = 0
    shadow: complex = 0.6 + 0.6j  # where a shadow falls, for each unit of height
    brightness: float = 1
    variety: float = 0.1  # how much pieces differ in brightness, as metal does by what it mirrors
    contrast: float = 1  # of the pattern on a face
    glare: float = 0  # the share of metal pieces that mirror the lamp


def random_setting(chance: Chance) -> Setting:
    return Setting(
        tilt=chance.uniform(*chance.weighted([((0, 20), 6), ((20, 45), 3), ((45, 62), 1.2)])),
        shadow=cmath.rect(chance.scale(0.2, 2.2), chance.uniform(0, math.tau)),
        brightness=chance.weighted([(chance.scale(0.7, 1.25), 3), (chance.scale(0.35, 0.8), 1)]),
        variety=chance.scale(0.05, 0.4),
        contrast=chance.scale(0.5, 1.5),
        glare=chance.choice([0, 0, 0.1, 0.4]),
    )


def posed(face: Face, setting: Setting, chance: Chance, stacked: int = 1) -> Sprite:
    """The piece, or an untidy stack of it, with the camera towards the bottom of the sprite."""
    side, tilt = len(face.pixels), math.radians(setting.tilt)
    rise = side * face.thickness * math.sin(tilt)
    squash = math.hypot(math.cos(tilt), face.thickness * math.sin(tilt)) if face.domed else math.cos(tilt)
    rise = 0 if face.domed else rise
    untidiness = 0.06 if stacked < 8 else 0.015
    shifts = [(0.0, 0.0)] + [tuple(chance.noise(2) * side * untidiness) for _ in range(stacked - 1)]
    centres = floats(shifts).cumsum(0) * (1, squash) - np.outer(np.arange(1, stacked + 1), (0, rise))
    radii = floats((1, squash)) * (side / 2 - 1)
    low, high = centres.min(0) - radii - 2, centres.max(0) + radii + (2, 2 + rise)
    pixels = np.zeros((*np.ceil(high - low).astype(int)[::-1], 4), np.uint8)
    for centre in centres - low:
        pixels = _lay_face(pixels, _relit(face, setting, chance), centre, squash, rise, chance)
    top, foot = centres[-1] - low, -low
    cast = setting.shadow * side * face.thickness * stacked * (0.6 if face.domed else 1)
    rim, base = top + CIRCLE * radii, foot + CIRCLE * radii
    outline = floats(np.vstack([rim, base]))
    shadow = base + floats((cast.real, cast.imag * math.cos(tilt)))
    return Sprite(pixels, outline, floats(shadow), floats(base), top=floats(top + SPREAD * radii))


def _relit(face: Face, setting: Setting, chance: Chance) -> Array:
    side = len(face.pixels)
    gain = setting.brightness * math.exp(chance.gauss(0, setting.variety if face.metal else 0.05))
    contrast, sweep = setting.contrast, chance.scale(0.02, 0.25 if face.metal else 0.08)
    if face.metal and chance.odds(setting.glare):
        gain, sweep = gain * chance.uniform(1.4, 2.8), chance.uniform(0.05, 0.4)
    gains = gain * (1 + 0.03 * chance.noise(3))
    mean = floats(cv2.mean(face.pixels))
    mixer = np.eye(4, dtype=np.float32)
    mixer[:3, :3] *= gains * contrast
    mixer[:3, 3] = gains * (1 - contrast) * mean[:3] / mean[3]
    light = cv2.resize(1 + sweep * chance.noise(3, 3), (side, side), interpolation=cv2.INTER_CUBIC)
    shaded = floats(face.pixels) * cv2.merge([light, light, light, np.ones_like(light)])
    pixels = cv2.transform(shaded, mixer)
    return np.asarray(cv2.min(cv2.max(pixels, 0), cv2.merge([pixels[..., 3]] * 4)), np.uint8)


def _lay_face(under: Array, face: Array, centre: Array, squash: float, rise: float, chance: Chance) -> Array:
    middle = (len(face) - 1) / 2
    matrix = floats(cv2.getRotationMatrix2D((middle, middle), chance.uniform(0, 360), 1))
    matrix[:, 2] -= middle
    matrix[1] *= squash
    matrix[:, 2] += centre
    top = cv2.warpAffine(face, matrix, under.shape[1::-1])
    if rise > 0.7:
        shade = chance.scale(0.25, 1)
        edge = cv2.multiply(cv2.blur(top, (3, 1)), (shade, shade, shade, 1))
        for drop in range(round(rise), 0, -3):
            under = _over(np.roll(edge, drop, 0), under)
    return _over(top, under)


def _over(top: Array, under: Array) -> Array:
    clear = cv2.merge([255 - top[..., 3]] * 4)
    return cv2.add(top, cv2.multiply(under, clear, scale=1 / 255))
