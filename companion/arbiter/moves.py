"""The one gate through which every command passes, whichever device it came from."""

from dataclasses import replace

from companion.access.roles import command_for
from companion.arbiter import races, timing
from companion.arbiter.effects import Play, Proof, Spend
from companion.arbiter.inputs import Source
from companion.arbiter.pending import Look, Offer
from companion.arbiter.step import Step
from companion.cues import Sound
from companion.games import sitting
from companion.games.core.errors import require
from companion.games.core.keys import ACCEPT, Doubt, Prompt
from companion.games.core.waits import Observe
from companion.games.messages import Command, Undo

_BY_HAND = (Source.BUTTONS, Source.PHONE, Source.MICROPHONE)


def play(step: Step, command: Command, by: str = "keys") -> None:
    """Has the command committed, unless it repeats the last act or the box must first ask whose cup it is.

    `by` is what gave any dice or counts in it. Raises Refused.
    """
    if isinstance(command, Undo) and (look := step.pending.look) and (look.early or look.doubted):
        _never_mind(step, look)
    elif repeats_the_last_act(step, command):
        _acknowledge(step)
    elif _may_be_anothers_challenge(step, command):
        _ask_whose_challenge(step, command)
    else:
        races.require_in_time(step, command)
        commit(step, require_permitted(step, command), by)


def require_permitted(step: Step, command: Command) -> Command:
    """The command as its sender means it. Raises Refused if it is not theirs to send."""
    sender, known = step.input.sender, step.facts.characters
    require(
        step.input.source is Source.CHARACTER or not command.for_character, "Only a character sends that."
    )
    for kind in command.seats():
        require(kind in known, f"There is no character {kind!a}: choose from {', '.join(known)}.")
    return command_for(sender, command, step.facts.state) if sender else command


def commit(step: Step, command: Command, by: str) -> None:
    """The same for a command whose sender has been checked already."""
    look, wait = step.pending.look, step.facts.wait
    if not (look and isinstance(wait, Observe)) or isinstance(command, Undo):
        step.effects.append(Play(command, step.input))
        return
    values = sitting.shown_by(sitting.decide(step.facts.state, command))
    answers_it = bool(values) and command == wait.then(values)
    proof = look.proof if values == look.doubted != () else Proof(by, look.proof.seen if answers_it else None)
    if answers_it and _is_in_doubt(step, wait, Doubt(values, look.signs)):
        elsewhere = look.signs.place not in (None, wait.player)  # so the right cup may yet go up
        step.pending.look = replace(look, doubted=values, guess=(), proof=proof, watching=elsewhere)
        step.pending.keyed, step.pending.ready_at = None, step.facts.now + timing.ON_SHOW
        step.ask(Sound.CANT_SEE)
    else:
        step.effects.append(Play(command, step.input, proof))


def repeats_the_last_act(step: Step, command: Command | None, button: str = "") -> bool:
    """Whether this is the last move over again: said twice, or both said and keyed.

    A `button` is that move whatever it has come to mean since, until the box asks something new. Phones need
    none of this, since each of their commands says which board it was made against.
    """
    last, source = step.pending.last, step.input.source
    if last is None or source not in (Source.BUTTONS, Source.MICROPHONE) or last.source not in _BY_HAND:
        return False
    if source is last.source is Source.BUTTONS:
        return False
    if step.input.at >= last.stored_at + (timing.REACTION if source is last.source else timing.SAME_MOVE):
        return False
    if command is None:
        return button == last.command.button and step.pending.ready_at <= last.stored_at
    given = command.model_dump(exclude_unset=True).items()
    return command.do == last.command.do and given <= last.command.model_dump().items()


def acknowledge_press(step: Step, button: str) -> bool:
    """Answers a press that only repeats the last move, and says whether it was one."""
    is_repeat = step.pending.keyed is None and repeats_the_last_act(step, None, button)
    if is_repeat:
        _acknowledge(step)
    return is_repeat


def require_current(step: Step, command: Command, seq: int | None) -> None:
    """Votes and the like do not refuse each other, and a cry is not refused for crossing the bell."""
    oldest, race = step.facts.seq, step.pending.race
    for move in reversed(step.facts.moves):
        together = command.together and move.row.do in sitting.SENT_TOGETHER
        crossed = move.source is Source.CLOCK and race and race.button_of(command)
        if move.row.seq != oldest or not (together or crossed):
            break
        oldest -= 1
    require(seq is None or oldest <= seq <= step.facts.seq, "The table has moved on: look again.")


def _acknowledge(step: Step) -> None:
    """Another press after this one is meant, and counts."""
    pending = step.pending
    if step.input.source is Source.BUTTONS and pending.last:
        pending.last, pending.keyed = replace(pending.last, source=Source.BUTTONS), None
    step.say(Sound.KEY, "I have that.")


def _is_in_doubt(step: Step, wait: Observe, doubt: Doubt) -> bool:
    return step.input.source is not Source.SCRIPT and wait.doubts is not None and wait.doubts(doubt)


def _may_be_anothers_challenge(step: Step, command: Command) -> bool:
    """A move may have been missed, and no cup will go up to show it, since the box holds these dice."""
    pressed = step.input.source is Source.BUTTONS and command.button == ACCEPT and not step.pending.look
    missed = any(move.get("do") != command.do for move in step.pending.signs.since)
    return pressed and missed and bool(sitting.shown_by(sitting.decide(step.facts.state, command)))


def _ask_whose_challenge(step: Step, command: Command) -> None:
    state, pending = step.facts.state, step.pending
    assert state
    question = f"Is that {state.name(state.turn)}'s challenge?"
    prompt = Prompt("Dishonesty, or Undo", "?", detail=question, spoken=question, yes=ACCEPT)
    pending.offer, pending.signs = Offer(prompt, command, step.facts.now), replace(pending.signs, since=())
    step.ask(Sound.CANT_SEE)


def _never_mind(step: Step, look: Look) -> None:
    """Drops a reading that the box is asking about. A player may, unless another's phone raised it."""
    pending, sender = step.pending, step.input.sender
    if sender and (look.doubted or look.raised_by not in (None, sender.id)):
        require_permitted(step, Undo())
    if look.proof.seen and look.proof.seen.values:
        step.effects.append(Spend(look.kind))
    pending.keyed, pending.looks = None, pending.looks + 1
    signs = replace(look.signs, place=None)
    pending.look = None if look.early else Look(pending.looks, look.kind, look.question, signs=signs)
    step.say(Sound.DONE, "Never mind that cup.")
