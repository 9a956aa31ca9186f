"""What is heard while the box speaks: its real tunes, voice and robbery, fed back through a simulated room.

Each clip comes out 40 to 90 ms late, a little distorted, and a synthetic player shouts over every other one.
At 40 dB the box is as good as silent, which shows how many of the shouts the model knows at all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from benchmarks.hearing import voices
from benchmarks.hearing.rooms import LIVELY, levelled
from benchmarks.hearing.script import COINS, DICE
from companion.arbiter.vocabulary import vocabulary_of
from companion.cues import Countdown, Sound
from companion.downloads import default_folder
from companion.hearing import RATE, Floats
from companion.hearing.ear import Ear
from companion.hearing.echo import BLOCK, resampled
from companion.hearing.own_voice import OwnVoice
from companion.hearing.recogniser import Recogniser
from hardware.audio import waveform
from hardware.audio.tunes import TUNES

LINES = (
    *("Ada, five-three.", "Beat five-three, Bram.", "Bram, six-one.", "Liar, Bram! Cora opens."),
    *("Cora opens with six-one?", "Does Dov fold?", "Dov is out. Ada next.", "Ada, double six."),
)
GAP = 1.0  # seconds after each cue
BOX_LEVEL = 0.05


@dataclass(frozen=True)
class Sounding:
    """A cue: its words, its clips, and what a player shouts `after` this many seconds of the last of them."""

    words: str
    clips: Sequence[Floats]
    shout: Floats | None = None
    after: float = 0.1


def spoken_cue(say: voices.Say, words: str, shout: Floats | None = None) -> Sounding:
    tune = resampled(waveform.tune_samples(TUNES[Sound.DONE]), waveform.RATE)
    return Sounding(words, (tune, say(words)), shout)


def robbery(shout: Floats | None = None) -> Sounding:
    _, samples = waveform.robbery_samples(Countdown(1.5, 5.5))
    return Sounding("Eyes shut!", (resampled(samples, waveform.RATE),), shout, after=3.0)


def heard_over(
    recogniser: Recogniser, game: str, cues: Sequence[Sounding], shout_db: float
) -> list[list[str]]:
    """The moves that are acted on during each cue. A shout is `shout_db` over the box, at the microphone."""
    microphone, starts = _in_the_room(cues, shout_db)
    ear, own, grammar = Ear(), OwnVoice(), recogniser.grammar(vocabulary_of(game))
    acted: list[list[str]] = [[] for _ in cues]
    current = 0
    for place in range(0, len(microphone), BLOCK):
        now = (place + BLOCK) / RATE
        while starts and starts[0][0] < now:
            at, current, clip = starts.pop(0)
            if clip is cues[current].clips[0]:
                own.says(cues[current].words, at)
            ear.play(clip, at)
            own.box_sounds(len(clip) / RATE, at)
        for spoken in ear.feed(microphone[place : place + BLOCK], now):
            heard = recogniser.recognise(spoken.sound, grammar)
            if heard and heard.sure and not own.may_have_said(heard.phrase, spoken):
                acted[current].append(heard.command["do"])
    return acted


def _in_the_room(cues: Sequence[Sounding], shout_db: float) -> tuple[Floats, list[tuple[float, int, Floats]]]:
    """What the microphone gets, and when each clip of each cue was handed to the card."""
    chance, starts, place = np.random.default_rng(0), [], 2 * RATE
    length = place + sum(len(clip) + 2 * RATE for cue in cues for clip in cue.clips)
    box, players = np.zeros((2, length), np.float32)
    for number, cue in enumerate(cues):
        for clip in cue.clips:
            starts.append((place / RATE, number, clip))
            begins = place + round(chance.uniform(0.04, 0.09) * RATE)
            place = begins + len(clip)
            box[begins:place] = np.tanh(clip * 0.7)
        if cue.shout is not None:
            first = begins + round(cue.after * RATE)
            under = slice(first, first + len(cue.shout))
            players[under] = levelled(cue.shout) * box[under].std() * 10 ** (shout_db / 20)
        place += round(GAP * RATE)
    sound = LIVELY.echoed(box[:place], chance) + LIVELY.echoed(players[:place], chance)
    sound += chance.standard_normal(place, np.float32) * box[:place].std() / 60
    return np.asarray(sound * (BOX_LEVEL / sound.std()), np.float32), starts


def _trials(say: voices.Say) -> Iterator[tuple[str, list[Sounding], list[list[str]]]]:
    shouts = [partial(voices.flite, voice) for voice in voices.FLITE]
    cues = [spoken_cue(say, words) for words in LINES]
    doubted = [spoken_cue(say, words, shouts[n % 4]("Dishonesty!")) for n, words in enumerate(LINES)]
    yield DICE, [each for pair in zip(cues, doubted, strict=True) for each in pair], [[], ["challenge"]] * 8
    cries = [(shout, cry) for shout in shouts for cry in ("thief", "peeker")]
    robberies = [robbery(), *(robbery(shout(f"{cry}!")) for shout, cry in cries)]
    yield COINS, robberies, [[], *([cry] for _, cry in cries)]


def main() -> None:
    recogniser = Recogniser(default_folder())
    with voices.natural_voice() as say:
        trials = list(_trials(say))
    for game, cues, wanted in trials:
        for shout_db in (40, 6, 0):
            pairs = list(zip(heard_over(recogniser, game, cues, shout_db), wanted, strict=True))
            shouts = Counter(got == want for got, want in pairs if want)
            imagined = sum(move not in want for got, want in pairs for move in got)
            print(f"{game}, {shout_db} dB over it: {shouts[True]} of {shouts.total()} shouts heard")
            print(f"  {imagined} other moves are taken from {len(cues)} cues", flush=True)


if __name__ == "__main__":
    main()
