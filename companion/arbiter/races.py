"""A game's timer, and the cries that race to cut it short. The box plays a whole countdown from one cue."""

from dataclasses import replace

from companion.arbiter import prompts, timing
from companion.arbiter.effects import Moved, Play
from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Input, Source
from companion.arbiter.pending import Pending, Race
from companion.arbiter.step import Step
from companion.cues import COUNT_IN_SECONDS, Countdown, Cue, Sound
from companion.games import sitting
from companion.games.core.errors import Refused, require
from companion.games.core.waits import PLAIN_TIMER, Timer
from companion.games.messages import Command


def run_timer(step: Step) -> None:
    """Runs a paused timer again or, with no game, starts or stops the plain one."""
    facts, pending = step.facts, step.pending
    timer = prompts.paused(facts, pending) if facts.state else PLAIN_TIMER
    if timer is None:
        raise Refused("No timer is paused.")
    if pending.countdown:
        stop(step)
        return
    shut_at = facts.now + COUNT_IN_SECONDS
    pending.race = Race(timer, Countdown(shut_at, shut_at + timer.seconds, timer.noise))
    words = timer.headline and f"{timer.headline.capitalize()}!"
    step.effects.append(Cue(Sound.ROBBERY, words, pending.countdown))


def stop(step: Step) -> None:
    if step.pending.countdown:
        step.effects.append(Cue(Sound.HUSH))
    step.pending.race = None


def ring_if_due(step: Step) -> None:
    race = step.pending.race
    if race and race.running and step.facts.now >= race.countdown.bell_at:
        step.pending.race = replace(race, running=False)
        if race.timer.then:
            step.effects.append(Play(race.timer.then, Input(Source.CLOCK, race.countdown.bell_at)))


def follow(step: Step, moved: Moved) -> None:
    """After a move: a cry ends the race, any other end of the wait stops it, and a new wait starts one."""
    race, waits = step.pending.race, isinstance(step.facts.wait, Timer)
    if waits and isinstance(sitting.awaiting(moved.move.before), Timer):
        return
    if race and race.button_of(moved.play.command):
        step.pending.race = replace(race, running=False)
    elif step.pending.countdown:
        stop(step)
    if waits:
        run_timer(step)


def require_in_time(step: Step, command: Command) -> None:
    """A cry counts from the end of the count-in until just after the bell, which only the clock rings."""
    race, at = step.pending.race, step.input.at
    if race is None:
        return
    require(
        not (race.running and command == race.timer.then), "The timer is running, and rings the bell itself."
    )
    if race.button_of(command) and step.input.source is not Source.SCRIPT:
        require(at >= race.countdown.shut_at, "Too soon: the count-in is not over.")
        require(at < race.countdown.bell_at + timing.LATE_CRY, "Too late for that.")


def belongs_to_the_race(step: Step, button: str) -> bool:
    """Deals with a press or a shout that was meant for the race that has just ended, and says if it was one.

    The cry that began first wins, even if it is recognised after the bell or its rival has been stored.
    """
    race, last, at = step.pending.race, step.pending.last, step.input.at
    if not (race and last and at < last.at + timing.AFTER_A_RACE):
        return False
    cried, cry = race.button_of(last.command), race.timer.cries.get(button)
    if not cried and last.command != race.timer.then:
        return False
    if cry and button != (cried or race.timer.late_button):
        if cried and race.lead is None:
            step.pending.race = replace(race, lead=abs(at - last.at))
        if race.countdown.shut_at <= at < last.at and last.seq == step.facts.seq:
            step.effects.append(Play(cry(), step.input, instead=True))
    return cry is not None if cried else button != race.timer.late_button


def takes_cries(facts: Facts, pending: Pending) -> bool:
    countdown = pending.race and pending.race.countdown
    in_time = countdown and countdown.shut_at <= facts.now < countdown.bell_at + timing.LATE_CRY
    return bool(in_time or prompts.paused(facts, pending))


def changes_at(pending: Pending) -> list[float]:
    """When cries begin to count, the bell rings, and cries cease to count."""
    countdown = pending.race and pending.race.countdown
    return [countdown.shut_at, countdown.bell_at, countdown.bell_at + timing.LATE_CRY] if countdown else []
