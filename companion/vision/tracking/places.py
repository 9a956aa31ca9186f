"""Whose dice they are, at a table where each cup is lifted where it stands."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from companion.vision import boxes
from companion.vision.camera.protocol import Aim
from companion.vision.reading import Box, Picture

_CLEARLY = 0.8  # the nearest place must be within this share of the distance to the next
_REACH = 0.25  # of the longer side of the picture


@dataclass(frozen=True)
class Places:
    """Where each person's cup stands, and how far from it their dice may lie, in the zone's pixels."""

    spots: Mapping[str, complex] = field(default_factory=dict)
    reach: float = math.inf

    @classmethod
    def of(cls, aim: Aim, whole: Picture, company: Collection[str] | None = None) -> "Places":
        """The aim's places, in pictures like this one. Those of people who are not in `company` are free."""
        (height, width), corner = whole.shape[:2], complex(*aim.box(whole)[:2])
        spots = {
            person: complex(x * width, y * height) - corner
            for person, (x, y) in aim.places.items()
            if company is None or person in company
        }
        return cls(spots, _REACH * max(height, width))

    def owner(self, box: Box) -> str | None:
        """The person whose place is clearly the nearest, if there is one."""
        distances = {person: abs(boxes.centre(box) - spot) for person, spot in self.spots.items()}
        nearest, second, *_ = [*sorted(distances.values()), math.inf, math.inf]
        clear = nearest < self.reach and nearest < _CLEARLY * second
        return min(distances, key=distances.__getitem__) if clear else None

    def fits(self, caller: str | None, owner: str | None) -> bool:
        """Whether a pair at `owner`'s place may be judged. A caller without a place lifts at nobody's."""
        if not self.spots:
            return True
        if caller is None:
            return owner is not None
        return owner == (caller if caller in self.spots else None)
