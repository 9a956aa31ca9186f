"""Drawn table tops: blue, green and red from 0 to 255, as floats."""

import string
from collections.abc import Callable

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats


def clouds(chance: Chance, height: int, width: int, across: float, down: float) -> Array:
    """Smooth noise whose blobs are about `across` by `down` pixels."""
    coarse = chance.noise(int(height / down) + 2, int(width / across) + 2)
    return floats(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))


def tinted(grey: Array, colour: Array) -> Array:
    return floats(cv2.merge([grey * float(part) for part in colour]))


def _colour(chance: Chance) -> Array:
    white = chance.colour((0, 1), (0, 0.12), (0.65, 1))
    dark = chance.colour((0, 1), (0, 0.5), (0.04, 0.3))
    baize = chance.colour((0.25, 0.5), (0.5, 1), (0.2, 0.7))
    return floats(chance.weighted([(white, 4), (dark, 2), (baize, 1), (chance.colour(), 3)])) * 255


def _plain(chance: Chance, height: int, width: int, zoom: float) -> Array:
    return tinted(
        1 + chance.scale(0.003, 0.05) * clouds(chance, height, width, 9 * zoom, 9 * zoom), _colour(chance)
    )


def _cloth(chance: Chance, height: int, width: int, zoom: float) -> Array:
    thread = zoom * chance.scale(1, 5)
    weave = clouds(chance, height, width, thread, thread * chance.scale(1, 2))
    if chance.odds(0.5):
        weave = 0.5 * weave + np.outer(
            np.sin(np.arange(height) * 2 / thread), np.sin(np.arange(width) * 2 / thread)
        )
    return tinted(floats(1 + chance.scale(0.04, 0.5) * weave), _colour(chance))


def _wood(chance: Chance, height: int, width: int, zoom: float) -> Array:
    grain = clouds(chance, height, width, 60 * zoom, chance.scale(1, 4) * zoom)
    grain += np.sin(3 * clouds(chance, height, width, 150 * zoom, 25 * zoom))
    colour = floats(chance.colour((0.02, 0.12), (0.15, 0.85), (0.2, 0.9))) * 255
    return tinted(1 + chance.scale(0.02, 0.15) * grain, colour)


def _printed(chance: Chance, height: int, width: int, zoom: float) -> Array:
    """Squared paper, gingham, polka dots or print."""
    pixels = _plain(chance, height, width, zoom).clip(0, 255).astype(np.uint8)
    ink, step, style = _colour(chance).tolist(), max(3, int(zoom * chance.scale(7, 30))), chance.randrange(4)
    weight = chance.choice([1, 1, 2, step // 3])
    for y in range(0, height + step, step):
        if style < 2:
            cv2.line(pixels, (0, y), (width, y), ink, weight, cv2.LINE_AA)
        elif style == 2:
            text = "".join(chance.choices(string.ascii_letters + "0689 .:  ", k=3 * width // step))
            cv2.putText(pixels, text, (0, y), 0, step / 35, ink, 1 + step // 20, cv2.LINE_AA)
        else:
            for x in range(y // step % 2 * step // 2, width + step, step):
                cv2.circle(pixels, (x, y), step // 5, ink, -1, cv2.LINE_AA)
    for x in range(0, width if style == 0 else 0, step):
        cv2.line(pixels, (x, 0), (x, height), ink, weight, cv2.LINE_AA)
    return floats(pixels)


def stained(pixels: Array, chance: Chance) -> Array:
    """With blots, crumbs or knots on it."""
    height, width = pixels.shape[:2]
    blot = min(height, width, 100) * chance.scale(0.07, 0.4)
    field = clouds(chance, height, width, blot, blot) + 0.25 * clouds(
        chance, height, width, blot / 3, blot / 3
    )
    share = ((field - chance.uniform(0.7, 1.7)) * chance.scale(1, 12)).clip(0, 1) * chance.uniform(0.3, 1)
    return floats(pixels + (_colour(chance) * chance.random() - pixels) * share[..., None])


STYLES: list[tuple[Callable[[Chance, int, int, float], Array], float]] = [
    (_plain, 4),
    (_cloth, 3),
    (_wood, 2),
    (_printed, 1.5),
]


def drawn_table(chance: Chance, height: int, width: int, zoom: float = 1) -> Array:
    """A table top. Its pattern suits dice about 30 × `zoom` pixels wide."""
    pixels = chance.weighted(STYLES)(chance, height, width, zoom)
    if chance.odds(0.4):
        return pixels
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), chance.uniform(0, 360), chance.uniform(1, 1.4))
    return floats(cv2.warpAffine(pixels, turn, (width, height), borderMode=cv2.BORDER_REFLECT))
