"""One night, round by round, replayed from its rows."""

from collections import defaultdict
from dataclasses import dataclass, field

from companion.games import sitting
from companion.games.catalogue import GAMES
from companion.games.core.names import listed, name_key
from companion.games.core.protocol import Deed, State
from companion.games.messages import Wager
from companion.store.log import Row
from companion.store.store import Night, Store


@dataclass(frozen=True)
class Entry:
    row: Row
    words: str
    undone_by: str | None


@dataclass
class RoundPlayed:
    """`names` is shared by the rounds of a game, and ends up with the name that each seat had last."""

    opening: State
    closing: State
    names: dict[int, str]
    entries: list[Entry] = field(default_factory=list)
    deeds: list[list[Deed]] = field(default_factory=list)  # for each move in force

    @property
    def title(self) -> str:
        return GAMES[self.opening.game].title

    @property
    def wager(self) -> Wager:
        return self.opening.ledger.wager

    @property
    def winner(self) -> str | None:
        return None if self.closing.winner is None else self.names[self.closing.winner]

    @property
    def nets(self) -> dict[str, int]:
        """What this round did to each player's winnings: nothing, unless it was won."""
        ledger, stake = self.opening.ledger, self.wager.amount * (self.winner is not None)
        return {self.names[p]: ledger.pot * (p == self.closing.winner) - stake for p in ledger.playing}


@dataclass(frozen=True)
class Honour:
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
    night: Night
    rounds: list[RoundPlayed]

    def winnings(self) -> list[Winnings]:
        by_unit: dict[str, list[RoundPlayed]] = defaultdict(list)
        for played in self.rounds:
            if played.winner is not None:
                by_unit[name_key(played.wager.unit)].append(played)
        return [_winnings(rounds) for rounds in by_unit.values()]

    def honours(self) -> list[Honour]:
        """From revealed facts only, since deeds come from events and no event holds a secret."""
        claims: dict[str, list[tuple[str, Deed]]] = defaultdict(list)
        for played in self.rounds:
            for deed in (deed for deeds in played.deeds for deed in deeds if deed.score > 0):
                claims[deed.honour].append((played.names[deed.player], deed))
        return [_honour(title, deeds) for title, deeds in claims.items()]


def chronicle_of(store: Store, night: Night) -> Chronicle:
    rows = store.log.of_night(night.id)
    undone_by = {row.undoes: row.who for row in rows}
    states: dict[int | None, State] = {}
    names: dict[int, dict[int, str]] = defaultdict(dict)
    rounds: list[RoundPlayed] = []
    for row in (row for row in rows if row.undoes is None):
        before = None if row.opens else states[row.parent]
        after = states[row.seq] = sitting.apply(before, row.events)
        if row.seq not in undone_by:
            rounds += [RoundPlayed(after, after, names[row.game])] * row.opens
            _take_in(rounds[-1], row, before, after)
        if rounds:
            rounds[-1].entries.append(
                Entry(row, sitting.tell(before, row.events).words, undone_by.get(row.seq))
            )
    return Chronicle(night, rounds)


def _take_in(played: RoundPlayed, row: Row, before: State | None, after: State) -> None:
    played.closing = after
    played.names.update({seat.id: seat.name for seat in after.ledger.seats})
    if any(event.amends for event in row.events):
        played.deeds.pop()
    played.deeds.append(
        [deed for event, met in sitting.steps(before, row.events) for deed in event.deeds(met)]
    )


def _winnings(rounds: list[RoundPlayed]) -> Winnings:
    names = {name_key(name): name for played in rounds for name in played.nets}
    totals = {key: [0] for key in names}
    for played in rounds:
        nets = {name_key(name): net for name, net in played.nets.items()}
        for key, running in totals.items():
            running.append(running[-1] + nets.get(key, 0))
    ranked = sorted(totals, key=lambda key: -totals[key][-1])
    return Winnings(rounds[-1].wager.unit, {names[key]: totals[key] for key in ranked})


def _honour(title: str, deeds: list[tuple[str, Deed]]) -> Honour:
    name, best = max(deeds, key=lambda claim: claim[1].score)
    if not best.adds_up:
        return Honour(title, name, best.words)
    names = {name_key(name): name for name, _ in deeds}
    counts = {key: sum(deed.score for name, deed in deeds if name_key(name) == key) for key in names}
    most = max(counts.values())
    times = {1: "once", 2: "twice"}.get(most, f"{most} times")
    return Honour(
        title, listed([names[key] for key in names if counts[key] == most]), f"{best.words} {times}"
    )
