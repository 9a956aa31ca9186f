"""Listening in the running product: the real arecord on ALSA's file plugin, the real model and server."""

from contextlib import suppress

import numpy as np
import psutil
import pytest

from benchmarks.hearing import hearing_round
from companion.config import Config
from companion.downloads import default_folder
from hardware.audio.checks import sound_checks, sound_checks_alone
from hardware.audio.microphones import AlsaMicrophone
from tests.command import run
from tests.hardware.conftest import eventually
from tests.hearing.sounds import scene
from tests.live import live_table

# An ALSA device that gives what is in a file, and cannot be opened while the file is not there.
DEVICE = """pcm.tavern {{ type file; slave.pcm null; file "/dev/null"; infile "{}"; format "raw" }}"""


def as_a_card_gives_it(sound):
    """Two channels of 32 bits at 48 kHz."""
    faster = 3 * np.fft.irfft(np.fft.rfft(sound), 3 * len(sound))
    return (faster * 2**31).astype("<i4").repeat(2).tobytes()


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    sound = tmp_path / "microphone.raw"
    (tmp_path / ".asoundrc").write_text(DEVICE.format(sound))
    monkeypatch.setenv("TAVERN_MODELS", str(default_folder()))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("companion.hearing.service.RETRY_SECONDS", 0.1)

    def plug_in(*parts):
        (tmp_path / "next.raw").write_bytes(as_a_card_gives_it(scene(*parts, 60)))
        (tmp_path / "next.raw").replace(sound)
        return sound

    return plug_in


def children(word):
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found += [child] if word in " ".join(child.cmdline()) else []
    return found


def test_a_microphone_that_is_unplugged_and_comes_back_and_the_hosts_switch(tmp_path, plug_in):
    with live_table(tmp_path / "data", camera=None, microphone=AlsaMicrophone("tavern")) as live:
        live.start()
        missing = live.until(lambda now: now.status["faults"]).status["faults"]["microphone"]
        assert missing.startswith("No microphone answers on the sound device tavern")

        sound = plug_in(0.6, "forty-two")
        live.until(lambda now: now.view["to_beat"] == "42" and now.status.get("listening"))
        assert live.table.snapshot.status["faults"] == {}
        assert sound_checks(live.parts.listening)[0][:2] == ("Microphone", True)

        sound.unlink()
        children("arecord")[0].kill()
        live.until(lambda now: "microphone" in now.status["faults"])
        children("hearing.recogniser")[0].kill()  # and the model's process dies too
        plug_in(0.6, "fifty-four", 1.5, "fifty-four")
        live.until(lambda now: now.view["to_beat"] == "54" and not now.status["faults"])

        assert live.post("/api/listening", {"on": False}).accepted()["on"] is False
        live.until(lambda now: not now.status["listening"])
        eventually(lambda: not children("arecord") and not children("hearing.recogniser"))
    with live_table(tmp_path / "data", camera=None, microphone=AlsaMicrophone("tavern")) as live:
        assert live.get("/api/listening").accepted()["summary"] == "The host has switched listening off."


def test_with_no_model_the_game_goes_on_and_says_how_to_get_it(tmp_path):
    config = Config(models=str(tmp_path / "none"))
    with live_table(tmp_path / "data", None, config, microphone=AlsaMicrophone("tavern")) as live:
        live.start()
        assert live.do("call", said="42")["to_beat"] == "42"
        assert "`companion download hearing`" in live.get("/api/listening").accepted()["summary"]
        assert live.post("/api/demo/say", {"words": "forty-two"}).status == 409
        assert not children("arecord")


def test_the_doctor_times_the_model_and_says_when_the_machine_is_too_slow(plug_in, monkeypatch):
    plug_in()
    monkeypatch.setattr("hardware.audio.checks.SLOWEST_ANSWER", 0.39)  # under the pause and any real work
    microphone, speed = sound_checks_alone(Config(microphone="tavern"))
    assert microphone[:3] == ("Microphone", True, "Sound comes from the sound device tavern.")
    assert speed[1] is False and speed[2].startswith("This machine is too slow to listen. A call is answered")
    assert not children("hearing.recogniser")


def test_an_unreadable_recording_stops_the_start_with_one_sentence(tmp_path):
    (tmp_path / "notes.wav").write_text("no sound")
    done = run("demo", "--microphone", tmp_path / "notes.wav", "--port", 0, "--data", tmp_path / "data")
    assert done.returncode == 1 and "notes.wav is not a sound file that can be read" in done.stderr


def test_a_spoken_round_with_talk_between_the_calls_needs_no_press():
    script = [(words, 0.7) for words in ("forty-two", "Go on then.", "I fold", "double six", "Dishonesty!")]
    with hearing_round.spoken_table(script, ["Ada", "Bram", "Cora"]) as (table, seconds):
        won = next(view for view in hearing_round.play(table, seconds + 60) if view["winner"])
    verdict = won["verdict"]
    assert (won["winner"], verdict["caller"], verdict["called"]) == ("Ada", "Cora", "66")
