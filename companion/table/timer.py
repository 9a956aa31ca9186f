"""The clock of a game's `Timer`. The box plays a whole countdown from one cue; this knows when it is over."""

from companion.cues import COUNT_IN_SECONDS, Countdown, Cue, Sound
from companion.games.core.errors import require
from companion.games.core.waits import Timer
from companion.games.messages import Command

GRACE = 0.08  # the bell is stored this much after it rings, so that a press made before it is in by then
LATE_CRY_SECONDS = 4.0  # after the bell, for a hand still on the coins and a phone's lag


class CountdownClock:
    """Runs one timer at a time, and remembers the last one that ran to its end."""

    def __init__(self) -> None:
        self.countdown: Countdown | None = None
        self.timer: Timer | None = None  # that is running, or that last ran to its end
        self.bell_at: float | None = None  # of that timer

    @property
    def due(self) -> float | None:
        return self.countdown.bell_at + GRACE if self.countdown else None

    def next_change(self, now: float) -> float | None:
        """When the bell is due, or cries begin or cease to count."""
        times = (self.countdown and self.countdown.shut_at, self.due, self._last_cry_at)
        return min((at for at in times if at and (at > now or at == self.due)), default=None)

    def start(self, timer: Timer, now: float) -> Cue:
        self.timer, self.bell_at = timer, now + COUNT_IN_SECONDS + timer.seconds
        self.countdown = Countdown(now + COUNT_IN_SECONDS, self.bell_at, timer.noise)
        return Cue(Sound.ROBBERY, timer.headline and f"{timer.headline.capitalize()}!", self.countdown)

    def cut_short(self) -> Cue:
        self.countdown = self.timer = self.bell_at = None
        return Cue(Sound.HUSH)

    def has_rung(self, now: float) -> bool:
        """True once for each countdown."""
        if self.due is None or now < self.due:
            return False
        self.countdown = None
        return True

    def is_cry(self, command: Command) -> bool:
        return self.timer is not None and type(command) in self.timer.cries.values()

    def takes_cries(self, at: float) -> bool:
        """From the end of the count-in until a few seconds after the bell."""
        too_soon = self.countdown is not None and at < self.countdown.shut_at
        return not too_soon and self._last_cry_at is not None and at < self._last_cry_at

    def require_in_time(self, at: float) -> None:
        too_soon = self.countdown is not None
        require(
            self.takes_cries(at), "Too soon: the count-in is not over." if too_soon else "Too late for that."
        )

    @property
    def _last_cry_at(self) -> float | None:
        return None if self.bell_at is None else self.bell_at + LATE_CRY_SECONDS
