"""What the box's buttons mean in Dishonest Dice.

Dishonesty is never refused in a round. If the call or the caller is not known, the camera looks at once, and
the box asks for what it lacks while the reading is held.
"""

from dataclasses import dataclass, replace

from companion.cues import DIGITS, Sound
from companion.games.core.errors import Refused, require
from companion.games.core.keys import (
    ACCEPT,
    NO_HINTS,
    Doubt,
    Hints,
    Keys,
    Prompt,
    choose_player,
    how_to_choose_player,
)
from companion.games.core.ledger import Ledger
from companion.games.dishonest_dice.messages import (
    Call,
    Challenge,
    Correct,
    Fold,
    Foul,
    Miscall,
    NextRound,
    Reveal,
)
from companion.games.dishonest_dice.missed_calls import stories
from companion.games.dishonest_dice.rules import SENSOR
from companion.games.dishonest_dice.scores import Score, spoken
from companion.games.dishonest_dice.speech import whose_call
from companion.games.dishonest_dice.state import Round, is_correctable
from companion.games.messages import Command

FORM = "catch_up"  # a phone's form for the caller and the call
WHOSE_CUP = "whose_cup"  # the same, once the dice are known


@dataclass(frozen=True)
class _KeyedCall:
    caller: str
    said: str


def keys(state: Round, pressed: Keys, hints: Hints = NO_HINTS) -> Command | Prompt:
    if state.phase == "revealing":
        return _whose_cup(state, pressed, hints.doubt) if hints.doubt else _dice(pressed, hints)
    if not pressed:
        return _standing_prompt(state, hints)
    if pressed[0] == "robbery" and is_correctable(state):
        return _mend(state, pressed, hints)
    if state.phase == "over":
        require(pressed == ("out",), "The round is over: press Out for the next one.")
        return NextRound()
    if pressed[0] == "robbery" and state.standing and state.is_character(state.standing.player):
        return _cry_foul(state, state.standing.player, pressed[1:])
    require(not state.is_character(state.turn), f"It is {state.name(state.turn)}'s turn: the box plays it.")
    if pressed[0] == "dishonesty":
        return _challenge(state, pressed, hints)
    if pressed[0] in DIGITS:
        require(
            state.rules.keying == "every_call", "Only challenges are keyed: press Dishonesty or Out first."
        )
        return _half_a_call(state, pressed)
    if pressed[-1] == "robbery":
        return Miscall()
    return Fold() if state.rules.keying == "every_call" else _fold_by_seat(state, pressed, hints)


def _standing_prompt(state: Round, hints: Hints) -> Prompt:
    if state.in_play and state.is_character(state.turn):
        return Prompt(f"{state.name(state.turn)} is thinking")
    if not hints.has_digits:
        return Prompt("Play on, on a phone" if state.phase == "over" else "Dishonesty: lift the cup")
    if state.phase == "over":
        return Prompt("Out: next. Robbery: fix" if is_correctable(state) else "Out: next round")
    every_call = state.rules.keying == "every_call"
    if is_correctable(state):
        return Prompt("1-6: call. Robbery: fix" if every_call else "Dishonesty. Robbery: fix")
    if not every_call:
        return Prompt("Dishonesty, or Out: fold")
    return Prompt("1-6, Dishonesty or Out" if state.standing else "Key 2 dice. Out: fold")


def _cry_foul(state: Round, character: int, pressed: Keys) -> Command | Prompt:
    """A character never miscalls, so Robbery accuses it of cheating. A wrong accuser is out."""
    ledger, name = state.ledger, state.name(character)
    people = [
        each for each in ledger.clockwise(character) if each in ledger.playing and each in ledger.people
    ]
    require(people, "Only someone who is still in may cry foul.")
    accuser = choose_player(ledger, people[0], pressed)
    if accuser.accepted:
        return Foul(player=name, by=_still_in(ledger, accuser.value))
    question = f"{state.name(accuser.value)} says that {name} cheated?"
    return replace(_ask_for_player(ledger, accuser.value, "Who cries cheat?", question), no="undo")


def _dice(pressed: Keys, hints: Hints) -> Command | Prompt:
    """The cup is up, and the camera has given no verdict."""
    match pressed:
        case () if hints.guess:
            guess = Score.of(hints.guess)
            asked = f"Is it {spoken(guess)}?"
            return Prompt("Dishonesty, or key them", f"{guess}?", spoken=asked, yes=ACCEPT, wants=("said",))
        case ():
            return Prompt("Key the dice" if hints.has_digits else "Give the dice on a phone", wants=("said",))
        case ("dishonesty",) if hints.guess:
            return Reveal(dice=list(hints.guess))
        case (first,) if first in DIGITS:
            return Prompt("Key the second die", big=f"{first}_")
        case (first, second) if second in DIGITS:
            return Reveal(dice=[int(first), int(second)])
    raise Refused("The cup is up: key the two dice.")


def _whose_cup(state: Round, pressed: Keys, doubt: Doubt) -> Command | Prompt:
    """The dice are known, but a call may have been missed. Out rejects one story after another."""
    told, dice = stories(state, doubt), list(doubt.values)
    rejected = next((index for index, key in enumerate(pressed) if key != "out"), len(pressed))
    keyed, story = pressed[rejected:], next(iter(told[rejected:]), None)
    if story and keyed == (ACCEPT,):
        return Reveal(dice=dice, caller=state.name(story.player), said=story.said)
    if story and not keyed:
        name = state.name(story.player)
        asked = f"{name} called {spoken(story.said)}?"
        asked = f"Is that {whose_call(state, story)}?" if story == state.standing else asked
        answer = Prompt(
            "Dishonesty yes, Out no", f"{story.said}?", detail=f"{name}'s cup and call?", spoken=asked
        )
        answer = replace(answer, yes=ACCEPT, no="out", wants=("said",))
    elif isinstance(keyed_call := _call_then_caller(state.ledger, told[0].player, keyed), _KeyedCall):
        return Reveal(dice=dice, caller=keyed_call.caller, said=keyed_call.said)
    else:
        answer = keyed_call
    calls = [{"caller": state.name(each.player), "said": each.said} for each in told]
    choices = tuple(
        ("{caller}'s {said}".format(**call), {"do": "reveal", "dice": dice} | call) for call in calls
    )
    return replace(answer, form=WHOSE_CUP, choices=choices, patient=True)


def _half_a_call(state: Round, pressed: Keys) -> Command | Prompt:
    """One digit is keyed. No other button drops it: Dishonesty asks for the second digit."""
    first, last = pressed[0], pressed[-1]
    second_die = Prompt("Key the second die", big=f"{first}_")
    if "dishonesty" in pressed and last in DIGITS:
        return Challenge(caller=state.name(state.turn), said=first + last)
    if "dishonesty" in pressed:
        asking = replace(second_die, keys=(first, "dishonesty"), detail=f"{state.name(state.turn)} called?")
        asking = _cup_is_up(asking, "And the second die of that call?", opening=len(pressed) == 2)
        return replace(asking, on_refusal=(first, "dishonesty"))
    if len(pressed) == 1:
        return second_die
    if last == "robbery":
        return Miscall()
    require(last in DIGITS, f"Finish the call that begins with {first}, or press Undo.")
    return Call(said=first + last)


def _challenge(state: Round, pressed: Keys, hints: Hints) -> Command | Prompt:
    every_call = state.rules.keying == "every_call"
    if state.standing and (every_call or state.is_character(state.standing.player)):
        return Challenge()
    opening = len(pressed) == 1
    if not hints.has_digits:
        on_a_phone = Prompt("Answer on a phone", detail="Who called, and what?", keys=pressed[:1])
        return _cup_is_up(on_a_phone, "Give the call on a phone.", opening=True)
    likeliest = state.standing.player if state.standing else state.turn
    offered = hints.place if hints.place is not None and hints.place in state.ledger.playing else likeliest
    ask = _call_then_caller if every_call else _caller_then_call
    answer = ask(state.ledger, offered, pressed)
    if isinstance(answer, _KeyedCall):
        return Challenge(caller=answer.caller, said=answer.said)
    if answer.yes and every_call:  # it must not pass for the echo of a new call
        answer = replace(answer, spoken=f"Those dice were {answer.big[:-1]}'s?", no="undo")
    return _cup_is_up(answer, answer.spoken, opening)


def _cup_is_up(question: Prompt, said: str, opening: bool) -> Prompt:
    """A question that is asked while the reading is held. The press that opens it starts the camera."""
    question = replace(question, form=FORM, on_refusal=("dishonesty",), spoken=said)
    return replace(question, sound=Sound.CHALLENGE, looks_for=SENSOR) if opening else question


def _mend(state: Round, pressed: Keys, hints: Hints) -> Command | Prompt:
    """The last verdict was on the wrong call or caller. Its dice are kept."""
    assert state.verdict and state.before_verdict
    require(hints.has_digits, "Mend the verdict on a phone.")
    require(pressed[-1] != "out", "Key the call that was really made, or press Undo.")
    answer = _call_then_caller(state.before_verdict.ledger, state.verdict.caller, pressed)
    return Correct(caller=answer.caller, said=answer.said) if isinstance(answer, _KeyedCall) else answer


def _call_then_caller(ledger: Ledger, offered: int, pressed: Keys) -> _KeyedCall | Prompt:
    digits = [index for index, key in enumerate(pressed) if key in DIGITS][:2]
    said = "".join(pressed[index] for index in digits)
    if len(said) < 2:
        return _ask_for_call(said, "What was called?")
    caller = choose_player(ledger, offered, pressed[digits[1] + 1 :])
    if caller.accepted:
        return _KeyedCall(_still_in(ledger, caller.value), said)
    return _ask_for_player(ledger, caller.value, f"Who called {said}?", f"By {ledger.name(caller.value)}?")


def _caller_then_call(ledger: Ledger, offered: int, pressed: Keys) -> _KeyedCall | Prompt:
    caller = choose_player(ledger, offered, pressed[1:])
    if not caller.accepted:
        return _ask_for_player(ledger, caller.value, "Whose cup is up?", "Whose cup?")
    name, said = _still_in(ledger, caller.value), "".join(key for key in caller.rest if key in DIGITS)
    if len(said) == 2:
        return _KeyedCall(name, said)
    return _ask_for_call(said, f"{ledger.name(ledger.after(caller.value))} challenges {name}. The call?")


def _fold_by_seat(state: Round, pressed: Keys, hints: Hints) -> Command | Prompt:
    """A second Out accepts the seat on offer, since Dishonesty here is still a challenge."""
    seats = state.ledger
    if pressed[-1] == "dishonesty":
        question = _challenge(state, pressed[-1:], hints)
        return replace(question, keys=pressed[-1:]) if isinstance(question, Prompt) else question
    player = choose_player(seats, state.turn, tuple("dishonesty" if k == "out" else k for k in pressed[1:]))
    if player.accepted:
        return Fold(player=_still_in(seats, player.value))
    how = "3 back, 4 on, Out: OK" if len(seats.present) > len(DIGITS) else "Out again, or key seat"
    return replace(_ask_for_player(seats, player.value, "Who is out?", ""), words=how, form=FORM, yes="out")


def _ask_for_call(said: str, question: str) -> Prompt:
    if said:
        return Prompt("Key the second die", big=f"{said}_", detail=question)
    return Prompt("Key the call", big="__", detail=question, spoken=question, wants=("said",))


def _ask_for_player(ledger: Ledger, offered: int, question: str, said: str) -> Prompt:
    how, name = how_to_choose_player(ledger), ledger.name(offered)
    return Prompt(how, f"{name}?", detail=question, spoken=said, yes=ACCEPT, wants=("player",))


def _still_in(ledger: Ledger, player: int) -> str:
    """The player's name. Raises Refused if they are out."""
    return ledger.name(ledger.still_in(ledger.name(player)))
