"""What a phone may do in a game: play for its own player, or keep score for everyone."""

from collections.abc import Sequence

from companion.access.phones import Phone
from companion.games import sitting
from companion.games.catalogue import GAMES
from companion.games.core.errors import Refused, require
from companion.games.core.keys import ACCEPT, Hints
from companion.games.core.names import is_placeholder, name_key
from companion.games.core.protocol import State
from companion.games.core.waits import Observe
from companion.games.messages import Command, Join, Leave, Rename, Start

FOR_SCOREKEEPERS = "Only a scorekeeper may do that: ask the host, or use the box."


def player_of(phone: Phone, state: State) -> int:
    """The id of the phone's own player. Raises Refused if they are not at the table."""
    player = phone.player(state)
    if player is None:
        raise Refused(f"{phone.seat} is not in this game." if phone.seat else "Take a seat first.")
    return player


def command_for(sender: Phone, command: Command, state: State | None) -> Command:
    """The command as this sender means it. Raises Refused if it is not theirs to send."""
    if sender.keeps_score(state) or (state is None and isinstance(command, Start)):
        return command
    if isinstance(command, Join | Leave | Rename):
        require(sender.seat and name_key(command.player) == name_key(sender.seat), FOR_SCOREKEEPERS)
        gives_it_away = isinstance(command, Rename) and command.act == "hand_over"
        require(not gives_it_away or is_placeholder(command.player), FOR_SCOREKEEPERS)
        return command
    if state is None or not isinstance(command, GAMES[state.game].commands):
        raise Refused(FOR_SCOREKEEPERS)
    as_player = GAMES[state.game].as_player or _on_own_turn
    return as_player(state, command, player_of(sender, state))


def require_may_lift(sender: Phone, state: State | None, hints: Hints) -> None:
    """Where the Dishonesty button would make a move, that move must be the sender's own."""
    if sender.keeps_score(state) or state is None or isinstance(sitting.awaiting(state), Observe):
        return
    player = player_of(sender, state)
    require(player in state.ledger.playing, "You are out.")
    meaning = GAMES[state.game].keys(state, (ACCEPT,), hints)
    if isinstance(meaning, Command):
        command_for(sender, meaning, state)
    else:
        require(meaning.looks_for, FOR_SCOREKEEPERS)


def require_may_answer(sender: Phone, state: State | None, values: Sequence[int]) -> None:
    """A photo or an accepted guess counts as keying those values."""
    wait = sitting.awaiting(state)
    if isinstance(wait, Observe) and values and not sender.keeps_score(state):
        command_for(sender, wait.then(values), state)


def require_may_run_timer(sender: Phone, state: State | None) -> None:
    """A game's timer belongs to the player whose turn it is. With no game, it is anyone's."""
    state = sitting.running(state)
    if state and not sender.keeps_score(state):
        require(player_of(sender, state) == state.turn, f"That is for {state.name(state.turn)} to do.")


def _on_own_turn(state: State, command: Command, player: int) -> Command:
    """For a game that has no rule of its own."""
    require(player == state.turn, f"It is {state.name(state.turn)}'s turn.")
    require(state.actor(getattr(command, "player", None)) == player, FOR_SCOREKEEPERS)
    return command
