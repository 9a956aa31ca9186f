"""Which lift of which cup a reading belongs to, from the moment that a look opens until it ends.

A look can open before the game waits for it: people lift the cup first, and say whose it was afterwards.
"""

from dataclasses import replace
from typing import Any

from companion.access.roles import require_may_answer
from companion.arbiter import moves, timing
from companion.arbiter.effects import Moved, Play, Proof, Spend
from companion.arbiter.facts import Facts, Move
from companion.arbiter.inputs import Accept, Input, Reading, Source, Words
from companion.arbiter.pending import Kept, Look
from companion.arbiter.step import Step
from companion.cues import Sound
from companion.games import sitting
from companion.games.core.errors import Refused, require
from companion.games.core.keys import Doubt, Signs
from companion.games.core.waits import Observe, Wait
from companion.games.messages import Command, Undo
from companion.sensors import Observation, Question


def open_look(step: Step, kind: str, question: Question, **fields: Any) -> Look:
    step.pending.looks += 1
    step.pending.look = Look(step.pending.looks, kind, question, **fields)
    return step.pending.look


def look_early(step: Step, kind: str) -> None:
    """Opens a look at a cup that is going up before the game has been told whose it is."""
    early, at, sender = step.pending.early, step.input.at, step.input.sender
    if early and at < early.question.asked_at + timing.AFTER_THE_PRESS:  # the first press fixes the moment
        step.pending.look = replace(early, then=None)
        return
    question = replace(question_about(step.facts, at, None), hidden_at=at - timing.BEFORE_THE_PRESS)
    open_look(step, kind, replace(question, estimated=True), early=True, raised_by=sender and sender.id)


def play_once_seen(step: Step, command: Command) -> None:
    """Keeps a spoken challenge back until a cup goes up, since it may have been only a threat."""
    state, early = step.facts.state, step.pending.early
    wait = sitting.awaiting(sitting.apply(state, sitting.decide(state, command)))
    assert isinstance(wait, Observe)
    question = _question(step.facts, wait, early.question.asked_at if early else step.input.at)
    if not (early and early.then):
        open_look(step, wait.kind, question, early=True, then=command)
    step.pending.look = step.pending.look and replace(step.pending.look, seen_at=step.facts.now)


def take_reading(step: Step, reading: Reading) -> None:
    """A sensor's word, or a photo's. One that comes late does nothing."""
    seen, sender, wait = reading.seen, step.input.sender, step.facts.wait
    look = step.pending.look if sender else step.pending.watched
    if look is None or look.number != reading.look:
        require(not sender, "That was settled while the photo was being read.")
        return
    if sender is None:
        if seen.lifted_at is not None and seen.lifted_at < look.question.hidden_at and seen.sure:
            seen = replace(seen, sure=False, trouble="That is from before.")
        _note(step, look, Proof("camera", seen))
        return
    holds_better = look.guess and look.proof.seen and look.proof.seen.sure and not seen.sure
    require(seen.values and not holds_better, seen.trouble)
    require_may_answer(sender, step.facts.state, seen.values)
    is_enough = seen.sure or (isinstance(wait, Observe) and wait.confirmed)
    _note(step, replace(look, watching=look.watching and not is_enough), Proof("photo", seen))
    require(is_enough, seen.trouble)


def accept_guess(step: Step, accept: Accept) -> None:
    look, wait, sender = step.pending.look, step.facts.wait, step.input.sender
    if not (look and isinstance(wait, Observe) and accept.values and accept.values == look.guess):
        raise Refused("That is no longer the camera's guess: look again.")
    if sender:
        require_may_answer(sender, step.facts.state, accept.values)
    moves.commit(step, wait.then(accept.values), "guess")


def follow(step: Step, moved: Moved) -> None:
    """After a move: ends the look that it answered or left behind, and opens the one that it waits for."""
    move, wait, was = moved.move, step.facts.wait, sitting.awaiting(moved.move.before)
    if _goes_on(step, was):
        return
    if isinstance(was, Observe) and move.shows:
        step.effects.append(Spend(was.kind))
        signs, step.pending.signs = step.pending.look.signs if step.pending.look else Signs(), Signs()
        kept = Kept("judged", move.shows, moved.play.proof, step.facts.now, move.row.seq, was.identity, signs)
        step.pending.kept = kept
    if isinstance(wait, Observe):
        _begin(step, wait, names_the_call=bool(moved.play.command.model_fields_set))
    else:
        _play_on(step, same_round=move.after.in_play and not move.row.opens)


def reopens(step: Step, words: Words) -> bool:
    """Takes the last verdict back to ask about it, if these words are a call from before its challenge."""
    kept, made = step.pending.kept, step.facts.moves
    if not (
        kept and kept.use == "judged" and kept.seq == step.facts.seq and step.input.at < made[-2].made_at
    ):
        return False
    was, signs = sitting.awaiting(made[-1].before), kept.signs.with_unheeded(words.fields)
    if not (isinstance(was, Observe) and was.doubts) or words.fields in signs.heeded:
        return False
    if was.doubts(Doubt(kept.values, kept.signs)) or not was.doubts(Doubt(kept.values, signs)):
        return False  # people have answered for that cup already, or the words change nothing
    step.pending.kept = replace(kept, use="doubted", signs=signs)
    step.effects.append(Play(Undo(), step.input))
    return True


def take_back(step: Step, undone: Move) -> None:
    """After an undo. The sensor looks again only for what needs a press anyway: the cup has been handled."""
    pending, wait, kept = step.pending, step.facts.wait, step.pending.kept
    if kept and kept.use == "doubted" and kept.seq == undone.row.seq:
        resume(step, watching=False, doubted=kept.values, proof=kept.proof, signs=kept.signs)
        pending.kept, pending.ready_at = None, step.facts.now + timing.ON_SHOW
        return
    if kept and undone.shows and undone.row.seq <= kept.seq:
        kept = pending.kept = replace(kept, use="mend") if undone.row.seq == kept.seq else None
    if not isinstance(wait, Observe):
        pending.look = None
    elif not _goes_on(step, sitting.awaiting(undone.after)):
        offered = undone.shows if wait.confirmed else ()
        proof = kept.proof if kept and offered and kept.seq == undone.row.seq else Proof()
        resume(step, watching=wait.confirmed, guess=offered, old=offered, proof=proof)


def resume(step: Step, **fields: Any) -> None:
    """Opens a look at the cup that the game waits for, with nothing known of what happened to it."""
    if isinstance(wait := step.facts.wait, Observe):
        question = replace(_question(step.facts, wait, step.facts.now), resumed=True)
        open_look(step, wait.kind, question, **{"signs": _signs(step)} | fields)


def lapses_at(look: Look) -> float:
    """When an early look stops watching or, having stopped, is dropped."""
    if look.then:
        return look.seen_at + timing.PATIENCE
    return look.question.asked_at + (timing.AFTER_THE_PRESS if look.watching else timing.HELD)


def lapse(step: Step) -> None:
    look = step.pending.look
    assert look
    if look.watching and not look.then:
        step.pending.look = replace(look, watching=False)
    else:
        step.pending.look = step.pending.keyed = None
        step.say(Sound.KEY, "No cup went up. Never mind." if look.then else "Never mind that cup.")


def question_about(facts: Facts, at: float, person: str | None) -> Question:
    return Question(at, at, person, company=frozenset(facts.names), names=facts.names)


def _question(facts: Facts, wait: Observe, at: float) -> Question:
    """Builds the sensor's question: whose cup, and since when it has been down."""
    assert facts.state
    person, hiding = facts.state.ledger.person, facts.hiding
    question = question_about(facts, at, None if wait.player is None else person(wait.player))
    rushed = hiding and hiding.source is Source.BUTTONS and at - hiding.made_at < timing.KEYED_IN_A_RUSH
    estimated = bool(wait.unkeyed or rushed)
    hidden_at = at - timing.BEFORE_THE_PRESS if estimated else hiding.made_at if hiding else at
    return replace(question, hidden_at=hidden_at, estimated=estimated, others=tuple(map(person, wait.others)))


def _signs(step: Step) -> Signs:
    hiding = step.facts.hiding
    return replace(step.pending.signs, by_ear=hiding is not None and hiding.source is Source.MICROPHONE)


def _begin(step: Step, wait: Observe, names_the_call: bool) -> None:
    """The game now waits for a cup, which may have been read already."""
    facts, early, kept = step.facts, step.pending.early, step.pending.kept
    if kept and (kept.use == "judged" or wait.confirmed or facts.now >= kept.at + timing.HELD):
        kept = None
    question = _question(facts, wait, step.input.at)
    if early:
        question = replace(early.question, person=question.person)
    signs = Signs() if names_the_call else _signs(step)
    look = open_look(step, wait.kind, question, signs=signs, old=kept.values if kept else ())
    camera = replace(step, input=Input(Source.CAMERA, facts.now))
    if early and early.proof.seen:
        # Keys that come this late may be a new call and its challenge, made over a forgotten question.
        if step.input.source is Source.BUTTONS and facts.now > early.seen_at + timing.AFTER_THE_PRESS:
            question = replace(question, asked_at=step.input.at)
            step.pending.look = replace(look, question=question, old=early.proof.seen.values)
        else:
            _note(camera, look, early.proof)
    elif kept and kept.use == "mend" and names_the_call and not early and kept.about != wait.identity:
        step.pending.look = replace(look, proof=kept.proof, signs=_with_place(facts, signs, kept.proof.seen))
        moves.commit(camera, wait.then(kept.values), kept.proof.by)
    if wait.kind not in facts.sensors and step.pending.look == look:
        step.pending.look = replace(look, guess=look.old)


def _play_on(step: Step, same_round: bool) -> None:
    """Ends the look, since a move was made without it. What it saw is a guess for one more move."""
    pending, early, kept = step.pending, step.pending.early, step.pending.kept
    if kept and kept.use != "judged":
        pending.kept = replace(kept, use="guess") if same_round and kept.use == "mend" else None
    if early and early.proof.seen and early.proof.seen.values:
        step.effects.append(Spend(early.kind))
        pending.kept = (
            Kept("guess", early.proof.seen.values, early.proof, early.seen_at) if same_round else None
        )
    pending.look = None


def _note(step: Step, look: Look, proof: Proof) -> None:
    """Takes what was seen: it is held, judged, or offered as a guess."""
    seen, wait, pending = proof.seen, step.facts.wait, step.pending
    assert seen
    if look.doubted and not (seen.sure or _values_of_this_cup(look, seen)):
        return
    signs, is_first = _with_place(step.facts, look.signs, seen), look.proof.seen is None
    pending.look = look = replace(look, proof=proof, signs=signs, doubted=())
    if not isinstance(wait, Observe):
        _hold(step, look, seen)
    elif seen.sure and not wait.confirmed:
        pending.look = replace(look, guess=seen.values, watching=False)  # for a press, if it cannot be stored
        moves.commit(step, wait.then(seen.values), proof.by)
    else:
        _offer(step, look, seen, is_first)


def _hold(step: Step, look: Look, seen: Observation) -> None:
    if seen.values:
        step.pending.look = replace(look, seen_at=step.facts.now, watching=look.watching and not seen.sure)
        if look.then:
            step.effects.append(Play(look.then, Input(Source.MICROPHONE, look.question.asked_at)))


def _offer(step: Step, look: Look, seen: Observation, is_first: bool) -> None:
    guess = _values_of_this_cup(look, seen) or look.old
    step.pending.look = replace(look, guess=guess)
    if guess and guess != look.guess:
        step.pending.keyed = step.pending.offer = None
        step.pending.ready_at = max(step.pending.ready_at, step.facts.now + timing.ON_SHOW)
        caveat = seen.trouble if guess == seen.values else "That is from before."
        step.ask(Sound.DONE if seen.sure else Sound.CANT_SEE, after=caveat)
    elif is_first and seen.trouble:
        step.sound(Sound.CANT_SEE, seen.trouble)


def _with_place(facts: Facts, signs: Signs, seen: Observation | None) -> Signs:
    return replace(signs, place=facts.player(seen.person if seen else None))


def _values_of_this_cup(look: Look, seen: Observation) -> tuple[int, ...]:
    """What lies at another's place is not even a guess at it."""
    return seen.values if seen.person in (None, look.question.person) else ()


def _goes_on(step: Step, was: Wait | None) -> bool:
    """Whether the game waits for the same cup as it did. If so, its look is kept up to date."""
    look, wait = step.pending.look, step.facts.wait
    if not (
        look and isinstance(wait, Observe) and isinstance(was, Observe) and wait.identity == was.identity
    ):
        return False
    if wait.others != was.others:
        question = replace(look.question, others=_question(step.facts, wait, step.facts.now).others)
        open_look(step, look.kind, question, guess=look.guess[:1], proof=look.proof)
    return True
