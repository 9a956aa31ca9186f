"""The microphones that `--microphone` can name: an ALSA device, or a sound file played in real time."""

import importlib.util
import math
import select
import subprocess
import time
from collections.abc import Generator
from pathlib import Path

from companion.hearing import RATE, Floats, from_pcm
from companion.hearing.microphone import PIECE, Microphone, MicrophoneError, Playback
from companion.hearing.recordings import load_apart
from hardware.audio.cards import AUTO, Card, Direction, choose_card

STALLED_SECONDS = 3.0
_SUFFIXES = (".wav", ".mp3", ".m4a", ".flac", ".ogg", ".opus", ".aac", ".aiff", ".webm", ".mp4")


def choose_microphone(spec: str) -> Microphone | None:
    """`spec` is auto, none, an ALSA device or a file. Raises RecordingError for an unusable file."""
    if spec == "none":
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
                for piece in _read(recorder):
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
    form = ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE), f"--period-size={PIECE}"]
    try:
        return subprocess.Popen(
            ["arecord", "-q", "-D", device, *form],
            bufsize=0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that Ctrl-C is not taken for an unplugged microphone
        )
    except FileNotFoundError as error:
        raise MicrophoneError("The box cannot listen until arecord (alsa-utils) is installed.") from error


def _read(recorder: subprocess.Popen[bytes]) -> Generator[Floats, None, None]:
    """Until the recorder ends or stalls. A device with no clock, such as `null`, is held to real time."""
    assert recorder.stdout
    due, data = time.monotonic(), b""
    while select.select([recorder.stdout], [], [], STALLED_SECONDS)[0]:
        if not (more := recorder.stdout.read(2 * PIECE - len(data))):
            return
        data += more
        if len(data) == 2 * PIECE:
            yield from_pcm(data)
            due, data = due + 0.99 * PIECE / RATE, b""  # no real card's clock is 1% fast
            time.sleep(max(0.0, due - time.monotonic()))
