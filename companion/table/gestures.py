"""The buttons as a device: turns their edges into taps and holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.arbiter.inputs import Input, Press, Source
from companion.cues import DIGITS, Edge, Report
from companion.games.core.names import listed

CHORD = ("out", "undo")
CHORD_SECONDS = 3.0
CHORD_TOGETHER = 2.0  # the chord's two buttons must go down within this of each other
STUCK_SECONDS = 15.0


@dataclass(frozen=True)
class _Down:
    at: float
    holds_at: float | None


class Gestures:
    """A button taps as it goes down, unless holding it could mean something else: then as it comes up.

    `hold_seconds` says how long a hold of a button takes just now, or None if a hold means nothing.
    """

    def __init__(self, hold_seconds: Callable[[str], float | None], report: Report) -> None:
        self._hold_seconds, self._report = hold_seconds, report
        self._down: dict[str, _Down] = {}
        self._stuck_at: dict[str, float] = {}  # for each button that is down and not yet stuck
        self._stuck: set[str] = set()
        self._chord_at: float | None = None

    @property
    def due(self) -> float | None:
        times = [self._chord_at, *self._stuck_at.values(), *(down.holds_at for down in self._down.values())]
        return min((at for at in times if at is not None), default=None)

    def edge(self, edge: Edge) -> Iterator[Input]:
        yield from self.inputs(edge.at)
        self._stuck.discard(edge.button)
        self._stuck_at.pop(edge.button, None)
        if edge.down:
            self._stuck_at[edge.button] = edge.at + STUCK_SECONDS
            yield from self._pressed(edge)
        elif edge.button in CHORD and self._chord_at is not None:
            self._chord_at = None
        elif down := self._down.pop(edge.button, None):
            yield Input(Source.BUTTONS, down.at, Press(edge.button))

    def inputs(self, now: float) -> Iterator[Input]:
        if self._chord_at is not None and now >= self._chord_at:
            self._chord_at = None
            yield Input(Source.BUTTONS, now, Press(CHORD[0], "chord"))
        for button, down in list(self._down.items()):
            if down.holds_at is not None and now >= down.holds_at:
                del self._down[button]
                yield Input(Source.BUTTONS, down.at, Press(button, "hold"))
        for button in [button for button, at in self._stuck_at.items() if now >= at]:
            del self._stuck_at[button]
            self._down.pop(button, None)  # so that coming free is no tap
            self._stuck.add(button)
        stuck = listed(sorted(button.title() for button in self._stuck))
        self._report("a stuck button", stuck and f"Stuck down: {stuck}. The other buttons still work.")

    def _pressed(self, edge: Edge) -> Iterator[Input]:
        for digit in [button for button in self._down if button in DIGITS]:  # one finger rolling to the next
            yield Input(Source.BUTTONS, self._down.pop(digit).at, Press(digit))
        seconds = self._hold_seconds(edge.button)
        if seconds is None and edge.button not in CHORD:
            yield Input(Source.BUTTONS, edge.at, Press(edge.button))
            return
        self._down[edge.button] = _Down(edge.at, None if seconds is None else edge.at + seconds)
        if all(b in self._down and edge.at - self._down[b].at < CHORD_TOGETHER for b in CHORD):
            self._down = {button: down for button, down in self._down.items() if button not in CHORD}
            self._chord_at = edge.at + CHORD_SECONDS
