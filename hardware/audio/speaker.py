"""A speaker on any ALSA sound card: it plays each cue's tune, and then speaks its words."""

import shutil
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np

from companion.config import SpeakerConfig
from companion.cues import Countdown, Cue, Sound
from companion.downloads import default_folder
from hardware.audio.cards import Card, Direction, Kind, choose_card
from hardware.audio.scheduler import Joining, cuts_speech
from hardware.audio.settings import SoundSettings
from hardware.audio.speech import choose_voice
from hardware.audio.tunes import TUNES
from hardware.audio.waveform import RATE, Samples, as_wav, at_gain, at_own_rate, robbery_samples, tune_samples
from hardware.faults import Faults, PartError

MAX_WAITING = 8
FIRST_TUNE_SECONDS = 3.0
WAIT_FOR_WORDS = 0.3  # seconds of a count-in
_IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None

# A tune is rendered when its turn comes; words are being made ready while the tune plays.
Clip = Callable[[], bytes] | Future[bytes]


class Speaker:
    """Each clip is handed whole to its own `aplay`, so a busy game cannot make it stutter or run long.

    The card is chosen for each clip, so a speaker may be plugged in at any time.
    `on_play` is given each clip as it starts, with the time, and no samples when one is cut short.
    """

    def __init__(
        self,
        config: SpeakerConfig,
        faults: Faults,
        models: Path | None = None,
        settings: Callable[[], SoundSettings] = SoundSettings,
    ) -> None:
        self._config, self._faults, self._settings = config, faults, settings
        self._voice = choose_voice(config, models or default_folder())
        self._speech = ThreadPoolExecutor(1, thread_name_prefix="speech")
        self._changed = threading.Condition()
        self._waiting: deque[Clip] = deque()
        self._current: Clip | None = None
        self._player: subprocess.Popen[bytes] | None = None
        self._silence: subprocess.Popen[bytes] | None = None
        self.on_play: Callable[[Samples, float], None] | None = None
        self._tried = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    @property
    def card_name(self) -> str:
        return self._card().name

    @property
    def voice_name(self) -> str:
        return self._voice.name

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
        if self._silence:
            with self._silence:
                self._silence.kill()

    def play(self, cue: Cue, joining: Joining) -> None:
        with self._changed:
            if self._closing or joining is Joining.DROPPED:
                return
            if joining is Joining.CUTS_IN:
                if self._has_words() and not cuts_speech(cue, joining):
                    return
                self._cut()
            if len(self._waiting) < MAX_WAITING:
                self._waiting.extend(self._clips_of(cue))
                self._changed.notify_all()

    def _clips_of(self, cue: Cue) -> list[Clip]:
        lines = self._settings().lines(cue) if self._config.speech else []
        spoken = [self._speech.submit(self._say, line) for line in lines]
        if cue.countdown:
            return [partial(_robbery, cue.countdown, spoken[:1])]
        for line in spoken:
            line.add_done_callback(self._wake)
        return [partial(_tune, cue.sound), *spoken]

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
        """A voice that stays in memory is loaded only for a speaker that has been heard from."""
        if self._voice.stays_loaded and not self._speaker_works():
            self._voice.close()
            return b""
        with self._faults.watching("speech"):
            try:
                return self._voice.say(words)
            except PartError:
                if not self._closing:  # closing stops a voice in mid-sentence, which is no fault
                    raise
        return b""

    def _run(self) -> None:
        while (clip := self._next_clip()) is not None:
            if sound := clip.result() if isinstance(clip, Future) else clip():
                with self._faults.watching("speaker"):
                    self._play_out(clip, sound)
                self._tried.set()

    def _speaker_works(self) -> bool:
        return self._tried.wait(FIRST_TUNE_SECONDS) and "speaker" not in self._faults.current

    def _next_clip(self) -> Clip | None:
        with self._changed:
            self._current = self._player = None
            self._changed.wait_for(lambda: self._closing or (self._waiting and _ready(self._waiting[0])))
            self._current = None if self._closing else self._waiting.popleft()
            return self._current

    def _card(self) -> Card:
        return choose_card(self._config.device, Direction.PLAY)

    def _play_out(self, clip: Clip, sound: bytes) -> None:
        card, sound = self._card(), at_gain(sound, self._settings().gain)
        self._hold_open(card)
        with _start_player(card.device, sound) as player:
            self._tell(sound)
            with self._changed:
                self._player = player
                if self._current is not clip:
                    player.kill()
            try:
                player.wait(timeout=len(sound) / RATE + 5)  # twice its length, and then some
            except subprocess.TimeoutExpired as error:
                player.kill()
                raise PartError("The speaker has stopped answering.") from error
        if player.returncode:
            self._tell(b"")
        if player.returncode > 0:
            raise PartError(f"No speaker answers on {card.name}.")

    def _tell(self, sound: bytes) -> None:
        now = time.monotonic()
        if self.on_play:
            self.on_play(at_own_rate(sound) if sound else np.zeros(0, np.float32), now)

    def _hold_open(self, card: Card) -> None:
        """Plays endless silence to an I²S amplifier, which pops whenever its clock starts or stops."""
        if card.kind is Kind.I2S and (self._silence is None or self._silence.poll() is not None):
            form = ["-t", "raw", "-f", "S16_LE", "-c", "2", "-r", "48000"]
            self._silence = _aplay(card.device, *form, "/dev/zero", stdin=subprocess.DEVNULL)


def _ready(clip: Clip) -> bool:
    return not isinstance(clip, Future) or clip.done()


def _tune(sound: Sound) -> bytes:
    tune = TUNES[sound]
    return as_wav(tune_samples(tune)) if tune.notes else b""


def _robbery(countdown: Countdown, spoken: list[Future[bytes]]) -> bytes:
    """The robbery from this instant on, so that time spent waiting and rendering does not delay the bell.

    Its words end the count-in, and are left out if they are not ready in time.
    """
    ready, _ = wait(spoken, timeout=WAIT_FOR_WORDS)
    words = next((line.result() for line in ready if not line.cancelled()), b"")
    start, samples = robbery_samples(countdown, words)
    late = round((time.monotonic() - start) * RATE)
    return as_wav(samples[late:] if late >= 0 else np.pad(samples, (-late, 0)))


def _start_player(device: str, sound: bytes) -> subprocess.Popen[bytes]:
    with tempfile.TemporaryFile(dir=_IN_MEMORY) as clip:  # so the bell rings on a full disk too
        clip.write(sound)
        clip.seek(0)
        return _aplay(device, stdin=clip)


def _aplay(device: str, *words: str, stdin: IO[bytes] | int) -> subprocess.Popen[bytes]:
    if shutil.which("aplay") is None:
        raise PartError("The speaker is silent, because aplay (alsa-utils) is not installed.")
    return subprocess.Popen(["aplay", "-q", "-D", device, *words], stdin=stdin, stderr=subprocess.DEVNULL)
