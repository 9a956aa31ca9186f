"""What a phone may do for its own player, when it does not keep score."""

from companion.games.core.errors import Refused, require
from companion.games.messages import Command
from companion.games.twelve_coins import messages as m
from companion.games.twelve_coins import robbery
from companion.games.twelve_coins.state import Match


def as_player(state: Match, command: Command, player: int) -> Command:
    """The command with this player filled in. Raises Refused if it would act for someone else."""
    name = state.name(player)
    require(player in state.ledger.playing, "You are out of this game.")
    match command:
        case (
            m.Rob() | m.Claim() | m.Contest() | m.Vote() | m.Show() | m.Tip() | m.CountCup() | m.NameRobber()
        ):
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
            # Or a caller could take the prize before anyone had had time to contest.
            require(player != state.mover or state.contesters, "Someone else must say that nobody contests.")
        case _:
            raise Refused("Only a scorekeeper or the box can do that for the whole table.")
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
