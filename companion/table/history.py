"""The moves of the round in play, in step with the log. Each changes only after its commit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from companion.cues import Cue
from companion.games import sitting
from companion.games.core.errors import Refused
from companion.games.core.protocol import Events, State
from companion.games.messages import Command, Start, Undo
from companion.store.database import NotStored
from companion.store.log import Evidence, Row
from companion.store.recovery import note_seq
from companion.store.schema import Damaged
from companion.store.store import Store
from companion.table.calendar import Calendar, Nights


@dataclass(frozen=True)
class Sent:
    """Who sent a command, in words for the log, and the `id` under which it may be retried."""

    who: str
    id: str | None = None


@dataclass(frozen=True)
class Move:
    """A stored command, with the states before and after it."""

    row: Row
    before: State | None
    after: State
    made_at: float  # on the monotonic clock; for a move read back from the store, when that was done

    @cached_property
    def cue(self) -> Cue:
        return sitting.tell(self.before, self.row.events)


class History:
    """The moves of the round in play. Each change is committed to the store before it shows here."""

    def __init__(self, store: Store, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar
        self.seq, head = store.log.position()
        self.moves = self._round_up_to(head)
        self.nights = Nights(store, calendar, self.moves[-1].row.at if self.moves else None)

    @property
    def last(self) -> Move | None:
        return self.moves[-1] if self.moves else None

    @property
    def state(self) -> State | None:
        return self.moves[-1].after if self.moves else None

    def record(
        self,
        command: Command,
        events: Events,
        sent: Sent,
        made_at: float,
        evidence: Evidence | None = None,
        also: Callable[[Row], None] = lambda row: None,
    ) -> Move:
        """`also` writes what else belongs in the same transaction."""
        starting = isinstance(command, Start)
        before = None if starting else self.state
        after = sitting.apply(before, events)

        def write() -> Row:
            row = replace(self._next_row(command, sent), events=tuple(events), evidence=evidence)
            if row.opens:
                row = replace(row, night=self.nights.for_round(row.night or None, starting))
            if starting:
                row = replace(row, game=row.seq, parent=None)
            self._book(row, before, after)
            also(row)
            return row

        move = Move(self._commit(write), before, after, made_at)
        self.moves = [move] if move.row.opens else [*self.moves, move]
        return move

    def undo(self, sent: Sent) -> Move:
        """Returns the move that was taken back."""
        undone = self.last
        if undone is None or undone.row.parent is None:
            raise Refused(sitting.NOTHING_TO_UNDO)
        try:
            moves = self.moves[:-1] or self._round_up_to(undone.row.parent)
        except Damaged:
            raise Refused("The round before this one is no longer in the store.") from None
        row = replace(self._next_row(Undo(), sent), parent=undone.row.parent, undoes=undone.row.seq)
        self._commit(lambda: self._book(row, undone.after, moves[-1].after))
        self.moves = moves
        return undone

    def _next_row(self, command: Command, sent: Sent) -> Row:
        night, game, parent = (
            (self.last.row.night, self.last.row.game, self.last.row.seq) if self.last else (0, 0, None)
        )
        at = self._calendar.now()
        return Row(self.seq + 1, night, game, parent, command.do, sent.who, at, command_id=sent.id)

    def _book(self, row: Row, before: State | None, after: State) -> Row:
        self._store.log.append(row)
        if before is None or before.ledger is not after.ledger:
            self._store.tallies.follow(row.night, row.game, before.ledger if before else None, after.ledger)
        return row

    def _commit(self, write: Callable[[], Row]) -> Row:
        """On a full disk the evidence pictures go first."""
        while True:
            try:
                with self._store.db.transaction():
                    row = write()
            except NotStored as fault:
                if not (fault.disk_full and self._store.pictures.make_room()):
                    raise
            else:
                self.seq = row.seq
                self.nights.moved(row.opens)
                note_seq(self._store.folder, row.seq)
                return row

    def _round_up_to(self, head: int | None) -> list[Move]:
        moves: list[Move] = []
        for row in [] if head is None else self._store.log.round_up_to(head):
            before = moves[-1].after if moves else None
            moves.append(Move(row, before, sitting.apply(before, row.events), self._calendar.clock()))
        return moves
