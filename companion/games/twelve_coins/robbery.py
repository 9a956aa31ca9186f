"""A robbery: eyes shut, the bell, and a thief caught gold-handed."""

from dataclasses import replace

from companion.cues import Sound
from companion.games.core.errors import require
from companion.games.core.protocol import Deed, Event, Events
from companion.games.core.waits import PLAIN_TIMER, Timer
from companion.games.twelve_coins.messages import Bell, Dismiss, NameRobber, Peeker, Rob, Settle, Thief
from companion.games.twelve_coins.state import Match, caught_up, play_on, skipped_before

KEENEST_WATCHMAN = "Keenest watchman"


def robbers_fee(loot: int, victims: int) -> int:
    """The greater of half the loot, rounded up, and twice the number of players robbed."""
    return max((loot + 1) // 2, 2 * victims)


class EyesShut(Event[Match], kind="coins.eyes_shut"):
    """A robbery began."""

    robber: int

    def apply(self, state: Match) -> Match:
        return replace(state.staled(state.shown), phase="eyes_closed", mover=self.robber)

    def words(self, before: Match) -> str:
        return f"{before.name(self.robber)} robs. Eyes shut!"


class Rang(Event[Match], kind="coins.rang"):
    """The bell ended a robbery."""

    def words(self, before: Match) -> str:
        return "Eyes open."


class Caught(Event[Match], kind="coins.caught"):
    """Someone cried "Thief!" in time."""

    robber: int
    catcher: int | None = None

    def apply(self, state: Match) -> Match:
        begun = dict(state.turns_begun)
        if state.turn != self.robber:  # caught at the bell, so the next turn has not begun after all
            begun[state.turn] -= 1
        return replace(state, phase="caught", turn=self.robber, turns_begun=begun, catcher=self.catcher)

    def words(self, before: Match) -> str:
        return f"Thief! {before.name(self.robber)} is caught."

    def sound(self) -> Sound:
        return Sound.ALARM


class RobberNamed(Event[Match], kind="coins.robber_named"):
    """The robbery was started under the wrong name, because the `skipped` turns went unkeyed."""

    robber: int
    skipped: tuple[int, ...]

    def apply(self, state: Match) -> Match:
        return replace(state.turn_brought_to(self.robber, self.skipped), mover=self.robber)

    def words(self, before: Match) -> str:
        return f"The robber is {before.name(self.robber)}, not {before.name(before.mover)}."


class Settled(Event[Match], kind="coins.settled"):
    """A caught robber gave the loot back and paid the fee."""

    robber: int
    catcher: int
    stolen: dict[int, int]
    from_court: int
    fee: int

    @property
    def loot(self) -> int:
        return sum(self.stolen.values()) + self.from_court

    @property
    def half_the_loot(self) -> int:
        return robbers_fee(self.loot, victims=0)

    def apply(self, state: Match) -> Match:
        return state.fined(self.robber, self.fee)

    def words(self, before: Match) -> str:
        robber, victims = before.name(self.robber), len(self.stolen)
        if not self.loot:
            return f"{robber} was only pretending: no fee."
        return (
            f"{robber} gives back {self.loot} and pays the court {self.fee}: the greater of "
            f"half the loot, {self.half_the_loot}, and twice the players robbed, {2 * victims}."
        )

    def deeds(self, before: Match) -> list[Deed]:
        greed = Deed("Greediest caught thief", self.robber, self.loot, f"caught with a loot of {self.loot}")
        return [greed, Deed(KEENEST_WATCHMAN, self.catcher, 1, "caught a thief", adds_up=True)]


class Dismissed(Event[Match], kind="coins.dismissed"):
    """The table dropped a cry as false."""

    def words(self, before: Match) -> str:
        if before.phase == "caught":
            return "A false cry: no fee."
        return f"A false cry: no punishment, and {before.name(before.mover)} gives any loot back."


def witnesses(state: Match) -> list[int]:
    """Those who could have looked: everyone else still in, unless blindfolded."""
    others = (player for player in state.ledger.playing if player != state.mover)
    return [player for player in others if "blindfold" not in state.punishments.get(player, ())]


def catcher(state: Match) -> int | None:
    """Who cried "Thief!", if that is known and they are still in."""
    return state.catcher if state.phase == "caught" and state.catcher in witnesses(state) else None


def require_witnesses(state: Match) -> None:
    require(witnesses(state), "Everyone else is blindfolded, so nobody could have looked.")


def witness(state: Match, name: str) -> int:
    player = state.ledger.still_in(name)
    require(player != state.mover, f"{state.name(player)} is the robber.")
    require(player in witnesses(state), f"{state.name(player)} is blindfolded and could not have looked.")
    return player


def awaiting(state: Match) -> Timer | None:
    if state.phase != "eyes_closed":
        return None
    return replace(
        PLAIN_TIMER,
        seconds=state.rules.robbery_seconds,
        noise=state.rules.robbery_sound,
        then=Bell(),
        cries={"dishonesty": Thief, "robbery": Peeker},
        late_button="dishonesty",
    )


def rob(state: Match, command: Rob) -> Events:
    robber = state.actor(command.player)
    return [*caught_up(state, robber), EyesShut(robber)]


def bell(state: Match, _: Bell) -> Events:
    return play_on(state, [Rang()], state.mover)


def thief(state: Match, command: Thief) -> Events:
    # A hand still on the coins at the bell counts.
    require(state.phase == "eyes_closed" or state.just(Rang), "Nobody is robbing.")
    require_witnesses(state)
    return [Caught(state.mover, None if command.by is None else witness(state, command.by))]


def name_robber(state: Match, command: NameRobber) -> Events:
    robber = state.ledger.still_in(command.player)
    require(robber != state.mover, f"{state.name(robber)} is the robber already.")
    require_witnesses(replace(state, mover=robber))
    return [RobberNamed(robber, skipped_before(state, robber))]


def settle(state: Match, command: Settle) -> Events:
    caught_by = witness(state, command.by)
    stolen = {p: coins for p, coins in state.counted(command.stolen, "The loot from {}").items() if coins}
    for victim in stolen:
        require(victim != state.mover, f"{state.name(victim)} is the robber, and no victim.")
        require(victim in state.ledger.playing, f"{state.name(victim)} is out.")
    state.require_possible(command.court, "The loot from the court")
    loot = sum(stolen.values()) + command.court
    state.require_possible(loot, "The loot")
    settled = Settled(state.mover, caught_by, stolen, command.court, robbers_fee(loot, len(stolen)))
    return play_on(state, [settled], state.mover)


def dismiss(state: Match, _: Dismiss) -> Events:
    return play_on(state, [Dismissed()], state.mover)
