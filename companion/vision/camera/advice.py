"""The set-up test: what to change so that the table's own dice read well."""

import math
import statistics
from collections.abc import Mapping
from enum import StrEnum
from itertools import combinations

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.camera.protocol import Aim
from companion.vision.reading import Box, Picture, Reading

_FEWEST_PIXELS, _MOST_PIXELS = 27, 300  # across a die
_WIDEST_TRAY = 45  # dice across
_RIM = 0.025  # of the picture: a cup's radius on a whole table
_DIM = 70  # of 255, for the brightest of the dice
_BLOWN = 250
_STEEPEST = 53  # degrees from straight above, as `tilt_of` gives them: about 3 too many
_PATCH = 96
_CUT_OFF = 0.1  # of a die's area, on either side of the zone's edge


class Advice(StrEnum):
    """What the host should change."""

    NO_DICE = "Put two or more of the table's dice in the zone."
    WIDER_ZONE = "Widen the zone: its edge cuts a die."
    AT_THE_EDGE = "A die is partly out of the picture: move it in, or move the camera."
    CLOSER = "Move the camera closer: the dice are too small."
    TOO_WIDE = "This is a whole table: hold a roll call. For a tray, draw a smaller zone."
    FURTHER = "Move the camera further away: the dice are too large."
    MORE_LIGHT = "Add more light."
    LESS_GLARE = "There is glare: move the lamp to one side, or lay down a matt cloth."
    TOO_STEEP = "The view is too steep: put the camera more nearly overhead."
    CLUTTER = "Something in the zone looks half like a die: take it away, or draw the zone to leave it out."
    UNCLEAR = "A die cannot be read: focus again, or try a plain mat of another colour."


def advise_on_zone(
    whole: Picture, zone: Box, in_zone: Reading, in_whole: Reading, has_places: bool = False
) -> list[Advice]:
    """For all that the camera sees. A die that is cut off reads badly, so then nothing else is advised."""
    if any(_CUT_OFF < _share_within(zone, die.box) < 1 - _CUT_OFF for die in in_whole.dice):
        return [Advice.WIDER_ZONE]
    height, width = whole.shape[:2]
    for die in (die for die in in_zone.dice if not die.sure):
        box = boxes.grown(boxes.moved(die.box, complex(*zone[:2])), 0.02)
        if _share_within(zone, box) < 1:
            return [
                Advice.AT_THE_EDGE if _share_within((0, 0, width, height), box) < 1 else Advice.WIDER_ZONE
            ]
    return advise(boxes.cut_out(whole, zone), in_zone, has_places)


def advise_on_place(picture: Picture, dice: list[Box]) -> Advice:
    """The likeliest mend for dice that cannot be read where they lie."""
    whole = 0, 0, picture.shape[1], len(picture)
    if any(_share_within(whole, boxes.grown(box, 0.1)) < 1 for box in dice):
        return Advice.AT_THE_EDGE
    near = boxes.inside(boxes.around(boxes.grown(box, 3) for box in dice), picture)
    local = [boxes.moved(box, -complex(*near[:2])) for box in dice]
    advice = _light(boxes.cut_out(picture, near), local, sure=False) + _distance(boxes.side(dice[0]))
    return advice[0] if advice else Advice.UNCLEAR


def advise_on_seats(aim: Aim, whole: Picture, names: Mapping[str, str]) -> list[str]:
    """What is amiss with the places of these people, by their names. A tray has no places, and no advice."""
    height, width = whole.shape[:2]
    spots = {
        person: complex(x * width, y * height) for person, (x, y) in aim.places.items() if person in names
    }
    advice, (left, top, right, bottom), rim = [], aim.box(whole), _RIM * max(width, height)
    for person, name in names.items() if spots else ():
        if (spot := spots.get(person)) is None:
            advice.append(f"{name} has no place yet: hold a roll call.")
        elif not (left + rim <= spot.real <= right - rim and top + rim <= spot.imag <= bottom - rim):
            is_cropped = rim <= spot.real <= width - rim and rim <= spot.imag <= height - rim
            mend = (
                "zone: widen it, or move the name in"
                if is_cropped
                else "picture: move the cup in, or raise the camera"
            )
            advice.append(f"{name}'s place is out of the {mend}.")
        elif _light(boxes.cut_out(whole, boxes.square(spot, 3 * rim)), [], True) == [Advice.LESS_GLARE]:
            advice.append(f"There is glare at {name}'s place: move the lamp to one side.")
    close = (pair for pair in combinations(spots, 2) if abs(spots[pair[0]] - spots[pair[1]]) < 3 * rim)
    return advice + [f"{names[one]}'s and {names[other]}'s places are too close." for one, other in close]


def _share_within(zone: Box, box: Box) -> float:
    across, down = min(zone[2], box[2]) - max(zone[0], box[0]), min(zone[3], box[3]) - max(zone[1], box[1])
    return max(across, 0) * max(down, 0) / max((box[2] - box[0]) * (box[3] - box[1]), 1)


def advise(picture: Picture, reading: Reading, has_places: bool = False) -> list[Advice]:
    """For a picture of the zone. An empty list means that all is well."""
    dice = [die.box for die in reading.dice]
    advice = _light(picture, dice, reading.sure)
    if not dice:
        return [*advice, Advice.NO_DICE]
    advice += _distance(width := statistics.median(map(boxes.side, dice)))
    if not (advice or has_places) and max(picture.shape) > _WIDEST_TRAY * width:
        advice.append(Advice.TOO_WIDE)
    if (tilt := tilt_of(picture, dice)) is not None and tilt > _STEEPEST:
        advice.append(Advice.TOO_STEEP)
    if not advice and not reading.sure:
        advice.append(Advice.CLUTTER if all(die.sure for die in reading.dice) else Advice.UNCLEAR)
    return advice


def _distance(die_width: float) -> list[Advice]:
    if die_width < _FEWEST_PIXELS:
        return [Advice.CLOSER]
    return [Advice.FURTHER] if die_width > _MOST_PIXELS else []


def _light(picture: Picture, dice: list[Box], sure: bool) -> list[Advice]:
    """White dice may be burnt out and still read well, so their own glare counts only if they do not."""
    zone = cv2.resize(picture, (_PATCH, _PATCH), interpolation=cv2.INTER_NEAREST)
    patches = [boxes.cut_out(picture, box) for box in dice]
    if max(np.percentile(patch.max(axis=2), 97) for patch in patches or [zone]) < _DIM:
        return [Advice.MORE_LIGHT]
    glare = _blown(zone) > 0.08 or (not sure and any(_blown(patch) > 0.1 for patch in patches))
    return [Advice.LESS_GLARE] if glare else []


def _blown(patch: Picture) -> float:
    return float((patch.min(axis=2) >= _BLOWN).mean())


def tilt_of(picture: Picture, dice: list[Box]) -> float | None:
    """Degrees from straight above, roughly: a round pip on top is flattened by the cosine."""
    flatness = [flat for box in dice if (flat := _top_pip_flatness(boxes.cut_out(picture, box)))]
    return math.degrees(math.acos(min(1, statistics.median(flatness)))) if flatness else None


def _top_pip_flatness(die: Picture) -> float | None:
    patch = cv2.resize(die, (_PATCH, _PATCH), interpolation=cv2.INTER_CUBIC).astype(np.float32)
    body = np.median(patch[16:48, 24:72], axis=(0, 1))
    contrast = np.linalg.norm(patch - body, axis=2)
    inked = (contrast > 0.5 * np.percentile(contrast[12:52, 24:72], 99)).astype(np.uint8)
    outlines = cv2.findContours(inked, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    pips = [blob for blob in map(cv2.moments, outlines) if _is_pip(blob)]
    top = [math.sqrt(pip["mu02"] / pip["mu20"]) for pip in pips if pip["m01"] / pip["m00"] < 0.45 * _PATCH]
    return statistics.median(top) if top else None


def _is_pip(blob: dict[str, float]) -> bool:
    """Of a pip's size, and a true ellipse: no other shape has so little spread for its area."""
    if not 15 < blob["m00"] < 0.1 * _PATCH**2:
        return False
    return 4 * math.pi * math.sqrt(blob["mu20"] * blob["mu02"]) / blob["m00"] ** 2 < 1.08
