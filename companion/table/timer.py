"""The robbery's clock. The box plays the whole robbery from one cue; this only knows when it is over."""

from companion.cues import COUNT_IN_SECONDS, Countdown, Cue, Sound

PLAIN_SECONDS = 6.0  # with no game running
GRACE = 0.08  # the bell is stored this much after it rings, so that a press made before it is in by then


class RobberyTimer:
    def __init__(self) -> None:
        self.countdown: Countdown | None = None
        self.bell_at: float | None = None  # of the robbery that is running or that last ran to its end
        self.last_word = ""

    @property
    def due(self) -> float | None:
        return self.countdown.bell_at + GRACE if self.countdown else None

    def start(
        self, now: float, seconds: float = PLAIN_SECONDS, noise: str = "cover", last_word: str = ""
    ) -> Cue:
        self.bell_at, self.last_word = now + COUNT_IN_SECONDS + seconds, last_word
        self.countdown = Countdown(now + COUNT_IN_SECONDS, self.bell_at, noise)
        return Cue(Sound.ROBBERY, countdown=self.countdown)

    def cut_short(self) -> Cue:
        self.countdown = self.bell_at = None
        return Cue(Sound.HUSH)

    def has_rung(self, now: float) -> bool:
        """True once for each robbery."""
        if self.due is None or now < self.due:
            return False
        self.countdown = None
        return True
