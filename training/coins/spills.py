"""Pieces tipped out on a table, among other things, with the truth about each."""

import cmath
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from training.backdrops import odd_thing
from training.coins.sources import CoinSources
from training.render.chance import Array, Chance, floats
from training.render.layout import Placed, Table
from training.render.pieces import FACE, Face
from training.render.pieces_lookalikes import COIN
from training.render.pieces_pose import CIRCLE, Setting, posed, random_setting

PURSES = {  # the kinds of face in each, and how often it is tipped out
    "coins": (("photo", "photo", "stamp", "recast", "recast", "coin", "coin", "coin"), 68),
    "tokens": (("token",), 8),
    "chips": (("chip",), 8),
    "stones": (("stone",), 7),
    "beads": (("bead",), 5),
    "mixed": (("photo", "stamp", "coin", "token", "chip", "stone", "bead"), 4),
}


class TruePiece(NamedTuple):
    """A piece's box, the share of it that no other covers, and how many lie in the stack that it tops."""

    x: float
    y: float
    width: float
    height: float
    uncovered: float = 1
    stacked: int = 1
    exact: bool = True  # whether its box can be trusted


@dataclass(frozen=True)
class SpillPlan:
    """How pieces fall. Each share is of the pieces."""

    purse: str
    count: int
    size: float  # of an average piece, in pixels
    touching: float = 0.7
    overlapping: float = 0
    offsets: tuple[float, float] = (0.15, 0.95)  # in widths, between the centres of two that overlap
    stacks: float = 0
    tallest: int = 7  # pieces in a stack; taller ones are seen from the side
    camouflaged: bool = False  # the table has nearly the pieces' colour
    bystanders: int = 0
    margin: float = -0.3  # in widths, from a piece's centre to the edge of the picture


class _Spot(NamedTuple):
    at: complex  # on the table, before the camera's slant
    radius: float
    layer: int


def tip_out(sources: CoinSources, pixels: Array, spill: SpillPlan, chance: Chance) -> list[TruePiece]:
    """Paint the spill on `pixels`. Fewer pieces than it asks for may find room."""
    setting, table = random_setting(chance), Table(pixels, chance)
    roll = chance.choice([chance.gauss(0, 8), chance.uniform(0, 360)])
    if spill.tallest > SpillPlan.tallest:
        setting = replace(setting, tilt=chance.uniform(35, 76))
    faces = _purse(sources, spill.purse, chance)
    if spill.camouflaged:
        faces = faces[:1]
        colour = floats(cv2.mean(faces[0].pixels)[:3]) * setting.brightness * chance.scale(0.7, 1.8)
        pixels *= (colour + 6) / (pixels.mean((0, 1)) + 6)
    things = [_bystander(sources, spill.size, pixels.shape, chance) for _ in range(spill.bystanders)]
    table.lay(things)
    view = _View(pixels.shape, math.cos(math.radians(setting.tilt)), cmath.rect(1, -math.radians(roll)))
    laid: list[tuple[int, Placed, int]] = []
    for spot in _spots(spill, view, things, chance):
        face = chance.choice(faces)
        stacked = chance.randint(2, spill.tallest) if chance.odds(spill.stacks) and not face.domed else 1
        leaning = replace(setting, tilt=setting.tilt + chance.uniform(0, 12)) if spot.layer else setting
        at = view.in_picture(spot.at)
        sprite = posed(face, _showing(leaning, stacked), chance, stacked)
        laid.append(
            (spot.layer, Placed(sprite, at.real, at.imag, spot.radius * 2 / (FACE - 2), roll), stacked)
        )
    for layer in sorted({layer for layer, _, _ in laid}):
        table.lay([piece for height, piece, _ in laid if height == layer])
    return [_truth(piece, stacked, table) for _, piece, stacked in laid]


def _showing(setting: Setting, stacked: int) -> Setting:
    """A stack seen from dead above is one coin to anyone, so it is never taught."""
    return replace(setting, tilt=max(setting.tilt, 15)) if stacked > 1 else setting


@dataclass(frozen=True)
class _View:
    shape: tuple[int, ...]
    squash: float
    turn: complex

    def in_picture(self, at: complex) -> complex:
        return complex(at.real, at.imag * self.squash) * self.turn

    def anywhere(self, chance: Chance) -> complex:
        at = complex(chance.uniform(0, self.shape[1]), chance.uniform(0, self.shape[0])) / self.turn
        return complex(at.real, at.imag / self.squash)

    def shows(self, at: complex, margin: float) -> bool:
        seen = self.in_picture(at)
        return margin < seen.real < self.shape[1] - margin and margin < seen.imag < self.shape[0] - margin


def _purse(sources: CoinSources, purse: str, chance: Chance) -> list[Face]:
    kinds = PURSES[purse][0]
    count = chance.choice([1, 2, 4, 12]) if purse != "coins" else chance.choice([1, 3, 12, 12])
    return [chance.choice(sources.faces[chance.choice(kinds)]) for _ in range(count)]


def _spots(spill: SpillPlan, view: _View, things: list[Placed], chance: Chance) -> list[_Spot]:
    spots: list[_Spot] = []
    variety, gap = chance.choice([0.02, 0.15, 0.25]), chance.choice([0, 0, 0.05, 0.3])
    for _ in range(8 * spill.count):
        radius = spill.size / 2 * math.exp(chance.uniform(-variety, variety))
        at, on_top = view.anywhere(chance), bool(spots) and chance.odds(spill.overlapping / 3)
        if on_top:
            at = _on_another(spots, radius, spill.offsets, chance)
        elif spots and chance.odds(spill.touching):
            at = _nestled(spots, radius * (1 + gap * chance.random()), chance)
        under = [other.layer for other in spots if abs(at - other.at) < 0.985 * (radius + other.radius)]
        clear = not any(_covers(thing, view.in_picture(at), radius) for thing in things)
        clear = clear and all(_both_show(other, at, radius, spill.offsets[0]) for other in spots)
        if (on_top or not under) and clear and view.shows(at, spill.margin * 2 * radius):
            spots.append(_Spot(at, radius, max(under, default=-1) + 1))
        if len(spots) == spill.count:
            break
    return spots


def _both_show(other: _Spot, at: complex, radius: float, least: float) -> bool:
    """Whether each of two pieces reaches at least so many widths past the other."""
    return abs(at - other.at) - abs(radius - other.radius) > least * (radius + other.radius)


def _on_another(spots: list[_Spot], radius: float, offsets: tuple[float, float], chance: Chance) -> complex:
    """Partly on one piece, or next in a fan."""
    if spots[-1].layer and chance.odds(0.4):
        below = min(spots[:-1], key=lambda other: abs(other.at - spots[-1].at))
        return spots[-1].at + (spots[-1].at - below.at) * cmath.rect(1, chance.gauss(0, 0.3))
    other = chance.choice(spots)
    return other.at + cmath.rect((radius + other.radius) * chance.uniform(*offsets), chance.uniform(0, 7))


def _nestled(spots: list[_Spot], radius: float, chance: Chance) -> complex:
    """Touching one piece, and its neighbour too if there is one near enough."""
    one = chance.choice(spots)
    reach = one.radius + radius
    near = [other for other in spots if 0 < abs(other.at - one.at) < reach + radius + other.radius]
    if not near or chance.odds(0.3):
        return one.at + cmath.rect(reach, chance.uniform(0, math.tau))
    other = chance.choice(near)
    apart, bearing = cmath.polar(other.at - one.at)
    cosine = (reach**2 + apart**2 - (radius + other.radius) ** 2) / (2 * reach * apart)
    return one.at + cmath.rect(reach, bearing + chance.choice([-1, 1]) * math.acos(min(1, max(-1, cosine))))


def _covers(thing: Placed, at: complex, radius: float) -> bool:
    """Whether a piece here would hide much of the thing, judged at the piece's centre and four sides."""
    if abs(at - complex(thing.x, thing.y)) > thing.sprite.width * thing.scale:
        return False
    alpha, turn = thing.sprite.pixels[..., 3], cmath.rect(1 / thing.scale, math.radians(thing.roll))
    for side in (0, 1, -1, 1j, -1j):
        point = (at + 0.8 * radius * side - complex(thing.x, thing.y)) * turn + complex(
            *alpha.shape[::-1]
        ) / 2
        if (
            0 <= point.real < alpha.shape[1]
            and 0 <= point.imag < alpha.shape[0]
            and alpha[int(point.imag), int(point.real)] > 50
        ):
            return True
    return False


def _bystander(sources: CoinSources, size: float, shape: tuple[int, ...], chance: Chance) -> Placed:
    kind = chance.weighted([("drawn", 5), ("die", 2), ("odd", 3)])
    if kind == "drawn":
        thing = Placed(chance.choice(sources.bystanders), 0, 0, size / COIN * chance.scale(0.75, 1.3))
    elif kind == "die":
        (die,) = chance.choice(sources.images.sets)
        thing = Placed(die, 0, 0, size / die.width * chance.scale(0.7, 1.5))
    else:
        thing = odd_thing(sources.images, size, chance, 0.35)
    return replace(
        thing, x=chance.uniform(0, shape[1]), y=chance.uniform(0, shape[0]), roll=chance.uniform(0, 360)
    )


def _truth(piece: Placed, stacked: int, table: Table) -> TruePiece:
    outline, top = piece.locate(piece.sprite.outline), piece.locate(piece.sprite.top).round()
    outline = outline[: len(CIRCLE)] if stacked > 1 else outline
    low, high = outline.min(0), outline.max(0) + 1
    framed = float(((top >= 0) & (top < floats(table.pixels.shape[1::-1]))).all(1).mean())
    uncovered = table.top_in_view(piece) / framed if framed else 0
    (x, y), (width, height) = ((low + high) / 2).tolist(), np.subtract(high, low).tolist()
    return TruePiece(x, y, width, height, uncovered, stacked)
