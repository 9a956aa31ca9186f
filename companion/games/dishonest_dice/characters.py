"""The rulings that keep a character's moves and dice its own."""

from itertools import takewhile

from companion.games.core.errors import require
from companion.games.core.events import WentOut
from companion.games.core.protocol import Events
from companion.games.dishonest_dice.state import Called, CallMended, Challenged, Overturned, Round


def require_none_is_spoken_for(state: Round, events: Events) -> None:
    """Raises Refused if a person's command would move for a character, skip its turn or change its dice."""
    for event in events:
        for player in _spoken_for(state, event):
            require(not state.is_character(player), f"{state.name(player)} is a character: the box plays it.")
        state = event.apply(state)


def _spoken_for(state: Round, event: object) -> list[int]:
    match event:
        case Called(player=caller):
            from_the_turn = [state.turn, *state.ledger.clockwise(state.turn)]
            skipped = takewhile(lambda player: player != caller, from_the_turn)
            return [caller, *(player for player in skipped if player in state.ledger.playing)]
        case Challenged(player=player) | WentOut(player=player, why="folded"):
            return [player]
        case Overturned() if state.verdict:
            return [state.verdict.caller]
        case CallMended(caller=caller, challenger=challenger):
            return [caller] if challenger == state.turn else [caller, challenger]
    return []


def may_have_called(state: Round, caller: int) -> bool:
    """Whether the cup that is up can be this player's. The box misses no call or challenge of a character."""
    return not any(
        map(state.is_character, _spoken_for(state, CallMended(caller, "", state.ledger.after(caller))))
    )
