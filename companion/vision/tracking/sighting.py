"""The camera's answer in the form that the table takes until it asks through `Sensor`."""

from dataclasses import dataclass, field

from companion.table.sensors import Observation
from companion.vision.tracking.finding import Trouble

__all__ = ["Sighting", "Trouble"]


@dataclass(frozen=True)
class Sighting:
    """An `Observation` of dice."""

    dice: tuple[int, ...] = ()
    sure: bool = False
    trouble: str = ""
    evidence: bytes | None = field(default=None, repr=False)
    plain: bytes | None = field(default=None, repr=False)

    @classmethod
    def of(cls, seen: Observation) -> "Sighting":
        return cls(seen.values, seen.sure, seen.trouble, seen.evidence, seen.plain)
