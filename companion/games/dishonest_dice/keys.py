"""What the box's buttons mean in Dishonest Dice. The keypad itself takes the dice of a reveal."""

from companion.cues import DIGITS
from companion.games.core.errors import Refused
from companion.games.core.protocol import Prompt
from companion.games.dishonest_dice.messages import Call, Challenge, Fold, Miscall, NextRound
from companion.games.dishonest_dice.state import Round
from companion.games.messages import Command


def keys(state: Round, pressed: tuple[str, ...]) -> Command | Prompt:
    if state.phase == "over":
        if pressed not in ((), ("out",)):
            raise Refused("The round is over: press Out for the next one.")
        return NextRound() if pressed else Prompt("Out: next round")
    if pressed[-1:] == ("robbery",):
        return Miscall()
    if state.rules.keying == "every_call":
        return _every_call(pressed)
    return _challenges_only(state, pressed)


def _every_call(pressed: tuple[str, ...]) -> Command | Prompt:
    match pressed:
        case ():
            return Prompt("Key the call")
        case (*_, "dishonesty"):
            return Challenge()
        case (*_, "out"):
            return Fold()
        case (first,):
            return Prompt("Key the second die", big=f"{first}_")
    return Call(said="".join(pressed))


def _challenges_only(state: Round, pressed: tuple[str, ...]) -> Command | Prompt:
    if not pressed:
        return Prompt("Dishonesty, or Out")
    if pressed[-1] not in DIGITS:
        challenge = pressed[-1] == "dishonesty"
        if len(state.ledger.present) > len(DIGITS):
            return Prompt("Pick the seat on a phone", form="catch_up")
        return Prompt("Key the caller's seat" if challenge else "Key the seat that is out", big="Seat?")
    if pressed[0] in DIGITS:
        raise Refused("Only challenges are keyed at this table: press Dishonesty or Out first.")
    seat = state.ledger.numbered(int(pressed[1]))
    player, said = state.ledger.still_in(seat.name), "".join(pressed[2:])
    if pressed[0] == "out":
        return Fold(player=seat.name)
    if len(said) == 2:
        return Challenge(caller=seat.name, said=said)
    if said:
        return Prompt("Key the second die", big=f"{said}_")
    return Prompt(f"{state.name(state.ledger.after(player))} challenges {seat.name}: key the call", big="__")
