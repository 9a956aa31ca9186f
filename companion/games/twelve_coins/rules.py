"""The rules of Twelve Coins: set-up, the quiet moves, leaving, and which move belongs to which phase."""

from companion.games.core import seating
from companion.games.core.errors import require
from companion.games.core.events import WentOut
from companion.games.core.ledger import Ledger
from companion.games.core.protocol import Events, Rule, dispatch, following
from companion.games.core.waits import Wait
from companion.games.messages import Command, Join, Leave, Reorder, SetWager
from companion.games.twelve_coins import claim, cups, robbery, vote
from companion.games.twelve_coins import messages as m
from companion.games.twelve_coins.state import Began, Looked, Match, Swapped, play_on

USUAL_WAGER = 12
WAITING_FOR = {
    "turn": "a player is to look, swap, rob or call their coins",
    "eyes_closed": "a robbery is on",
    "caught": "the caught robber must settle first",
    "accusing": "the robber must name the peeker first",
    "vote": "the table is voting",
    "claim": "the claim is still open",
    "revealing": "the cups must be counted first",
    "showing": "the cup that is being shown must be counted first",
    "bonus_swap": "the contest's winner may swap first",
    "over": "the game is over",
}


def total_bet(wager: int, players: int, coins: int) -> int:
    """The first of these that a cup does not already hold."""
    return next(bet for bet in (wager * players, USUAL_WAGER * players, 2 * coins) if bet > coins)


def begin(ledger: Ledger, rules: m.HouseRules) -> Events:
    return [
        Began(ledger, rules, rules.target or total_bet(ledger.wager.amount, len(ledger.seats), rules.coins))
    ]


def decide(state: Match, command: Command) -> Events:
    require(
        not isinstance(command, Join), "Nobody joins Twelve Coins in mid-game: seat them in the next one."
    )
    require(not isinstance(command, SetWager), "The wager of Twelve Coins is fixed when the game starts.")
    return dispatch(MOVES, WAITING_FOR, state, command)


def awaiting(state: Match) -> Wait | None:
    return robbery.awaiting(state) or cups.awaiting(state)


def _look(state: Match, _: m.Look) -> Events:
    return play_on(state, [Looked(state.turn)], state.turn)


def _swap(state: Match, command: m.Swap) -> Events:
    partner = state.ledger.still_in(command.partner) if command.partner else None
    require(partner != state.turn, f"{state.name(state.turn)} must swap with another player.")
    return play_on(state, [Swapped(state.turn, partner)], _turn_holder(state))


def _skip(state: Match, _: m.Skip) -> Events:
    return [cups.ShowingEnded(counted=False)] if state.phase == "showing" else play_on(state, [], state.mover)


def _leave(state: Match, command: Leave) -> Events:
    """Whoever leaves has lost, and whatever hung on them is dropped."""
    left = seating.leave(state.ledger, command)
    if left.player not in state.ledger.playing:
        return [left]
    events: Events = [left, WentOut(left.player, "left")]
    after = following(state, events)
    if not state.in_play:
        return events
    turn_ends = left.player in (state.turn, state.accused) or len(after.ledger.playing) == 1
    if state.phase == "showing" and (turn_ends or left.player == state.tipping):
        events.append(cups.ShowingEnded(counted=False))
    if turn_ends:
        return play_on(state, events, _turn_holder(state))
    if state.phase == "revealing" and len(claim.showing(after)) == 1:
        return claim.uncontested(state, events)
    if state.phase == "revealing":
        return cups.judged_if_all_counted(state, events)
    return vote.closed_if_all_voted(state, events) if state.phase == "vote" else events


def _reorder(state: Match, command: Reorder) -> Events:
    return [seating.reorder(state.ledger, command)]


def _turn_holder(state: Match) -> int:
    """A bonus swap is part of the caller's turn."""
    return state.mover if state.phase == "bonus_swap" else state.turn


MOVES: dict[type[Command], Rule] = {
    m.Look: (_look, ["turn"]),
    m.Swap: (_swap, ["turn", "bonus_swap"]),
    m.SwapWithAnyone: (_swap, ["turn", "bonus_swap"]),
    m.Skip: (_skip, ["bonus_swap", "showing"]),
    m.Show: (cups.show, ["turn"]),
    m.Tip: (cups.tip, ["turn"]),
    m.CountCup: (cups.count, ["revealing", "showing"]),
    m.Rob: (robbery.rob, ["turn"]),
    m.Bell: (robbery.bell, ["eyes_closed"]),
    m.Thief: (robbery.thief, ["eyes_closed", "turn"]),
    m.NameRobber: (robbery.name_robber, ["caught", "accusing"]),
    m.Settle: (robbery.settle, ["caught"]),
    m.Dismiss: (robbery.dismiss, ["caught", "accusing", "vote"]),
    m.Peeker: (vote.peeker, ["eyes_closed"]),
    m.Accuse: (vote.accuse, ["accusing"]),
    m.Vote: (vote.vote, ["vote"]),
    m.Punish: (vote.punish, ["vote"]),
    m.Claim: (claim.claim, ["turn"]),
    m.Contest: (claim.contest, ["claim"]),
    m.Pass: (claim.pass_on, ["claim"]),
    m.CloseClaim: (claim.close_claim, ["claim"]),
    m.Reveal: (cups.reveal, ["revealing"]),
    Reorder: (_reorder, ["turn", "over"]),
    Leave: (_leave, WAITING_FOR),
}
