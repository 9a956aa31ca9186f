"""One night, round by round, replayed from its rows and told under today's names."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from companion.chronicle.retelling import TodaysNames
from companion.games import sitting
from companion.games.catalogue import GAMES
from companion.games.core.names import listed
from companion.games.core.protocol import Deed, State
from companion.games.messages import Wager
from companion.store.log import Row
from companion.store.people import Person
from companion.store.store import Night, Store
from companion.store.tallies import results_of


@dataclass(frozen=True)
class ToldMove:
    """A move in words, who made it, and who took it back, if anyone did."""

    row: Row
    words: str
    who: str
    undone_by: str | None


@dataclass(frozen=True)
class Share:
    """What a round did for one of its players: nothing, unless it was won."""

    person: Person
    net: int = 0
    won: bool = False


@dataclass
class RoundPlayed:
    """One round of a night. `game_number` counts the night's games from 1."""

    game_number: int
    opening: State
    entries: list[ToldMove] = field(default_factory=list)
    corrected: set[int] = field(default_factory=set)  # the seqs of moves that a later one replaced
    shares: list[Share] = field(default_factory=list)
    deeds: list[tuple[Person, Deed]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return GAMES[self.opening.game].title

    @property
    def wager(self) -> Wager:
        return self.opening.ledger.wager

    @property
    def winner(self) -> str | None:
        return next((share.person.name for share in self.shares if share.won), None)


@dataclass(frozen=True)
class Honour:
    """A title of the night, and who earned it how."""

    title: str
    name: str
    words: str


@dataclass(frozen=True)
class Winnings:
    """In one unit: each player's running total, from 0 before the first round."""

    unit: str
    totals: dict[str, list[int]]


@dataclass(frozen=True)
class Chronicle:
    """A night's rounds, and what is worked out from them."""

    night: Night
    rounds: list[RoundPlayed]
    units: dict[str, str]  # for each spelling of a wager's unit, the unit's one name

    def winnings(self) -> list[Winnings]:
        by_unit: dict[str, list[RoundPlayed]] = defaultdict(list)
        for played in self.rounds:
            if played.winner is not None:
                by_unit[self.units[played.wager.unit]].append(played)
        return [_winnings(unit, rounds) for unit, rounds in by_unit.items()]

    def honours(self) -> list[Honour]:
        """From revealed facts only, since deeds come from events and no event holds a secret."""
        claims: dict[str, list[tuple[Person, Deed]]] = defaultdict(list)
        for person, deed in (claim for played in self.rounds for claim in played.deeds):
            if deed.score > 0:
                claims[deed.honour].append((person, deed))
        return [_honour(title, deeds) for title, deeds in claims.items()]


def chronicle_of(store: Store, night: Night) -> Chronicle:
    rows = store.log.of_night(night.id)
    undone_by = {row.undoes: row.who for row in rows}
    states: dict[int | None, State] = {}
    games: dict[int, int] = {}
    rounds: list[RoundPlayed] = []
    person = cache(store.people.get)
    names = TodaysNames(person)
    for row in (row for row in rows if row.undoes is None):
        before = None if row.opens else states[row.parent]
        after = states[row.seq] = sitting.apply(before, row.events)
        names.meet(after.ledger)
        if row.opens and row.seq not in undone_by:
            rounds.append(RoundPlayed(games.setdefault(row.game, len(games) + 1), after))
        if rounds:
            undoer = undone_by.get(row.seq)
            told = names.words(before, row.events), names.who(row.who), undoer and names.who(undoer)
            rounds[-1].entries.append(ToldMove(row, *told))
    for played in rounds:
        _sum_up(played, states, person)
    return Chronicle(night, rounds, store.units.names(played.wager.unit for played in reversed(rounds)))


def _sum_up(played: RoundPlayed, states: dict[int | None, State], person: Callable[[str], Person]) -> None:
    rows = [entry.row for entry in played.entries if entry.undone_by is None]
    play = [row for row in rows if not all(event.aside for event in row.events)]
    played.corrected = {earlier.seq for earlier, row in pairwise(play) if any(e.amends for e in row.events)}
    for row in (row for row in rows if row.seq not in played.corrected):
        for event, met in sitting.steps(None if row.opens else states[row.parent], row.events):
            played.deeds += [(person(met.ledger.person(deed.player)), deed) for deed in event.deeds(met)]
    results, closing = results_of([states[row.seq] for row in rows]), states[rows[-1].seq].ledger
    played.shares = [Share(person(result.person), result.net, result.won) for result in results] or [
        Share(person(closing.person(player))) for player in played.opening.ledger.playing
    ]


def _winnings(unit: str, rounds: list[RoundPlayed]) -> Winnings:
    totals = {share.person.label: [0] for played in rounds for share in played.shares}
    for played in rounds:
        for running in totals.values():
            running.append(running[-1])
        for share in played.shares:
            totals[share.person.label][-1] += share.net
    return Winnings(unit, dict(sorted(totals.items(), key=lambda item: -item[1][-1])))


def _honour(title: str, deeds: list[tuple[Person, Deed]]) -> Honour:
    person, best = max(deeds, key=lambda claim: claim[1].score)
    if not best.adds_up:
        return Honour(title, person.label, best.words)
    counts: Counter[Person] = Counter()
    for person, deed in deeds:
        counts[person] += deed.score
    most = max(counts.values())
    times = {1: "once", 2: "twice"}.get(most, f"{most} times")
    return Honour(title, listed([p.label for p in counts if counts[p] == most]), f"{best.words} {times}")
