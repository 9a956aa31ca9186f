"""Which spoken commands count at this point of a round."""

from itertools import product

from companion.cues import DIGITS
from companion.games.core.waits import Heard
from companion.games.dishonest_dice.rules import SENSOR
from companion.games.dishonest_dice.scores import Score
from companion.games.dishonest_dice.state import Called, Round

_CALLS = {first + second: Score.of(first + second) for first, second in product(DIGITS, repeat=2)}


def listens_for(state: Round, just_lifted: bool) -> list[Heard]:
    """Only what the rules allow. People read lifted dice aloud and jeer, so those are no call for a while."""
    if state.phase == "over":
        return [Heard({"do": "next_round"}, button="out")]
    if state.phase != "calling":
        return []
    standing, verdict = state.standing, state.verdict
    jeers = (Score.of(verdict.dice), Score.of(verdict.said)) if verdict and just_lifted else ()
    calls = [
        Heard({"do": "call", "said": said})
        for said, score in _CALLS.items()
        if score not in jeers and (standing is None or score.beats(standing.score))
    ]
    challenge = [Heard({"do": "challenge"}, needs=SENSOR)] if standing else []
    miscall = [Heard({"do": "miscall"})] if state.just(Called) else []  # after any call, so it betrays none
    return [*calls, *challenge, *miscall, Heard({"do": "fold"}, button="out")]
