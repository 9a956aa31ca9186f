"""What a seated phone may do in Dishonest Dice, as its own player and nobody else."""

from companion.games.core.errors import Refused, require
from companion.games.dishonest_dice.messages import Call, Challenge, Fold, Miscall, NextRound, Reveal
from companion.games.dishonest_dice.state import Round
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
        case Challenge(caller=str(caller)):
            _require_in(state, player)
            challenger = state.ledger.after(state.ledger.still_in(caller))
            require(challenger == player, f"Only {state.name(challenger)} may challenge {caller}.")
            return command
        case Challenge():
            _require_in(state, player)
            _require_turn(state, player)
            return command
        case Reveal():
            lifts = player == state.turn or state.phase != "revealing"
            require(lifts, f"{state.name(state.turn)} lifted the cup, and gives the dice.")
            return command
    raise Refused("Only a scorekeeper may do that: ask the host, or use the box.")


def _require_in(state: Round, player: int) -> None:
    require(player in state.ledger.playing, "You are out of this round.")


def _require_turn(state: Round, player: int) -> None:
    require(player == state.turn or not state.in_play, f"It is {state.name(state.turn)}'s turn.")
