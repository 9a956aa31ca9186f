"""Whose part of the table is whose, where each cup is lifted where it stands."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from companion.vision import boxes
from companion.vision.reading import Box

REACH = 10.0  # widths of a die or a coin, from a place to the furthest thing that lies at it
SHORT_REACH = 6.0  # the same while somebody at the table has no place, and might sit in between
_CLEARLY = 0.7  # the nearest place must be within this share of the distance to the next


@dataclass(frozen=True)
class Places:
    """Where each person's cup stands, in the table's coordinates. A tray has no `spots`."""

    spots: Mapping[str, complex] = field(default_factory=dict)
    reach: float = REACH

    def owner(self, box: Box) -> str | None:
        """The person whose place is within reach and clearly the nearest, if there is one."""
        return _owner(tuple(self.spots.items()), self.reach, box)

    def room(self, person: str) -> float:
        """How far it is from this person's place to the nearest other."""
        others = (spot for other, spot in self.spots.items() if other != person)
        return min((abs(spot - self.spots[person]) for spot in others), default=math.inf)


@lru_cache(maxsize=256)
def _owner(spots: tuple[tuple[str, complex], ...], reach: float, box: Box) -> str | None:
    distances = {person: abs(boxes.centre(box) - spot) for person, spot in spots}
    nearest, second, *_ = [*sorted(distances.values()), math.inf, math.inf]
    clear = nearest < reach * boxes.side(box) and nearest < _CLEARLY * second
    return min(distances, key=distances.__getitem__) if clear else None
