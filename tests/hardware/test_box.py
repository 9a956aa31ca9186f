import threading
import time

from gpiozero import LED

from companion.cues import Countdown, Cue, Screen, Sound
from hardware.audio.tunes import TUNES
from hardware.gpio.mock_pins import open_mock_header
from tests.hardware.conftest import eventually

QUIET = {"display": {"enabled": False}, "speaker": {"enabled": False}}


def test_a_verdict_reaches_the_pins_and_a_hush_clears_them(start_box, reports):
    box = start_box()
    box.play(Cue(Sound.TRUTH))
    eventually(lambda: box.outputs()["lamps"] == {"truth": True, "lie": False})
    pitches = box.mock_pin(box.config.buzzer.pin).pitches
    eventually(lambda: TUNES[Sound.TRUTH].notes[-1].hz in [hz for _, hz in pitches.copy()])
    box.play(Cue(Sound.HUSH))
    eventually(lambda: box.outputs() == {"lamps": {"truth": False, "lie": False}, "buzzer": 0})
    assert reports == {}


def test_the_bell_rings_on_the_buzzer_and_never_early(start_box):
    box = start_box()
    countdown = Countdown(time.monotonic() + 0.1, time.monotonic() + 0.5)
    box.play(Cue(Sound.ROBBERY, countdown=countdown))
    shut, bell = eventually(box.robbery_heard)
    assert countdown.shut_at <= shut < countdown.bell_at <= bell


def test_with_no_hardware_it_says_what_is_missing_and_carries_on(start_box, reports, programs, monkeypatch):
    monkeypatch.setattr("hardware.gpio.pins.pi_model", lambda: None)
    box = start_box(mock=False, display={"bus": 99})
    box.play(Cue(Sound.LIE, "Bram lied."))
    box.show(Screen(big="LIE"))
    eventually(lambda: len(reports) == 4)
    assert reports == {
        "pins": "This is not a Raspberry Pi, so it has no buttons, buzzer or lamps.",
        "display": "No display answers at 0x3c on I²C bus 99.",
        "speaker": "The speaker is silent, because aplay (alsa-utils) is not installed.",
        "speech": "The box cannot speak, because espeak-ng is not installed.",
    }


def test_parts_that_are_switched_off_are_not_missed(start_box, reports):
    box = start_box(mock=False, buttons={}, lamps={}, buzzer={"enabled": False}, **QUIET)
    box.play(Cue(Sound.WIN, "Ada wins."))
    box.close()
    assert reports == {}


def test_a_pin_in_use_costs_only_its_own_part(start_box, reports, edges, monkeypatch):
    header = open_mock_header()
    monkeypatch.setattr("hardware.box.open_mock_header", lambda: header)
    with LED(17, pin_factory=header), LED(12, pin_factory=header):
        box = start_box()
        box.press("2")
        box.play(Cue(Sound.TRUTH))
        eventually(lambda: box.outputs()["lamps"]["truth"])
    assert edges.get_nowait().button == "2"
    assert set(reports) == {"buttons", "buzzer"}
    assert "1 on GPIO 17" in reports["buttons"]


def test_closing_leaves_no_thread(start_box):
    before = set(threading.enumerate())
    start_box().close()
    assert set(threading.enumerate()) <= before
