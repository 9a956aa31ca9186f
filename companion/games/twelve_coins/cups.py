"""Counting cups: in a contest, and when one is shown between moves.

Only here does the game ask the camera anything, so nothing is counted unless the rules reveal it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.games.core.errors import require
from companion.games.core.events import WentOut, Won
from companion.games.core.names import listed
from companion.games.core.protocol import Event, Events, following
from companion.games.core.waits import Observe
from companion.games.twelve_coins import claim
from companion.games.twelve_coins.messages import CountCup, Reveal, Show, Tip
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


def uncounted(state: Match) -> list[int]:
    """Whose cups are still to be counted, in order."""
    if state.phase == "revealing":
        return [player for player in claim.showing(state) if player not in state.counts]
    return [state.tipping] if state.phase == "showing" and state.tipping is not None else []


def next_cup(state: Match) -> int | None:
    return next(iter(uncounted(state)), None)


def awaiting(state: Match) -> Observe | None:
    player = next_cup(state)
    if player is None:
        return None
    others = tuple(uncounted(state)[1:])
    return Observe(SENSOR, partial(counted_as, state), player, confirmed=True, others=others)


def counted_as(state: Match, counts: Sequence[int]) -> CountCup | Reveal:
    """The command that gives the next cup's count or, with several, those of all that are left."""
    cups = uncounted(state)
    if len(counts) == 1:
        return CountCup(player=state.name(cups[0]), coins=counts[0])
    known = {player: state.counts[player] for player in claim.showing(state) if player in state.counts}
    every = known | dict(zip(cups, counts, strict=False))
    return Reveal(counts={state.name(player): coins for player, coins in every.items()})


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


def reveal(state: Match, command: Reveal) -> Events:
    """Gives all the cups of a contest at once."""
    counts, players = state.counted(command.counts, "{}'s count"), claim.showing(state)
    names = listed([state.name(player) for player in players])
    require(counts.keys() == set(players), f"Give the counts of exactly {names}.")
    new = (player for player in players if state.counts.get(player) != counts[player])
    return judged_if_all_counted(state, [Counted(player, counts[player]) for player in new])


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
