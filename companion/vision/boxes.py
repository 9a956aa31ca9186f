"""A little geometry for boxes."""

import math
from collections.abc import Iterable

from companion.vision.reading import Box, Picture


def side(box: Box) -> float:
    return max(1.0, (box[2] - box[0] + box[3] - box[1]) / 2)


def centre(box: Box) -> complex:
    return complex(box[0] + box[2], box[1] + box[3]) / 2


def apart(one: Box, other: Box) -> float:
    """How far apart two things are, in widths of the smaller."""
    return abs(centre(one) - centre(other)) / min(side(one), side(other))


def same_size(one: Box, other: Box) -> bool:
    return 0.7 < side(one) / side(other) < 1 / 0.7


def grown(box: Box, widths: float) -> Box:
    margin = math.ceil(side(box) * widths)
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def square(middle: complex, reach: float) -> Box:
    x, y, reach = round(middle.real), round(middle.imag), round(reach)
    return x - reach, y - reach, x + reach, y + reach


def holds(box: Box, point: complex) -> bool:
    return box[0] <= point.real <= box[2] and box[1] <= point.imag <= box[3]


def moved(box: Box, by: complex) -> Box:
    x, y = round(by.real), round(by.imag)
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y


def scaled(box: Box, across: float, down: float) -> Box:
    return int(box[0] * across), int(box[1] * down), math.ceil(box[2] * across), math.ceil(box[3] * down)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def inside(box: Box, picture: Picture) -> Box:
    """The part of the box that is in the picture, at least one pixel."""
    height, width = picture.shape[:2]
    x0, y0 = min(max(box[0], 0), width - 1), min(max(box[1], 0), height - 1)
    return x0, y0, min(max(box[2], x0 + 1), width), min(max(box[3], y0 + 1), height)


def cut_out(picture: Picture, box: Box) -> Picture:
    """A view of the picture, not a copy."""
    x0, y0, x1, y1 = inside(box, picture)
    return picture[y0:y1, x0:x1]
