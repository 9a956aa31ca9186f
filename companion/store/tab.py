"""Payments on the tab, and the plan for settling up, which stands while it is being paid."""

import json
from collections import Counter
from dataclasses import astuple, dataclass, replace
from typing import Any

from companion.games.core.amounts import counted, unit_for
from companion.games.core.errors import Refused, require
from companion.games.core.names import name_key
from companion.games.core.settling import settle_up
from companion.store.database import Database
from companion.store.people import People
from companion.store.tallies import TAB, Tallies, Total
from companion.store.units import Units

_PAID = "id, date, payer, payee, unit, amount, who"


class AlreadyMarked(Refused):
    """The same payment is booked already. With `after` set to the `latest` one's id, it is booked again."""

    def __init__(self, words: str, latest: int) -> None:
        super().__init__(words)
        self.latest = latest


@dataclass(frozen=True)
class Payment:
    """A payment to book, between two names.

    `after` is the last payment that the sender knew of, and a later one between the same two refuses this
    one. Without it, the same payment is refused for as long as the plan stands. A `careful` one is also
    refused if it is like any of today's between the two, or their last: for senders who can then be asked.
    """

    payer: str
    payee: str
    unit: str
    amount: int
    after: int | None = None
    careful: bool = False


@dataclass(frozen=True)
class Paid:
    """A payment that was booked. `who` marked it."""

    id: int
    date: str | None
    payer: str
    payee: str
    unit: str
    amount: int
    who: str


@dataclass(frozen=True)
class Due:
    """One payment of a plan, between two people's ids, and how much of it is `left` to pay."""

    payer: str
    payee: str
    amount: int
    left: int


@dataclass(frozen=True)
class Plan:
    """How one unit's debts are settled. It was made after the payment with the id `since`."""

    since: int
    dues: tuple[Due, ...]

    def settles(self, balances: dict[str, int]) -> bool:
        nets: Counter[str] = Counter()
        for due in self.dues:
            nets[due.payer] -= due.left
            nets[due.payee] += due.left
        return {person: net for person, net in nets.items() if net} == balances


class Tab:
    """What is owed, and paying it. Writes are within the caller's transaction."""

    def __init__(self, db: Database, tallies: Tallies, people: People, units: Units) -> None:
        self._db, self._tallies, self._people, self._units = db, tallies, people, units

    def balances(self, unit: str) -> dict[str, int]:
        """By person: what they are owed, or below zero what they owe."""
        book = self._tallies.book(TAB)
        ours = {name for name in {total.unit for total in book} if self._same(name, unit)}
        return {total.person: amount for total, amount in book.items() if total.unit in ours}

    def plan(self, unit: str) -> Plan:
        """The plan that is being paid or, if play has changed the debts since, a new one."""
        balances = self.balances(unit)
        stored = self._db.one("SELECT since, dues FROM plans WHERE unit = ?", self._units.key(unit))
        plan = stored and Plan(stored[0], tuple(Due(*due) for due in json.loads(stored[1])))
        return plan if plan and plan.settles(balances) else Plan(self.last_payment(), _dues(balances))

    def paid_in_since(self, seq: int) -> list[str]:
        """The units, as they were spelt, in which anything was paid since the move with this seq."""
        return [unit for (unit,) in self._db.run("SELECT DISTINCT unit FROM payments WHERE seq >= ?", seq)]

    def labels(self, unit: str) -> dict[str, str]:
        """The names under which this unit's plan shows its people, by id."""
        return self._people.labels(
            person for due in self.plan(unit).dues for person in (due.payer, due.payee)
        )

    def person(self, name: str, unit: str) -> str:
        """The id of whoever this unit's plan shows under a name. Raises Refused."""
        shown = {name_key(label): person for person, label in self.labels(unit).items()}
        if person := shown.get(name_key(name)):
            return person
        if known := self._people.named(name):
            return known.id
        raise Refused(f"Nobody called {name} is on the tab.")

    def last_payment(self) -> int:
        last: int = self._db.one("SELECT coalesce(max(id), 0) FROM payments")[0]
        return last

    def payments(self, most: int = -1) -> list[Paid]:
        """Newest first, under today's names."""
        sql = f"SELECT {_PAID} FROM payments ORDER BY id DESC LIMIT ?"
        return [self._paid(*row) for row in self._db.run(sql, most)]

    def parties(self, payment: int) -> tuple[str, str]:
        """The ids of a payment's payer and payee. Raises Refused."""
        row = self._db.one("SELECT payer, payee FROM payments WHERE id = ?", payment)
        require(row, "That payment is already taken back.")
        return self._people.get(row[0]).id, self._people.get(row[1]).id

    def pay(self, payment: Payment, who: str, date: str | None) -> None:
        """Books a payment once, however many phones mark it. Raises Refused."""
        unit, amount = payment.unit, payment.amount
        ids = self.person(payment.payer, unit), self.person(payment.payee, unit)
        plan = self.plan(unit)
        self._require_owed(payment, *ids)
        self._require_new(payment, *ids, plan.since, date)
        self._db.run(
            "INSERT INTO payments SELECT NULL, seq, ?, ?, ?, ?, ?, ? FROM position",
            date,
            *ids,
            unit,
            amount,
            who,
        )
        self._transfer(plan, *ids, unit, amount)

    def unpay(self, payment: int) -> None:
        self.parties(payment)
        sql = "SELECT payer, payee, unit, amount FROM payments WHERE id = ?"
        payer, payee, unit, amount = self._db.one(sql, payment)
        self._transfer(self.plan(unit), payer, payee, unit, -amount)
        self._db.run("DELETE FROM payments WHERE id = ?", payment)

    def _require_owed(self, payment: Payment, payer: str, payee: str) -> None:
        unit, amount, balances = payment.unit, payment.amount, self.balances(payment.unit)
        owes, is_owed = -balances.get(payer, 0), balances.get(payee, 0)
        require(amount > 0, "A payment must be at least 1.")
        no_debt = f"{payment.payer} does not owe {payment.payee} any {unit_for(2, unit)} now."
        require(min(owes, is_owed) > 0, no_debt)
        require(amount <= owes, f"That is too much: {payment.payer} owes only {counted(owes, unit)}.")
        require(
            amount <= is_owed, f"That is too much: {payment.payee} is owed only {counted(is_owed, unit)}."
        )

    def _require_new(self, payment: Payment, payer: str, payee: str, since: int, date: str | None) -> None:
        theirs = "(SELECT id FROM people WHERE same_as = ?)"
        sql = f"SELECT {_PAID} FROM payments WHERE payer IN {theirs} AND payee IN {theirs} AND id > ?"
        rows = self._db.run(sql, payer, payee, payment.after or 0)
        booked = [self._paid(*row) for row in sorted(rows) if self._same(row[4], payment.unit)]
        for index, paid in reversed(list(enumerate(booked))):
            is_todays = payment.careful and (paid.date == date or index == len(booked) - 1)
            if payment.after is not None or (
                paid.amount == payment.amount and (paid.id > since or is_todays)
            ):
                words = f"{payment.payer} paying {payment.payee} {counted(paid.amount, payment.unit)}"
                raise AlreadyMarked(f"{words} is already marked, by {paid.who}.", booked[-1].id)

    def _same(self, unit: str, other: str) -> bool:
        return self._units.key(unit) == self._units.key(other)

    def _paid(self, *row: Any) -> Paid:
        paid = Paid(*row)
        return replace(paid, payer=self._people.get(paid.payer).name, payee=self._people.get(paid.payee).name)

    def _transfer(self, plan: Plan, payer: str, payee: str, unit: str, amount: int) -> None:
        """A payment that is on the plan is ticked off there. Any other makes for a new plan."""
        self._tallies.add(TAB, Total("owed", payer, unit), amount)
        self._tallies.add(TAB, Total("owed", payee, unit), -amount)
        dues = tuple(
            replace(due, left=due.left - amount)
            if (due.payer, due.payee) == (payer, payee) and 0 <= due.left - amount <= due.amount
            else due
            for due in plan.dues
        )
        if dues == plan.dues:
            dues = _dues(self.balances(unit))
        stored = self._units.key(unit), plan.since, json.dumps([astuple(due) for due in dues])
        self._db.run("INSERT OR REPLACE INTO plans VALUES (?, ?, ?)", *stored)


def _dues(balances: dict[str, int]) -> tuple[Due, ...]:
    return tuple(Due(each.payer, each.payee, each.amount, each.amount) for each in settle_up(balances))
