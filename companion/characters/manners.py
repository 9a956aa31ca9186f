"""When a character speaks: its pause before a move, and its word on how one turned out.

Both follow from what everyone has seen, so that neither can give its dice away.
"""

from collections.abc import Iterator
from random import Random

from companion.arbiter.facts import Move
from companion.characters.cast import Cast
from companion.games.core.events import WentOut, Won
from companion.games.core.protocol import View
from companion.games.dishonest_dice.state import Opened, Remarked, Round, Verdict

THINKING = 2.2  # seconds, which also lets the box echo a person's call
LETTERS_A_SECOND = 20  # of a line that must be heard or read first
TO_SHAKE = 2.5
TO_TAKE_IN_A_VERDICT = 3.0  # and to begin mending it
TO_CRY_FOUL = 3.0
WITH_NOBODY_LEFT = 0.6  # of the time to think and speak, once only characters are in


def is_to_play(state: Round) -> bool:
    return state.phase == "calling" and state.is_character(state.turn)


def pause(state: Round, reaction: View | None) -> float:
    """The seconds between the last move and a character's."""
    if state.rules.pace == "instant":
        return 0
    remark = next((event for event in state.last if isinstance(event, Remarked)), Remarked(0, "", ""))
    said = remark.line + remark.gesture + (reaction["line"] if reaction else "")
    seconds = THINKING + len(said) / LETTERS_A_SECOND
    if all(map(state.is_character, state.ledger.playing)):
        seconds *= WITH_NOBODY_LEFT
    else:
        seconds += TO_SHAKE * state.just(Opened) + TO_CRY_FOUL * bool(remark.gesture)
    return seconds + TO_TAKE_IN_A_VERDICT * state.just(Verdict)


def reaction(cast: Cast, move: Move) -> View | None:
    """What a character says to this move, if it touches one that has a line for it."""
    ledger, random = move.after.ledger, Random(move.row.seq)
    for player, occasion, other in _occasions(move):
        kind = ledger.seat(player).character
        if kind and (line := cast[kind].line(occasion, random, player=ledger.name(other))):
            return {"by": ledger.name(player), "line": line}
    return None


def _occasions(move: Move) -> Iterator[tuple[int, str, int]]:
    """Who might speak, on which occasion and to whom. The last to happen comes first."""
    for event in reversed(move.row.events):
        match event:
            case Won(player=player):
                yield player, "won", player
            case WentOut(player=player, why="fouled"):
                yield player, "fouled", player
            case Verdict(honest=True):
                yield event.caller, "wronged", event.challenger
                yield event.challenger, "mistaken", event.caller
            case Verdict():
                yield event.caller, "caught", event.challenger
