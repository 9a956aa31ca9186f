"""The tab, and the tables of winnings."""

from dataclasses import dataclass, field

from companion.games.core.names import name_key
from companion.games.core.settling import Payment, settle_up
from companion.store.store import Store
from companion.store.tallies import TAB


@dataclass(frozen=True)
class Purse:
    """One kind of wager: what each person is up or down."""

    unit: str
    balances: dict[str, int]

    @property
    def payments(self) -> list[Payment]:
        return settle_up(self.balances)


@dataclass
class Standing:
    name: str
    rounds: int = 0
    wins: int = 0
    nets: dict[str, int] = field(default_factory=dict)


def purses(store: Store, book: int = TAB, kind: str = "owed") -> list[Purse]:
    found: dict[str, Purse] = {}
    for line, amount in store.tallies.book(book).most_common():
        if line.kind == kind:
            found.setdefault(name_key(line.unit), Purse(line.unit, {})).balances[line.name] = amount
    return [found[unit] for unit in sorted(found)]


def standings(store: Store, book: int) -> list[Standing]:
    """Most wins first. Winnings are by unit, whether they were paid on the table or went on the tab."""
    people: dict[str, Standing] = {}
    units: dict[str, str] = {}
    for line, amount in store.tallies.book(book).items():
        person = people.setdefault(name_key(line.name), Standing(line.name))
        if line.kind == "rounds":
            person.rounds = amount
        elif line.kind == "wins":
            person.wins = amount
        else:
            unit = units.setdefault(name_key(line.unit), line.unit)
            person.nets[unit] = person.nets.get(unit, 0) + amount
    return sorted((p for p in people.values() if p.rounds > 0), key=lambda p: (-p.wins, p.rounds, p.name))
