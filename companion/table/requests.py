"""The requests of play: commands, presses, observations and what is heard."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.access.phones import Phone
from companion.access.roles import require_may_answer, require_may_lift
from companion.cues import Cue, Edge
from companion.games.commands import CommandRequest
from companion.table.parts import Request, WriterParts
from companion.table.sensors import Observation
from companion.table.submissions import submit


@dataclass(frozen=True)
class Submit(Request[None]):
    """A command from a phone or a script."""

    request: CommandRequest
    sender: Phone

    def carry_out(self, table: WriterParts) -> None:
        submit(table.engine, table.keypad, self.request, self.sender)


@dataclass(frozen=True)
class Lift(Request[None]):
    """A phone's word that a cup is going up, whatever has been keyed."""

    sender: Phone

    def carry_out(self, table: WriterParts) -> None:
        require_may_lift(self.sender, table.engine.state, table.keypad.hints)
        table.keypad.lift_for(self.sender.label)


@dataclass(frozen=True)
class ButtonEdge(Request[None]):
    """A button of the box went down or came up."""

    edge: Edge

    def carry_out(self, table: WriterParts) -> None:
        table.keypad.edge(self.edge)


@dataclass(frozen=True)
class Hear(Request[None]):
    """The microphone heard a command, or something like one."""

    command: Mapping[str, Any]
    sure: bool
    at: float

    def carry_out(self, table: WriterParts) -> None:
        table.spoken.hear(self.command, self.sure, self.at)


@dataclass(frozen=True)
class SensorSaw(Request[None]):
    """A sensor's word on the look with this number."""

    number: int
    observation: Observation

    def carry_out(self, table: WriterParts) -> None:
        table.engine.observe(self.number, self.observation)


@dataclass(frozen=True)
class PhotoShowed(Request[None]):
    """What was read in a photo that was sent for the look with this number."""

    number: int
    observation: Observation
    sender: Phone

    def carry_out(self, table: WriterParts) -> None:
        require_may_answer(self.sender, table.engine.state, self.observation.values)
        table.engine.observe_photo(self.number, self.observation, self.sender.label)


@dataclass(frozen=True)
class AcceptGuess(Request[None]):
    """Takes the sensor's best guess, provided that it is still the one that the phone showed."""

    values: tuple[int, ...]
    sender: Phone

    def carry_out(self, table: WriterParts) -> None:
        require_may_answer(self.sender, table.engine.state, self.values)
        table.engine.accept_guess(self.values, self.sender.label)


class RunTimer(Request[None]):
    """Runs a paused timer again or, with no game, starts or stops the plain one."""

    def carry_out(self, table: WriterParts) -> None:
        table.engine.run_timer()


@dataclass(frozen=True)
class Announce(Request[None]):
    """A cue from outside the game. It is dropped during a round, when it might give a cup away."""

    cue: Cue

    def carry_out(self, table: WriterParts) -> None:
        engine = table.engine
        if not (engine.state and engine.state.in_play):
            engine.cues.append(self.cue)
            engine.flash = self.cue.words or engine.flash


@dataclass(frozen=True)
class ReportFault(Request[None]):
    """A part of the box is at fault, or with None is well again."""

    part: str
    fault: str | None

    def carry_out(self, table: WriterParts) -> None:
        table.engine.report(self.part, self.fault)


@dataclass(frozen=True)
class SetStatus(Request[None]):
    """Sets a key of the status, for a part that shows itself on the board."""

    key: str
    value: object

    def carry_out(self, table: WriterParts) -> None:
        table.notes = table.notes | {self.key: self.value}
