"""Counts each throw in the zone once, with no button, for the loaded-dice test."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from companion.vision.tracking.reveal import SETTLE, without_strays
from companion.vision.tracking.track import Track
from companion.vision.tracking.watcher import Watcher

_KNOCK = 0.7  # seconds: dice that were lying counted so lately have been knocked, not picked up and thrown
_GIVE_UP = 1.5  # seconds at rest after which a throw that is still in doubt is left out whole


class ThrowCounter:
    """Dice that lay there when it `began` are not a throw."""

    def __init__(self, began: float, tell: Callable[[tuple[int, ...]], None]) -> None:
        self._began, self._tell = began, tell
        self._counted: WeakKeyDictionary[Track, float] = WeakKeyDictionary()  # by when each was born
        self._last: list[Track] = []

    def watch(self, watcher: Watcher) -> None:
        """Call after each frame."""
        uncounted = (track for track in watcher.scene.in_view if self._counted.get(track) != track.born)
        new = without_strays([track for track in uncounted if not track.was_showing(self._began)])
        if not (watcher.frame and watcher.up_to_date and any(track.face for track in new)):
            return
        rested = watcher.frame.at - max(watcher.changes.within(track.box) for track in new)
        dice = [die for track in new if (die := track.die) and die.sure]
        if rested < (SETTLE if len(dice) == len(new) else _GIVE_UP):
            return
        if not self._knocked(new):
            self._tell(tuple(die.face for die in dice) if len(dice) == len(new) else ())
        self._counted.update({track: track.born for track in new})
        # Or one in a few hundred later throws would land just like an old one, and be taken for it.
        watcher.scene.tracks = [t for t in watcher.scene.tracks if t.in_view or t not in self._last]
        self._last = new

    def _knocked(self, new: list[Track]) -> bool:
        landed = min(track.arrived for track in new)
        return any(old.cut_at is None and abs(landed - old.left) < _KNOCK for old in self._last)
