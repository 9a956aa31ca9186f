"""What the pages draw for a name and for a pot. The drawings themselves are in static/core/art.svg."""

import re
from dataclasses import dataclass
from hashlib import sha256

from companion.games.core.names import name_key

TINCTURES = 8
DIVISIONS = ("pale", "fess", "quarters", "pile", "bend")
CHARGES = (
    "star",
    "moon",
    "tower",
    "key",
    "sword",
    "fish",
    "anchor",
    "pine",
    "axe",
    "heart",
    "clover",
    "bolt",
)
_DRINKS = re.compile(r"\b(ale|beer|bottle|cider|drink|glass|mead|mug|pint|round|shot|tankard|wine)(e?s)?\b")
_MONEY = re.compile(
    r"[$£€]|\b(gold|silver|copper|[gsc]p|pen(ny|nies|ce)|cent|chip|coin|crown|dollar|euro|florin|point|pound"
    r"|shilling|token)s?\b"
)
PIECE = 24  # the side of a piece's drawing


@dataclass(frozen=True)
class Crest:
    """A coat of arms: two colours by their numbers in the style sheet, and two drawings."""

    field: int
    second: int
    division: str
    charge: str


@dataclass(frozen=True)
class Heap:
    """A pile of one drawing, with each piece's corner in the order of drawing, in a square of this `side`."""

    piece: str
    corners: list[tuple[int, int]]
    side: int


def crest_of(name: str) -> Crest:
    """A name has the same crest at every table and on every night."""
    field, second, division, charge, *_ = sha256(name_key(name).encode(errors="replace")).digest()
    drawings = DIVISIONS[division % len(DIVISIONS)], CHARGES[charge % len(CHARGES)]
    return Crest(field % TINCTURES, second % TINCTURES, *drawings)


def heap_of(amount: int, unit: str) -> Heap:
    """One piece for each thing staked, as far as a pyramid holds them. What is not known comes in sacks."""
    if _DRINKS.search(unit.lower()):
        return _pyramid("tankard", min(amount, 10), across=19, up=18)
    if _MONEY.search(unit.lower()):
        return _pyramid("coin", min(amount, 21), across=13, up=9)
    return _pyramid("sack", min(amount, 10), across=18, up=15)


def _pyramid(piece: str, count: int, across: int, up: int) -> Heap:
    base = next(wide for wide in range(2, count + 3) if wide * (wide + 1) // 2 >= count)
    side = PIECE + across * (base - 1)
    rows = (
        (across * (2 * place + row) // 2, side - PIECE - up * row - (place * 5 + row) % 3)
        for row in range(base)
        for place in range(base - row)
    )
    return Heap(piece, list(rows)[:count], side)
