"""Sources of inputs that run on the writer's thread, and what they are shown of the table."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Input
from companion.arbiter.pending import Pending


class Device(Protocol):
    @property
    def due(self) -> float | None:
        """When it next has an input, if nothing else happens."""

    def inputs(self, now: float) -> Iterable[Input]: ...


class Table(Protocol):
    """A device may look at it and add to what it shows. Only an input makes a move."""

    pending: Pending
    notes: dict[str, object]
    characters: Mapping[str, str]
    redraw: bool

    @property
    def facts(self) -> Facts: ...

    def together(self, *deeds: tuple[str, str]) -> int:
        """How many of tonight's moves held all of these, each an honour and a person."""

    def add_aside(self, words: str) -> None:
        """Has these words follow the cue of the move that was just made."""

    def report(self, part: str, fault: str | None) -> None: ...
