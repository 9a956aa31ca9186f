"""Follows the cups of a contest through the scene: all at once at their places, or in turn on a tray."""

import math
from dataclasses import dataclass, replace

from companion.sensors import Observation, Question
from companion.vision import boxes
from companion.vision.reading import Box
from companion.vision.scene.lumps import lumps, new_beside
from companion.vision.scene.places import Places
from companion.vision.scene.scene import Glance
from companion.vision.scene.stills import Still
from companion.vision.watching.news import AskedQuestion
from companion.vision.watching.spill import CountAdvice, Spill, observation
from companion.vision.watching.tipped import CountPieces, TippedCoins

STILL_SECONDS = 0.6
RESTING_ARM_SECONDS = 2.5  # what has lain beside the coins this long may be a sleeve: count anyway
ADVICE_AFTER = 5.0  # people need no telling while they are still reaching for the cup
_RESTLESS = 1.5  # seconds between counts of a place that never comes to rest as a whole
_SCOOPED = 0.75  # of a count: with fewer left, the coins are going back into their cup
_ELBOW_ROOM, _ARMS_LENGTH = 1.0, 2.0  # coin widths
_WINDOW = (0.13, 0.3)  # of the picture: the least and the most from a place to the edge of what is counted


@dataclass
class _Cup:
    """One cup of one question."""

    person: str | None
    coins: TippedCoins
    spill: Spill | None = None  # as last offered
    advice: CountAdvice = CountAdvice.NO_COINS  # while there is none
    is_final: bool = False  # the coins are being taken away, and their count stands
    counted_at: float = -math.inf  # of the frame that was counted last
    again_at: float = math.inf  # when to count again though nothing moves
    busy_since: float | None = None  # its place has been restless since then

    def is_due(self, now: float, quiet: float) -> bool:
        """Whether to count it now, noting that it is. `quiet` is for how long its place has lain still."""
        if quiet >= STILL_SECONDS:
            self.busy_since, due = None, now - quiet >= self.counted_at - STILL_SECONDS
        else:
            self.busy_since = now if self.busy_since is None else self.busy_since
            due = now - max(self.busy_since, self.counted_at) >= _RESTLESS
            self.advice = CountAdvice.HANDS if now - self.busy_since >= ADVICE_AFTER else self.advice
        if due := due or now >= self.again_at:
            self.counted_at, self.again_at = now, math.inf
        return due


class CoinWatcher:
    """Counts the cups that a question asks for. It has no thread and no clock of its own."""

    def __init__(self, count: CountPieces) -> None:
        self._count = count
        self._asked: AskedQuestion | None = None
        self._question: Question | None = None
        self._cups: list[_Cup] = []
        self._stills: tuple[Still, ...] = ()  # as they were when the contest's first cup was asked for
        self._told: tuple[tuple[int, ...], str] | None = None
        self._on_the_tray: _Cup | None = None  # the last cup that was asked for since the tray was seen bare

    @property
    def spills(self) -> dict[str, Spill]:
        """The coins last offered for each person."""
        return {cup.person: cup.spill for cup in self._cups if cup.person and cup.spill}

    def _begin(self, question: Question, glance: Glance, places: Places) -> None:
        """A question is put, perhaps the same one again."""
        self._told, last = None, self._question
        if question == last:
            return
        everyone = (question.person, *question.others)
        people = everyone if all(person in places.spots for person in everyone) else everyone[:1]
        if last is None or (question.hidden_at != last.hidden_at and not question.resumed):
            self._on_the_tray, self._stills = None, glance.stills
        elif not (question.resumed or self._cups[0].is_final):  # it may have been counted by hand
            self._on_the_tray = self._on_the_tray or self._cups[0]
        self._question = question
        self._cups = [
            _Cup(person, TippedCoins(self._count, self._stills, question, person)) for person in people
        ]

    def see(self, asked: AskedQuestion, glance: Glance, places: Places) -> Observation | None:
        """What the table should be told now, if that is news."""
        if asked is not self._asked:
            self._asked = asked
            self._begin(asked.question, glance, places)
        assert self._question
        for cup in self._cups:
            self._look(cup, glance, places)
        spills = [cup.spill for cup in self._cups if cup.spill]
        counts = tuple(spill.count.number for spill in spills) if len(spills) == len(self._cups) else ()
        is_tipping = any(cup.busy_since and cup.advice is CountAdvice.NO_COINS for cup in self._cups)
        is_late = glance.frame.at >= self._question.asked_at + ADVICE_AFTER and not is_tipping
        if (story := (counts, self._trouble())) == self._told or not (counts or is_late):
            return None
        self._told, asked.was_told = story, True
        told = observation(spills, story[1]) if counts else Observation(trouble=story[1])
        return replace(told, person=self._question.person if self._question.person in places.spots else None)

    def _trouble(self) -> str:
        """That of the first cup without a count, or else of the first with a doubt."""
        assert self._question
        waiting = [(cup, cup.advice) for cup in self._cups if cup.spill is None]
        doubted = [(cup, cup.spill.advice) for cup in self._cups if cup.spill and cup.spill.advice]
        for cup, advice in [*waiting, *doubted]:
            name = self._question.names.get(cup.person or "") if len(self._cups) > 1 else None
            if name and advice is CountAdvice.NO_COINS:
                return f"{name}, tip your cup."
            return f"{name}: {advice}" if name else str(advice)
        return ""

    def _look(self, cup: _Cup, glance: Glance, places: Places) -> None:
        assert self._question
        is_placed, part = cup.person in places.spots, glance.part(_window(cup.person, places, glance))
        quiet = glance.quiet(part.frame.bounds)
        if not cup.is_due(glance.frame.at, quiet):
            return
        spill = cup.coins.spill_in(part, places if is_placed else Places(), quiet >= STILL_SECONDS)
        if spill.advice is CountAdvice.DARK:
            cup.advice = CountAdvice.DARK
        elif spill.count.pieces:
            spill = replace(spill, doubt=CountAdvice.WHOSE) if places.spots and not is_placed else spill
            around = glance.part(boxes.grown(part.frame.bounds, 0.25))  # so that a cup there shows whole
            self._take(
                cup, _clear_of_hands(cup, spill, around, self._question.hidden_at, is_placed), is_placed
            )
        elif quiet >= STILL_SECONDS and not _is_hidden(cup, self._on_the_tray, glance):
            self._on_the_tray, cup.is_final, cup.advice = None, cup.spill is not None, CountAdvice.NO_COINS

    def _take(self, cup: _Cup, spill: Spill | None, is_placed: bool) -> None:
        if spill is None or cup.is_final:
            return
        last = None if is_placed else self._on_the_tray
        if last and last.person != cup.person:
            last.spill = last.spill or spill
            if last.spill.is_among(spill):
                cup.advice = CountAdvice.NOT_CLEARED
            else:  # quick hands can swap one cup's coins for the next with no bare tray between
                cup.spill = replace(spill, doubt=CountAdvice.MAYBE_NOT_CLEARED)
        elif cup.spill and spill.count.number < _SCOOPED * cup.spill.count.number:
            cup.is_final = cup.spill.advice is None
            cup.spill = cup.spill if cup.is_final else spill
        else:
            cup.spill, self._on_the_tray = spill.after(cup.spill) if cup.spill else spill, cup


def _window(person: str | None, places: Places, glance: Glance) -> Box:
    if person is None or person not in places.spots:
        return glance.frame.bounds
    least, most = (share * max(glance.frame.picture.shape) for share in _WINDOW)
    return boxes.square(places.spots[person], min(max(0.55 * places.room(person), least), most))


def _clear_of_hands(cup: _Cup, spill: Spill, glance: Glance, since: float, is_placed: bool) -> Spill | None:
    """The spill once no hand may be hiding a part of it, or as a guess if an arm stays. Until then, None.

    At a place, an arm further off is a neighbour's, unless coins have gone missing.
    """
    coins = [piece.box for piece in spill.count.pieces]
    quiet = min(glance.quiet(boxes.grown(box, _ELBOW_ROOM)) for box in coins)
    found = lumps(glance, coins, glance.stills_from(since), spill.others) if quiet >= STILL_SECONDS else []
    fewer = cup.spill is not None and spill.count.number < cup.spill.count.number
    reach = _ARMS_LENGTH if is_placed and not fewer else math.inf
    in_the_way = any(lump.is_new and not lump.is_cup and lump.gap < reach for lump in found)
    if quiet >= STILL_SECONDS and not in_the_way:
        is_touched = any(lump.may_hide_one for lump in found)
        return replace(spill, doubt=spill.doubt or CountAdvice.BEHIND) if is_touched else spill
    if quiet < RESTING_ARM_SECONDS:
        cup.again_at = glance.frame.at + (RESTING_ARM_SECONDS if in_the_way else STILL_SECONDS) - quiet
    elif cup.spill is None:
        return replace(spill, doubt=CountAdvice.HANDS)
    return None


def _is_hidden(cup: _Cup, last: _Cup | None, glance: Glance) -> bool:
    """The coins that were last seen here may only be under an arm."""
    spill = cup.spill or (last.spill if last else None)
    if spill is None:
        return False
    beside = new_beside(glance, [spill.count.pieces[0].box], glance.stills_from(spill.frame.at))
    return any(lump.gap < _ARMS_LENGTH and not lump.is_cup for lump in beside)
