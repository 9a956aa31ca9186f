"""Payments on the tab, and the plan for settling up, which stands while it is being paid."""

from collections import Counter
from dataclasses import astuple, dataclass, replace

from companion.games.core.amounts import counted
from companion.games.core.errors import Refused, require
from companion.games.core.names import name_key
from companion.games.core.settling import settle_up
from companion.store.database import Database
from companion.store.people import People
from companion.store.tallies import TAB, Tallies, Total

PLAN = "plan."  # with a unit, the setting that holds its plan from the first payment on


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

    def __init__(self, db: Database, tallies: Tallies, people: People) -> None:
        self._db, self._tallies, self._people = db, tallies, people

    def balances(self, unit: str) -> dict[str, int]:
        """By person: what they are owed, or below zero what they owe."""
        book, key = self._tallies.book(TAB), name_key(unit)
        return {total.person: amount for total, amount in book.items() if name_key(total.unit) == key}

    def plan(self, unit: str) -> Plan:
        """The plan that is being paid or, if play has changed the debts since, a new one."""
        balances, stored = self.balances(unit), self._db.setting(PLAN + name_key(unit))
        plan = stored and Plan(stored[0], tuple(Due(*due) for due in stored[1]))
        return plan if plan and plan.settles(balances) else Plan(self.last_payment(), _dues(balances))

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
        sql = "SELECT id, date, payer, payee, unit, amount, who FROM payments ORDER BY id DESC LIMIT ?"
        return [
            replace(paid, payer=self._people.get(paid.payer).name, payee=self._people.get(paid.payee).name)
            for paid in (Paid(*row) for row in self._db.run(sql, most))
        ]

    def parties(self, payment: int) -> tuple[str, str]:
        """The ids of a payment's payer and payee. Raises Refused."""
        row = self._db.one("SELECT payer, payee FROM payments WHERE id = ?", payment)
        require(row, "That payment is already taken back.")
        return self._people.get(row[0]).id, self._people.get(row[1]).id

    def pay(
        self, payer: str, payee: str, unit: str, amount: int, *, after: int | None, who: str, date: str | None
    ) -> None:
        """Book a payment between two names, once however many phones mark it.

        `after` is the last payment that the sender knew of, and a later one between the same two refuses
        this one. Without it, the same payment is refused a second time for as long as the plan stands.
        """
        ids = self.person(payer, unit), self.person(payee, unit)
        balances, plan = self.balances(unit), self.plan(unit)
        due = min(-balances.get(ids[0], 0), balances.get(ids[1], 0))
        require(0 < amount <= due, f"{payer} does not owe {payee} {counted(amount, unit)} any more.")
        sql = "SELECT unit, amount FROM payments WHERE payer = ? AND payee = ? AND id > ?"
        for other_unit, other in self._db.run(sql, *ids, plan.since if after is None else after):
            is_repeat = name_key(other_unit) == name_key(unit) and (after is not None or other == amount)
            require(not is_repeat, f"{payer} paying {payee} {counted(other, unit)} is already marked.")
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
        self._db.put_setting(PLAN + name_key(unit), astuple(Plan(plan.since, dues)))


def _dues(balances: dict[str, int]) -> tuple[Due, ...]:
    return tuple(Due(each.payer, each.payee, each.amount, each.amount) for each in settle_up(balances))
