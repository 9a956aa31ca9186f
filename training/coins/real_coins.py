"""Photos of real coins: their loose boxes made tight, and the coins cut out as faces."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.pieces import FACE, Face, polar, within

PATCH, BOX = 96, 72  # a labelled box is stretched to BOX pixels in the middle of a patch
CLEAN_FIT = 0.8  # how well the edges must follow an ellipse, from 0 to 1, for it to be the coin's rim
_TURNS = np.arange(48) * math.tau / 48
_CIRCLE = floats([np.cos(_TURNS), np.sin(_TURNS)])


@dataclass(frozen=True)
class CoinPhoto:
    """A real photo. A coin is the 2 × 3 matrix that maps the unit circle to its rim."""

    pixels: Array
    coins: list[Array]
    clean: list[bool]  # whether each rim was found, or is only a guess from the box

    def faces(self) -> Iterator[Face]:
        """The coins that are large, whole and clean, each made round again."""
        mask = within(polar(FACE)[0], 1)[..., None]
        for coin, clean in zip(self.coins, self.clean, strict=True):
            rim = coin[:, :2] @ _CIRCLE + coin[:, 2:]
            whole = rim.min() > 0 and (rim.max(1) < self.pixels.shape[1::-1]).all()
            if clean and whole and np.linalg.svd(coin[:, :2])[1][1] > 15:
                cut = _straightened(self.pixels, coin, 2 * FACE, FACE - 2)
                cut = cv2.resize(cut, (FACE, FACE), interpolation=cv2.INTER_AREA)
                yield Face(np.asarray(np.dstack([cut * mask, 255 * mask]), np.uint8))

    def bare_part(self) -> Array:
        """The largest strip along a side that has no coin in it."""
        if not self.coins:
            return self.pixels
        rims = (
            np.hstack([1.3 * coin[:, :2] @ _CIRCLE + coin[:, 2:] for coin in self.coins]).clip(0).astype(int)
        )
        (left, top), (right, bottom), pixels = rims.min(1), rims.max(1), self.pixels
        return max(pixels[:top], pixels[bottom:], pixels[:, :left], pixels[:, right:], key=np.size)


def coin_photos(folder: Path) -> Iterator[CoinPhoto]:
    """From a folder with a labels.jsonl of `file` and `boxes`."""
    chance = Chance("rims")
    for line in (folder / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        pixels = cv2.imread(str(folder / label["file"]))
        if pixels is None:
            raise FileNotFoundError(f"{folder / label['file']} is missing or is not a picture.")
        rims = [find_rim(pixels, box, chance) for box in label["boxes"]]
        yield CoinPhoto(pixels, [rim for rim, _ in rims], [clean for _, clean in rims])


def find_rim(pixels: Array, box: list[int], chance: Chance) -> tuple[Array, bool]:
    """The ellipse in a box that the edges follow best, and whether it is clean. The search is random."""
    x0, y0, x1, y1 = box
    boxed = floats([[x1 - x0, 0, x0 + x1 - 1], [0, y1 - y0, y0 + y1 - 1]]) / 2
    patch = cv2.GaussianBlur(floats(_straightened(pixels, boxed, PATCH, BOX / 2)), (0, 0), 1.1)
    slopes = np.stack([cv2.Sobel(patch, -1, 1, 0), cv2.Sobel(patch, -1, 0, 1)], -1)
    best, spread = floats([[0.85, 0.85, 0, 0, 0]]), floats([0.1, 0.1, 0.08, 0.06, 0.06])
    for narrowing in (1, 0.6, 0.35, 0.2, 0.1):
        tried = best[chance.arrays.integers(len(best), size=400)] + chance.noise(400, 5) * spread * narrowing
        tried[:, :2] = tried[:, :2].clip(0.62, 1.08)
        fits = _fits(slopes, tried)
        best = tried[np.argsort(-fits - 0.35 * tried[:, :2].mean(1))[:10]]  # a rim before an inner ring
    wide, high, shear, x, y = best[0]
    if _fits(slopes, best[:1])[0] < CLEAN_FIT:
        return boxed * floats((0.85, 0.85, 1)), False
    return boxed @ floats([[wide, shear, x], [shear, high, y], [0, 0, 1]]), True


def _fits(slopes: Array, ellipses: Array) -> Array:
    """For each ellipse, how much of it has an edge that runs along it."""
    wide, high, shear, x, y = ellipses.T[..., None]
    cos, sin = _CIRCLE
    places = np.stack([shear * cos + high * sin + y, wide * cos + shear * sin + x]) * BOX / 2 + PATCH / 2
    seen = slopes[tuple(places.astype(int).clip(0, PATCH - 1))]
    across, down = high * cos - shear * sin, wide * sin - shear * cos
    outward = seen[..., 0] * across[..., None] + seen[..., 1] * down[..., None]
    strength = (outward**2).sum(-1) / (across**2 + down**2)
    return floats((strength / ((seen**2).sum((-1, -2)) + 600)).mean(1))


def _straightened(pixels: Array, ellipse: Array, side: int, radius: float) -> Array:
    """A square patch in which the ellipse is a circle of this radius."""
    matrix = ellipse @ floats([[1, 0, (1 - side) / 2], [0, 1, (1 - side) / 2], [0, 0, radius]]) / radius
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
