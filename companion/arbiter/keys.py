"""What taps and holds do. The running game says what its keys mean; the rest is the same for every game."""

import math

from companion.access.roles import require_may_lift
from companion.arbiter import looks, menu, moves, prompts, races, roll_call, timing
from companion.arbiter.effects import ExpectNewHost, NewGame
from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Press, RollCall, Source
from companion.arbiter.pending import Keyed, Offer
from companion.arbiter.step import Step
from companion.cues import DIGITS, Chore, Sound
from companion.games.core.errors import Refused, require
from companion.games.core.keys import ACCEPT, Keys, Prompt
from companion.games.core.waits import PLAIN_TIMER
from companion.games.messages import Command, Undo

ROLL_CALL_KEY = DIGITS[0]


def hold_seconds(facts: Facts, button: str) -> float | None:
    """How long a hold of this button takes just now, or None if a hold means nothing."""
    if button in ("undo", "out"):
        return timing.HOLD_FOR_NEW_HOST if button == "undo" else timing.HOLD_FOR_THE_RULES
    means_more = menu.begins_a_code(facts, button) if facts.in_play else menu.game_started_by(button)
    return timing.HOLD if means_more or (button == ROLL_CALL_KEY and roll_call.is_possible(facts)) else None


def take_press(step: Step, press: Press) -> None:
    if press.kind == "chord":
        step.effects.append(Chore.SHUT_DOWN)
    elif press.kind == "hold":
        _hold(step, press.button)
    elif not _is_a_slip(step, press.button):
        tap(step, press.button)


def tap(step: Step, button: str) -> None:
    """Gives a tap, or a spoken answer that stands for one, to whatever the box is asking."""
    pending, offer = step.pending, step.pending.offer
    if offer and isinstance(offer.then, NewGame):
        menu.answer(step, offer.prompt, offer.then, button)
    elif offer and button in (offer.prompt.yes, "undo"):
        answer_offer(step, offer, yes=button != "undo")
    elif button == "undo":
        _undo(step)
    elif pending.roll_call and button == "out":
        roll_call.skip(step)
    elif menu.is_part_of_a_code(step, button):
        menu.key_a_code(step, button)
    elif menu.may_seat_a_character(step, button):
        menu.offer_a_character(step)
    elif step.facts.state is None:
        _with_no_game(step, button)
    else:
        _in_a_game(step, button)


def answer_offer(step: Step, offer: Offer, yes: bool) -> None:
    step.pending.offer, step.pending.signs = None, step.pending.signs.without(offer.heard)
    if not yes:
        step.say(Sound.KEY, "Never mind.")
    elif isinstance(offer.then, Command):
        moves.play(step, offer.then)
    elif isinstance(offer.then, RollCall):
        roll_call.begin(step, offer.then)
    elif isinstance(offer.then, NewGame):
        step.effects.append(offer.then)
    else:
        key(step, offer.then)


def lift(step: Step) -> None:
    """As a press of Dishonesty that starts a look. It never answers a question that is already open."""
    facts, look, sender = step.facts, step.pending.look, step.input.sender
    require(facts.in_play, "No round is in play.")
    if sender:
        require_may_lift(sender, facts.state, prompts.hints(facts, step.pending))
    if (look is None or look.then or step.pending.roll_call) and step.prompt.yes != ACCEPT:
        key(step, (ACCEPT,))


def comes_after_half_a_move(step: Step, command: Command) -> bool:
    """Whether a plain challenge must go through the keys, so that half a call on them is not lost."""
    is_plain = command.button == ACCEPT and not command.model_fields_set
    return is_plain and step.pending.keyed is not None and step.prompt.yes != ACCEPT


def key(step: Step, keys: Keys) -> None:
    """Adds keys to those that wait, and plays the command that they make or asks for more. Raises Refused."""
    facts, pending = step.facts, step.pending
    asked, hints = prompts.game_prompt(facts, pending), prompts.hints(facts, pending)
    all_keys = (*(pending.keyed.keys if pending.keyed else ()), *keys)
    meaning = prompts.meaning(facts, pending, all_keys)
    pending.offer = None
    if isinstance(meaning, Command):
        by = "guess" if hints.guess and not pending.keyed else "keys"
        _keep(step, asked.on_refusal, hints.place)
        moves.play(step, meaning, by)
    else:
        roll_call.end(step)
        _ask(step, meaning, all_keys, hints.place)


def _ask(step: Step, prompt: Prompt, keys: Keys, place: int | None) -> None:
    _keep(step, keys if prompt.keys is None else prompt.keys, place)
    if prompt.looks_for:
        looks.look_early(step, prompt.looks_for)
        step.pending.ready_at = step.input.at + timing.REACTION  # other hands may be on their way
    step.sound(prompt.sound, prompt.spoken)
    step.pending.flash = ""


def _keep(step: Step, keys: Keys, place: int | None) -> None:
    step.pending.keyed = Keyed(keys, step.input.at, place) if keys else None


def _is_a_slip(step: Step, button: str) -> bool:
    """Whether a tap is no act of its own, or was meant for a moment that has just gone by."""
    pending, at, last = step.pending, step.input.at, step.pending.last
    since = at - pending.pressed[1] if button == pending.pressed[0] and button not in DIGITS else math.inf
    if button == ACCEPT and timing.BOUNCE <= since < timing.REACTION:  # several hands go for this one
        return True
    pending.pressed = button, at
    if since < timing.BOUNCE:
        return True
    if races.belongs_to_the_race(step, button) or moves.acknowledge_press(step, button):
        return True
    if last and last.source is Source.CAMERA and at < last.at + timing.REACTION:
        return button in (*DIGITS, ACCEPT)
    return at < pending.ready_at and button in (ACCEPT, step.prompt.no)


def _hold(step: Step, button: str) -> None:
    facts, offer = step.facts, step.pending.offer
    if button == "undo":
        step.effects.append(ExpectNewHost())
        step.say(Sound.READY, "The next phone let in is the host.")
    elif button == "out":
        menu.explain(step)
    elif facts.in_play and menu.begins_a_code(facts, button):
        menu.key_a_code(step, button)
    elif button == ROLL_CALL_KEY:
        roll_call.begin(step, offer.then if offer and isinstance(offer.then, RollCall) else RollCall())
    elif not facts.in_play and (new := menu.game_started_by(button)):
        menu.propose(step, new)


def _undo(step: Step) -> None:
    """Takes back keys before it takes back a move. With the last of them goes a reading that they held."""
    pending = step.pending
    if pending.roll_call:
        roll_call.end(step)
    elif pending.code:
        pending.code = None
        step.ask()
    elif pending.keyed and ((left := step.prompt.on_undo) or not pending.early):
        _keep(step, left, pending.keyed.place)
        step.ask()
    else:
        moves.play(step, Undo())


def _with_no_game(step: Step, button: str) -> None:
    if button == PLAIN_TIMER.start_button:
        races.run_timer(step)
    elif button == ACCEPT:
        step.effects.append(Chore.READ_ALOUD)
    else:
        raise Refused("Hold the number of players for dice, Robbery for coins, or Out for the rules.")


def _in_a_game(step: Step, button: str) -> None:
    timer = prompts.paused(step.facts, step.pending)
    if timer and button == timer.start_button:
        races.run_timer(step)
    elif timer and timer.then and button == "out":
        moves.play(step, timer.then)
    else:
        key(step, (button,))
