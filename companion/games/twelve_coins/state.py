"""A game of Twelve Coins, and the facts of an ordinary turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion.games.core.errors import require
from companion.games.core.events import Won
from companion.games.core.ledger import Ledger
from companion.games.core.protocol import Event, Events, State, following
from companion.games.twelve_coins.messages import HouseRules, Punishment


@dataclass(frozen=True)
class Shown:
    """What a cup last showed, the public payments `since`, and whether a secret move may have changed it."""

    coins: int
    since: int = 0
    stale: bool = False


@dataclass(frozen=True, kw_only=True)
class Match(State):
    """One game. `reckoned` is each cup's last known count: as dealt or shown, with public payments since."""

    game = "twelve_coins"
    rules: HouseRules
    target: int
    coins_in_play: int
    reckoned: Mapping[int, int]
    court: int = 0
    shown: Mapping[int, Shown] = field(default_factory=dict)
    punishments: Mapping[int, tuple[Punishment, ...]] = field(default_factory=dict)
    turns_begun: Mapping[int, int] = field(default_factory=dict)
    mover: int = 0  # the latest robber or caller: play goes on after them
    claim: int = 0
    contesters: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()  # those who let the latest claim stand
    counts: Mapping[int, int] = field(default_factory=dict)  # of the cups counted so far in this contest
    tipping: int | None = None  # who is showing their cup between moves
    catcher: int | None = None
    accused: int | None = None
    votes: Mapping[int, Punishment] = field(default_factory=dict)

    def staled(self, players: Iterable[int]) -> "Match":
        touched = {p: replace(self.shown[p], stale=True) for p in players if p in self.shown}
        return replace(self, shown={**self.shown, **touched})

    def paid(self, player: int, coins: int) -> "Match":
        """A payment into a cup (or out of it) that everyone saw."""
        shown = {p: replace(s, since=s.since + coins) if p == player else s for p, s in self.shown.items()}
        return replace(self, shown=shown, reckoned={**self.reckoned, player: self.reckoned[player] + coins})

    def last_known(self, player: int) -> int:
        """The best guess at a cup from what is public. A board that does not remember knows only the deal."""
        return max(0, self.reckoned.get(player, 0)) if self.rules.remember else self.rules.coins

    def turn_brought_to(self, player: int, skipped: tuple[int, ...]) -> "Match":
        """The first of the `skipped` had begun their turn already."""
        begun = {p: self.turns_begun.get(p, 0) + 1 for p in {*skipped[1:], player}}
        return replace(self, turn=player, turns_begun={**self.turns_begun, **begun})

    def fined(self, player: int, coins: int) -> "Match":
        return replace(self.paid(player, -coins), court=self.court + coins)

    def require_possible(self, coins: int, what: str) -> None:
        require(coins >= 0, f"{what} cannot be negative.")
        most = self.coins_in_play
        require(coins <= most, f"{what} cannot be {coins}: only {most} coins are in play.")

    def counted(self, counts: Mapping[str, int], what: str) -> dict[int, int]:
        """Counts by name, as counts by player."""
        by_player = {self.ledger.find(name).id: coins for name, coins in counts.items()}
        require(len(by_player) == len(counts), "A player is named twice.")
        for player, coins in by_player.items():
            self.require_possible(coins, what.format(self.name(player)))
        return by_player


class Began(Event[Match], kind="coins.began"):
    """The game starts."""

    opens = True
    ledger: Ledger
    rules: HouseRules
    target: int

    def apply(self, state: Match) -> Match:
        first = self.ledger.playing[0]
        return Match(
            ledger=self.ledger,
            phase="turn",
            turn=first,
            rules=self.rules,
            target=self.target,
            coins_in_play=self.rules.coins * len(self.ledger.seats),
            reckoned=dict.fromkeys(self.ledger.playing, self.rules.coins),
            turns_begun={first: 1},
        )

    def words(self, before: Match) -> str:
        first = self.ledger.name(self.ledger.playing[0])
        return f"Put {self.rules.coins} coins in each cup. {self.target} coins win. {first} begins."


class TurnPassed(Event[Match], kind="coins.turn"):
    """With `skipped`, those players had turns that nobody keyed, so any cup may have changed."""

    to: int
    skipped: tuple[int, ...] = ()

    def apply(self, state: Match) -> Match:
        state = state.staled(state.shown if self.skipped else ()).turn_brought_to(self.to, self.skipped)
        return replace(state, phase="turn", claim=0, contesters=(), counts={}, accused=None, votes={})

    def words(self, before: Match) -> str:
        return "" if self.skipped else f"{before.name(self.to)}'s turn."


class Looked(Event[Match], kind="coins.looked"):
    """A player looked in their cup."""

    player: int

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} looks."


class Swapped(Event[Match], kind="coins.swapped"):
    """A player swapped cups or pretended to. The box's buttons name no `partner`."""

    player: int
    partner: int | None

    def apply(self, state: Match) -> Match:
        return state.staled(state.shown if self.partner is None else (self.player, self.partner))

    def words(self, before: Match) -> str:
        partner = "" if self.partner is None else f" with {before.name(self.partner)}"
        return f"{before.name(self.player)} swaps{partner}, or pretends to."


class Showed(Event[Match], kind="coins.showed"):
    """Everyone saw how many coins a cup holds."""

    player: int
    coins: int

    def apply(self, state: Match) -> Match:
        shown = {**state.shown, self.player: Shown(self.coins)}
        return replace(state, shown=shown, reckoned={**state.reckoned, self.player: self.coins})

    def words(self, before: Match) -> str:
        is_told = before.counts.get(self.player) == self.coins  # when it was counted
        return "" if is_told else f"{before.name(self.player)} shows {self.coins}."


def skipped_before(state: Match, player: int) -> tuple[int, ...]:
    """Those whose turns went unkeyed, if it is really this player's."""
    order = [state.turn, *(p for p in state.ledger.clockwise(state.turn) if p in state.ledger.playing)]
    return tuple(order[: order.index(player)])


def caught_up(state: Match, player: int) -> Events:
    """Bring the turn round to a named player, past looks and swaps that nobody keyed."""
    return [] if player == state.turn else [TurnPassed(player, skipped_before(state, player))]


def play_on(state: Match, events: Events, after: int) -> Events:
    """`events`, and then the next turn, or the win of the last player in."""
    ledger = following(state, events).ledger
    return [*events, Won(ledger.playing[0]) if len(ledger.playing) == 1 else TurnPassed(ledger.after(after))]
