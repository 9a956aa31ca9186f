"""Follows the cups of a reveal through the camera's frames. It has no thread and no clock of its own."""

from dataclasses import dataclass, replace

from companion.sensors import Observation, Question
from companion.vision.counting.background import Background, CountPieces
from companion.vision.counting.spill import CountAdvice, SpiltCoins
from companion.vision.counting.stills import STILL_SECONDS, RecentStills, quiet_seconds
from companion.vision.tracking.scene import Glance

RESTING_ARM_SECONDS = 3.0  # what has lain across the rim this long may be a sleeve or a mug: count anyway
ADVICE_AFTER = 5.0  # people need no telling while they are still reaching for the cup
SCOOPED = 0.75  # of a count: with fewer left, the coins are going back into their cup


@dataclass
class _Cup:
    """One question. While `blocked`, the zone has not been seen clear of the `leftovers` of the last cup."""

    question: Question
    blocked: bool = False
    leftovers: SpiltCoins | None = None
    spill: SpiltCoins | None = None  # as last offered
    advice: CountAdvice = CountAdvice.NO_COINS  # while there is none
    is_final: bool = False  # the coins are being taken away, and their count stands
    is_cleared: bool = False  # and they are all gone
    examined: float | None = None  # the start of the last spell of rest that was counted
    busy_since: float | None = None  # hands have been in the zone since then
    told: tuple[tuple[int, ...], str] | None = None


class CupWatcher:
    """Give it every glance while a game is on. It counts only those that come with a question."""

    def __init__(self, count_pieces: CountPieces) -> None:
        self._count_pieces = count_pieces
        self._stills = RecentStills()
        self._background: Background | None = None
        self._cup: _Cup | None = None
        self._began_at = 0.0
        self._spills: dict[str | None, SpiltCoins] = {}  # of this reveal, by person

    def forget(self) -> None:
        self._stills.clear()
        self._background, self._cup, self._spills = None, None, {}

    def see(self, glance: Glance, question: Question | None) -> Observation | None:
        """What the table should be told now, if that is news."""
        self._stills.see(glance)
        if question is None:
            return None
        if self._cup is None or self._cup.question is not question:
            self._cup = self._next_cup(question)
        cup, earlier = self._cup, self._cup.spill
        self._look(cup, glance)
        if cup.spill is None:
            is_tipping = cup.busy_since is not None and cup.advice is not CountAdvice.HANDS
            is_late = glance.frame.at >= question.asked_at + ADVICE_AFTER
            is_due = earlier is not None or (is_late and not is_tipping)
            return _if_news(cup, Observation(trouble=str(cup.advice))) if is_due else None
        return None if cup.spill is earlier else _if_news(cup, cup.spill.observation())

    def _next_cup(self, question: Question) -> _Cup:
        last = self._cup
        leftovers = None if last is None or last.is_cleared else last.spill or last.leftovers
        if last is None or question.hidden_at > self._began_at:
            before = self._stills.at(question.hidden_at)
            self._began_at = question.asked_at
            if not (last and leftovers and leftovers.still_lies_in(before)):
                self._background, self._spills = Background(self._count_pieces, before), {}
                return _Cup(question)
        if last.question.person == question.person and not last.blocked:  # asked again after an undo
            return _Cup(question)
        return _Cup(question, blocked=not last.is_cleared, leftovers=leftovers)

    def _look(self, cup: _Cup, glance: Glance) -> None:
        assert self._background
        quiet = quiet_seconds(glance)
        if cup.is_cleared or cup.examined == glance.changes.latest:
            return
        if quiet < STILL_SECONDS:
            _wait_for_hands(cup, glance.frame.at)
            return
        picture = glance.frame.steadied()
        has_arm = self._background.is_reached_into(picture)
        if has_arm and quiet < RESTING_ARM_SECONDS:
            _wait_for_hands(cup, glance.frame.at)
            return
        cup.examined, cup.busy_since = glance.changes.latest, None
        spill = self._background.added_in(picture)
        if spill.advice is CountAdvice.DARK:
            cup.advice = CountAdvice.DARK
        elif not has_arm:
            self._take(cup, spill)
        elif cup.spill is None and spill.count.pieces:
            self._take(cup, replace(spill, doubt=CountAdvice.HANDS))

    def _take(self, cup: _Cup, spill: SpiltCoins) -> None:
        number = spill.count.number
        if cup.spill and not cup.blocked and number < SCOOPED * cup.spill.count.number:
            cup.is_final = True
        if cup.is_final:
            cup.is_cleared = not number
        elif not number:
            cup.blocked, cup.leftovers, cup.spill = False, None, None
            cup.advice = CountAdvice.NO_COINS
        elif cup.blocked and not self._is_own(cup, spill):
            _take_while_blocked(cup, spill)
        else:
            cup.blocked, cup.leftovers = False, None
            cup.spill = self._spills[cup.question.person] = spill

    def _is_own(self, cup: _Cup, spill: SpiltCoins) -> bool:
        """After an undo, the coins on the table may be those that this very cup was counted from."""
        own = self._spills.get(cup.question.person)
        return own is not None and own.still_lies_in(spill.picture)


def _wait_for_hands(cup: _Cup, now: float) -> None:
    if cup.busy_since is None:
        cup.busy_since = now
    if now >= cup.busy_since + ADVICE_AFTER:
        cup.advice = CountAdvice.HANDS


def _take_while_blocked(cup: _Cup, spill: SpiltCoins) -> None:
    """Quick hands can swap one cup's coins for the next with no bare table between: that count is a guess."""
    cup.leftovers = cup.leftovers or spill
    if cup.leftovers.still_lies_in(spill.picture, among=spill.count.number):
        cup.advice = CountAdvice.NOT_CLEARED
    else:
        cup.spill = replace(spill, doubt=CountAdvice.MAYBE_NOT_CLEARED)


def _if_news(cup: _Cup, observation: Observation) -> Observation | None:
    told, cup.told = cup.told, (observation.values, observation.trouble)
    return None if told == cup.told else observation
