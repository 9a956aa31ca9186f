import io
import shutil
import subprocess
import time
import wave
from contextlib import suppress

import numpy as np
import psutil
import pytest

from companion.config import SpeakerConfig
from companion.cues import Countdown, Cue, Sound
from hardware.audio.cards import Card, Kind
from hardware.audio.scheduler import Joining
from hardware.audio.settings import SoundSettings
from hardware.audio.speaker import Speaker
from hardware.audio.tunes import BELL_HZ, TUNES
from hardware.audio.waveform import RATE, as_wav, from_wav, robbery_samples, tune_samples
from hardware.faults import Faults
from tests.hardware.conftest import eventually

APLAY = shutil.which("aplay")

# Keeps each clip, and goes on "playing" for as long as the clip is a sentence that says so.
FAKE_APLAY = """
import os, sys, time
if sys.argv[-1] == "/dev/zero":
    time.sleep(60)
clip, kept = sys.stdin.buffer.read(), os.path.dirname(sys.argv[0]) + f"/{time.monotonic_ns():020}"
open(kept, "wb").write(clip)
os.rename(kept, kept + ".clip")
time.sleep(60 if b"on and on" in clip else 0)
"""
FAKE_ESPEAK = """
import sys, time
words = sys.stdin.read()
time.sleep(3 if "slow" in words else 0)
print(words, end="")
"""


@pytest.fixture
def settings():
    return {}


@pytest.fixture
def speaker(programs, reports, settings):
    programs("aplay", FAKE_APLAY)
    programs("espeak-ng", FAKE_ESPEAK)
    config = SpeakerConfig(device="default", natural_voice=False)
    speaker = Speaker(config, Faults(reports.__setitem__), settings=lambda: SoundSettings(**settings))
    speaker.start()
    yield speaker
    speaker.close()


@pytest.fixture
def played(tmp_path):
    def played(count):
        eventually(lambda: len(list(tmp_path.glob("bin/*.clip"))) >= count)
        return [path.read_bytes() for path in sorted(tmp_path.glob("bin/*.clip"))]

    return played


def wav_of(sound):
    return as_wav(tune_samples(TUNES[sound]))


def robbery():
    now = time.monotonic()
    return Cue(Sound.ROBBERY, countdown=Countdown(now + 1.5, now + 7.5))


def test_the_words_follow_the_tune(speaker, played):
    speaker.play(Cue(Sound.LIE, "Five-three. Bram lied."), Joining.CUTS_IN)
    speaker.play(Cue(Sound.WIN), Joining.FOLLOWS)
    assert played(3) == [wav_of(Sound.LIE), b"Five-three. Bram lied.\n", wav_of(Sound.WIN)]


@pytest.mark.parametrize(("words", "clips_before"), [("It talks on and on.", 2), ("A slow voice.", 1)])
def test_speech_never_holds_up_a_robbery(speaker, played, words, clips_before):
    speaker.play(Cue(Sound.DONE, words), Joining.CUTS_IN)
    played(clips_before)
    speaker.play(robbery(), Joining.CUTS_IN)
    with wave.open(io.BytesIO(played(clips_before + 1)[clips_before])) as clip:
        assert clip.getnframes() > 6 * RATE


def test_a_beep_does_not_cut_a_sentence_short_but_newer_words_do(speaker, played):
    speaker.play(Cue(Sound.DONE, "It talks on and on."), Joining.CUTS_IN)
    played(2)
    speaker.play(Cue(Sound.KEY), Joining.CUTS_IN)
    speaker.play(Cue(Sound.OUT, "Ada folds."), Joining.CUTS_IN)
    assert played(4)[2:] == [wav_of(Sound.OUT), b"Ada folds.\n"]


@pytest.mark.parametrize(
    ("talk", "said"), [("tunes", []), ("brief", [b"Lie.\n"]), ("chatty", [b"Lie.\n", b"Again.\n"])]
)
def test_the_host_chooses_how_much_it_talks(speaker, played, settings, talk, said):
    settings["talk"] = talk
    speaker.play(Cue(Sound.LIE, "Lie.", aside="Again."), Joining.CUTS_IN)
    speaker.play(Cue(Sound.WIN), Joining.FOLLOWS)
    assert played(2 + len(said)) == [wav_of(Sound.LIE), *said, wav_of(Sound.WIN)]


def test_the_host_sets_the_volume(speaker, played, settings):
    settings["volume"] = 50
    speaker.play(Cue(Sound.WIN), Joining.CUTS_IN)
    quiet, full = from_wav(played(1)[0])[0], from_wav(wav_of(Sound.WIN))[0]
    assert quiet == pytest.approx(full / 4, abs=0.001)


@pytest.mark.parametrize(("kind", "holders"), [(Kind.I2S, 1), (Kind.USB, 0)])
def test_an_amplifier_that_would_pop_is_held_open_between_clips(speaker, played, monkeypatch, kind, holders):
    monkeypatch.setattr("hardware.audio.speaker.choose_card", lambda *_: Card("amplifier", "it", kind))
    speaker.play(Cue(Sound.LIE, "Lie."), Joining.CUTS_IN)
    played(2)
    holding = [child for child in psutil.Process().children() if plays_silence(child)]
    speaker.close()
    assert len(holding) == holders
    assert not any(child.is_running() for child in holding)


def plays_silence(process):
    with suppress(psutil.Error):
        return "/dev/zero" in process.cmdline()


def test_a_listener_is_given_what_is_played_at_its_volume(speaker, played, settings):
    settings["volume"], told = 50, []
    speaker.on_play = lambda samples, at: told.append(samples)
    speaker.play(Cue(Sound.WIN), Joining.CUTS_IN)
    assert eventually(lambda: told)[0] == pytest.approx(from_wav(played(1)[0])[0])


def test_a_robberys_words_end_its_count_in_and_move_nothing_else():
    countdown, shut = Countdown(101.5, 107.5), round(1.5 * RATE)
    _, plain = robbery_samples(countdown)
    _, spoken = robbery_samples(countdown, as_wav(np.full(8000, 0.5, np.float32), 16000))
    assert spoken[shut - RATE // 2 : shut] == pytest.approx(0.5, abs=0.001)
    assert np.array_equal(spoken[shut:], plain[shut:])


def test_a_speaker_that_fails_is_reported_until_it_plays_again(speaker, programs, reports):
    programs("aplay", "raise SystemExit(1)")
    speaker.play(Cue(Sound.KEY), Joining.CUTS_IN)
    assert eventually(lambda: reports.get("speaker")) == "No speaker answers on the sound device default."
    programs("aplay", "")
    speaker.play(Cue(Sound.KEY), Joining.CUTS_IN)
    eventually(lambda: reports["speaker"] is None)


@pytest.mark.parametrize("noise", ["cover", "ticks", "silent"])
def test_the_bell_is_six_seconds_into_the_noise_to_two_milliseconds(noise):
    start, samples = robbery_samples(Countdown(101.5, 107.5, noise))
    bell_wave = np.exp(2j * np.pi * BELL_HZ * np.arange(len(samples)) / RATE)
    window = np.ones(RATE // 250) / (RATE // 250)
    strength = abs(np.convolve(samples * bell_wave, window, "same"))
    assert start + np.argmax(strength > 0.15) / RATE == pytest.approx(107.5, abs=0.002)


@pytest.mark.skipif(APLAY is None, reason="needs alsa-utils")
def test_the_real_aplay_takes_a_clip():
    assert subprocess.run([APLAY, "-q", "-D", "null"], input=wav_of(Sound.KEY)).returncode == 0
