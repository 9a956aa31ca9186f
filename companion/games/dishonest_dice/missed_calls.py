"""Whether the box may have missed a call, and if so, whose cup has really gone up."""

from companion.games.core.keys import UNKNOWN, Doubt, Fields, Signs
from companion.games.dishonest_dice.characters import may_have_called
from companion.games.dishonest_dice.scores import Score
from companion.games.dishonest_dice.state import Called, Round


def is_doubtful(state: Round, doubt: Doubt) -> bool:
    assert state.standing
    elsewhere = doubt.signs.place not in (None, state.standing.player)
    return elsewhere or any(_missed(state.standing, doubt.signs)) or bool(_other_stories(state, doubt))


def stories(state: Round, doubt: Doubt) -> list[Called]:
    """The calls that the lifted cup may be testing, the likeliest first and the box's own last."""
    assert state.standing
    return [*_other_stories(state, doubt), state.standing]


def _other_stories(state: Round, doubt: Doubt) -> list[Called]:
    """A call missed since the standing one is the next player's. One missed before it shifts its caller."""
    standing, signs, dice = state.standing, doubt.signs, Score.of(doubt.values)
    assert standing
    if signs.place is not None and signs.place not in state.ledger.playing:
        return []
    elsewhere = signs.place not in (None, standing.player)
    earlier, later = _missed(standing, signs)
    calls = [move["said"] for move in reversed(later) if "said" in move]
    if dice.beats(standing.score) and (signs.by_ear or later or elsewhere):
        calls.append(str(dice))
    if elsewhere or earlier or (later and not calls):
        calls.append(standing.said)
    caller = state.turn if signs.place is None else signs.place
    if not may_have_called(state, caller):
        return []
    return [story for said in dict.fromkeys(calls) if (story := Called(caller, said)) != standing]


def _missed(standing: Called, signs: Signs) -> tuple[list[Fields], list[Fields]]:
    """The turns that may have been taken unheeded before the standing call, and since it.

    A higher call that came before it was only recognised sooner, or was misheard. If both were heard clearly,
    it was a jeer: nobody calls lower after a real one.
    """
    earlier = [move for move in signs.before if _may_be_a_turn(move, None, standing.score)]
    overtook = [
        move for move in signs.before if "said" in move and not (signs.by_ear and move in signs.clear)
    ]
    return earlier, [move for move in (*overtook, *signs.since) if _may_be_a_turn(move, standing.score)]


def _may_be_a_turn(move: Fields, above: Score | None, below: Score | None = None) -> bool:
    if move.get("do") != "call":
        return move == UNKNOWN or move.get("do") == "fold"
    score = Score.of(move["said"])
    return (above is None or score.beats(above)) and (below is None or below.beats(score))
