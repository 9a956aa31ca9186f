"""Counts each throw in the zone once, with no button, for the loaded-dice test."""

import math
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from companion.vision import boxes
from companion.vision.reading import Box
from companion.vision.watching.dice import DiceWatcher
from companion.vision.watching.reveal import SETTLE, without_strays
from companion.vision.watching.track import Track

_KNOCK = 0.7  # seconds: dice that were lying counted so lately may have been knocked, not thrown
_KNOCKED_BY = 2.0  # die widths
_SCATTER = 0.15  # die widths by which two readings of one die may differ
_GIVE_UP = 1.5  # seconds at rest after which a throw that is still in doubt is left out


class LeftOut(StrEnum):
    """Why a throw was not counted."""

    UNREADABLE = "a die could not be read"
    TOO_FEW = "a die was missing or was not thrown"
    KNOCKED = "the dice were only knocked"


@dataclass(frozen=True)
class Throw:
    """All the faces of one throw, or none and why."""

    faces: tuple[int, ...] = ()
    left_out: LeftOut | None = None


class ThrowCounter:
    """Tells whole throws only. Dice that lay there when it `began` are not one."""

    def __init__(self, began: float) -> None:
        self._began = self._told_at = began
        self._last: dict[Track, tuple[int | None, Box]] = {}  # each die as it lay when it was told
        self._last_seen = -math.inf  # when they last all lay there
        self._sizes = Counter[int]()
        self._waiting: tuple[list[Track], LeftOut] | None = None  # at rest, but not yet fit to count

    def watch(self, watcher: DiceWatcher) -> Throw | None:
        """Call after each frame."""
        if (glance := watcher.scene.glance) is None:
            return None
        now, (*_, tray) = glance.frame.at, watcher.seats()
        if len(self._stayed()) == len(self._last):
            self._last_seen = now
        if self._waiting and not any(track.in_view for track in self._waiting[0]):
            return self._tell(self._waiting[0], now, self._waiting[1])
        new = without_strays([track for track in watcher.tracks.in_view if self._thrown(track)])
        if not (
            tray.is_up_to_date(now) and any(track.face and not self._half_covered(track) for track in new)
        ):
            return None
        rested = min(glance.quiet(track.box) for track in new)
        if rested < SETTLE:
            return None
        if (doubt := self._doubt(new)) and rested < _GIVE_UP:
            self._waiting = new, doubt
            return None
        if doubt is not LeftOut.UNREADABLE and not self._stayed():
            self._sizes[len(new)] += 1
        return self._tell(new, now, doubt or (LeftOut.KNOCKED if self._knocked(new) else None))

    def _thrown(self, track: Track) -> bool:
        """A die may land just as one did some throws ago, and is then taken for it by the tracking."""
        if track.placed_at > self._told_at:
            return True
        return track not in self._last and track.placed_at > self._began and track.arrived > self._told_at

    def _half_covered(self, track: Track) -> bool:
        """It is what shows of a counted die, with a hand resting on the rest."""
        lay = (boxes.grown(box, _SCATTER) for _, box in self._last.values())
        return not track.sure and any(boxes.around([box, track.box]) == box for box in lay)

    def _stayed(self) -> list[Track]:
        """The dice of the last throw that still lie as they did."""
        return [track for track in self._last if track.in_view and not self._thrown(track)]

    def _doubt(self, new: list[Track]) -> LeftOut | None:
        """A whole throw has as many dice as most throws have had."""
        if not all(track.sure for track in new):
            return LeftOut.UNREADABLE
        usual = max(self._sizes, key=lambda size: (self._sizes[size], size), default=0)
        return LeftOut.TOO_FEW if len(new) < usual else None

    def _knocked(self, new: list[Track]) -> bool:
        def slid(track: Track) -> bool:
            lay = self._last.values()
            return any(face == track.face and boxes.apart(box, track.box) < _KNOCKED_BY for face, box in lay)

        soon = min(track.placed_at for track in new) - self._last_seen < _KNOCK
        swapped = any(track.cut_at is not None or track.born > self._told_at for track in self._last)
        return soon and not swapped and all(map(slid, new))

    def _tell(self, new: list[Track], now: float, left_out: LeftOut | None) -> Throw:
        self._last = {track: (track.face, track.box) for track in self._stayed() + new}
        self._told_at, self._last_seen, self._waiting = now, now, None
        if left_out:
            return Throw(left_out=left_out)
        return Throw(tuple(die.face for track in new if (die := track.die)))
