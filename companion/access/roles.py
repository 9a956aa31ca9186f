"""What a phone may do in a game: play for its own player, or keep score for everyone."""

from collections.abc import Sequence
from contextlib import suppress

from companion.access.phones import Phone
from companion.games import sitting
from companion.games.catalogue import GAMES
from companion.games.core.errors import NeedsYes, Refused, require
from companion.games.core.keys import ACCEPT, Hints
from companion.games.core.names import is_placeholder, name_key
from companion.games.core.protocol import State
from companion.games.core.waits import Observe
from companion.games.messages import Command, Join, Leave, Rename

FOR_SCOREKEEPERS = "Only a scorekeeper may do that: ask the host."


def player_of(phone: Phone, state: State) -> int:
    """The id of the phone's own player. Raises Refused if they are not at the table."""
    player = phone.player(state)
    if player is None:
        raise Refused(f"{phone.seat} is not in this game." if phone.seat else "Take a seat first.")
    return player


def command_for(sender: Phone, command: Command, state: State | None) -> Command:
    """The command as this sender means it.

    Raises Refused if it is not theirs to send, which is a NeedsYes if the rules allow it and another agrees.
    """
    if sender.acts_for_anyone:
        return _as_scorekeeper(sender, command, state)
    if state is None:
        raise Refused(FOR_SCOREKEEPERS)
    try:
        return _as_player(sender, command, state)
    except NeedsYes as need:
        if need.unless_phoneless and sender.company.with_phones.isdisjoint(map(name_key, need.of)):
            return command
        sitting.decide(state, command)  # nobody is asked about what the rules refuse
        raise


def require_may_sit(sender: Phone, name: str, is_held: bool, state: State | None) -> None:
    """A phone's first name is taken on trust, unless it `is_held` by another phone. Raises NeedsYes.

    After that it cannot alone become someone else whom the box knows, nor play a second seat.
    """
    seat = state.ledger.named(name) if state and not state.ended else None
    require(not (seat and seat.character), f"{name} is a character in this game: choose another name.")
    if sender.acts_for_anyone:
        return
    if is_held:
        raise NeedsYes(f"Another phone wants to take over as {name}.", [name])
    own = sender.seat or sender.was
    if own is None or name_key(own) == name_key(name):
        return
    has_played = state is not None and state.ledger.named(own) is not None
    if has_played or (name_key(name) in sender.company.known and not is_placeholder(name)):
        raise NeedsYes(f"{own}'s phone wants to play as {name}.")


def require_may_lift(sender: Phone, state: State | None, hints: Hints) -> None:
    """Where the Dishonesty button would make a move, that move must be the sender's to make."""
    if state is None or isinstance(sitting.awaiting(state), Observe):
        return
    require(sender.acts_for_anyone or player_of(sender, state) in state.ledger.playing, "You are out.")
    meaning = GAMES[state.game].keys(state, (ACCEPT,), hints)
    if isinstance(meaning, Command):
        command_for(sender, meaning, state)
    else:
        require(sender.acts_for_anyone or meaning.looks_for, FOR_SCOREKEEPERS)


def require_may_answer(sender: Phone, state: State | None, values: Sequence[int]) -> None:
    """A photo or an accepted guess counts as keying those values, with the picture for a witness."""
    wait = sitting.awaiting(state)
    if isinstance(wait, Observe) and values and not sender.acts_for_anyone:
        with suppress(NeedsYes):
            command_for(sender, wait.then(values), state)


def require_may_run_timer(sender: Phone, state: State | None) -> None:
    """A game's timer belongs to the player whose turn it is. With no game, it is anyone's."""
    state = sitting.running(state)
    if state and not sender.acts_for_anyone:
        require(player_of(sender, state) == state.turn, f"That is for {state.name(state.turn)} to do.")


def _as_scorekeeper(sender: Phone, command: Command, state: State | None) -> Command:
    player = sender.player(state)
    if state is None or player is None:
        return command
    as_scorekeeper = GAMES[state.game].as_scorekeeper
    return as_scorekeeper(state, command, player) if as_scorekeeper else command


def _as_player(sender: Phone, command: Command, state: State) -> Command:
    if isinstance(command, Join | Leave | Rename):
        require(sender.seat and name_key(command.player) == name_key(sender.seat), FOR_SCOREKEEPERS)
        return _own_name(sender, command) if isinstance(command, Rename) else command
    game = GAMES[state.game]
    require(isinstance(command, game.commands), FOR_SCOREKEEPERS)
    return (game.as_player or _on_own_turn)(state, command, player_of(sender, state))


def _own_name(sender: Phone, command: Rename) -> Rename:
    """A player mends their spelling, or names their unnamed seat. Their score goes to nobody else."""
    own = (name_key(command.player), name_key(sender.was or ""))
    is_another = name_key(command.to) in sender.company.known and name_key(command.to) not in own
    if not is_placeholder(command.player):
        require(command.act != "hand_over", FOR_SCOREKEEPERS)
        require(not is_another, f"{command.to} is someone else: only a scorekeeper may give them the seat.")
        return command.model_copy(update={"act": "respell"})
    if is_another:
        raise NeedsYes(f"{command.player} is {command.to}, and its score is theirs.", [command.to])
    return command


def _on_own_turn(state: State, command: Command, player: int) -> Command:
    """For a game that has no rule of its own."""
    require(player == state.turn, f"It is {state.name(state.turn)}'s turn.")
    require(state.actor(getattr(command, "player", None)) == player, FOR_SCOREKEEPERS)
    return command
