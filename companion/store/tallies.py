"""Running totals by person, kept in step with the log so that reading them never means replaying it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from companion.games.core.names import name_key
from companion.games.core.protocol import State
from companion.games.messages import Wager
from companion.store.database import Database
from companion.store.people import CHARACTER
from companion.store.units import Units

# A book is a night's id, or one of these.
ALL_TIME = 0
TAB = -1  # what is still owed: it takes in payments, and outlives the nights that it came from

_BY_PERSON = (
    "tallies JOIN people entry ON entry.id = person JOIN people regular ON regular.id = entry.same_as"
)
_IS_NAMED = "replace(lower(regular.name), ' ', '') NOT GLOB 'seat[0-9]*'"


class Total(NamedTuple):
    """What one number in a book counts."""

    kind: str  # "paid" on the table, "owed" on the tab, "rounds" or "wins"
    person: str
    unit: str = ""


@dataclass(frozen=True)
class RoundResult:
    """What one round did for one of its players."""

    person: str
    wager: Wager
    won: bool
    net: int


def results_of(states: Sequence[State]) -> list[RoundResult]:
    """For a round, given its state after each move. It has none until it is won.

    Each goes to whoever held the seat at the moment that the round was won, whatever became of the seat.
    """
    since_won = list(takewhile(lambda state: state.winner is not None, reversed(states)))
    if not since_won:
        return []
    opening, holders, winner = states[0].ledger, since_won[-1].ledger, since_won[0].winner
    wager = opening.wager
    return [
        RoundResult(holders.person(p), wager, p == winner, (opening.pot if p == winner else 0) - wager.amount)
        for p in opening.playing
    ]


class Tallies:
    """The books. Writes are within the caller's transaction."""

    def __init__(self, db: Database) -> None:
        self._db, self._units = db, Units(db)

    def book(self, book: int, unnamed: bool = True) -> Counter[Total]:
        """Merged people are added up, and so are the spellings of one unit. Zeros are left out."""
        sql = (
            f"SELECT kind, regular.id, label, amount FROM {_BY_PERSON} WHERE book = ? AND (? OR {_IS_NAMED})"
        )
        totals: Counter[Total] = Counter()
        rows = self._db.run(sql, book, unnamed)
        units = self._units.names(label for _, _, label, _ in sorted(rows, key=lambda row: -row[3]))
        for kind, person, label, amount in rows:
            totals[Total(kind, person, units[label])] += amount
        return Counter({total: amount for total, amount in totals.items() if amount})

    def most_rounds(self, most: int) -> list[str]:
        """The names of those who have played the most, leaving out seats that were never given a name."""
        rows = self._db.run(
            f"SELECT regular.name FROM {_BY_PERSON} WHERE book = ? AND kind = 'rounds' AND {_IS_NAMED} "
            f"AND regular.id NOT GLOB '{CHARACTER}*' "
            "GROUP BY regular.id ORDER BY sum(amount) DESC, regular.name LIMIT ?",
            *(ALL_TIME, most),
        )
        return [name for (name,) in rows]

    def follow(
        self, night: int, before: list[RoundResult], after: list[RoundResult], with_the_tab: bool = True
    ) -> None:
        """Book the difference that one move, or its undoing, made to its round's results."""
        change = _totals(after)
        change.subtract(_totals(before))
        for total, amount in change.items():
            for book in (
                (night, ALL_TIME, TAB) if with_the_tab and total.kind == "owed" else (night, ALL_TIME)
            ):
                self.add(book, total, amount)

    def forget(self, night: int) -> None:
        """Deletes a night's book, and its share of the all-time one. The tab stays as it is."""
        sql = "DELETE FROM tallies WHERE book = ? RETURNING kind, person, unit, label, amount"
        for kind, person, unit, label, amount in self._db.run(sql, night):
            self._add((ALL_TIME, kind, person, unit), label, -amount)

    def add(self, book: int, total: Total, amount: int) -> None:
        self._add((book, total.kind, total.person, name_key(total.unit)), total.unit, amount)

    def _add(self, key: tuple[int, str, str, str], label: str, amount: int) -> None:
        if not amount:
            return
        self._db.run(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET amount = amount + excluded.amount, label = excluded.label",
            *(*key, label, amount),
        )
        self._db.run("DELETE FROM tallies WHERE (book, kind, person, unit, amount) = (?, ?, ?, ?, 0)", *key)


def _totals(results: list[RoundResult]) -> Counter[Total]:
    totals: Counter[Total] = Counter()
    for result in results:
        totals[Total("rounds", result.person)] += 1
        totals[Total("wins", result.person)] += int(result.won)
        totals[Total("owed" if result.wager.on_tab else "paid", result.person, result.wager.unit)] += (
            result.net
        )
    return totals
