"""The last few moves in words, for the pages, and tonight's deeds, for the innkeeper's remarks."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.arbiter.facts import Move
from companion.games import sitting
from companion.games.core.protocol import State
from companion.store.log import Row
from companion.store.schema import Damaged
from companion.store.store import Store
from companion.table.history import History

RECENT_MOVES = 8
MOVES_READ_BACK = 600  # for the deeds, after a restart or a restore; the table waits while they are read


@dataclass(frozen=True)
class JournalEntry:
    """One move. It is `struck` out once it has been "undone" or "corrected"."""

    seq: int
    words: str
    who: str
    picture: str | None = None
    struck: str = ""


@dataclass(frozen=True)
class _Deeds:
    seq: int
    amends: int | None  # the seq of the move that this one replaces
    done: tuple[tuple[str, str], ...]  # honour and person


class Journal:
    """Follows the history in memory, so that no move has to read the store."""

    def __init__(self, store: Store, history: History) -> None:
        self._entries = deque(map(_entry, history.moves[-RECENT_MOVES:]), maxlen=RECENT_MOVES)
        self._night = history.last.row.night if history.last else None
        self._deeds: list[_Deeds] = []
        with suppress(Damaged):  # the spare copier reports it, and the remarks are only colour
            state = None
            for row in store.log.last_rounds_of(self._night or 0, MOVES_READ_BACK):
                self._note_deeds(row, state)
                state = sitting.apply(state, row.events)

    @property
    def recent(self) -> list[JournalEntry]:
        """Newest first."""
        return list(reversed(self._entries))

    def tonight(self, honour: str, person: str) -> int:
        amended = {deeds.amends for deeds in self._deeds}
        return sum(deeds.done.count((honour, person)) for deeds in self._deeds if deeds.seq not in amended)

    def together(self, *deeds: tuple[str, str]) -> int:
        """How many of tonight's moves held all of these, each an honour and a person."""
        amended = {each.amends for each in self._deeds}
        return sum(set(deeds) <= set(each.done) for each in self._deeds if each.seq not in amended)

    def add(self, move: Move) -> None:
        if move.row.night != self._night:
            self._night, self._deeds = move.row.night, []
        self._note_deeds(move.row, move.before)
        self._entries.append(_entry(move))
        if self._deeds and self._deeds[-1].seq == move.row.seq:
            self._strike(self._deeds[-1].amends, "corrected")

    def undo(self, move: Move) -> None:
        self._strike(move.row.seq, "undone")
        if self._deeds and self._deeds[-1].seq == move.row.seq:
            self._strike(self._deeds.pop().amends, "")

    def _strike(self, seq: int | None, why: str) -> None:
        for index, entry in enumerate(self._entries):
            if entry.seq == seq:
                self._entries[index] = replace(entry, struck=why)
                return

    def _note_deeds(self, row: Row, before: State | None) -> None:
        steps = sitting.steps(before, row.events)
        done = tuple(
            (d.honour, met.ledger.person(d.player)) for event, met in steps for d in event.deeds(met)
        )
        amends = self._deeds[-1].seq if self._deeds and any(event.amends for event in row.events) else None
        if done or amends:
            self._deeds.append(_Deeds(row.seq, amends, done))


def _entry(move: Move) -> JournalEntry:
    row = move.row
    return JournalEntry(row.seq, move.cue.words, row.who, row.evidence.picture if row.evidence else None)
