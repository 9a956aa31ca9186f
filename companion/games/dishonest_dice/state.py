"""A round of Dishonest Dice, and the facts that change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.cues import Sound
from companion.games.core.ledger import Ledger
from companion.games.core.protocol import Deed, Event, State, following
from companion.games.dishonest_dice.messages import HouseRules
from companion.games.dishonest_dice.scores import Score, spoken

WRONGLY_DOUBTED, BOLDEST_LIE, SHARPEST = "Most wrongly doubted", "Boldest caught lie", "Sharpest challenger"
KEENEST = "Keenest eye"


@dataclass(frozen=True, kw_only=True)
class Round(State):
    """The state of a game of Dishonest Dice."""

    game = "dishonest_dice"
    rules: HouseRules
    opener: int
    standing: "Called | None" = None
    verdict: "Verdict | None" = None  # on show until the next call
    before_verdict: "Round | None" = None
    leavers: tuple[int, ...] = ()  # who have left since the verdict
    calls: tuple[Score, ...] = ()  # since the score to beat was last cleared
    reshakes: tuple[int | None, ...] = ()  # who has had to shake again, with None for everyone
    # Secrets, which no view may hold: the characters' dice, and whether one was turned for the standing call.
    cups: Mapping[int, tuple[int, ...]] = field(default_factory=dict, repr=False)
    turned: bool = field(default=False, repr=False)

    def is_character(self, player: int) -> bool:
        return bool(self.ledger.seat(player).character)


class Opened(Event[Round], kind="dice.opened"):
    """A round began."""

    opens = True
    round: int
    ledger: Ledger
    rules: HouseRules
    opener: int

    def apply(self, state: Round) -> Round:
        return Round(
            ledger=self.ledger,
            phase="calling",
            turn=self.opener,
            round=self.round,
            rules=self.rules,
            opener=self.opener,
        )

    def words(self, before: Round) -> str:
        return f"Round {self.round}. Everyone shakes. {self.ledger.name(self.opener)} opens."


class Called(Event[Round], kind="dice.called"):
    """A player called a score."""

    hides = True
    player: int
    said: str

    @property
    def score(self) -> Score:
        return Score.of(self.said)

    def apply(self, state: Round) -> Round:
        calls = (*state.calls, self.score)
        return replace(state, standing=self, calls=calls, turned=False, verdict=None, before_verdict=None)

    def words(self, before: Round) -> str:
        return f"{before.name(self.player)} calls {spoken(self.said)}."


class Cleared(Event[Round], kind="dice.cleared"):
    """There is no score to beat any more."""

    def apply(self, state: Round) -> Round:
        return replace(state, standing=None, calls=(), turned=False)


class TurnPassed(Event[Round], kind="dice.turn"):
    """The turn went to another player."""

    to: int

    def apply(self, state: Round) -> Round:
        return replace(state, turn=self.to, phase="calling")

    def words(self, before: Round) -> str:
        return "" if before.standing else f"{before.name(self.to)} opens."


class Challenged(Event[Round], kind="dice.challenged"):
    """A player said "Dishonesty" to the standing call."""

    player: int
    caller: int
    said: str

    def apply(self, state: Round) -> Round:
        return replace(state, phase="revealing")

    def words(self, before: Round) -> str:
        return f"Dishonesty! {before.name(self.player)} lifts {before.name(self.caller)}'s cup."

    def sound(self) -> Sound:
        return Sound.CHALLENGE


class Verdict(Event[Round], kind="dice.verdict"):
    """The lifted dice were compared with the call."""

    caller: int
    challenger: int
    said: str
    dice: tuple[int, ...]
    honest: bool

    def shows(self) -> tuple[int, ...]:
        return self.dice

    def apply(self, state: Round) -> Round:
        return replace(state, verdict=self, before_verdict=replace(state, last=()), leavers=())

    def words(self, before: Round) -> str:
        rolled = spoken(Score.of(self.dice)).capitalize()
        if self.honest:
            return f"{rolled}, on a call of {spoken(self.said)}. {before.name(self.caller)} was honest."
        return f"{rolled}, not {spoken(self.said)}."

    def sound(self) -> Sound:
        return Sound.TRUTH if self.honest else Sound.LIE

    def deeds(self, before: Round) -> list[Deed]:
        called, rolled = Score.of(self.said), Score.of(self.dice)
        if self.honest:
            return [Deed(WRONGLY_DOUBTED, self.caller, 1, "honest when challenged", adds_up=True)]
        boldness = called.rank - rolled.rank
        return [
            Deed(BOLDEST_LIE, self.caller, boldness, f"called {called} holding {rolled}"),
            Deed(SHARPEST, self.challenger, 1, "caught a liar", adds_up=True),
        ]


class Overturned(Event[Round], kind="dice.overturned"):
    """The last verdict is taken back, to be given again. Housekeeping since then stands."""

    amends = True

    def apply(self, state: Round) -> Round:
        return following(state.before_verdict or state, (event for event in state.last if event.aside))

    def words(self, before: Round) -> str:
        return "Corrected."


class LeftAfterVerdict(Event[Round], kind="dice.left_after_verdict"):
    """A player's leaving has left the verdict open to correction, after which they leave again."""

    player: int

    def apply(self, state: Round) -> Round:
        return replace(state, before_verdict=Overturned().apply(state), leavers=(*state.leavers, self.player))


def is_correctable(state: Round) -> bool:
    """Whether play has not gone on since the verdict. Seats that change after a leaving cannot be redone."""
    if state.leavers:
        return state.just(LeftAfterVerdict) and not any(event.aside for event in state.last)
    return state.just(Verdict)


class CallMended(Event[Round], kind="dice.call_mended"):
    """The lifted cup belongs to another call or caller than the box had."""

    caller: int
    said: str
    challenger: int

    def apply(self, state: Round) -> Round:
        return replace(state, standing=Called(self.caller, self.said), turn=self.challenger)

    def words(self, before: Round) -> str:
        return f"{before.name(self.caller)} had called {spoken(self.said)}."


class Reshake(Event[Round], kind="dice.reshake"):
    """One player shakes again or, with None, everyone does."""

    player: int | None

    def apply(self, state: Round) -> Round:
        kept = {player: dice for player, dice in state.cups.items() if self.player not in (None, player)}
        return replace(state, cups=kept, reshakes=(*state.reshakes, self.player))

    def words(self, before: Round) -> str:
        return f"{'Everyone' if self.player is None else before.name(self.player)} shakes again."


class Threw(Event[Round], kind="dice.threw"):
    """A character has these dice under its cup. It is a secret, so it has no words."""

    player: int
    dice: tuple[int, ...] = field(repr=False)

    def apply(self, state: Round) -> Round:
        return replace(state, cups={**state.cups, self.player: self.dice})


class Turned(Event[Round], kind="dice.turned"):
    """A character turned a die as it called, and now has these. It is a secret too."""

    player: int
    dice: tuple[int, ...] = field(repr=False)

    def apply(self, state: Round) -> Round:
        return replace(state, cups={**state.cups, self.player: self.dice}, turned=True)


class Remarked(Event[Round], kind="dice.remarked"):
    """What a character said as it moved, and what it was seen to do."""

    player: int
    line: str
    gesture: str

    def words(self, before: Round) -> str:
        return self.gesture


class Accused(Event[Round], kind="dice.accused"):
    """A player cried foul on a character's call, rightly or not."""

    player: int
    by: int
    guilty: bool

    def words(self, before: Round) -> str:
        accused, accuser = before.name(self.player), before.name(self.by)
        if self.guilty:
            return f"{accuser} caught {accused} turning a die!"
        return f"{accused} turned no die, so {accuser} is out."

    def deeds(self, before: Round) -> list[Deed]:
        return [Deed(KEENEST, self.by, 1, "caught a cheat", adds_up=True)] if self.guilty else []
