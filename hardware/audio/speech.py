"""Turns words into WAV sound, always in another process, so that it cannot hold up the game."""

import importlib.util
import re
import subprocess
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from companion.config import SpeakerConfig
from companion.downloads import VOICE
from companion.helper import Helper, HelperError
from hardware.faults import PartError

MAX_CHARACTERS = 1000  # the rules of a game are the longest
TIMEOUT_SECONDS = 30


class Voice(Protocol):
    """A speech synthesiser. `say` gives a 16-bit mono WAV, or raises PartError."""

    name: str
    stays_loaded: bool

    def say(self, words: str) -> bytes: ...

    def close(self) -> None: ...


def choose_voice(config: SpeakerConfig, models: Path) -> Voice:
    """The configured Piper voice, or else the downloaded one, or else espeak-ng."""
    if config.piper_folder:
        return Piper(Path(config.piper_folder))
    if config.natural_voice and VOICE.lack(models) is None:
        return Piper(models / VOICE.name)
    return Espeak(config.voice)


def with_sayable_names(words: str, names: Sequence[str]) -> str:
    """The words, with "Seat 3" for each name that an English voice would spell out or leave silent."""
    seats = {name: f"Seat {seat}" for seat, name in enumerate(names, 1) if not _is_sayable(name)}
    if not seats:
        return words
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda found: seats.get(found[0], found[0]), words)


def _is_sayable(name: str) -> bool:
    letters = [
        c for c in unicodedata.normalize("NFKD", name) if c.isalnum() and unicodedata.category(c) != "Lm"
    ]
    return bool(letters) and all(c.isascii() or unicodedata.name(c, "").startswith("LATIN") for c in letters)


def _as_plain_line(words: str) -> bytes:
    """Both voices take [[...]] as phonemes, and control characters as commands. A name is neither."""
    plain = "".join(c if c.isprintable() and c not in "[]" else " " for c in words[:MAX_CHARACTERS])
    return plain.encode() + b"\n"


class Espeak:
    """espeak-ng: instant and small, but robotic."""

    name = "espeak-ng"
    stays_loaded = False

    def __init__(self, voice: str, words_a_minute: int = 190) -> None:
        options = ["-b", "1", "-z", "-s", str(words_a_minute), "-v", voice]  # -z: no pause at the end
        self._command = ["espeak-ng", "--stdout", "--stdin", *options]

    def say(self, words: str) -> bytes:
        try:
            done = subprocess.run(
                self._command, input=_as_plain_line(words), capture_output=True, timeout=TIMEOUT_SECONDS
            )
        except FileNotFoundError as error:
            raise PartError("The box cannot speak, because espeak-ng is not installed.") from error
        if done.returncode:
            raise PartError(f"espeak-ng cannot speak with the voice {self._command[-1]}.")
        return done.stdout

    def close(self) -> None:
        """Nothing stays open between sentences."""


class Piper:
    """A natural voice. It takes seconds to load, so one helper process keeps it from line to line."""

    name = "Piper"
    stays_loaded = True

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._helper: Helper | None = None

    def say(self, words: str) -> bytes:
        self._helper = self._helper or Helper("hardware.audio.piper_helper", bytes(self._model()))
        try:
            return self._helper.ask(_as_plain_line(words))
        except HelperError as error:
            raise PartError(f"Piper cannot speak with the voice in {self._folder}.") from error

    def close(self) -> None:
        if self._helper:
            self._helper.stop()

    def _model(self) -> Path:
        models = [path for path in sorted(self._folder.glob("*.onnx")) if Path(f"{path}.json").exists()]
        if not models:
            raise PartError(f"{self._folder} holds no Piper voice: it needs NAME.onnx and NAME.onnx.json.")
        if importlib.util.find_spec("piper") is None:
            raise PartError("Piper is not installed: run the installer again with --piper.")
        return models[0]
