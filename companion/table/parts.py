"""What the writer's thread owns, and the kind of value through which other threads reach it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from companion.access.phones import PhoneRegistry
from companion.inputs.keypad import Keypad
from companion.inputs.spoken import SpokenCommands
from companion.table.engine import Engine

T = TypeVar("T")


@dataclass
class WriterParts:
    """Only the writer's thread touches these. Set `redraw` after a change that no snapshot shows."""

    engine: Engine
    phones: PhoneRegistry
    keypad: Keypad
    spoken: SpokenCommands
    notes: dict[str, object] = field(default_factory=dict)  # what other parts show on the board
    redraw: bool = False


class Request(ABC, Generic[T]):
    """A value in the writer's inbox. Subclasses are frozen dataclasses."""

    @abstractmethod
    def carry_out(self, table: WriterParts) -> T:
        """On the writer's thread. Refused, Malformed, NotStored and TooOften go back to the sender."""
