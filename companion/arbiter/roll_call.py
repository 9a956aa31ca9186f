"""The roll call, in which each player shows their dice so that the camera learns their place."""

from dataclasses import replace

from companion.arbiter import looks
from companion.arbiter.effects import Proof
from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Reading, RollCall
from companion.arbiter.pending import Offer
from companion.arbiter.step import Step
from companion.cues import Sound
from companion.games.core.errors import require
from companion.games.core.keys import Prompt
from companion.games.core.names import listed
from companion.sensors import PLACE


def is_possible(facts: Facts) -> bool:
    """Between rounds, or before a round's first move."""
    untouched = all(event.aside or event.opens for move in reversed(facts.moves) for event in move.row.events)
    return PLACE in facts.sensors and facts.state is not None and (untouched or not facts.in_play)


def begin(step: Step, asked: RollCall) -> None:
    require(PLACE in step.facts.sensors, "A roll call needs a camera.")
    require(step.facts.state, "Start a game first, so that the box knows who is here.")
    require(is_possible(step.facts), "A roll call comes between rounds, or before a round's first move.")
    step.pending.keyed = step.pending.offer = None
    step.pending.roll_call = ()
    _call(step, asked.people or tuple(step.facts.names), "Roll call.")


def take_reading(step: Step, reading: Reading) -> None:
    look, seen = step.pending.look, reading.seen
    if look is None or look.number != reading.look:
        return
    if seen.sure:
        _call(step, step.pending.roll_call[1:], "Thank you.")
    elif look.proof.seen is None or look.proof.seen.trouble != seen.trouble:
        step.pending.look = replace(look, proof=Proof("camera", seen))
        step.say(Sound.CANT_SEE, f"{seen.trouble} Out skips {step.facts.names[step.pending.roll_call[0]]}.")


def skip(step: Step) -> None:
    _call(step, step.pending.roll_call[1:], "Skipped.")


def end(step: Step, words: str = "The roll call is over.") -> None:
    if step.pending.roll_call:
        step.pending.roll_call, step.pending.look = (), None
        step.say(Sound.DONE, words)


def offer_for_newcomers(step: Step) -> None:
    """As a round opens, at a table that has had a roll call."""
    facts = step.facts
    assert facts.state
    ledger = facts.state.ledger
    new = (ledger.person(player) for player in ledger.people if not ledger.seat(player).rounds)
    newcomers = tuple(person for person in new if person not in facts.placed)
    if newcomers and facts.placed and is_possible(facts):
        question = f"A roll call for {listed([facts.names[person] for person in newcomers])}?"
        prompt = Prompt("Hold 1: roll call", detail=question, spoken=f"{question} Hold one, or say yes.")
        step.pending.offer = Offer(prompt, RollCall(newcomers), facts.now)
        step.ask()


def _call(step: Step, people: tuple[str, ...], before: str) -> None:
    if not people:
        end(step, f"{before} That is everyone: cups down, and shake.")
        return
    look, question = step.pending.look, looks.question_about(step.facts, step.facts.now, people[0])
    if look and step.pending.roll_call:  # `hidden_at` stays the time when this roll call began
        question = replace(question, hidden_at=look.question.hidden_at)
    step.pending.roll_call = people
    looks.open_look(step, PLACE, question)
    step.ask(Sound.DONE, before)
