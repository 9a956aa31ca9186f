"""Turns words into WAV sound, always in another process, so that it cannot hold up the game."""

import importlib.util
import subprocess
import sys
import threading
from pathlib import Path
from typing import Protocol

from companion.config import SpeakerConfig
from hardware.faults import PartError

MAX_CHARACTERS = 300
TIMEOUT_SECONDS = 30


class Voice(Protocol):
    def say(self, words: str) -> bytes: ...

    def close(self) -> None: ...


def choose_voice(config: SpeakerConfig) -> Voice:
    return Piper(Path(config.piper_folder)) if config.piper_folder else Espeak(config.voice)


def _as_plain_line(words: str) -> bytes:
    """Both voices take [[...]] as phonemes, and control characters as commands. A name is neither."""
    plain = "".join(c if c.isprintable() and c not in "[]" else " " for c in words[:MAX_CHARACTERS])
    return plain.encode() + b"\n"


class Espeak:
    def __init__(self, voice: str) -> None:
        self._command = ["espeak-ng", "--stdout", "--stdin", "-b", "1", "-s", "160", "-v", voice]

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
    """A Piper voice takes seconds to load, so one helper process keeps it and speaks line after line."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._helper: subprocess.Popen[bytes] | None = None

    def say(self, words: str) -> bytes:
        helper = self._helper = self._helper or self._start()
        deadline = threading.Timer(TIMEOUT_SECONDS, helper.kill)
        deadline.start()
        try:
            return _ask(helper, _as_plain_line(words))
        except (OSError, ValueError) as error:
            self.close()
            raise PartError(f"Piper cannot speak with the voice in {self._folder}.") from error
        finally:
            deadline.cancel()

    def close(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            helper.kill()
            helper.wait()

    def _start(self) -> subprocess.Popen[bytes]:
        models = [path for path in sorted(self._folder.glob("*.onnx")) if Path(f"{path}.json").exists()]
        if not models:
            raise PartError(f"{self._folder} holds no Piper voice: it needs NAME.onnx and NAME.onnx.json.")
        if importlib.util.find_spec("piper") is None:
            raise PartError("Piper is not installed: run the installer again with --piper.")
        command = [sys.executable, "-m", "hardware.audio.piper_helper", str(models[0])]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _ask(helper: subprocess.Popen[bytes], line: bytes) -> bytes:
    assert helper.stdin and helper.stdout
    helper.stdin.write(line)
    helper.stdin.flush()
    return helper.stdout.read(int(helper.stdout.readline()))
