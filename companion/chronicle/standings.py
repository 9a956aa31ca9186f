"""The tab, and the tables of winnings, under today's names."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from companion.games.core.amounts import unit_key
from companion.games.core.names import name_key
from companion.store.people import CHARACTER
from companion.store.store import Store
from companion.store.tab import Due
from companion.store.tallies import ALL_TIME, TAB

RECENT_NIGHTS = 3


@dataclass(frozen=True)
class Purse:
    """One kind of wager: what each person is up or down, by name."""

    unit: str
    balances: dict[str, int]


@dataclass
class Standing:
    """One person's line in a table of winnings."""

    person: str
    name: str
    rounds: int = 0
    wins: int = 0
    nets: dict[str, int] = field(default_factory=dict)

    @property
    def is_character(self) -> bool:
        return self.person.startswith(CHARACTER)


@dataclass(frozen=True)
class Settling:
    """One unit on the tab: its plan, and the name and balance of everyone in that plan, by id."""

    unit: str
    dues: tuple[Due, ...]
    names: dict[str, str]
    balances: dict[str, int]


def settlings(store: Store, since: int) -> list[Settling]:
    """Each unit that is owed, or was paid off since the move with this seq: paying shortens no list."""
    with store.db.lock:
        spellings = [*(purse.unit for purse in purses(store)), *store.tab.paid_in_since(since)]
        units = sorted(set(store.units.names(spellings).values()), key=unit_key)
        return [settling for unit in units if (settling := _settling(store, unit)).dues]


def _settling(store: Store, unit: str) -> Settling:
    plan, balances = store.tab.plan(unit).dues, store.tab.balances(unit)
    people = [*(due.payee for due in plan), *(due.payer for due in plan)]
    return Settling(
        unit, plan, store.tab.labels(unit), {person: balances.get(person, 0) for person in people}
    )


def purses(store: Store, book: int = TAB, kind: str = "owed") -> list[Purse]:
    by_unit: dict[str, dict[str, int]] = {}
    with store.db.lock:
        for total, amount in store.tallies.book(book).most_common():
            if total.kind == kind:
                by_unit.setdefault(total.unit, {})[total.person] = amount
        found = []
        for unit, balances in sorted(by_unit.items(), key=lambda item: name_key(item[0])):
            names = store.tab.labels(unit) if book == TAB else store.people.labels(balances)
            found.append(Purse(unit, {names[person]: amount for person, amount in balances.items()}))
    return found


def dues(store: Store, unit: str) -> list[Due]:
    """The plan for settling up, with names in place of ids."""
    with store.db.lock:
        names, plan = store.tab.labels(unit), store.tab.plan(unit)
    return [replace(due, payer=names[due.payer], payee=names[due.payee]) for due in plan.dues]


def standings(store: Store, book: int, unnamed: bool = True) -> list[Standing]:
    """Most wins first. Winnings are by unit, whether they were paid on the table or went on the tab."""
    with store.db.lock:
        totals = store.tallies.book(book, unnamed)
        names = store.people.labels(total.person for total in totals)
    people = {person: Standing(person, name) for person, name in names.items()}
    for total, amount in totals.items():
        standing = people[total.person]
        if total.kind == "rounds":
            standing.rounds = amount
        elif total.kind == "wins":
            standing.wins = amount
        else:
            standing.nets[total.unit] = standing.nets.get(total.unit, 0) + amount
    return sorted((p for p in people.values() if p.rounds > 0), key=lambda p: (-p.wins, p.rounds, p.name))


def everyone(store: Store, seated: Iterable[str]) -> list[Standing]:
    """Whom the host may want to rename or merge, by name. Unnamed seats are left out once they are old."""
    with store.db.lock:
        all_time = {standing.person: standing for standing in standings(store, ALL_TIME, unnamed=False)}
        recent = {
            s.person: s for night in store.nights(most=RECENT_NIGHTS) for s in standings(store, night.id)
        }
        owing = (total.person for total in store.tallies.book(TAB))
        at_the_table = (store.people.get(person).id for person in seated)
        names = store.people.labels([*all_time, *recent, *owing, *at_the_table])
    known = recent | all_time
    listed = (replace(known.get(person, Standing(person, name)), name=name) for person, name in names.items())
    return sorted(
        (each for each in listed if not each.is_character), key=lambda standing: name_key(standing.name)
    )
