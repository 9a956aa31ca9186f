"""Finds things with the colour and size of the dice that were read, without asking a net."""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.vision.boxes import cut_out
from companion.vision.reader.patches import Floats, Spot, shrink
from companion.vision.reading import Picture

SIZE, SMALLEST = 12, 6  # a die's width in pixels: the most that is needed, and the least that will do
LEAST_CONTRAST, WIDEST_MATCH = 24, 45  # levels: between a die and its table, and between twins
AREAS = 0.3, 1.4  # of a twin, as shares of the square around a die
LONGEST = 1.5  # of a twin's sides, in dice
MOST_COLOURS = 3
_FILL, _TRIM = np.ones((3, 3), np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def twins(overview: Picture, scale: float, dice: list[Spot], size: float) -> list[Spot]:
    """Where the twins of some dice of this `size` lie. The overview is their picture shrunk by `scale`."""
    if size * scale < SMALLEST:
        return []
    zoom = SIZE / (size * scale)
    copy = shrink(overview, *(max(1, round(side * zoom)) for side in overview.shape[1::-1]))
    scale *= zoom
    small = [Spot(die.x * scale, die.y * scale, die.size * scale) for die in dice]
    places = (place for body, leeway in _colours(copy, small) for place in _blots(copy, body, leeway, small))
    return [Spot(x / scale, y / scale, size) for x, y in places]


def _colours(copy: Picture, dice: list[Spot]) -> list[tuple[Floats, float]]:
    """The dice's distinct colours, each with how far a match may be from it."""
    colours: list[tuple[Floats, float]] = []
    for die in dice[: 2 * MOST_COLOURS]:
        middle, around = (
            cut_out(copy, die._replace(size=die.size * share).box(copy)) for share in (0.7, 2.2)
        )
        body, table = _median(middle), _median(around)
        contrast = float(np.abs(body - table).max())
        if contrast > LEAST_CONTRAST and all(np.abs(body - old).max() > near / 2 for old, near in colours):
            colours.append((body, min(contrast / 2, WIDEST_MATCH)))
    return colours[:MOST_COLOURS]


def _median(part: Picture) -> Floats:
    pixels = np.sort(part.reshape(-1, 3), 0, kind="stable")  # a radix sort, which suits bytes
    return np.asarray(pixels[len(pixels) // 2], float)


def _blots(copy: Picture, body: Floats, leeway: float, dice: list[Spot]) -> Iterator[tuple[float, float]]:
    """The centres of the die-sized blots of one colour, once their pips are filled and the dice taken out."""
    mask = cv2.morphologyEx(cv2.inRange(copy, body - leeway, body + leeway), cv2.MORPH_CLOSE, _FILL)
    cv2.drawContours(
        mask, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (255,), -1
    )
    for die in dice:
        cv2.circle(mask, (int(die.x), int(die.y)), round(0.55 * die.size), (0,), -1)
    trimmed = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _TRIM)
    for outline in cv2.findContours(trimmed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        if AREAS[0] < cv2.contourArea(outline) / SIZE**2 < AREAS[1] and max(width, height) < LONGEST * SIZE:
            yield x + width / 2, y + height / 2


def is_twin(picture: Picture, thing: Spot, die: Spot) -> bool:
    """Whether a thing that was found has a die's size, and its spread of levels in each colour."""
    middles = (cut_out(picture, each._replace(size=0.7 * each.size).box(picture)) for each in (thing, die))
    ours, theirs = (np.percentile(each, (25, 50, 75), (0, 1)) for each in middles)
    return 0.8 < thing.size / die.size < 1.25 and float(np.abs(ours - theirs).mean()) < LEAST_CONTRAST
