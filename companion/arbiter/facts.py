"""What the arbiter is told of the table, and cannot change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.arbiter.inputs import Source
from companion.cues import Cue
from companion.games import sitting
from companion.games.core.protocol import State
from companion.games.core.waits import Wait
from companion.store.log import Row


@dataclass(frozen=True)
class Move:
    """A stored command, with the states before and after it."""

    row: Row
    before: State | None
    after: State
    source: Source
    made_at: float  # on the monotonic clock; for a move read back from the store, when that was done

    @cached_property
    def cue(self) -> Cue:
        return sitting.tell(self.before, self.row.events)

    @property
    def shows(self) -> tuple[int, ...]:
        return sitting.shown_by(self.row.events)


@dataclass(frozen=True)
class Facts:
    """The table at one moment."""

    now: float
    seq: int
    moves: Sequence[Move]  # of the round in play, or of the last one
    has_digits: bool = True
    sensors: Collection[str] = ()  # their kinds
    codes: Sequence[str] = ()  # of the phones that are asking to be let in
    placed: Collection[str] = ()  # the people whose places on the table are known
    characters: Mapping[str, str] = field(default_factory=dict)  # the name of each kind that can be seated

    @cached_property
    def state(self) -> State | None:
        """That of the running game."""
        return sitting.running(self.moves[-1].after if self.moves else None)

    @cached_property
    def wait(self) -> Wait | None:
        return sitting.awaiting(self.state)

    @property
    def in_play(self) -> bool:
        return self.state is not None and self.state.in_play

    @property
    def hiding(self) -> Move | None:
        """The last move that was made with the cups down, such as a call."""
        return next((move for move in reversed(self.moves) if any(e.hides for e in move.row.events)), None)

    @property
    def names(self) -> dict[str, str]:
        """The people at the table, in seat order, with their names."""
        ledger = self.state and self.state.ledger
        return {ledger.person(player): ledger.name(player) for player in ledger.people} if ledger else {}

    def player(self, person: str | None) -> int | None:
        """That person's seat in the running game, if they are at the table."""
        ledger = self.state and self.state.ledger
        return next((p for p in ledger.present if ledger.person(p) == person), None) if ledger else None
