"""One microphone's stream, with the box's speaker taken out, cut into utterances and timed."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from companion.hearing import RATE, Floats
from companion.hearing.echo import BLOCK, EchoCanceller
from companion.hearing.utterances import KEPT, Utterance, UtteranceCutter

LEFT_OF_AN_ECHO = 0.1  # in power: what stays of a sound is this small a share only if it was the box's
ARRIVALS_KEPT = 64


@dataclass(frozen=True)
class Spoken:
    """An utterance on the monotonic clock. One that is `under_the_box` may be only the rest of an echo."""

    sound: Floats
    began: float
    ended: float
    under_the_box: bool = False


class Ear:
    """Takes sound in pieces of any size. Only `play` may be called from another thread."""

    def __init__(self) -> None:
        self._canceller, self._cutter = EchoCanceller(), UtteranceCutter()
        self._played: deque[tuple[Floats, float]] = deque(maxlen=8)
        self._origins: deque[float] = deque(maxlen=ARRIVALS_KEPT)
        self._powers: deque[tuple[float, float]] = deque(maxlen=KEPT)  # of each block: as it came, and clean
        self._rest: Floats = np.zeros(0, np.float32)

    def play(self, sound: Floats, at: float) -> None:
        """The speaker begins this clip, at the microphone's rate. An empty one cuts the last short."""
        self._played.append((sound, at))

    def feed(self, sound: Floats, now: float) -> list[Spoken]:
        """Pieces come late but never early, so the promptest of the last few says when the stream began."""
        sound = np.concatenate([self._rest, sound])
        self._origins.append(now - self._cutter.seconds - len(sound) / RATE)
        origin, whole = min(self._origins), len(sound) - len(sound) % BLOCK
        while self._played:
            clip, at = self._played.popleft()
            self._canceller.play(clip, at - origin)
        self._rest, found = sound[whole:], []
        for block in sound[:whole].reshape(-1, BLOCK):
            clean = self._canceller.clean(block)
            self._powers.append((float(block @ block), float(clean @ clean)))
            found += [self._timed(each, origin) for each in self._cutter.feed(clean)]
        return found

    def _timed(self, utterance: Utterance, origin: float) -> Spoken:
        first, last = (
            round((at - self._cutter.seconds) * RATE / BLOCK) for at in (utterance.start, utterance.end)
        )
        came, clean = np.sum(list(self._powers)[first : last or None], axis=0)
        is_under = bool(clean < LEFT_OF_AN_ECHO * came)
        return Spoken(utterance.sound, origin + utterance.start, origin + utterance.end, is_under)
