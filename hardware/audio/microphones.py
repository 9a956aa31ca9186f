"""The microphones that `--microphone` can name: an ALSA device, or a sound file played in real time."""

import importlib.util
import math
import select
import shutil
import subprocess
import time
from collections.abc import Generator, Iterable
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.hearing import RATE, Floats
from companion.hearing.microphone import PIECE, Microphone, MicrophoneError, Playback
from companion.hearing.recordings import load_apart
from hardware.audio.cards import AUTO, Card, Direction, choose_card
from hardware.system import pi_model

STALLED_SECONDS = 3.0
# Cards are asked for what most of them make: two channels of 32 bits at 48 kHz. ALSA's own way down to the
# model's rate has no filter, so it turns the clink of coins into tones, and its way to one channel averages
# in the empty half of an I²S microphone.
_STEP = 3
_PIECE_BYTES = PIECE * _STEP * 2 * 4
_LOW_PASS = np.sinc(np.arange(-60, 61) * 2 * 7600 / (RATE * _STEP)) * np.kaiser(121, 6)
_LOW_PASS = (_LOW_PASS / _LOW_PASS.sum()).astype(np.float32)
_SUFFIXES = (".wav", ".mp3", ".m4a", ".flac", ".ogg", ".opus", ".aac", ".aiff", ".webm", ".mp4")


def choose_microphone(spec: str) -> Microphone | None:
    """`spec` is auto, none, an ALSA device or a file. Raises RecordingError for an unusable file."""
    if spec == "none" or (spec == AUTO and not pi_model() and not shutil.which("arecord")):
        return None
    path = Path(spec).expanduser()
    if spec == AUTO or not ("/" in spec or path.suffix.lower() in _SUFFIXES or path.is_file()):
        return AlsaMicrophone(spec)
    if importlib.util.find_spec("av") is None:  # the listening service says how to get the extra
        return None
    return Playback(load_apart(path), f"the recording {path.name}", silence_after=math.inf)


class AlsaMicrophone:
    """Captures through `arecord`. The card is chosen anew each time, so it may come back in any socket."""

    hears_the_box = True

    def __init__(self, device: str) -> None:
        self._device = device
        self.is_expected = device != AUTO

    @property
    def name(self) -> str:
        return self._card().name

    def pieces(self) -> Generator[Floats, None, None]:
        card = self._card()
        with _start_recorder(card.device) as recorder:
            try:
                for piece in _for_the_model(_read(recorder)):
                    self.is_expected = True
                    yield piece
            finally:
                recorder.kill()
        if self._device != AUTO:
            raise MicrophoneError(f"No microphone answers on {card.name}: plug it in, or see `arecord -L`.")
        if self.is_expected:
            raise MicrophoneError("The microphone is gone: plug it in again. The keys still work.")
        raise MicrophoneError("No microphone answers: plug in a USB one, and the box will find it.")

    def _card(self) -> Card:
        return choose_card(self._device, Direction.CAPTURE)


def _start_recorder(device: str) -> subprocess.Popen[bytes]:
    form = ["-t", "raw", "-f", "S32_LE", "-c", "2", "-r", str(RATE * _STEP), f"--period-size={PIECE * _STEP}"]
    try:
        return subprocess.Popen(
            ["arecord", "-q", "-D", f'plug:"{device}"', *form],
            bufsize=0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that Ctrl-C is not taken for an unplugged microphone
        )
    except FileNotFoundError as error:
        raise MicrophoneError("The box cannot listen until arecord (alsa-utils) is installed.") from error


def _read(recorder: subprocess.Popen[bytes]) -> Generator[bytes, None, None]:
    """Until the recorder ends or stalls. A device with no clock, such as `null`, is held to real time."""
    assert recorder.stdout
    due, data = time.monotonic(), b""
    while select.select([recorder.stdout], [], [], STALLED_SECONDS)[0]:
        if not (more := recorder.stdout.read(_PIECE_BYTES - len(data))):
            return
        data += more
        if len(data) == _PIECE_BYTES:
            yield data
            due, data = due + 0.99 * PIECE / RATE, b""  # no real card's clock is 1% fast
            time.sleep(max(0.0, due - time.monotonic()))


def _for_the_model(pieces: Iterable[bytes]) -> Generator[Floats, None, None]:
    """The channel that has carried more sound, filtered and brought down to the model's rate."""
    carried, earlier = np.zeros(2), np.zeros(len(_LOW_PASS) - 1, np.float32)
    for piece in pieces:
        channels = np.frombuffer(piece, "<i4").reshape(-1, 2).astype(np.float32) / np.float32(2**31)
        carried += channels.var(axis=0)
        sound = np.concatenate([earlier, channels[:, carried.argmax()]])
        earlier = sound[-len(earlier) :]
        yield np.asarray(sliding_window_view(sound, len(_LOW_PASS))[::_STEP] @ _LOW_PASS, np.float32)
