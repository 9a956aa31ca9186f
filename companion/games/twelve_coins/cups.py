"""Counting cups one at a time: in a contest, and when one is shown between moves.

Only here does the game ask the camera anything, so nothing is counted unless the rules reveal it.
"""

from dataclasses import replace

from companion.games.core.errors import require
from companion.games.core.events import WentOut, Won
from companion.games.core.protocol import Event, Events, following
from companion.games.core.waits import Observe
from companion.games.twelve_coins import claim
from companion.games.twelve_coins.messages import CountCup, Show, Tip
from companion.games.twelve_coins.state import Match, Showed, play_on

SENSOR = "coins"
NEAR_TARGET = 0.9  # of the target: one small robbery would make up the rest


class Tipped(Event[Match], kind="coins.tipped"):
    """A cup is to be shown between moves."""

    hides = True
    player: int

    def apply(self, state: Match) -> Match:
        return replace(state, phase="showing", tipping=self.player)

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} tips out their cup."


class Counted(Event[Match], kind="coins.counted"):
    """The table has accepted one cup's count. Its move keeps the picture."""

    player: int
    coins: int

    def apply(self, state: Match) -> Match:
        in_contest = state.phase == "revealing"
        return replace(state, counts={**state.counts, self.player: self.coins}) if in_contest else state

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} shows {self.coins}." if before.phase == "revealing" else ""

    def shows(self) -> tuple[int, ...]:
        return (self.coins,)


class ShowingEnded(Event[Match], kind="coins.cup_down"):
    """The showing of a cup between moves is over, whether or not it was `counted`."""

    counted: bool

    def apply(self, state: Match) -> Match:
        return replace(state, phase="turn", tipping=None)

    def words(self, before: Match) -> str:
        return "" if self.counted else "No cup is shown."


def next_cup(state: Match) -> int | None:
    """Whose cup is to be counted now."""
    if state.phase == "revealing":
        return next((player for player in claim.showing(state) if player not in state.counts), None)
    return state.tipping if state.phase == "showing" else None


def awaiting(state: Match) -> Observe | None:
    player = next_cup(state)
    if player is None:
        return None
    name = state.name(player)
    return Observe(
        SENSOR,
        then=lambda values: CountCup(player=name, coins=values[0]),
        player=player,
        offer=lambda values: f"{name}, {values[0]}?",
    )


def near_target(state: Match) -> list[int]:
    """Those whom public knowledge alone puts near the target, the fullest cup first."""
    near = (player for player in state.ledger.playing if _may_have_won(state, player))
    return sorted(near, key=state.last_known, reverse=True)


def _may_have_won(state: Match, player: int) -> bool:
    coins, shown = state.last_known(player), state.shown.get(player)
    known_to_be_short = shown is not None and not shown.stale and coins < state.target
    return coins > state.rules.coins and coins >= NEAR_TARGET * state.target and not known_to_be_short


def tip(state: Match, command: Tip) -> Events:
    return [Tipped(state.ledger.still_in(command.player))]


def show(state: Match, command: Show) -> Events:
    player = state.ledger.still_in(command.player)
    state.require_possible(command.coins, f"{state.name(player)}'s count")
    return _shown(state, [], player, command.coins)


def count(state: Match, command: CountCup) -> Events:
    """In a contest the cups may come in any order, and one may be counted again until the last is in."""
    player, coins = state.ledger.still_in(command.player), command.coins
    state.require_possible(coins, f"{state.name(player)}'s count")
    showing = [state.tipping] if state.phase == "showing" else claim.showing(state)
    require(player in showing, f"{state.name(player)} is not showing their cup.")
    if state.phase == "showing":
        return _shown(state, [Counted(player, coins), ShowingEnded(counted=True)], player, coins)
    return judged_if_all_counted(state, [Counted(player, coins)])


def judged_if_all_counted(state: Match, events: Events) -> Events:
    after = following(state, events)
    state.require_possible(sum(after.counts.get(p, 0) for p in claim.showing(after)), "The sum of the cups")
    return [*events, *claim.judged(after, after.counts)] if next_cup(after) is None else events


def _shown(state: Match, earlier: Events, player: int, coins: int) -> Events:
    events: Events = [*earlier, Showed(player, coins)]
    if coins >= state.target:
        return [*events, Won(player)]
    if coins == 0:
        events.append(WentOut(player, "emptied"))
    alone = len(following(state, events).ledger.playing) == 1
    return play_on(state, events, player) if alone or player == state.turn else events
