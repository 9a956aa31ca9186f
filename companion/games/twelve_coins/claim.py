"""Calling your coins: the claim, its contesters and the reveal."""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.core.errors import require
from companion.games.core.events import WentOut, Won
from companion.games.core.names import listed
from companion.games.core.protocol import Deed, Event, Events, following
from companion.games.twelve_coins.messages import Claim, CloseClaim, Contest, Pass
from companion.games.twelve_coins.state import Match, Showed, caught_up, play_on

BEST_COUNTER = "Best counter"


def prize(state: Match) -> int:
    """Half the claim."""
    return (state.claim + 1) // 2 if state.rules.half == "up" else state.claim // 2


def fine(state: Match) -> int:
    return 1 + state.claim // 5


class Claimed(Event[Match], kind="coins.claimed"):
    """A player called their coins."""

    hides = True
    player: int
    coins: int

    def apply(self, state: Match) -> Match:
        return replace(state, phase="claim", mover=self.player, claim=self.coins, passed=())

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} calls {self.coins}. Who contests?"


class Contested(Event[Match], kind="coins.contested"):
    """A player doubts the claim."""

    player: int

    def apply(self, state: Match) -> Match:
        return replace(state, contesters=(*state.contesters, self.player))

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} contests."


class Passed(Event[Match], kind="coins.passed"):
    """A player lets the claim stand."""

    player: int

    def apply(self, state: Match) -> Match:
        return replace(state, passed=(*state.passed, self.player))

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} passes."


class CupsUp(Event[Match], kind="coins.cups_up"):
    """The claim is closed, and the cups must be counted."""

    def apply(self, state: Match) -> Match:
        return replace(state, phase="revealing")

    def words(self, before: Match) -> str:
        return f"{listed([before.name(player) for player in showing(before)])} show their coins."


class Prized(Event[Match], kind="coins.prized"):
    """The bank paid half a claim."""

    player: int
    coins: int
    contested: bool

    def apply(self, state: Match) -> Match:
        return replace(state.paid(self.player, self.coins), coins_in_play=state.coins_in_play + self.coins)

    def words(self, before: Match) -> str:
        if self.contested:
            return f"{before.name(self.player)} is closest: take {self.coins} from the bank."
        return f"Nobody contests: {before.name(self.player)} takes {self.coins} from the bank."

    def deeds(self, before: Match) -> list[Deed]:
        closest = Deed(BEST_COUNTER, self.player, 1, "closest in a contest", adds_up=True)
        return [closest] if self.contested else []


class Fined(Event[Match], kind="coins.fined"):
    """The loser of a contest paid the court, and is `ruined` if that took their last coin."""

    player: int
    coins: int
    ruined: bool

    def apply(self, state: Match) -> Match:
        return state.fined(self.player, self.coins)

    def words(self, before: Match) -> str:
        return (
            f"{before.name(self.player)} pays the court {self.coins}{' and is out' if self.ruined else ''}."
        )


class BonusSwap(Event[Match], kind="coins.bonus_swap"):
    """The winner of a contest may swap."""

    player: int

    def apply(self, state: Match) -> Match:
        return replace(state, phase="bonus_swap", turn=self.player)

    def words(self, before: Match) -> str:
        return f"{before.name(self.player)} may swap."


def showing(state: Match) -> list[int]:
    """The caller, and then the contesters who are still in, in seat order."""
    playing = state.ledger.playing
    return [
        state.mover,
        *(p for p in state.ledger.clockwise(state.mover) if p in state.contesters and p in playing),
    ]


def undecided(state: Match) -> list[int]:
    """Those who have neither contested the claim nor passed."""
    decided = (state.mover, *state.contesters, *state.passed)
    return [player for player in state.ledger.playing if player not in decided]


def claim(state: Match, command: Claim) -> Events:
    player, most = state.actor(command.player), state.target - 1
    require(1 <= command.coins <= most, f"A claim is from 1 to {most}, one below the target.")
    return [*caught_up(state, player), Claimed(player, command.coins)]


def contest(state: Match, command: Contest) -> Events:
    player = state.ledger.still_in(command.player)
    require(player != state.mover, f"{state.name(player)} made the claim and cannot contest it.")
    require(player not in state.contesters, f"{state.name(player)} already contests.")
    return _closed_if_all_decided(state, [Contested(player)])


def pass_on(state: Match, command: Pass) -> Events:
    player = state.ledger.still_in(command.player)
    require(player in undecided(state), f"{state.name(player)} has had their say on this claim.")
    return _closed_if_all_decided(state, [Passed(player)])


def close_claim(state: Match, _: CloseClaim) -> Events:
    return _closed(state, [])


def _closed_if_all_decided(state: Match, events: Events) -> Events:
    """Where nobody has passed, only contests are being recorded, and `close_claim` is still to come."""
    after = following(state, events)
    return _closed(state, events) if after.passed and not undecided(after) else events


def _closed(state: Match, events: Events) -> Events:
    is_contested = len(showing(following(state, events))) > 1
    return [*events, CupsUp()] if is_contested else uncontested(state, events)


def uncontested(state: Match, events: Events) -> Events:
    return play_on(state, [*events, Prized(state.mover, prize(state), contested=False)], state.mover)


def judged(state: Match, all_counts: Mapping[int, int]) -> Events:
    """What follows once every cup of a contest is counted."""
    counts = {player: all_counts[player] for player in showing(state)}  # this order breaks ties
    state.require_possible(sum(counts.values()), "The sum of the cups")
    cups = {player: coins for player, coins in counts.items() if coins}
    events: Events = [Showed(player, coins) for player, coins in counts.items()]
    events += [WentOut(player, "emptied") for player in counts if player not in cups]
    left_in = following(state, events).ledger.playing
    require(left_in, "Those counts would put everyone out.")
    if max(counts.values()) >= state.target:
        return [*events, Won(max(cups, key=cups.__getitem__))]
    if len(left_in) == 1 or not cups:
        return play_on(state, events, state.mover)
    winner, payments = _payments(state, cups)
    events += payments
    if cups[winner] + prize(state) >= state.target or len(following(state, events).ledger.playing) == 1:
        return [*events, Won(winner)]
    return [*events, BonusSwap(winner)]


def _payments(state: Match, cups: dict[int, int]) -> tuple[int, Events]:
    nearest = min(abs(coins - state.claim) for coins in cups.values())
    tied = [player for player, coins in cups.items() if abs(coins - state.claim) == nearest]
    # The caller wins a tie only with an exact claim. The others in the tie pay nothing.
    winner = tied[1] if tied[0] == state.mover and nearest and len(tied) > 1 else tied[0]
    events: Events = [Prized(winner, prize(state), contested=True)]
    for loser in (player for player in cups if player not in tied):
        ruined = cups[loser] <= fine(state)
        events.append(Fined(loser, min(cups[loser], fine(state)), ruined))
        if ruined:
            events.append(WentOut(loser, "ruined"))
    return winner, events
