"""What a seated phone may do in Dishonest Dice, as its own player and nobody else."""

from companion.games.core.errors import NeedsYes, Refused, require
from companion.games.core.events import Won
from companion.games.dishonest_dice import rules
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
from companion.games.dishonest_dice.scores import Score
from companion.games.dishonest_dice.state import Called, Round, Verdict
from companion.games.messages import Command


def as_player(state: Round, command: Command, player: int) -> Command:
    """The command as `player` means it. Raises Refused if it is another's move, or a scorekeeper's."""
    match command:
        case Miscall() | NextRound():
            return command
        case Call() | Fold():
            _require_in(state, player)
            named = player if command.player is None else state.ledger.find(command.player).id
            require(named == player, f"This phone plays for {state.name(player)} alone.")
            if state.rules.keying == "every_call":  # otherwise the box does not know whose turn it is
                _require_turn(state, player)
            return command.model_copy(update={"player": state.name(player)})
        case Foul() if state.ledger.find(command.player).character:
            _require_in(state, player)
            return command.model_copy(update={"by": state.name(player)})
        case Challenge(caller=str(caller), said=str(said)):
            _require_in(state, player)
            _require_called(state, Called(state.ledger.still_in(caller), said), player)
            return command
        case Challenge():
            _require_in(state, player)
            _require_turn(state, player)
            return command
        case Reveal():
            _require_may_reveal(state, command, player)
            return command
        case Correct(caller=None) if state.verdict and player in _parties(state.verdict):
            raise _objection(state, state.verdict, command, player)
    raise Refused("Only a scorekeeper may do that: ask the host, or use the box.")


def _require_may_reveal(state: Round, command: Reveal, player: int) -> None:
    """The challenger gives the dice. A caller whose call was missed may say so, if the challenger agrees."""
    events, name, dice = rules.decide(state, command), state.name(player), Score.of(tuple(command.dice))
    verdict = next(event for event in events if isinstance(event, Verdict))
    call, challenger = Called(verdict.caller, verdict.said), state.name(verdict.challenger)
    if player == call.player and call != state.standing:
        raise NeedsYes(f"{name} called {call.said}, and the dice show {dice}.", [challenger])
    for_a_character = state.is_character(verdict.challenger) and call == state.standing  # it has no phone
    require(
        player == verdict.challenger or for_a_character, f"{challenger} lifted the cup, and gives the dice."
    )
    if Won(player) in events and state.others(player):
        raise NeedsYes(f"{name} says that the dice show {dice}, and takes the pot.", state.others(player))
    if not for_a_character:
        _require_called(state, call, player)


def _require_called(state: Round, call: Called, player: int) -> None:
    """A call that the box never had is the challenger's word for what another player said."""
    caller, challenger = state.name(call.player), state.ledger.after(call.player)
    require(challenger == player, f"Only {state.name(challenger)} may challenge {caller}.")
    if call != state.standing:
        what = f"{state.name(player)} says that {caller} called {call.said}, and challenges it."
        costs_money = len(state.ledger.playing) == 2 or state.ledger.wager.on_tab  # the pot, or a debt
        raise NeedsYes(what, [caller], unless_phoneless=not costs_money)


def _parties(verdict: Verdict) -> set[int]:
    return {verdict.caller, verdict.challenger}


def _objection(state: Round, verdict: Verdict, command: Correct, player: int) -> NeedsYes:
    said, dice = command.said or verdict.said, Score.of(tuple(command.dice or verdict.dice))
    what = f"{state.name(player)} says that the call was {said}, and the dice showed {dice}."
    return NeedsYes(what, [state.name(other) for other in _parties(verdict) - {player}])


def _require_in(state: Round, player: int) -> None:
    require(player in state.ledger.playing, "You are out of this round.")


def _require_turn(state: Round, player: int) -> None:
    require(player == state.turn or not state.in_play, f"It is {state.name(state.turn)}'s turn.")
