"""What the innkeeper says: the outcome first, then who is next.

A call is echoed as it was said, in the same words whatever its order, so that no miscall is given away.
No line sounds like a command that counts after it, since a big screen may speak it near the microphone.
"""

from collections.abc import Sequence
from typing import Any

from companion.games.core.events import WentOut
from companion.games.core.protocol import Event, Occasion, Speech
from companion.games.dishonest_dice.scores import Score, spoken
from companion.games.dishonest_dice.state import (
    BOLDEST_LIE,
    SHARPEST,
    WRONGLY_DOUBTED,
    Accused,
    Called,
    Challenged,
    Opened,
    Remarked,
    Round,
    Verdict,
)

_ORDINALS = {2: "second", 3: "third", 5: "fifth", 7: "seventh", 10: "tenth"}  # the counts worth a remark
_OUT = ("folded", "miscalled", "fouled")


def speak(
    before: Round | None, events: Sequence[Event[Any]], after: Round, occasion: Occasion
) -> Speech | None:
    match events:
        case [*move, Remarked(line=line) as remark] if line:
            return _in_character(remark, move, after, occasion)
        case [Accused() as accused, *_]:
            return Speech(f"{accused.words(after)} {_who_is_next(after, occasion)}")
    return _by_the_innkeeper(events, after, occasion)


def _in_character(remark: Remarked, move: Sequence[Event[Any]], after: Round, occasion: Occasion) -> Speech:
    """Its line has the call, or names whose cup is to be lifted. The innkeeper adds only an outcome."""
    has_outcome = any(isinstance(event, WentOut) for event in move)
    outcome = _by_the_innkeeper(move, after, occasion) if has_outcome else None
    words = (f"{after.name(remark.player)}:", remark.line, remark.gesture, outcome.words if outcome else "")
    return Speech(" ".join(filter(None, words)))


def _by_the_innkeeper(events: Sequence[Event[Any]], after: Round, occasion: Occasion) -> Speech | None:
    for event in reversed(events):
        match event:
            case Verdict():
                return _verdict(event, after, occasion)
            case Challenged():
                lift = occasion.line("lift")
                return Speech(f"{whose_call(after, Called(event.caller, event.said))}. {lift}")
            case Called():
                return Speech(f"{after.name(event.player)}, {spoken(event.said)}.")
            case Opened():
                shake = occasion.line("shake")
                return Speech(f"{shake} {after.name(event.opener)} opens.")
            case WentOut(why=why) if why in _OUT:
                out = occasion.line(why, after.name(event.player))
                return Speech(f"{out} {_who_is_next(after, occasion)}")
    return None


def whose_call(state: Round, call: Called) -> str:
    return f"{state.name(call.player)}'s {spoken(call.said)}"


def _verdict(verdict: Verdict, after: Round, occasion: Occasion) -> Speech:
    caller, challenger = after.name(verdict.caller), after.name(verdict.challenger)
    if verdict.honest:
        outcome = occasion.line("honest", challenger)
        remarks = [(WRONGLY_DOUBTED, verdict.caller, "Poor {1}! Wronged a {0} time.")]
    else:
        outcome = occasion.line("lie", caller)
        remarks = [
            (BOLDEST_LIE, verdict.caller, "{1}'s {0} lie tonight."),
            (SHARPEST, verdict.challenger, "{1}'s {0} catch tonight."),
        ]
    asides = (
        line.format(_ORDINALS[count], after.name(player))
        for honour, player, line in remarks
        if (count := occasion.tonight(honour, player)) in _ORDINALS
    )
    if after.winner is None and after.rules.reshake == "everyone":
        outcome = f"{outcome} All shake,"
    elif after.winner is None and verdict.honest and not after.is_character(verdict.caller):
        outcome = f"{occasion.line('true')} {caller} shakes,"  # naming the loser too would take too long
    if after.is_character(verdict.caller):  # nobody can see its dice
        outcome = f"{caller} had {spoken(Score.of(verdict.dice))}. {outcome}"
    return Speech(f"{outcome} {_who_is_next(after, occasion)}", next(asides, ""))


def _who_is_next(after: Round, occasion: Occasion) -> str:
    if after.winner is not None:
        return occasion.line("pot", after.name(after.winner))
    return f"{after.name(after.turn)} {'next' if after.standing else 'opens'}."
