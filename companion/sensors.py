"""What the table asks of a sensor, such as the camera's dice reader, and what it gets back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

PLACE = "place"  # the kind of sensor that finds where a player sits, in a roll call


@dataclass(frozen=True)
class Question:
    """A request to look under a cup. Times are on the monotonic clock.

    What is wanted was still hidden at `hidden_at`. `person` is whose cup it is, or None if nobody has said.
    If `estimated`, nothing was keyed in time, and `hidden_at` is only a few seconds before the press.
    `company` is the people at the table, if they are known. The cups of the `others` may be counted in the
    same look. If `resumed` after a restart or an undo, what lies there already may be the answer.
    """

    asked_at: float
    hidden_at: float
    person: str | None = None
    estimated: bool = False
    company: frozenset[str] | None = None
    others: tuple[str, ...] = ()
    resumed: bool = False
    names: Mapping[str, str] = field(default_factory=dict, compare=False)  # by person


@dataclass(frozen=True)
class Observation:
    """What a sensor saw: an answer if `sure`, otherwise a best guess, or no `values` at all.

    `values` are two faces, higher first, or each cup's count. `evidence` is a JPEG with them marked, and
    `plain` is the same unmarked. `person` is whose place they lay at, where the sensor knows that.
    `lifted_at` is when their cup went up: a reading belongs to that one lift.
    """

    values: tuple[int, ...] = ()
    sure: bool = False
    trouble: str = ""
    evidence: bytes | None = field(default=None, repr=False)
    plain: bytes | None = field(default=None, repr=False)
    person: str | None = None
    lifted_at: float | None = None


Tell = Callable[[Observation], None]


class Sensor(Protocol):
    """Answers one kind of question. The writer's thread calls it, so every method returns at once."""

    def watch(self, question: Question, tell: Tell) -> None:
        """Look until sure, and tell that observation and any unsure ones before it, from any thread."""

    def rest(self) -> None:
        """Stop looking. An observation that is already on its way does no harm."""

    def settled(self) -> None:
        """The question was answered, by any means: what lies there now must not answer the next one."""
