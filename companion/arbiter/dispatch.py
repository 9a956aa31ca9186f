"""The arbiter's one entrance, and what it does when the table moves or time passes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.access.roles import require_may_run_timer
from companion.arbiter import inputs, keys, looks, moves, prompts, races, roll_call, timing, words
from companion.arbiter.effects import Effect, Moved, Play, Undone
from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Act, Input, Source
from companion.arbiter.pending import LastAct, Pending
from companion.arbiter.step import Step
from companion.cues import Sound
from companion.games import sitting
from companion.games.core.errors import Refused
from companion.games.core.keys import ACCEPT, UNKNOWN, Signs
from companion.games.messages import Command, Undo


def arbitrate(facts: Facts, pending: Pending, input: Input) -> tuple[Pending, list[Effect]]:
    """What is pending after one input, and what the table is to do. Raises Malformed."""
    step = Step(facts, replace(pending), input)
    try:
        _HANDLERS[type(input.what)](step, input.what)
    except Refused as why:
        step.effects.append(why)
    return step.pending, step.effects


def due(facts: Facts, pending: Pending) -> float | None:
    """When a `Tick` will next change anything, or what the table shows or listens for."""
    shown = [*races.changes_at(pending), words.reading_aloud_until(pending) or facts.now]
    times = [*(at for at, _ in _lapses(facts, pending)), *(at for at in shown if at > facts.now)]
    return min([*times, pending.countdown.bell_at] if pending.countdown else times, default=None)


def _order(step: Step, order: inputs.Order) -> None:
    command = order.request.command(sitting.game_name(step.facts.state))
    moves.require_current(step, command, order.request.seq)
    if keys.comes_after_half_a_move(step, command):
        moves.require_permitted(step, command)
        keys.key(step, (ACCEPT,))
    else:
        moves.play(step, command)


def _words(step: Step, heard: inputs.Words) -> None:
    if not looks.reopens(step, heard):
        words.take_words(step, heard)


def _reading(step: Step, reading: inputs.Reading) -> None:
    is_called = step.pending.roll_call and not step.input.sender
    (roll_call if is_called else looks).take_reading(step, reading)


def _run_timer(step: Step, _: Act) -> None:
    if step.input.sender:
        require_may_run_timer(step.input.sender, step.facts.state)
    races.run_timer(step)


def _moved(step: Step, moved: Moved) -> None:
    """The move is told, unless a countdown, a verdict or a question follows at once and speaks for it."""
    pending, row = step.pending, moved.move.row
    roll_call.end(step)
    pending.flash = ""
    races.follow(step, moved)
    told_at = len(step.effects)
    if not all(event.aside for event in row.events):
        _went_on(step, moved.play.command)
        _heed(step, moved)
        looks.follow(step, moved)
    asks = pending.look and pending.look.doubted
    if not (pending.countdown or asks or any(isinstance(effect, Play) for effect in step.effects)):
        step.effects.insert(told_at, moved.cue)
    if row.opens:
        roll_call.offer_for_newcomers(step)


def _went_on(step: Step, command: Command) -> None:
    pending = step.pending
    pending.last = LastAct(command, step.input.source, step.input.at, step.facts.now, step.facts.seq)
    pending.keyed = pending.offer = None


def _heed(step: Step, moved: Moved) -> None:
    """Strikes this move off the signs of missed ones."""
    command, row = moved.play.command, moved.move.row
    fields = {"do": command.do} | command.model_dump(exclude={"player"}, exclude_none=True)
    signs = Signs() if row.opens else step.pending.signs.with_heeded(fields)
    step.pending.signs = signs.after_a_call() if any(event.hides for event in row.events) else signs


def _undone(step: Step, undone: Undone) -> None:
    roll_call.end(step)
    _went_on(step, Undo())
    races.stop(step)
    looks.take_back(step, undone.move)
    step.ask(Sound.DONE, "Taken back.")
    step.pending.flash = f"Taken back by {step.input.who}: {undone.move.cue.words}"


def _resumed(step: Step, _: Act) -> None:
    """Nothing restarts by itself but the camera. A table that calls aloud may have gone on meanwhile."""
    races.stop(step)
    hiding = step.facts.hiding
    by_ear = hiding is not None and hiding.source is Source.MICROPHONE
    step.pending = Pending(looks=step.pending.looks, signs=Signs(since=(UNKNOWN,) if by_ear else ()))
    looks.resume(step)


def _tick(step: Step, _: Act) -> None:
    races.ring_if_due(step)
    for at, lapse in _lapses(step.facts, step.pending):
        if step.facts.now >= at:
            lapse(step)


def _lapses(facts: Facts, pending: Pending) -> list[tuple[float, Callable[[Step], None]]]:
    """What the box will not wait for for ever: when it gives up, and how."""
    lapses: list[tuple[float, Callable[[Step], None]]] = []
    if pending.offer:
        lapses.append((pending.offer.at + timing.FOR_AN_ANSWER, _drop_offer))
    if pending.code:
        lapses.append((pending.code.at + timing.FOR_AN_ANSWER, _drop_code))
    if pending.early:
        lapses.append((looks.lapses_at(pending.early), looks.lapse))
    elif pending.keyed and not prompts.game_prompt(facts, pending).patient:
        lapses.append((pending.keyed.at + timing.PATIENCE, _drop_keys))
    return lapses


def _drop_offer(step: Step) -> None:
    step.pending.offer = None
    step.say(Sound.KEY, "Never mind.")


def _drop_code(step: Step) -> None:
    step.pending.code = None
    step.say(Sound.KEY, "Never mind that code.")


def _drop_keys(step: Step) -> None:
    """They may have been half of a call that was really made."""
    step.pending.keyed, step.pending.signs = None, step.pending.signs.with_unheeded(UNKNOWN)
    step.say(Sound.KEY, "Never mind those keys.")


_HANDLERS: dict[type[Act], Callable[[Step, Any], None]] = {
    inputs.Press: keys.take_press,
    inputs.Words: _words,
    inputs.Order: _order,
    inputs.Reading: _reading,
    inputs.Accept: looks.accept_guess,
    inputs.Lift: lambda step, _: keys.lift(step),
    inputs.RollCall: roll_call.begin,
    inputs.RunTimer: _run_timer,
    inputs.Tick: _tick,
    inputs.Resumed: _resumed,
    Moved: _moved,
    Undone: _undone,
}
