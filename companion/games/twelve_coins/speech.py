"""What the innkeeper says: the outcome first, then who is next.

Every line follows from what is public. A look, a swap and a robbery sound the same whatever was really done.
"""

from collections.abc import Sequence
from typing import Any

from companion.games.core.events import WentOut
from companion.games.core.names import listed
from companion.games.core.protocol import Event, Occasion, Speech
from companion.games.twelve_coins import claim, cups, robbery, vote
from companion.games.twelve_coins.outcome import every, first
from companion.games.twelve_coins.state import Began, Match, Showed

_TIMES = {2: "Twice", 3: "Three times", 5: "Five times", 10: "Ten times"}  # the counts worth a remark
_MOST_NAMED = 2  # more losers than this are not named one by one


def speak(
    before: Match | None, events: Sequence[Event[Any]], after: Match, occasion: Occasion
) -> Speech | None:
    if first(Began, events):
        return Speech(f"{after.rules.coins} coins each, and {after.target} wins. {_next(after, occasion)}")
    if after.ended or all(event.aside for event in events):
        return None
    if after.winner is not None:
        return Speech(occasion.line("victor", after.name(after.winner)))
    outcome = next(filter(None, (_outcome(event, after, occasion) for event in reversed(events))), "")
    lines = (outcome, _fines(events, after), _gone(events, after), _next(after, occasion))
    words = " ".join(filter(None, (*lines, _suggestion(before, after))))
    return Speech(words, _remark(events, after, occasion))


def _outcome(event: Event[Any], after: Match, occasion: Occasion) -> str:
    name, line = after.name, occasion.line
    match event:
        case claim.Claimed():
            return f"{line('claims', name(event.player))} {event.coins}."
        case claim.Contested():
            return line("contests", name(event.player))
        case claim.Prized():
            return f"{line('takes', name(event.player))} {event.coins}."
        case Showed() if not after.just(claim.Prized):
            return f"{name(event.player)} has {event.coins}." if event.coins else ""
    return _robbery_outcome(event, after, occasion)


def _robbery_outcome(event: Event[Any], after: Match, occasion: Occasion) -> str:
    name, line = after.name, occasion.line
    match event:
        case robbery.Rang():
            return "Eyes open!"
        case robbery.Caught():
            return line("caught", name(event.robber))
        case robbery.RobberNamed():
            return f"So it was {name(event.robber)}."
        case robbery.Settled():
            return f"{name(event.robber)} pays {event.fee}." if event.fee else "Only pretending: no fee."
        case robbery.Dismissed():
            return "A false cry."
        case vote.PeekerCried():
            return "Peeker!"
        case vote.Accused():
            return f"{name(event.player)} peeked. {line('vote')}"
        case vote.Punished():
            return line(event.punishment, name(event.player))
    return ""


def _fines(events: Sequence[Event[Any]], after: Match) -> str:
    fined = [event for event in every(claim.Fined, events) if not event.ruined]
    if not fined:
        return ""
    names = [after.name(event.player) for event in fined]
    payers = listed(names) if len(names) <= _MOST_NAMED else "The losers"
    return f"{payers} {'pays' if len(names) == 1 else 'pay'} {fined[0].coins}."


def _gone(events: Sequence[Event[Any]], after: Match) -> str:
    names = [after.name(event.player) for event in every(WentOut, events)]
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} out." if names else ""


def _next(after: Match, occasion: Occasion) -> str:
    if (cup := cups.next_cup(after)) is not None:
        return occasion.line("tip", after.name(cup))
    match after.phase:
        case "turn":
            return occasion.line("turn", after.name(after.turn))
        case "claim":
            return "Anyone else?" if after.contesters else occasion.line("doubters")
        case "caught":
            return "Who cried?"
        case "accusing":
            return "Who was it?"
        case "bonus_swap":
            return f"Swap, {after.name(after.turn)}?"
    return ""


def _suggestion(before: Match | None, after: Match) -> str:
    """Said once, as soon as a cup that is near the target can be shown."""
    known = cups.near_target(before) if before and before.phase != "bonus_swap" else []
    near = [player for player in cups.near_target(after) if player not in known]
    return f"Show your cup to win, {after.name(near[0])}?" if near and after.phase == "turn" else ""


def _remark(events: Sequence[Event[Any]], after: Match, occasion: Occasion) -> str:
    if (prized := first(claim.Prized, events)) and prized.contested:
        honour, player, line = claim.BEST_COUNTER, prized.player, "{} closest tonight, {}."
    elif settled := first(robbery.Settled, events):
        honour, player, line = robbery.KEENEST_WATCHMAN, settled.catcher, "{} tonight {} has caught a thief."
    else:
        return ""
    times = _TIMES.get(occasion.tonight(honour, player))
    return line.format(times, after.name(player)) if times else ""
