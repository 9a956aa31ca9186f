"""What a phone may do for its own player, when it does not keep score."""

from companion.games.core.errors import NeedsYes, Refused, require
from companion.games.core.events import Won
from companion.games.core.names import listed
from companion.games.messages import Command
from companion.games.twelve_coins import claim, robbery, rules
from companion.games.twelve_coins import messages as m
from companion.games.twelve_coins.state import Match


def as_player(state: Match, command: Command, player: int) -> Command:
    """The command with this player filled in. Raises Refused if it would act for someone else."""
    name = state.name(player)
    require(player in state.ledger.playing, "You are out of this game.")
    match command:
        case m.Show() | m.CountCup():
            _require_own(state, command.player, player)
            if command.coins >= state.target or Won(player) in rules.decide(state, command):
                raise NeedsYes(f"{name} shows {command.coins} coins, for the pot.", state.others(player))
        case m.NameRobber():
            _require_own(state, command.player, player)
            robber = state.name(state.mover)
            raise NeedsYes(f"{name} was the robber, not {robber}.", [robber], unless_phoneless=True)
        case m.Rob() | m.Claim() | m.Contest() | m.Pass() | m.Vote() | m.Tip():
            _require_own(state, command.player, player)
            return command.model_copy(update={"player": name})
        case m.Thief() | m.Settle():
            _require_own(state, command.by, player)
            _require_catcher(state, player)
            return command.model_copy(update={"by": name})
        case m.Dismiss() if state.phase == "caught":
            _require_catcher(state, player)
        case m.Peeker() | m.Accuse() | m.Dismiss() | m.Bell():
            require(player == state.mover, "Only the robber can do that.")
        case m.Look() | m.Swap() | m.Skip():
            mover = state.turn if state.tipping is None else state.tipping
            require(player == mover, f"That is for {state.name(mover)} to do.")
        case m.CloseClaim():
            return _closing(state, command, player)
        case _:
            raise Refused("Only a scorekeeper or the box can do that for the whole table.")
    return command


def as_scorekeeper(state: Match, command: Command, player: int) -> Command:
    """A cry that names nobody is the sender's own, which a blindfold rules out."""
    is_blind = player in state.ledger.playing and "blindfold" in state.punishments.get(player, ())
    if isinstance(command, m.Thief) and command.by is None and player != state.mover:
        require(
            not is_blind, f"{state.name(player)} is blindfolded and could not have looked: say who cried."
        )
    return command


def _closing(state: Match, command: m.CloseClaim, player: int) -> Command:
    """Until everyone has had their say, a player's "nobody contests" speaks for them alone."""
    undecided = claim.undecided(state) if state.phase == "claim" else []
    if player in undecided:
        return m.Pass(player=state.name(player))
    require(not undecided, f"Waiting for {listed([state.name(p) for p in undecided])} to contest or pass.")
    return command


def _require_own(state: Match, named: str | None, player: int) -> None:
    is_own = named is None or state.ledger.find(named).id == player
    require(is_own, f"This phone plays only for {state.name(player)}.")


def _require_catcher(state: Match, player: int) -> None:
    """Whoever cried "Thief!" settles or withdraws it. If the box took the cry, any witness may."""
    catcher = robbery.catcher(state)
    if catcher is not None:
        require(player == catcher, f"{state.name(catcher)} caught the robber, and says what was taken.")
    robbery.witness(state, state.name(player))
