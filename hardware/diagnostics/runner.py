"""What the doctor can do to a running box, from the page and from the terminal alike."""

from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

from companion.cues import Cue, Screen, Sound
from companion.vision.camera.service import CameraService
from hardware.audio.checks import Finding
from hardware.box import Box
from hardware.diagnostics import checks
from hardware.diagnostics.sound_pins import check_sound_pins
from hardware.wifi.network import Network

TEST_SCREEN = Screen("Top line", "Display", "Nothing should be cut off", "Bottom line")
TEST_SCREEN_SECONDS = 4.0

# What a person should notice when each output is tried.
TRIALS = {
    "buzzer": "The buzzer plays three rising notes.",
    "truth": "The truth lamp shines for three seconds.",
    "lie": "The lie lamp flickers for three seconds.",
    "display": "The display shows four lines.",
    "speaker": "The speaker pips, and says a sentence.",
}
_CUES = {
    "buzzer": Cue(Sound.READY),
    "truth": Cue(Sound.TRUTH),
    "lie": Cue(Sound.LIE),
    "speaker": Cue(Sound.DONE, "The speaker works."),
}


class Presses(TypedDict):
    """The button test so far: how often each button was pressed, and which are down now."""

    counts: dict[str, int]
    held: list[str]


class Diagnostics:
    """Runs the checks, tries each output and counts button presses, on parts that are already open."""

    def __init__(
        self,
        box: Box,
        camera: CameraService,
        network: Network,
        data_dir: Path,
        sound_checks: Callable[[], list[Finding]] = list,
    ) -> None:
        self._sound_checks = sound_checks
        self._box, self._camera, self._network, self._data_dir = box, camera, network, data_dir

    def checks(self) -> list[checks.Check]:
        return [
            checks.check_camera(self._camera),
            checks.check_reader(self._camera),
            *checks.check_parts(self._box),
            *check_sound_pins(self._box.config),
            *(checks.Check(*finding) for finding in self._sound_checks()),
            checks.check_disk(self._data_dir),
            checks.check_power(),
            checks.check_network(self._network),
        ]

    def trials(self) -> dict[str, str]:
        """The outputs that this box has open, each with what trying it should do."""
        config, pins, real = self._box.config, "pins" not in self._box.faults, not self._box.mock
        fitted = {
            "buzzer": pins and config.buzzer.enabled,
            **dict.fromkeys(config.lamps, pins),
            "display": real and config.display.enabled,
            "speaker": real and config.speaker.enabled,
        }
        return {output: sentence for output, sentence in TRIALS.items() if fitted.get(output)}

    def try_output(self, output: str) -> None:
        if output not in self.trials():
            raise ValueError(f"The outputs that can be tried are: {', '.join(self.trials()) or 'none'}.")
        if output in _CUES:
            self._box.play(_CUES[output])
        else:
            self._box.cover_display(TEST_SCREEN, TEST_SCREEN_SECONDS)

    def presses(self) -> Presses:
        """While this keeps being called, presses are counted and do not reach the game."""
        counts = {} if "pins" in self._box.faults else self._box.test_buttons()
        return {"counts": counts, "held": self._box.held_buttons()}
