"""Whole rendered pictures of each kind of spill, to set thresholds by and to measure with."""

from dataclasses import replace
from typing import NamedTuple

from companion.vision.counter import Count
from training.coins.sources import CoinSources
from training.coins.spills import SpillPlan, tip_out
from training.coins.tables import coin_table
from training.render.camera import photograph
from training.render.chance import Array, Chance

HEIGHT, WIDTH = 480, 640
_USUAL = SpillPlan("coins", count=30, size=44, touching=0.9, margin=0.65)
SPILLS = {  # `count` is the most, and `size` the middle of a range
    "coins": _USUAL,
    "a hundred coins": replace(_USUAL, count=100, size=32),
    "large coins": replace(_USUAL, count=8, size=100),
    **{purse: replace(_USUAL, purse=purse) for purse in ("tokens", "chips", "stones", "beads")},
    "among other things": replace(_USUAL, count=16, bystanders=5),
    "only other things": replace(_USUAL, count=0, bystanders=4),
    "swept": replace(_USUAL, count=60, size=36, overlapping=0.2, offsets=(0.65, 0.95)),
    "overlapping": replace(_USUAL, count=10, size=56, touching=0.3, overlapping=0.5, offsets=(0.1, 0.5)),
    "heaped": replace(_USUAL, overlapping=1.2),
    "stacked": replace(_USUAL, count=12, stacks=0.4),
}


class CoinTrial(NamedTuple):
    """A picture, and how many pieces are in it, hidden ones included."""

    picture: Array
    number: int


def coin_trial(kind: str, sources: CoinSources, chance: Chance) -> CoinTrial:
    most = SPILLS[kind]
    spill = replace(
        most, count=chance.randint(most.count // 2, most.count), size=most.size * chance.scale(0.7, 1.4)
    )
    pixels = coin_table(sources, WIDTH, min(spill.size, 50), chance)[:HEIGHT]
    pieces = tip_out(sources, pixels, spill, chance)
    return CoinTrial(photograph(pixels, chance), sum(piece.stacked for piece in pieces))


def count_outcome(number: int, count: Count) -> str:
    """A count is right if it is sure and exact, and wrong if it is sure and off. Otherwise it asks."""
    if not count.sure:
        return "asks"
    return "right" if count.number == number else "wrong"
