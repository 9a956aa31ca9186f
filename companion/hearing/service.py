"""Listens to a microphone, and hands the commands that it hears to the table."""

import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median_low
from weakref import WeakSet

from companion.arbiter.vocabulary import vocabulary_of
from companion.downloads import HEARING
from companion.hearing import Floats, decibels
from companion.hearing.ear import Ear, Spoken
from companion.hearing.echo import resampled
from companion.hearing.microphone import Microphone, MicrophoneError
from companion.hearing.own_voice import OwnVoice
from companion.hearing.recogniser import RecogniserProcess, Recognition
from companion.helper import HelperError
from companion.table.service import TableService

SWITCH = "listening"  # the host's setting, and the key of the status that the board shows
MOST_WAITING = 8  # utterances: on a machine that cannot keep up, the oldest is dropped
RETRY_SECONDS = 2.0
GLANCE_SECONDS = 0.5
SOUND_IS_RECENT = 1.5
BROKEN_OFF = 1.0  # after a longer gap, what a browser sends is a new stream
TEST_SECONDS, TESTED_GAME = 15.0, "dishonest_dice"
NEXT_TABLE_DB = 14.0
SILENCE_DB = -90.0
SWITCHED_OFF = "The host has switched listening off."
NO_MICROPHONE = "No microphone is in use: start with `--microphone auto` to listen through one."
MODEL_FAILED = "The model for listening failed: check it with `companion download`. The keys still work."


@dataclass(frozen=True)
class CallTest:
    """A "say a call" test. Until it is over, what is heard goes here and not to the game."""

    until: float = -math.inf
    utterances: int = 0
    heard: Recognition | None = None

    @property
    def is_running(self) -> bool:
        return time.monotonic() < self.until


class ListeningService:
    """One thread captures and cuts out utterances, and another asks the model, which is in its own process.

    The model is loaded once there is sound, and unloaded when the host switches listening off. No more than
    a few seconds of sound are kept.
    """

    def __init__(self, table: TableService, models: Path, microphone: Microphone | None) -> None:
        self.microphone, self.models = microphone, models
        self.test = CallTest()
        self.trouble = ""  # why the microphone gives no sound
        self._table, self._recogniser = table, RecogniserProcess(models)
        self._understood_until = -math.inf
        self._loudness: deque[float] = deque(maxlen=3)
        self._own_voice, self._cues_up_to = OwnVoice(), 0
        self._waiting: queue.Queue[Spoken | None] = queue.Queue()
        self._is_on = self._stored_switch()
        self._sound_at, self._level = -math.inf, SILENCE_DB
        self._call_seconds: float | None = None
        self._playing: Microphone | None = None
        self._ears: WeakSet[Ear] = WeakSet()  # those that are in the room with the box's speaker
        self._browser, self._browser_at = Ear(), -math.inf
        self._one_piece = threading.RLock()
        self._closing = threading.Event()
        self._threads = [
            threading.Thread(target=self._capture, name="microphone", daemon=True),
            threading.Thread(target=self._recognise, name="hearing", daemon=True),
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closing.set()
        self._waiting.put(None)
        self._recogniser.close()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(timeout=5)
        self._recogniser.close()

    # What it is doing

    @property
    def is_on(self) -> bool:
        return self._is_on

    @property
    def is_listening(self) -> bool:
        return self._is_on and time.monotonic() < self._sound_at + SOUND_IS_RECENT

    @property
    def level(self) -> float:
        """The loudest recent sound, in dB of full scale."""
        return self._level if self.is_listening else SILENCE_DB

    @property
    def _browser_listens(self) -> bool:
        return time.monotonic() < self._browser_at + SOUND_IS_RECENT

    def lack(self) -> str | None:
        """What keeps it from taking any sound at all, and how to mend that."""
        return HEARING.lack(self.models) if self._is_on else SWITCHED_OFF

    def summary(self) -> str:
        """One sentence: what it listens through, or why it does not."""
        if self._is_on and self._browser_listens:
            return "Listening for calls through a browser."
        if why_not := self.lack() or self.trouble:
            return why_not
        if self.microphone is None:
            return NO_MICROPHONE
        if self.is_listening:
            return f"Listening for calls through {self.microphone.name}."
        return "It listens for calls whenever a microphone is plugged in."

    def time_a_call(self) -> float:
        """The seconds that the model takes for a call on this machine. Raises HelperError."""
        if self._call_seconds is None:
            try:
                self._call_seconds = self._recogniser.time_a_call()
            finally:
                if not self.is_listening:
                    self._recogniser.close()
        return self._call_seconds

    # What it can be asked to do

    def switch(self, on: bool) -> None:
        """Raises NotStored."""
        self._table.change_setting(SWITCH, on)
        self._is_on = on

    def begin_test(self) -> None:
        self.test = CallTest(until=time.monotonic() + TEST_SECONDS)

    def take(self, sound: Floats) -> None:
        """The next piece from a browser's microphone, which takes the place of the box's own."""
        with self._one_piece:
            if time.monotonic() > self._browser_at + BROKEN_OFF:
                self._browser = self._new_ear(hears_the_box=True)
            self._browser_at = time.monotonic()
            self._feed(self._browser, sound)

    def speaker_plays(self, sound: Floats, at: float, rate: int) -> None:
        """The box's speaker begins this clip. An empty one cuts the last short."""
        self._own_voice.box_sounds(len(sound) / rate, at)
        if self.is_listening:
            clip = resampled(sound, rate)
            with self._one_piece:
                for ear in self._ears:
                    ear.play(clip, at)

    def screen_speaks(self, seconds: float) -> None:
        """A screen speaks for the box, for at most this long from now."""
        self._own_voice.screen_speaks(seconds, time.monotonic())

    def play(self, recording: Microphone) -> None:
        """Listen to a recording too, in place of any earlier one. Returns at once."""
        self._playing = recording
        arguments = recording, lambda: self._playing is recording
        threading.Thread(target=self._listen_to, args=arguments, name="recording", daemon=True).start()

    # Capturing

    def _capture(self) -> None:
        while (microphone := self.microphone) and not self._closing.is_set():
            if self.lack():
                self._note_trouble("")
            else:
                try:
                    self._listen_to(microphone, lambda: True)
                except MicrophoneError as error:
                    self._note_trouble(str(error), is_fault=microphone.is_expected)
            self._closing.wait(RETRY_SECONDS if self._is_on else GLANCE_SECONDS)

    def _listen_to(self, microphone: Microphone, is_wanted: Callable[[], bool]) -> None:
        ear = self._new_ear(microphone.hears_the_box)
        with closing(microphone.pieces()) as pieces:
            for piece in pieces:
                if self._closing.is_set() or not (self._is_on and is_wanted()):
                    return
                if microphone is self.microphone:
                    self._note_trouble("")
                self._feed(ear, piece, counts=microphone is not self.microphone or not self._browser_listens)

    def _new_ear(self, hears_the_box: bool) -> Ear:
        ear = Ear()
        if hears_the_box:
            with self._one_piece:
                self._ears.add(ear)
        return ear

    def _note_trouble(self, trouble: str, is_fault: bool = False) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._table.report("microphone", trouble if is_fault else None)

    def _feed(self, ear: Ear, sound: Floats, counts: bool = True) -> None:
        now = time.monotonic()
        with self._one_piece:
            self._note_cues(now)
            fallen = self._level - 30 * (now - self._sound_at)  # like a needle, by 30 dB a second
            self._level, self._sound_at = max(SILENCE_DB, fallen, decibels(sound)), now
        for spoken in ear.feed(sound, now):
            if counts and (self._table.snapshot.listening or self.test.is_running):
                self._hand_over(spoken)

    def _note_cues(self, now: float) -> None:
        for snapshot in self._table.feed.after(self._cues_up_to, timeout=0):
            self._cues_up_to = snapshot.number
            for cue in snapshot.cues if self.is_listening else ():
                if cue.words:
                    self._own_voice.says(f"{cue.words} {cue.aside}", now)

    def _hand_over(self, spoken: Spoken) -> None:
        if self._waiting.qsize() >= MOST_WAITING:
            with suppress(queue.Empty):
                self._waiting.get_nowait()
        self._waiting.put(spoken)

    # Recognising

    def _recognise(self) -> None:
        shown, failed = False, False
        while not self._closing.is_set():
            try:
                self._recognise_next()
            except HelperError:
                if self._closing.is_set():
                    return
                failed = True
                self._table.report("listening", MODEL_FAILED)
                self._closing.wait(RETRY_SECONDS * 5)
            if failed and (self._recogniser.is_loaded or not self._is_on):
                failed = False
                self._table.report("listening", None)
            if shown != (self.is_listening and not failed):
                shown = not shown
                self._table.note(SWITCH, shown)

    def _recognise_next(self) -> None:
        self._is_on = self._stored_switch()  # a restored backup may have changed it
        if not self._is_on:
            self._recogniser.close()
        elif self.is_listening:
            self._recogniser.load()
        with suppress(queue.Empty):
            spoken = self._waiting.get(timeout=GLANCE_SECONDS)
            if spoken and self._is_on:
                (self._try if spoken.ended < self.test.until else self._hear)(spoken)

    def _hear(self, spoken: Spoken) -> None:
        """Words that were understood are not heard again as half of a pair."""
        if spoken.began < self._understood_until:
            return
        now = self._table.snapshot
        vocabulary = vocabulary_of(now.state.game if now.state else None, now.listening)
        heard = self._recogniser.recognise(spoken.sound, vocabulary)
        if heard and not self._own_voice.may_have_said(heard.phrase, spoken):
            self._table.hear(heard.command, heard.sure and self._is_at_the_table(spoken), spoken.began)
            if heard.is_a_move:
                self._understood_until = spoken.ended
                self._loudness.append(decibels(spoken.sound))

    def _is_at_the_table(self, spoken: Spoken) -> bool:
        """Words that are far fainter than the last few moves may be the next table's."""
        return not self._loudness or decibels(spoken.sound) > median_low(self._loudness) - NEXT_TABLE_DB

    def _try(self, spoken: Spoken) -> None:
        heard, test = self._recogniser.recognise(spoken.sound, vocabulary_of(TESTED_GAME)), self.test
        self.test = CallTest(spoken.ended if heard and heard.sure else test.until, test.utterances + 1, heard)

    def _stored_switch(self) -> bool:
        return self._table.setting(SWITCH, True) is not False
