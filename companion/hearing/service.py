"""Listens to a microphone, and hands the commands that it hears to the table."""

import math
import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.downloads import HEARING
from companion.hearing import Floats, decibels
from companion.hearing.grammar import Phrases
from companion.hearing.microphone import Microphone, MicrophoneError
from companion.hearing.own_sound import OwnSound
from companion.hearing.recogniser import RecogniserProcess, Recognition
from companion.hearing.utterances import Utterance, UtteranceCutter
from companion.helper import HelperError
from companion.table.service import TableService

SWITCH = "listening"  # the host's setting, and the key of the status that the board shows
MOST_WAITING = 3  # utterances: on a machine that cannot keep up, the oldest is dropped
RETRY_SECONDS = 2.0
GLANCE_SECONDS = 0.5
SOUND_IS_RECENT = 1.5
TEST_SECONDS = 15.0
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
    a few seconds of sound are kept. `speaker_gain` gives the gain of what the box is playing, or 0.
    """

    def __init__(
        self,
        table: TableService,
        phrases: Phrases,
        models: Path,
        microphone: Microphone | None,
        speaker_gain: Callable[[], float],
    ) -> None:
        self.microphone, self.models = microphone, models
        self.test = CallTest()
        self.trouble = ""  # why the microphone gives no sound
        self._table, self._speaker_gain = table, speaker_gain
        self._recogniser = RecogniserProcess(models, phrases)
        self._waiting: queue.Queue[tuple[Utterance, float] | None] = queue.Queue()
        self._is_on = self._stored_switch()
        self._sound_at, self._level = -math.inf, SILENCE_DB
        self._call_seconds: float | None = None
        self._playing: Microphone | None = None
        self._pushed, self._one_push = UtteranceCutter(), threading.Lock()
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

    def lack(self) -> str | None:
        """What keeps it from taking any sound at all, and how to mend that."""
        return HEARING.lack(self.models) if self._is_on else SWITCHED_OFF

    def summary(self) -> str:
        """One sentence: what it listens through, or why it does not."""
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
        """The next piece from a microphone that is elsewhere, such as a browser's."""
        with self._one_push:
            self._feed(self._pushed, sound)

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
        cutter, own_sound = UtteranceCutter(), OwnSound()
        with closing(microphone.pieces()) as pieces:
            for piece in pieces:
                if self._closing.is_set() or not (self._is_on and is_wanted()):
                    return
                if microphone is self.microphone:
                    self._note_trouble("")
                masked = microphone.hears_the_box and own_sound.may_explain(piece, self._speaker_gain())
                self._feed(cutter, piece, masked)

    def _note_trouble(self, trouble: str, is_fault: bool = False) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._table.report("microphone", trouble if is_fault else None)

    def _feed(self, cutter: UtteranceCutter, sound: Floats, masked: bool = False) -> None:
        now = time.monotonic()
        fallen = self._level - 30 * (now - self._sound_at)  # like a needle, by 30 dB a second
        self._level = max(SILENCE_DB, fallen, decibels(sound))
        self._sound_at = now
        for utterance in cutter.feed(sound, masked):
            if self._table.snapshot.listening or self.test.is_running:
                self._hand_over(utterance, ended_at=now - (cutter.seconds - utterance.end))

    def _hand_over(self, utterance: Utterance, ended_at: float) -> None:
        if self._waiting.qsize() >= MOST_WAITING:
            with suppress(queue.Empty):
                self._waiting.get_nowait()
        self._waiting.put((utterance, ended_at))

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
            waiting = self._waiting.get(timeout=GLANCE_SECONDS)
            if waiting and self._is_on:
                self._deliver(self._recogniser.recognise(waiting[0]), ended_at=waiting[1])

    def _deliver(self, heard: Recognition | None, ended_at: float) -> None:
        if ended_at < (test := self.test).until:
            until = ended_at if heard and heard.sure else test.until
            self.test = CallTest(until, test.utterances + 1, heard)
        elif heard:
            self._table.hear(heard.command, heard.sure, ended_at)

    def _stored_switch(self) -> bool:
        return self._table.setting(SWITCH, True) is not False
