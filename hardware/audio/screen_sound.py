"""Plans what a big screen plays as the box's speaker, by the same choices as the box makes."""

import threading
import time
from collections.abc import Iterable
from typing import Any

from companion.cues import Clock, Cue
from companion.table.feed import KEPT, Snapshot
from hardware.audio.scheduler import CueScheduler, Joining, cuts_speech, robbery_parts
from hardware.audio.settings import SoundSettings
from hardware.audio.tunes import TUNES

WORDS_IN_COUNT_IN = 1.0  # seconds before eyes shut

Step = dict[str, Any]


class ScreenSound:
    """Turns cues into steps that a browser only has to carry out. Any number of screens may share one.

    A step says whether to `hush` the tunes and `cut` the speech now, which `tunes` to start `at` which times,
    and which `words` to say from `words_at` on, all at a `volume` from 0 to 1. Times are on the box's clock.
    """

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._scheduler = CueScheduler()
        self._planned: dict[int, list[Step]] = {}
        self._lock = threading.Lock()

    def steps(self, snapshots: Iterable[Snapshot], settings: SoundSettings) -> list[Step]:
        """Each snapshot's cues are planned once, by the first screen that asks."""
        with self._lock:
            return [step for each in snapshots if each.cues for step in self._steps_of(each, settings)]

    def _steps_of(self, snapshot: Snapshot, settings: SoundSettings) -> list[Step]:
        if snapshot.number not in self._planned:
            self._planned = {n: steps for n, steps in self._planned.items() if n > snapshot.number - KEPT}
            steps = (self._plan(cue, settings) for cue in snapshot.cues)
            self._planned[snapshot.number] = [step for step in steps if step]
        return self._planned[snapshot.number]

    def _plan(self, cue: Cue, settings: SoundSettings) -> Step | None:
        now, busy_until = self._clock(), self._scheduler.pitch.ends_at
        joining = self._scheduler.add(cue, now)
        if joining is Joining.DROPPED:
            return None
        start = now if joining is Joining.CUTS_IN else max(now, busy_until)
        tunes = robbery_parts(cue.countdown) if cue.countdown else [(start, TUNES[cue.sound])]
        ends_at = self._scheduler.pitch.ends_at
        return {
            "sound": cue.sound.value,
            "hush": joining is Joining.CUTS_IN,
            "cut": cuts_speech(cue, joining),
            "tunes": [{"at": at, "notes": tune.notes} for at, tune in tunes],
            "words": " ".join(settings.lines(cue)),
            "words_at": cue.countdown.shut_at - WORDS_IN_COUNT_IN if cue.countdown else ends_at,
            "volume": settings.gain,
        }
