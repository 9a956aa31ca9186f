"""Synthetic voices, from espeak-ng, flite and Piper. They stand in for people where no recording exists."""

import io
import random
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial

from benchmarks.hearing import script
from companion.downloads import VOICE, default_folder
from companion.hearing import RATE, Floats, from_pcm
from companion.hearing.echo import resampled
from companion.hearing.recordings import decode_recording
from hardware.audio.speech import Piper
from hardware.audio.waveform import without_silence

ESPEAK = ("en-gb", "en-us+f3")
FLITE = ("awb", "rms", "slt", "kal16")

Say = Callable[[str], Floats]


@dataclass(frozen=True)
class Clip:
    """A sound, and what it means: a call's two digits, another command's fields, or None for talk."""

    sound: Floats
    meaning: str | None
    words: str = ""
    game: str = script.DICE
    speaker: str = ""


def espeak(voice: str, words: str) -> Floats:
    return _from_program(["espeak-ng", "--stdout", "-s", "150", "-v", voice, words])


def flite(voice: str, words: str) -> Floats:
    return _from_program(["flite", "-voice", voice, "-t", words, "-o", "/dev/stdout"])


@contextmanager
def natural_voice() -> Iterator[Say]:
    """The box's own voice, which is also the demo's."""
    with closing(Piper(default_folder() / VOICE.name)) as piper:
        yield lambda words: _trimmed(piper.say(words))


def unstudied_voices() -> Iterator[Say]:
    """The voices on which no bar was chosen. That was done on ESPEAK, awb, slt and Piper's ljspeech."""
    yield from (partial(flite, voice) for voice in ("rms", "kal16"))
    with natural_voice() as say:
        yield say


def synthetic_clips() -> Iterator[Clip]:
    """Each voice reads a script of its own, each line a little deeper and slower or higher and faster."""
    chance = random.Random(16)
    for say in unstudied_voices():
        for words, meaning, game in script.lines(chance):
            yield Clip(_at_speed(say(words), chance.uniform(0.87, 1.13)), meaning, words, game)


def _at_speed(sound: Floats, speed: float) -> Floats:
    return resampled(sound, 100 * round(RATE * speed / 100))


def _from_program(command: list[str]) -> Floats:
    return _trimmed(subprocess.run(command, capture_output=True, check=True).stdout)


def _trimmed(wav: bytes) -> Floats:
    """Without the silence at either end, so that the clip ends when the voice does."""
    return without_silence(from_pcm(decode_recording(io.BytesIO(wav), "A voice")))
