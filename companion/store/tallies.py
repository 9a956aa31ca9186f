"""Running totals by person, kept in step with the log so that reading them never means replaying it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from companion.games.core.errors import require
from companion.games.core.ledger import Ledger
from companion.games.core.names import name_key
from companion.store.database import Database

# A book is a night's id, or one of these.
ALL_TIME = 0
TAB = -1  # what is still owed: it takes in payments, and outlives the nights that it came from


class Line(NamedTuple):
    kind: str  # "paid" on the table, "owed" on the tab, "rounds" or "wins"
    name: str
    unit: str = ""


Totals = Counter[Line]


@dataclass(frozen=True)
class Paid:
    id: int
    date: str | None
    payer: str
    payee: str
    unit: str
    amount: int
    who: str


def totals(ledger: Ledger | None) -> Totals:
    lines: Totals = Counter()
    for seat in ledger.seats if ledger else ():
        lines[Line("rounds", seat.name)], lines[Line("wins", seat.name)] = seat.rounds, seat.wins
        for account in seat.accounts:
            lines[Line("owed" if account.on_tab else "paid", seat.name, account.unit)] = account.net
    return lines


class Tallies:
    """Those methods that write do so within the caller's transaction."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def book(self, book: int) -> Totals:
        rows = self._db.run("SELECT kind, name, label, amount FROM tallies WHERE book = ?", book)
        return Counter({Line(kind, name, unit): amount for kind, name, unit, amount in rows})

    def follow(self, night: int, game: int, before: Ledger | None, after: Ledger) -> None:
        """Book the difference that one command, or its undoing, made to a game's ledger."""
        change = Counter({line: -amount for line, amount in totals(before).items()})
        change.update(totals(after))
        for line, amount in change.items():
            for book in (night, ALL_TIME, *[TAB] * (line.kind == "owed")):
                self._add(book, line, amount)
        for old, new in after.renamed_since(before).items():
            self._rename_in_payments(old, new, since=game)

    def forget(self, night: int) -> None:
        for line, amount in self.book(night).items():
            self._add(night, line, -amount)
            self._add(ALL_TIME, line, -amount)

    def pay(self, payer: str, payee: str, unit: str, amount: int, *, who: str, date: str | None) -> None:
        """Only a debt that stands can be paid, so marking one twice does nothing."""
        due = min(-self._owed(payer, unit), self._owed(payee, unit))
        require(0 < amount <= due, f"{payer} does not owe {payee} {amount} {unit} any more.")
        self._db.run(
            "INSERT INTO payments SELECT NULL, seq, ?, ?, ?, ?, ?, ? FROM position",
            *(date, payer, payee, unit, amount, who),
        )
        self._transfer(payer, payee, unit, amount)

    def unpay(self, payment: int) -> None:
        row = self._db.one("DELETE FROM payments WHERE id = ? RETURNING payer, payee, unit, -amount", payment)
        require(row, "That payment is already taken back.")
        self._transfer(*row)

    def payments(self, most: int = -1) -> list[Paid]:
        """Newest first."""
        columns = "id, date, payer, payee, unit, amount, who"
        return [
            Paid(*row)
            for row in self._db.run(f"SELECT {columns} FROM payments ORDER BY id DESC LIMIT ?", most)
        ]

    def _rename_in_payments(self, old: str, new: str, since: int) -> None:
        """A game's winnings follow a renamed seat, so what was paid of them must too."""
        rows = self._db.run("SELECT id, payer, payee, unit, amount FROM payments WHERE seq >= ?", since)
        for payment, payer, payee, unit, amount in rows:
            names = [new if name_key(name) == name_key(old) else name for name in (payer, payee)]
            self._transfer(payer, payee, unit, -amount)
            self._transfer(names[0], names[1], unit, amount)
            self._db.run("UPDATE payments SET payer = ?, payee = ? WHERE id = ?", *names, payment)

    def _owed(self, name: str, unit: str) -> int:
        sql = "SELECT amount FROM tallies WHERE book = ? AND kind = 'owed' AND person = ? AND unit = ?"
        row = self._db.one(sql, TAB, name_key(name), name_key(unit))
        return row[0] if row else 0

    def _transfer(self, payer: str, payee: str, unit: str, amount: int) -> None:
        self._add(TAB, Line("owed", payer, unit), amount)
        self._add(TAB, Line("owed", payee, unit), -amount)

    def _add(self, book: int, line: Line, amount: int) -> None:
        if not amount:
            return
        key = (book, line.kind, name_key(line.name), name_key(line.unit))
        self._db.run(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET amount = amount + excluded.amount, name = excluded.name, label = excluded.label",
            *(*key, line.name, line.unit, amount),
        )
        self._db.run("DELETE FROM tallies WHERE (book, kind, person, unit, amount) = (?, ?, ?, ?, 0)", *key)
