"""The moves of the round in play, in step with the log. Each changes only after its commit."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from companion.arbiter.effects import Play
from companion.arbiter.facts import Move
from companion.arbiter.inputs import Input, Order, Source
from companion.games import sitting
from companion.games.core.errors import Refused
from companion.games.core.protocol import Events, State
from companion.games.messages import Command, Start, Undo
from companion.store.database import NotStored
from companion.store.log import Evidence, Row
from companion.store.schema import Damaged
from companion.store.store import Store
from companion.store.tallies import results_of
from companion.table.calendar import Calendar, Nights
from companion.table.people import SeatHolders

T = TypeVar("T")


class History:
    """The moves of the round in play. Each change is committed to the store before it shows here."""

    def __init__(self, store: Store, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar
        self.seq, head = store.log.position()
        self.moves = self._round_up_to(head)
        latest = store.log.latest()
        self.nights = Nights(store, calendar, latest.at if latest else None)

    @property
    def last(self) -> Move | None:
        return self.moves[-1] if self.moves else None

    @property
    def state(self) -> State | None:
        return self.moves[-1].after if self.moves else None

    @property
    def last_shown(self) -> Move | None:
        """The last move that revealed dice or a count."""
        return next((move for move in reversed(self.moves) if move.row.evidence), None)

    def record(
        self, play: Play, events: Events, evidence: Evidence | None, also: Callable[[Row], None]
    ) -> Move:
        """Stores a move, and takes back any that it replaces. `also` writes more in that transaction."""
        command, sent, starting = play.command, play.cause, isinstance(play.command, Start)
        kept = self._without_the_last() if play.instead else self.moves
        before = None if starting else kept[-1].after

        def write() -> Move:
            if play.instead:
                self._write_undo(sent)
            row = replace(self._row_after(kept, command, sent), events=tuple(events), evidence=evidence)
            if starting:
                row = replace(row, game=row.seq, parent=None)
            night = self.nights.tonight(starting)
            if row.opens:
                night = night or self.nights.begin()
                row = replace(row, night=night)
            with self._store.people.changing_for(row.seq):
                holders = SeatHolders(self._store.people, night, row.game)
                row = replace(row, events=tuple(holders.identified(command, events, before)))
            move = Move(row, before, sitting.apply(before, row.events), sent.source, sent.at)
            _try_out(move)
            self._store.log.append(row)
            if not row.opens and any(state and state.winner is not None for state in (before, move.after)):
                self._book(row.night, kept, [*kept, move])  # so only a round that is won is gone through
            also(row)
            return move

        move = self._commit(write)
        self.moves = [] if move.row.opens else kept
        self.moves.append(move)
        self.nights.moved(move.row.opens)
        return move

    def undo(self, sent: Input) -> Move:
        """Returns the move that was taken back."""
        kept, undone = self._without_the_last(), self.moves[-1]
        self._commit(lambda: self._write_undo(sent))
        self.moves = kept
        self.nights.moved(opened=False)
        return undone

    def _without_the_last(self) -> list[Move]:
        if self.last is None or self.last.row.parent is None:
            raise Refused(sitting.NOTHING_TO_UNDO)
        try:
            return self.moves[:-1] or self._round_up_to(self.last.row.parent)
        except Damaged:
            raise Refused("The round before this one is no longer in the store.") from None

    def _write_undo(self, sent: Input) -> None:
        undone, store = self.moves[-1].row, self._store
        self.nights.tonight()
        row = replace(self._row_after(self.moves, Undo(), sent), parent=undone.parent, undoes=undone.seq)
        store.log.append(row)
        self._book(row.night, self.moves, self.moves[:-1])
        store.people.take_back(undone.seq)
        store.readings.take_back(undone.seq)

    def _row_after(self, moves: list[Move], command: Command, sent: Input) -> Row:
        night, game, parent = (
            (moves[-1].row.night, moves[-1].row.game, moves[-1].row.seq) if moves else (0, 0, None)
        )
        seq, at = self._store.log.position()[0] + 1, self._calendar.now()
        retry_id = sent.what.request.id if isinstance(sent.what, Order) else None
        return Row(seq, night, game, parent, command.do, sent.who, at, command_id=retry_id)

    def _book(self, night: int, before: list[Move], after: list[Move]) -> None:
        """Brings the totals from one telling of this round to another."""
        was, now = (results_of([move.after for move in each]) for each in (before, after))
        self._store.tallies.follow(night, was, now)

    def _commit(self, write: Callable[[], T]) -> T:
        """On a full disk the evidence pictures go first."""
        attempt = 0
        while True:
            try:
                with self._store.db.transaction():
                    written, seq = write(), self._store.log.position()[0]
            except NotStored as fault:
                if not (fault.disk_full and self._store.pictures.make_room(attempt)):
                    raise
                attempt += 1
            else:
                self.seq = seq
                return written

    def _round_up_to(self, head: int | None) -> list[Move]:
        moves: list[Move] = []
        for row in [] if head is None else self._store.log.round_up_to(head):
            before = moves[-1].after if moves else None
            source = next((source for source in Source if source.value == row.who), Source.PHONE)
            moves.append(Move(row, before, sitting.apply(before, row.events), source, self._calendar.clock()))
        return moves


def _try_out(move: Move) -> None:
    """Lets a slip in a game's code show before the commit. After it, the slip would show at every start."""
    _ = move.cue, sitting.view(move.after), sitting.awaiting(move.after)
