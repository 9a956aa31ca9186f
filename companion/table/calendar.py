"""Dates and nights, on a machine that may not know what day it is."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

from companion.cues import Clock
from companion.store.store import Store

PAUSE_BETWEEN_NIGHTS = 6 * 3600


def system_knows_the_date() -> bool:
    """A Pi has no clock of its own, and only learns the date from a network."""
    is_a_board = Path("/proc/device-tree/model").exists()
    return not is_a_board or Path("/run/systemd/timesync/synchronized").exists()


class Calendar:
    """Believes the host's phone first, and the system only when that has been set."""

    def __init__(
        self,
        clock: Clock = time.monotonic,
        wall: Clock = time.time,
        wall_is_set: Callable[[], bool] = system_knows_the_date,
    ) -> None:
        self.clock = clock
        self._wall, self._wall_is_set = wall, wall_is_set
        self._told: tuple[float, timezone] | None = None

    @property
    def known(self) -> bool:
        return self._told is not None or self._wall_is_set()

    def tell(self, now: float, minutes_east: int) -> None:
        self._told = now - self.clock(), timezone(timedelta(minutes=minutes_east))

    def now(self) -> float:
        return self._told[0] + self.clock() if self._told else self._wall()

    def date(self, seconds_ago: float = 0) -> str | None:
        moment = datetime.fromtimestamp(self.now() - seconds_ago, UTC)
        return moment.astimezone(self._told and self._told[1]).date().isoformat() if self.known else None


class Nights:
    """A night ends at a long pause. The next begins with the next round that is opened."""

    def __init__(self, store: Store, calendar: Calendar, last_move_at: float | None) -> None:
        self._store, self._calendar = store, calendar
        self._before_restart = last_move_at
        self._moved = self._started = calendar.clock()
        self._begun: tuple[int, float] | None = None  # the night that this process began, and when

    def tonight(self, new_game: bool = False) -> int | None:
        """The night that is under way, or None if the last one is over. Each move's transaction asks.

        The end is stored, so that neither an undo nor a restart can take the table back into that night.
        """
        if self._has_ended(new_game):
            self._store.end_night()
        return self._store.open_night()

    def begin(self) -> int:
        """Within the transaction of the night's first round."""
        night = self._store.begin_night(self._calendar.date())
        self._begun = night, self._calendar.clock()
        return night

    def moved(self, opened: bool) -> None:
        self._moved = self._calendar.clock()
        if opened:
            self._before_restart = None

    def learn_date(self) -> None:
        """The date has come late: give it to the night that began without one."""
        if self._begun and (night := self._store.night(self._begun[0])) and night.date is None:
            date = self._calendar.date(seconds_ago=self._calendar.clock() - self._begun[1])
            if date:
                self._store.date_night(night.id, date)

    def _long_pause(self) -> bool:
        return self._calendar.clock() - self._moved > PAUSE_BETWEEN_NIGHTS

    def _has_ended(self, new_game: bool) -> bool:
        if self._long_pause() or self._before_restart is None:
            return self._long_pause()
        if not self._calendar.known:
            return new_game  # a kicked plug and a week in the cupboard look alike
        started = self._calendar.now() - (self._calendar.clock() - self._started)
        return abs(started - self._before_restart) > PAUSE_BETWEEN_NIGHTS
