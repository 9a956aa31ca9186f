"""What the listening service needs of a source of sound, and a recording that acts as one."""

import time
from collections.abc import Generator
from typing import Protocol

from companion.hearing import RATE, Floats, from_pcm

PIECE = 512  # samples: 32 ms


class MicrophoneError(Exception):
    """There is no sound to be had. The message is one sentence that says what to do."""


class Microphone(Protocol):
    """`is_expected` says that its absence is a fault: it was named, or has worked before."""

    hears_the_box: bool
    is_expected: bool

    @property
    def name(self) -> str: ...

    def pieces(self) -> Generator[Floats, None, None]:
        """Sound as it comes, until the generator is closed. Raises MicrophoneError."""


class Playback:
    """16-bit sound, played once in real time from the first call of `pieces`, and then some silence."""

    hears_the_box = False
    is_expected = True

    def __init__(self, pcm: bytes, name: str, silence_after: float = 1.0) -> None:
        self.name = name
        self._pcm = pcm
        self._length = len(pcm) / 2 + silence_after * RATE
        self._began: float | None = None

    def pieces(self) -> Generator[Floats, None, None]:
        """Like a room, a recording does not wait while nobody listens."""
        self._began = self._began or time.monotonic()
        position = round((time.monotonic() - self._began) * RATE) // PIECE * PIECE
        while position < self._length:
            data = self._pcm[2 * position : 2 * (position + PIECE)]
            position += PIECE
            time.sleep(max(0.0, self._began + position / RATE - time.monotonic()))
            yield from_pcm(data.ljust(2 * PIECE, b"\0"))
