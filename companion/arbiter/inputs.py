"""What devices tell the arbiter."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from companion.access.phones import Phone
from companion.games.commands import CommandRequest
from companion.sensors import Observation


class Source(StrEnum):
    """The kinds of device. The log names each by its value, and a phone by its owner."""

    BUTTONS = "the box"
    PHONE = "a phone"
    SCRIPT = "a script"
    MICROPHONE = "the microphone"
    CAMERA = "the camera"
    CLOCK = "the clock"
    CHARACTER = "a character"


@dataclass(frozen=True)
class Act:
    """What an input was. A bare one stands for an input that only names who caused a move, and when."""


@dataclass(frozen=True)
class Input:
    """One act, from any device. `at` is when it began, on the monotonic clock.

    `sender` is the phone or script whose act it is. It is held to its role, and waits for the answer.
    """

    source: Source
    at: float
    what: Act = Act()
    sender: Phone | None = None

    @property
    def who(self) -> str:
        """For the log."""
        return self.sender.label if self.sender else self.source.value


@dataclass(frozen=True)
class Press(Act):
    """A tap or a hold of a button, or the chord that shuts the box down."""

    button: str
    kind: Literal["tap", "hold", "chord"] = "tap"


@dataclass(frozen=True)
class Order(Act):
    """A command as JSON."""

    request: CommandRequest


@dataclass(frozen=True)
class Words(Act):
    """Speech that was, or if not `sure` may have been, one of the things that the table listens for."""

    fields: Mapping[str, Any]
    sure: bool = True


@dataclass(frozen=True)
class Reading(Act):
    """What a sensor or a photo showed, for the look with this number."""

    look: int
    seen: Observation


@dataclass(frozen=True)
class Accept(Act):
    """A yes to the sensor's best guess, provided that it is still these values."""

    values: tuple[int, ...]


@dataclass(frozen=True)
class Lift(Act):
    """A cup is going up, whatever has been keyed."""


@dataclass(frozen=True)
class RollCall(Act):
    """A request to find the places of these people on the table, or else of everyone."""

    people: tuple[str, ...] = ()


@dataclass(frozen=True)
class RunTimer(Act):
    """A request to run a paused timer again or, with no game, to start or stop the plain one."""


@dataclass(frozen=True)
class Tick(Act):
    """Time has passed."""


@dataclass(frozen=True)
class Resumed(Act):
    """The table was read afresh from the store, so nothing that was pending holds."""
