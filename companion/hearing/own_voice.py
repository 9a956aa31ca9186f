"""Keeps the box from obeying its own words, whichever speaker says them."""

import math
from collections import deque
from typing import NamedTuple

from companion.games.core.phrases import Phrase
from companion.hearing.ear import Spoken
from companion.hearing.grammar import plain

ECHO_SECONDS = 0.25  # a card's delay and the room's echo, after a speaker has stopped
BEFORE_THE_WORDS = 1.0  # seconds for a cue's tune
SECONDS_A_LETTER = 0.08
LATE_VOICE = 2.0  # seconds for which a line may have waited its turn
LINES_KEPT = 3


class _Span(NamedTuple):
    start: float
    end: float

    def share_of(self, spoken: Spoken) -> float:
        return (min(self.end, spoken.ended) - max(self.start, spoken.began)) / (spoken.ended - spoken.began)


class OwnVoice:
    """What the box has just been given to say, and when a speaker sounded. Any thread may call it."""

    def __init__(self) -> None:
        self._lines: deque[tuple[str, _Span]] = deque(maxlen=LINES_KEPT)
        self._box = self._screen = _Span(-math.inf, -math.inf)

    def says(self, words: str, now: float) -> None:
        span = _Span(now, now + BEFORE_THE_WORDS + SECONDS_A_LETTER * len(words))
        self._lines.append((plain(f" {words} "), span))

    def box_sounds(self, seconds: float, now: float) -> None:
        self._box = _extended(self._box, seconds, now)

    def screen_speaks(self, seconds: float, now: float) -> None:
        self._screen = _extended(self._screen, seconds, now)

    def may_have_said(self, phrase: Phrase, spoken: Spoken) -> bool:
        """Whether this phrase is in a line that was being said, or could be such a line misheard.

        A screen's voice cannot be cancelled, and so leaves room only for what is urgent.
        """
        if not phrase.urgent and (spoken.under_the_box or self._screen.share_of(spoken) > 0.5):
            return True
        sounded = max(self._box.share_of(spoken), self._screen.share_of(spoken)) > 0.5
        earlier = [(line, span) for line, span in tuple(self._lines) if span.start < spoken.began]
        lines = [line for line, span in earlier if spoken.began < span.end + (LATE_VOICE if sounded else 0)]
        lines += [line for line, _ in earlier[-1:] if sounded]
        return any(plain(f" {way} ") in line for line in lines for way in phrase.ways)


def _extended(span: _Span, seconds: float, now: float) -> _Span:
    """A speaker sounds for this long from now. Clips that follow each other closely make one span."""
    return _Span(span.start if now < span.end + BEFORE_THE_WORDS else now, now + seconds + ECHO_SECONDS)
