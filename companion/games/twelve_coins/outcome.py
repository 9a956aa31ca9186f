"""What the last move came to, for the board and for the box's display."""

from collections.abc import Sequence
from typing import Any, TypeVar

from companion.games.core.protocol import Event, View
from companion.games.twelve_coins import claim, cups, robbery, vote
from companion.games.twelve_coins.state import Match, Showed

E = TypeVar("E", bound=Event[Any])


def every(kind: type[E], events: Sequence[Event[Any]]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def first(kind: type[E], events: Sequence[Event[Any]]) -> E | None:
    return next(iter(every(kind, events)), None)


def view(state: Match) -> View:
    """Each key is empty unless the last move showed cups, settled a robbery or closed a vote."""
    return {"cups": _cups(state), "tied": _tied(state), "settled": _settled(state), "tally": _tally(state)}


def caption(state: Match) -> str:
    """The display's middle line between moves."""
    if state.winner is not None:
        return f"{state.name(state.winner)} wins"
    if prized := first(claim.Prized, state.last):
        return f"{state.name(prized.player)} takes {prized.coins}"
    if settled := first(robbery.Settled, state.last):
        return f"{state.name(settled.robber)} pays {settled.fee}"
    if punished := first(vote.Punished, state.last):
        return f"{state.name(punished.player)}: {punished.punishment.replace('_', ' ')}"
    if near := cups.near_target(state):
        return f"4: {state.name(near[0])} shows?"
    return "4 show, Out: other seat"


def _cups(state: Match) -> list[View]:
    payments = {fined.player: -fined.coins for fined in every(claim.Fined, state.last)}
    payments |= {prized.player: prized.coins for prized in every(claim.Prized, state.last)}
    return [
        {"player": state.name(cup.player), "coins": cup.coins, "paid": payments.get(cup.player, 0)}
        for cup in every(Showed, state.last)
    ]


def _tied(state: Match) -> list[str]:
    """Those who came as close to the claim as the winner of the contest."""
    prized = first(claim.Prized, state.last)
    if not (prized and prized.contested):
        return []
    paying = {prized.player, *(fined.player for fined in every(claim.Fined, state.last))}
    return [state.name(c.player) for c in every(Showed, state.last) if c.coins and c.player not in paying]


def _settled(state: Match) -> View | None:
    if (settled := first(robbery.Settled, state.last)) is None:
        return None
    sums = {"loot": settled.loot, "half_the_loot": settled.half_the_loot, "victims": len(settled.stolen)}
    return {"robber": state.name(settled.robber), "fee": settled.fee, **sums}


def _tally(state: Match) -> View | None:
    tallied, punished = first(vote.Tallied, state.last), first(vote.Punished, state.last)
    if punished is None:
        return None
    return {
        "player": state.name(punished.player),
        "punishment": punished.punishment,
        "votes": tallied.votes if tallied else {},
        "tie": vote.TIE_BREAKS[tallied.tie] if tallied and tallied.tie else "",
    }
