"""The box's buttons, buzzer, lamps, display and speaker: button edges come out, cues and screens go in."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from companion.config import Config
from companion.cues import Cue, Edge, Report, Screen
from companion.downloads import models_folder
from hardware.audio.settings import SoundSettings
from hardware.audio.speaker import Speaker
from hardware.audio.tunes import BELL_HZ, SHUT_HZ
from hardware.display.oled import Display
from hardware.faults import Faults
from hardware.gpio.buttons import Buttons
from hardware.gpio.mock_pins import open_mock_header
from hardware.gpio.pins import open_header
from hardware.gpio.signals import Signals

BUTTON_TEST_SECONDS = 2.0


class Box:
    """Opens whatever parts it finds, and reports the rest.

    The parts are named pins, buttons, buzzer, lamps, display, speaker and speech.
    `on_edge` and `report` are called from the box's own threads, and must return quickly.
    With `mock`, the same code runs on gpiozero's mock pins, and there is no speaker or display.
    """

    def __init__(
        self,
        config: Config,
        on_edge: Callable[[Edge], None],
        report: Report,
        mock: bool = False,
        sound_settings: Callable[[], SoundSettings] = SoundSettings,
    ) -> None:
        self.config = config
        self.mock = mock
        self.screen = Screen()
        self._on_edge = on_edge
        self._faults = Faults(report)
        self._header: Any = None
        self._buttons = Buttons(self._pass_on)
        self._signals = Signals(self._faults)
        self._display = Display(config.display, self._faults) if config.display.enabled and not mock else None
        self.speaker: Speaker | None = None
        if config.speaker.enabled and not mock:
            self.speaker = Speaker(config.speaker, self._faults, models_folder(config.models), sound_settings)
        self._one_cue = threading.Lock()
        self._fingers = {name: threading.RLock() for name in config.buttons}
        self._testing_until = -math.inf
        self._tested: Counter[str] = Counter()
        self._in_play: set[str] = set()

    @property
    def faults(self) -> dict[str, str]:
        """What is wrong now, by part."""
        return dict(self._faults.current)

    def start(self) -> None:
        if self.config.pins():
            with self._faults.watching("pins"):
                self._header = open_mock_header() if self.mock else open_header()
        if self._header:
            self._claim_pins()
        for part in (self._signals, self._display, self.speaker):
            if part:
                part.start()

    def close(self) -> None:
        for part in (self._buttons, self._signals, self._display, self.speaker, self._header):
            if part:
                with self._faults.watching("box"):
                    part.close()
        self._header = None

    def play(self, cue: Cue) -> None:
        """Returns at once."""
        with self._one_cue:
            joining = self._signals.play(cue)
            if self.speaker:
                self.speaker.play(cue, joining)

    def show(self, screen: Screen) -> None:
        """Returns at once."""
        self.screen = screen
        if self._display:
            self._display.show(screen)

    def cover_display(self, screen: Screen, seconds: float) -> None:
        """Shows this screen for a while, whatever the game shows meanwhile."""
        if self._display:
            self._display.cover(screen, seconds)

    def outputs(self) -> dict[str, Any]:
        """`{"lamps": {"truth": bool, "lie": bool}, "buzzer": Hz}`, where 0 Hz is silence."""
        return self._signals.outputs()

    def held_buttons(self) -> list[str]:
        return self._buttons.held()

    def test_buttons(self) -> dict[str, int]:
        """Counts presses instead of playing them, until it has not been called for two seconds."""
        if time.monotonic() > self._testing_until:
            self._tested.clear()
        self._testing_until = time.monotonic() + BUTTON_TEST_SECONDS
        return {name: self._tested[name] for name in self.config.buttons}

    def press(self, button: str, seconds: float = 0.05) -> None:
        """Presses a mock button, and returns once its release has been delivered."""
        with self._finger_on(button):
            self.set_button(button, True)
            time.sleep(seconds)
            self.set_button(button, False)

    def set_button(self, button: str, down: bool) -> None:
        """Holds or releases a mock button, and returns once that edge has been delivered."""
        with self._finger_on(button):
            pin = self.mock_pin(self.config.buttons[button])
            (pin.drive_low if down else pin.drive_high)()
            self._buttons.wait_until(button, down)

    def mock_pin(self, number: int) -> Any:
        if not (self.mock and self._header):
            raise ValueError("Only a running box on mock pins can be worked from the screen.")
        return self._header.pin(number)

    def robbery_heard(self) -> tuple[float, float] | None:
        """When the mock buzzer began the latest robbery's noise and its bell; None until that bell rings."""
        shut = bell = None
        for at, hz in self.mock_pin(self.config.buzzer.pin).pitches.copy():
            if hz == SHUT_HZ:
                shut, bell = at, None
            elif hz == BELL_HZ and bell is None:
                bell = at
        return (shut, bell) if shut and bell else None

    def _finger_on(self, button: str) -> threading.RLock:
        if button not in self._fingers:
            raise ValueError(f"This box has no such button: it has {', '.join(self._fingers) or 'none'}.")
        return self._fingers[button]

    def _claim_pins(self) -> None:
        with self._faults.watching("buttons"):
            self._buttons.open(self.config.buttons, self._header)
        with self._faults.watching("lamps"):
            self._signals.open_lamps(self.config.lamps, self._header)
        if self.config.buzzer.enabled:
            with self._faults.watching("buzzer"):
                self._signals.open_buzzer(self.config.buzzer.pin, self._header)

    def _pass_on(self, edge: Edge) -> None:
        """A press goes whole to the game or to the button test, so that the game never misses a release."""
        if edge.down and edge.at < self._testing_until:
            self._tested[edge.button] += 1
        elif edge.down:
            self._in_play.add(edge.button)
            self._on_edge(edge)
        elif edge.button in self._in_play:
            self._in_play.remove(edge.button)
            self._on_edge(edge)
