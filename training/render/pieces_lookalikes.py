"""What lies beside coins on a table and must not be counted: keys, pens, hands, cups and rings."""

import cmath
from collections.abc import Callable

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.pieces import polar, within
from training.render.pieces_relief import blurred, domed, lit, metal_colour, mottle, write
from training.render.sprite import Sprite, hull

COIN = 40  # pixels: all are drawn in proportion to a coin this wide


def _stroke(canvas: Array, start: complex, end: complex, width: float, level: int = 255) -> None:
    ends = [(round(point.real), round(point.imag)) for point in (start, end)]
    cv2.line(canvas, ends[0], ends[1], (level,), max(1, round(width)), cv2.LINE_AA)


def key(chance: Chance) -> Array:
    """Its bow is often as round and as large as a coin."""
    shape, marks = np.zeros((2, 60, 124), np.uint8)
    radius, tip, blade = chance.randint(15, 25), chance.randint(90, 120), chance.randint(3, 8)
    if chance.odds(0.7):
        cv2.ellipse(
            shape,
            (30, 30),
            (int(radius * chance.uniform(0.8, 1)), radius),
            0,
            0,
            360,
            (255,),
            -1,
            cv2.LINE_AA,
        )
    else:
        cv2.rectangle(shape, (38 - radius, 38 - radius), (22 + radius, 22 + radius), (255,), 14)
        cv2.circle(shape, (30, 30), radius - 4, (255,), -1)
    bow = floats(shape) / 255
    teeth = [(x, 30 + blade - chance.randint(0, blade)) for x in range(tip, 60, -5)]
    cv2.fillPoly(
        shape,
        [np.array([(30, 30 - blade), (tip - 4, 30 - blade), *teeth, (30, 33 + blade)])],
        (255,),
        cv2.LINE_AA,
    )
    hole = (30 - radius // 2, chance.randint(3, 6)) if chance.odds(0.8) else (30, radius - 6)
    cv2.circle(shape, (hole[0], 30), hole[1], (0,), -1, cv2.LINE_AA)
    write(marks, chance, 34, 30, chance.uniform(5, 11), 3)
    _stroke(marks, 52 + 29j, tip + 29j, 2)
    mask = floats(shape) / 255
    paint = metal_colour(chance) * mottle(chance, mask.shape, chance.scale(0.02, 0.12))[..., None]
    if chance.odds(0.25):  # a plastic cap
        paint += (floats(chance.colour()) * chance.random() - paint) * bow[..., None]
    return lit(paint, domed(mask, 2) - blurred(marks, 0.7) / 200, mask, chance, 0.4, 0.3)


def pen(chance: Chance) -> Array:
    shape, band = np.zeros((2, 32, 230), np.uint8)
    width, joint = chance.uniform(11, 24), chance.uniform(40, 150)
    _stroke(shape, 16 + 16j, 195 + 16j, width)
    _stroke(shape, 190 + 16j, 222 + 16j, width / 3)
    _stroke(band, joint + 16j, joint + chance.choice([-140, 8, 30]) + 16j, 30)
    mask = floats(shape) / 255
    paint = np.where(band[..., None] > 128, floats(chance.colour()), floats(chance.colour()))
    return lit(paint, domed(mask, width / 2), mask, chance, chance.choice([0, 0.5]), chance.scale(0.1, 1))


def hand(chance: Chance) -> Array:
    """The back of a hand, with its fingers spread or curled, and nails."""
    shape, nails = np.zeros((2, 230, 290), np.uint8)
    _stroke(shape, 45 + 115j, 110 + 115j, 80)
    _stroke(shape, 112 + 108j, 112 + 122j, 96)
    heights, spread, curl = domed(shape / 255, 30), chance.uniform(0, 0.25), chance.uniform(0.3, 1)
    for place in (-1.5, -0.5, 0.5, 1.5, 2.2):
        thumb, finger = place > 2, np.zeros_like(shape)
        root = 90 + 145j if thumb else complex(145, 115 + 25 * place)
        heading = cmath.rect(1, chance.uniform(0.5, 1) if thumb else place * spread + chance.gauss(0, 0.04))
        tip = root + heading * (75 if thumb else curl * (118 - 14 * abs(place)))
        _stroke(finger, root, tip, 26)
        _stroke(nails, tip - 4 * heading, tip + 3 * heading, 16)
        shape, heights = np.maximum(shape, finger), np.maximum(heights, domed(finger / 255, 13))
    skin = floats(chance.colour((0.02, 0.08), (0.25, 0.6), (0.3, 0.95)))
    polish = floats(chance.colour()) if chance.odds(0.15) else 0.8 * skin + 0.2
    paint = (skin + (polish - skin) * (nails[..., None] / 255)) * mottle(chance, shape.shape, 0.03)[..., None]
    return lit(paint, blurred(heights, 1.5), floats(shape) / 255, chance, 0, 0.08)


def cup(chance: Chance) -> Array:
    """An open cup, mug or glass: a thin rim, a wall that darkens, and a bottom or a drink off centre."""
    side = chance.randint(110, 150)
    reach, _ = polar(side)
    mask, inside = within(reach, 1), within(reach, chance.uniform(0.82, 0.94))
    shift = [round(side * chance.gauss(0, 0.1)) for _ in range(2)]
    depth = np.roll(reach, shift, (0, 1))
    bottom = within(depth, chance.uniform(0.5, 0.8)) * inside
    body = floats(chance.colour(saturation=(0, chance.random())))
    paint = body * (1 - inside * (1.3 - depth).clip(0, 1) * chance.uniform(0.5, 1.1))[..., None]
    paint += (
        (floats(chance.colour((0.03, 0.13), (0, 1), (0.03, 0.6))) - paint)
        * bottom[..., None]
        * chance.random()
    )
    heights = domed(mask - inside, 4)
    clear = 1 - inside * chance.choice([0, 0, 0.7])
    pixels = np.pad(
        lit(paint, heights, mask * clear, chance, 0, chance.scale(0.1, 1)), ((0, 0), (0, 30), (0, 0))
    )
    if chance.odds(0.5):
        cv2.line(pixels, (side - 2, side // 2), (side + 20, side // 2), [*(body * 230).tolist(), 255], 15)
    return pixels


def ring(chance: Chance) -> Array:
    """A key ring, a finger ring or a rubber band."""
    reach, _ = polar(chance.randint(32, 60))
    mask = within(reach, 1) - within(reach, chance.uniform(0.78, 0.9))
    return lit(metal_colour(chance), domed(mask, 2), mask, chance, 0.5, 0.4)


KINDS: dict[str, tuple[Callable[[Chance], Array], float]] = {
    "key": (key, 8),
    "pen": (pen, 3),
    "hand": (hand, 2),
    "cup": (cup, 3),
    "ring": (ring, 0.6),
}


def random_bystander(chance: Chance, kind: str | None = None) -> Sprite:
    pixels = (KINDS[kind][0] if kind else chance.weighted(list(KINDS.values())))(chance)
    outline = hull(cv2.findNonZero(pixels[..., 3]).reshape(-1, 2))
    solid = pixels[..., 3].sum() / 255 > 0.8 * cv2.contourArea(outline)
    shadow = outline if solid else outline[:1]  # the hull of a key is nothing like its shadow
    return Sprite(pixels, outline, shadow + 3, shadow)
