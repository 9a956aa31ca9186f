"""A speaker on any ALSA sound card: it plays each cue's tune, and then speaks its words."""

import os
import shutil
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import numpy as np

from companion.config import SpeakerConfig
from companion.cues import Countdown, Cue, Sound
from hardware.audio.scheduler import Entry
from hardware.audio.speech import choose_voice
from hardware.audio.tunes import TUNES
from hardware.audio.waveform import RATE, as_wav, robbery_samples, tune_samples
from hardware.faults import Faults, PartError

MAX_WAITING = 8
_URGENT = (Sound.ROBBERY, Sound.ALARM, Sound.HUSH)

# A tune is rendered when its turn comes; words are being made ready while the tune plays.
Clip = Callable[[], bytes] | Future[bytes]


class Speaker:
    """Each clip is handed whole to its own `aplay`, so a busy game cannot make it stutter or run long."""

    def __init__(self, config: SpeakerConfig, faults: Faults) -> None:
        self._config = config
        self._faults = faults
        self._voice = choose_voice(config)
        self._speech = ThreadPoolExecutor(1, thread_name_prefix="speech")
        self._changed = threading.Condition()
        self._waiting: deque[Clip] = deque()
        self._current: Clip | None = None
        self._player: subprocess.Popen[bytes] | None = None
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._cut()
        self._speech.shutdown(wait=False, cancel_futures=True)
        self._voice.close()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def play(self, cue: Cue, entry: Entry) -> None:
        with self._changed:
            if self._closing or entry is Entry.DROPPED:
                return
            if entry is Entry.CUTS_IN:
                if self._has_words() and not cue.words and cue.sound not in _URGENT:
                    return  # a mere beep does not cut a sentence short
                self._cut()
            if len(self._waiting) < MAX_WAITING:
                self._waiting.extend(self._clips_of(cue))
                self._changed.notify_all()

    def _clips_of(self, cue: Cue) -> list[Clip]:
        clips: list[Clip] = [partial(_robbery, cue.countdown) if cue.countdown else partial(_tune, cue.sound)]
        if cue.words and self._config.speech:
            spoken = self._speech.submit(self._say, cue.words)
            spoken.add_done_callback(self._wake)
            clips.append(spoken)
        return clips

    def _has_words(self) -> bool:
        return any(isinstance(clip, Future) for clip in (self._current, *self._waiting))

    def _cut(self) -> None:
        for clip in self._waiting:
            if isinstance(clip, Future):
                clip.cancel()
        self._waiting.clear()
        self._current = None
        if self._player:
            self._player.kill()
        self._changed.notify_all()

    def _wake(self, _: object) -> None:
        with self._changed:
            self._changed.notify_all()

    def _say(self, words: str) -> bytes:
        with self._faults.watching("speech"):
            return self._voice.say(words)
        return b""

    def _run(self) -> None:
        while (clip := self._next_clip()) is not None:
            if sound := clip.result() if isinstance(clip, Future) else clip():
                with self._faults.watching("speaker"):
                    self._play_out(clip, sound)

    def _next_clip(self) -> Clip | None:
        with self._changed:
            self._current = self._player = None
            self._changed.wait_for(lambda: self._closing or (self._waiting and _ready(self._waiting[0])))
            self._current = None if self._closing else self._waiting.popleft()
            return self._current

    def _play_out(self, clip: Clip, sound: bytes) -> None:
        with _start_player(self._config.device, sound) as player:
            with self._changed:
                self._player = player
                if self._current is not clip:
                    player.kill()
            try:
                player.wait(timeout=len(sound) / RATE + 5)  # twice its length, and then some
            except subprocess.TimeoutExpired as error:
                player.kill()
                raise PartError("The speaker has stopped answering.") from error
        if player.returncode > 0:
            raise PartError(f"No speaker answers on the sound device {self._config.device}.")


def _ready(clip: Clip) -> bool:
    return not isinstance(clip, Future) or clip.done()


def _tune(sound: Sound) -> bytes:
    tune = TUNES[sound]
    return as_wav(tune_samples(tune)) if tune.notes else b""


def _robbery(countdown: Countdown) -> bytes:
    """The robbery from this instant on, so that time spent waiting and rendering does not delay the bell."""
    start, samples = robbery_samples(countdown)
    late = round((time.monotonic() - start) * RATE)
    return as_wav(samples[late:] if late >= 0 else np.pad(samples, (-late, 0)))


def _start_player(device: str, sound: bytes) -> subprocess.Popen[bytes]:
    if shutil.which("aplay") is None:
        raise PartError("The speaker is silent, because aplay (alsa-utils) is not installed.")
    with os.fdopen(os.memfd_create("cue"), "w+b") as clip:  # in memory: the bell rings on a full disk too
        clip.write(sound)
        clip.seek(0)
        return subprocess.Popen(["aplay", "-q", "-D", device], stdin=clip, stderr=subprocess.DEVNULL)
