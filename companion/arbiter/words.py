"""What heard words do. The table listens for the running game's moves, for answers, and for little else."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from companion.arbiter import keys, looks, menu, moves, prompts, races, roll_call, timing
from companion.arbiter.effects import Play
from companion.arbiter.facts import Facts
from companion.arbiter.inputs import RollCall, Source, Words
from companion.arbiter.pending import Offer, Pending
from companion.arbiter.step import Step
from companion.cues import DIGITS, Sound
from companion.games.catalogue import GAMES
from companion.games.commands import CommandRequest
from companion.games.core.keys import ACCEPT, Keys, Prompt, number_key, player_key
from companion.games.core.waits import Heard
from companion.games.messages import Command

MOST_SPOKEN = 99  # the largest number that is listened for
YES, NO = {"do": "answer", "yes": True}, {"do": "answer", "yes": False}
UNDO, ROLL_CALL, WHOSE_TURN, EXPLAIN = ({"do": do} for do in ("undo", "roll_call", "whose_turn", "explain"))


def listened_for(facts: Facts, pending: Pending) -> list[Heard]:
    """Everything that counts now. All else is table talk."""
    answers = list(_answers(facts, pending))
    if facts.state is None:
        return answers
    own = [Heard(UNDO, ask="Take that back?"), Heard(WHOSE_TURN), Heard(EXPLAIN)]
    own += [Heard(ROLL_CALL)] if roll_call.is_possible(facts) else []
    cries = pending.race.timer.cries.values() if pending.race and races.takes_cries(facts, pending) else ()
    return [*answers, *_moves(facts, pending), *(Heard({"do": cry.do}) for cry in cries), *own]


def reading_aloud_until(pending: Pending) -> float | None:
    kept = pending.kept
    return kept.at + timing.READING_ALOUD if kept and kept.use == "judged" else None


def take_words(step: Step, words: Words) -> None:
    pending, offer = step.pending, step.pending.offer
    if pending.last and step.input.at < pending.last.at and not _is_a_cry(step, words):
        _too_late(step, words)
        return
    heard = next((each for each in listened_for(step.facts, pending) if each.command == words.fields), None)
    if heard is None:
        return
    if words.fields["do"] == "answer":
        _answer(step, heard, words.sure)
    elif offer and offer.heard == words.fields and words.sure and step.input.at >= offer.at:
        keys.answer_offer(step, offer, yes=True)
    elif words.fields == WHOSE_TURN:
        _say_whose_turn(step)
    elif words.fields == EXPLAIN and words.sure:
        menu.explain(step)
    elif words.fields == EXPLAIN:
        step.say(Sound.CANT_SEE, "Again?")
    elif words.fields == ROLL_CALL:
        _put(step, heard, RollCall(), "" if words.sure else "A roll call?")
    else:
        _move(step, heard, words.sure)


def _is_a_cry(step: Step, words: Words) -> bool:
    race = step.pending.race
    return race is not None and any(cry.do == words.fields["do"] for cry in race.timer.cries.values())


def _too_late(step: Step, words: Words) -> None:
    """Drops words that began before the last move. Unless they were keyed too, a move has been missed."""
    pending, at, hiding = step.pending, step.input.at, step.facts.hiding
    if words.fields in pending.signs.heeded or words.fields["do"] == "answer":
        return
    if not (pending.kept and at < pending.kept.at):
        before = hiding is not None and at < hiding.made_at
        pending.signs = pending.signs.with_unheeded(words.fields, before)
        pending.look = pending.look and replace(
            pending.look, signs=pending.look.signs.with_unheeded(words.fields, before)
        )
    if words.sure:
        step.say(Sound.CANT_SEE, "Too late: play had moved on.")


def _moves(facts: Facts, pending: Pending) -> list[Heard]:
    """None while the box asks about a lifted cup, since people then repeat what was called."""
    listens_for = facts.state and GAMES[facts.state.game].listens_for
    if not listens_for or (pending.early and not pending.early.then):
        return []
    return listens_for(facts.state, facts.now < (reading_aloud_until(pending) or facts.now))


def _answers(facts: Facts, pending: Pending) -> Iterator[Heard]:
    prompt = prompts.prompt(facts, pending)
    if prompt.yes or pending.offer:
        yield Heard(YES, keys=(prompt.yes,))
    if prompt.no or pending.offer:
        yield Heard(NO, keys=(prompt.no,))
    if "said" in prompt.wants:
        for digits in product(DIGITS, repeat=2):
            yield Heard({"do": "answer", "said": "".join(digits)}, keys=digits, ask=f"{'-'.join(digits)}?")
    if "number" in prompt.wants:
        for number in range(MOST_SPOKEN + 1):
            yield Heard({"do": "answer", "number": number}, keys=(number_key(number),), ask=f"{number}?")
    if "player" in prompt.wants and facts.state:
        for player in facts.state.ledger.present:
            yield Heard({"do": "answer", "player": facts.state.name(player)}, keys=(player_key(player),))


def _answer(step: Step, heard: Heard, sure: bool) -> None:
    """A score or a number that would settle something is asked back first: people say many aloud."""
    pending, offer, keyed = step.pending, step.pending.offer, step.pending.keyed
    asked_at = max(pending.last.stored_at if pending.last else 0.0, offer.at if offer else 0.0)
    if not sure or step.input.at < max(asked_at, pending.ready_at, keyed.at if keyed else 0.0):
        step.ask(Sound.CANT_SEE, "Again?")
        return
    pending.ready_at = step.facts.now + timing.REACTION  # others may be giving the same answer
    if offer and heard.command in (YES, NO):
        keys.answer_offer(step, offer, yes=heard.command == YES)
    elif heard.command in (YES, NO):
        keys.tap(step, heard.keys[0])
    else:
        meaning = prompts.meaning(step.facts, pending, (*(keyed.keys if keyed else ()), *heard.keys))
        _put(step, heard, heard.keys, heard.ask if isinstance(meaning, Command) else "", ACCEPT)


def _move(step: Step, heard: Heard, sure: bool) -> None:
    pending, at = step.pending, step.input.at
    assert step.facts.state
    if heard.keys:
        _put(step, heard, heard.keys, heard.ask if sure else heard.if_unsure or "Again?")
        return
    command = CommandRequest(heard.plays or heard.command).command(step.facts.state.game)
    cry = pending.race and pending.race.button_of(command)
    if (cry and sure and races.belongs_to_the_race(step, cry)) or moves.repeats_the_last_act(step, command):
        return
    if heard.instead and sure and _mends_the_last_move(step, command):
        step.effects.append(Play(command, step.input, instead=True))
        return
    pending.signs = pending.signs.with_heard(heard.plays or heard.command, sure)  # unheeded until played
    if pending.keyed and at < pending.keyed.at + timing.SAME_MOVE and command.button != ACCEPT:
        return  # someone is keying what was said
    if heard.reply:
        if sure:
            step.say(Sound.REFUSAL, heard.reply)
    elif question := heard.ask if sure else heard.if_unsure or heard.ask:
        _put(step, heard, command, question, command.button)
    elif sure:
        _play(step, heard, command)
    else:
        step.say(Sound.CANT_SEE, "Again?")


def _mends_the_last_move(step: Step, command: Command) -> bool:
    """Whether a "No, ..." is about the move that was just heard, and not about a later try that failed."""
    last, signs = step.pending.last, step.pending.signs
    if not last or last.source is not Source.MICROPHONE or last.seq != step.facts.seq:
        return False
    tried_since = any(each.get("do") == command.do and each not in signs.heeded for each in signs.since)
    return (
        last.command.do == command.do and step.input.at < last.at + timing.FOR_AN_ANSWER and not tried_since
    )


def _play(step: Step, heard: Heard, command: Command) -> None:
    if keys.comes_after_half_a_move(step, command):
        keys.key(step, (ACCEPT,))
    elif heard.needs in step.facts.sensors:
        if not step.pending.early:
            step.sound(Sound.CHALLENGE, heard.words)
        looks.play_once_seen(step, command)
    else:
        moves.play(step, command)


def _put(step: Step, heard: Heard, then: Command | Keys | RollCall, question: str, button: str = "") -> None:
    """Does what was heard or, if there is a `question`, asks that first. The `button` is a yes."""
    how = f"{button.title()}, or say yes" if button else "Say yes or no"
    prompt = Prompt(how, "?", detail=question, spoken=question, yes=button)
    offer = Offer(prompt, then, step.facts.now, heard.command)
    if question:
        step.pending.offer = offer
        step.ask(Sound.CANT_SEE)
    else:
        keys.answer_offer(step, replace(offer, heard=None), yes=True)


def _say_whose_turn(step: Step) -> None:
    state = step.facts.state
    assert state
    words = f"It is {state.name(state.turn)}'s turn." if state.in_play else "The round is over."
    step.ask(Sound.DONE, words)
