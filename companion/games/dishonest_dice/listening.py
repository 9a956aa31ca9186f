"""Which spoken commands count at this point of a round."""

from dataclasses import replace
from itertools import product

from companion.cues import DIGITS
from companion.games.core.waits import Heard
from companion.games.dishonest_dice.rules import SENSOR
from companion.games.dishonest_dice.scores import Score, spoken
from companion.games.dishonest_dice.speech import whose_call
from companion.games.dishonest_dice.state import Called, Round

_CALLS = {first + second: Score.of(first + second) for first, second in product(DIGITS, repeat=2)}


def listens_for(state: Round, just_lifted: bool) -> list[Heard]:
    """People read lifted dice aloud and jeer, so the box asks about those."""
    if state.phase == "over":
        return [Heard({"do": "next_round"})]
    if state.phase != "calling":
        return []
    if state.standing and state.is_character(state.standing.player):
        return _after_a_character(state, state.standing, just_lifted)
    return [] if state.is_character(state.turn) else _moves(state, just_lifted)


def _after_a_character(state: Round, call: Called, just_lifted: bool) -> list[Heard]:
    """No cup goes up to show that a challenge was meant, so the box asks."""
    cheat = Heard({"do": "foul"}, keys=("robbery",))
    if state.is_character(state.turn):
        return [cheat]
    moves = [
        heard for heard in _moves(state, just_lifted) if heard.command["do"] in ("call", "amend", "fold")
    ]
    question = f"{state.name(state.turn)} challenges {whose_call(state, call)}?"
    return [*moves, Heard({"do": "challenge"}, ask=question), cheat]


def _moves(state: Round, just_lifted: bool) -> list[Heard]:
    standing, verdict, name = state.standing, state.verdict, state.name(state.turn)
    jeers = (Score.of(verdict.dice), Score.of(verdict.said)) if verdict and just_lifted else ()
    calls = [_call(state, said, is_a_jeer=score in jeers) for said, score in _CALLS.items()]
    amended = [
        replace(call, command={**call.command, "do": "amend"}, plays=call.command, instead=True)
        for call in calls
    ]
    whose = standing and f"{whose_call(state, standing)}. Lift it!"
    challenge = [Heard({"do": "challenge"}, needs=SENSOR, words=whose)] if whose else []
    if not (standing or just_lifted):
        challenge = [Heard({"do": "challenge"}, reply=f"No call yet, {name}.")]
    miscall = [Heard({"do": "miscall"})] if state.just(Called) else []  # after any call, so it betrays none
    return [*calls, *amended, *challenge, *miscall, Heard({"do": "fold"}, if_unsure=f"Does {name} fold?")]


def _call(state: Round, said: str, is_a_jeer: bool) -> Heard:
    call, standing, name = {"do": "call", "said": said}, state.standing, state.name(state.turn)
    if standing is None or _CALLS[said].beats(standing.score):
        return Heard(call, ask=f"{name} opens with {spoken(said)}?" if is_a_jeer else "")
    beat = "Nothing beats" if standing.said == "66" else "Beat"
    return Heard(call, reply=f"{beat} {spoken(standing.said)}, {name}.")
