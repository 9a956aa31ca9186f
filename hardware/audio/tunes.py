"""What each cue sounds and looks like, as plain data that the buzzer, the speaker and a browser all play."""

import random
from typing import NamedTuple

from companion.cues import COUNT_IN_SECONDS, Sound


class TuneNote(NamedTuple):
    """A pitch held for a while; 0 Hz is a rest."""

    hz: int
    seconds: float


class Blink(NamedTuple):
    """The lamps that are lit for a while."""

    lamps: tuple[str, ...]
    seconds: float


class Tune(NamedTuple):
    """What one cue plays: notes and blinks, which begin together."""

    notes: tuple[TuneNote, ...] = ()
    blinks: tuple[Blink, ...] = ()

    @property
    def seconds(self) -> float:
        """How long it sounds. The lamps may go on for longer."""
        return sum(note.seconds for note in self.notes)


def _notes(*pairs: tuple[int, float]) -> tuple[TuneNote, ...]:
    return tuple(TuneNote(*pair) for pair in pairs)


def _flash(lamps: tuple[str, ...], seconds: float, times: int = 1) -> tuple[Blink, ...]:
    return (Blink(lamps, seconds), Blink((), seconds)) * times


def _alternate(seconds: float, times: int) -> tuple[Blink, ...]:
    return (Blink(_TRUTH, seconds), Blink(_LIE, seconds)) * times


_TRUTH, _LIE, _BOTH = ("truth",), ("lie",), ("truth", "lie")

# No other note has either pitch, so a listener, or a benchmark, cannot mistake them.
SHUT_HZ = 233
BELL_HZ = 2637

# The first note, and each after a rest, lasts 50 ms or more: lgpio may take 20 ms to start a tone.
# Rhythm tells the cues apart as well as colour does: truth is one steady light, and a lie flickers.
TUNES = {
    Sound.READY: Tune(_notes((523, 0.1), (784, 0.1), (1047, 0.25)), _flash(_BOTH, 0.45)),
    Sound.KEY: Tune(_notes((1319, 0.05))),
    Sound.DONE: Tune(_notes((1319, 0.05), (1760, 0.08))),
    Sound.REFUSAL: Tune(_notes((262, 0.1), (0, 0.06), (262, 0.1)), _flash(_BOTH, 0.08, 2)),
    Sound.CHALLENGE: Tune(_notes((587, 0.05), (0, 0.02), (587, 0.05), (0, 0.02), (880, 0.1))),
    Sound.TRUTH: Tune(_notes((784, 0.08), (988, 0.08), (1175, 0.08), (1568, 0.26)), (Blink(_TRUTH, 3.0),)),
    Sound.LIE: Tune(_notes((466, 0.11), (440, 0.11), (415, 0.11), (311, 0.25)), _flash(_LIE, 0.125, 12)),
    Sound.CANT_SEE: Tune(_notes((659, 0.16), (0, 0.08), (587, 0.08), (932, 0.22)), _alternate(0.5, 3)),
    Sound.OUT: Tune(_notes((523, 0.12), (392, 0.25)), _flash(_LIE, 0.6)),
    Sound.WIN: Tune(
        _notes((784, 0.1), (0, 0.03), (784, 0.1), (1047, 0.2), (1319, 0.2), (1568, 0.1), (2093, 0.4)),
        _flash(_TRUTH, 0.25, 5),
    ),
    Sound.ALARM: Tune(_notes((1865, 0.11), (1245, 0.11)) * 4, _alternate(0.11, 8)),
    Sound.HUSH: Tune(),
    Sound.GOODBYE: Tune(_notes((1047, 0.15), (784, 0.15), (523, 0.35)), _flash(_BOTH, 0.3, 3)),
}

_BEAT = COUNT_IN_SECONDS / 3
COUNT_IN = Tune(
    tuple(note for hz in (988, 831, 698) for note in _notes((hz, 0.12), (0, _BEAT - 0.12))),
    (Blink(_BOTH, 0.12), Blink((), _BEAT - 0.12)) * 3,
)
BELL = Tune(
    _notes((BELL_HZ, 0.3), (0, 0.05), (BELL_HZ, 0.3), (0, 0.05), (BELL_HZ, 0.6)), (Blink(_BOTH, 2.0),)
)

_SHUT = TuneNote(SHUT_HZ, 0.25)
_chance = random.Random(12)
# Each is repeated for as long as eyes are shut. The cover stays well below the bell's pitch.
_NOISES = {
    "cover": tuple(TuneNote(_chance.randrange(300, 1200), 0.03) for _ in range(100)),
    "ticks": _notes((0, 0.45), (1109, 0.05)),
    "silent": _notes((0, 1.0)),
}


def eyes_shut(noise: str, seconds: float) -> Tune:
    """A low note and then the noise, cut to last exactly `seconds`. The lamps stay dark."""
    notes = [TuneNote(SHUT_HZ, min(_SHUT.seconds, seconds))]
    left = seconds - _SHUT.seconds
    while left > 1e-6:
        for hz, length in _NOISES[noise]:
            if left > 1e-6:
                notes.append(TuneNote(hz, min(length, left)))
                left -= length
    return Tune(tuple(notes))
