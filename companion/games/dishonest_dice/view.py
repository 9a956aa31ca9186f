"""What everyone may know of a round."""

from companion.games.core.protocol import View, offers
from companion.games.dishonest_dice.rules import MOVES
from companion.games.dishonest_dice.scores import LADDER, Score
from companion.games.dishonest_dice.state import Called, Remarked, Round, Verdict, is_correctable


def view(state: Round) -> View:
    call = state.standing
    ladder = [score for score in LADDER if not call or score.beats(call.score)]
    by_a_person = not state.is_character(state.turn)
    remark = next((event for event in state.last if isinstance(event, Remarked)), None)
    verdict = state.verdict if state.in_play or state.just(Verdict) else None  # a later fold won the round
    possible = {
        "call": by_a_person and bool(ladder),
        "challenge": by_a_person and bool(call),
        "play": False,
        "miscall": state.just(Called) and not remark,  # after every person's call, so that it betrays none
        "correct": is_correctable(state) and not (state.verdict and state.is_character(state.verdict.caller)),
    }
    return {
        "rules": state.rules.model_dump(),
        "to_beat": call and str(call.score),
        "said": call and call.said,
        "caller": call and state.name(call.player),
        "rolls_that_beat": call and call.score.rolls_that_beat,
        "ladder": [str(score) for score in ladder],
        "calls": [str(score) for score in state.calls],
        "reshakes": [None if player is None else state.name(player) for player in state.reshakes],
        "remark": remark
        and {"by": state.name(remark.player), "line": remark.line, "gesture": remark.gesture},
        "verdict": state.verdict and _verdict(state, state.verdict),
        "shows_verdict": verdict is not None,
        "headline": _headline(state, verdict),
        "caption": _caption(state),
        "shows_evidence": verdict is not None and not state.is_character(verdict.caller),
        "offers": offers(MOVES, state, possible),
    }


def _verdict(state: Round, verdict: Verdict) -> View:
    return {
        "honest": verdict.honest,
        "caller": state.name(verdict.caller),
        "challenger": state.name(verdict.challenger),
        "called": str(Score.of(verdict.said)),
        "dice": sorted(verdict.dice, reverse=True),
    }


def _headline(state: Round, verdict: Verdict | None) -> str:
    """A few large characters for the box's display."""
    if verdict:
        return f"{Score.of(verdict.dice)} {'HONEST' if verdict.honest else 'LIAR'}"
    if state.standing:
        return f"{state.standing.said}?" if state.phase == "revealing" else state.standing.said
    return ""


def _caption(state: Round) -> str:
    """The line under the headline. A verdict names the call that it judged."""
    verdict, call = state.verdict, state.standing
    winner = "" if state.winner is None else f"{state.name(state.winner)} wins."
    if verdict and state.just(Verdict):
        loser = state.name(verdict.challenger if verdict.honest else verdict.caller)
        return f"{state.name(verdict.caller)} called {verdict.said}. {winner or f'{loser} is out.'}"
    if call and state.phase == "revealing":
        return f"Lift {state.name(call.player)}'s cup"
    return winner or (f"called by {state.name(call.player)}" if call else f"{state.name(state.turn)} opens")
