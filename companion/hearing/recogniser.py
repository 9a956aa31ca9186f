"""Decides which command an utterance is, if any, and whether that is sure."""

import json
import math
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from companion.downloads import HEARING
from companion.hearing import RATE, Floats
from companion.hearing.grammar import Command, Grammar, Phrases
from companion.hearing.model import SpeechModel
from companion.hearing.search import USUAL, Scores, score_commands
from companion.hearing.utterances import FRAME, Utterance
from companion.helper import Answering, Helper, answer_questions

PEAK = 0.5
SILENCE_AROUND = (RATE // 10, RATE // 4)  # samples: without it, the model is apt to repeat a short phrase
# In noise, the model's answer turns on exactly where the sound is cut. So a doubtful one is heard twice.
FIRST_CUT, SECOND_CUT = slice(FRAME, None), slice(None, -2 * FRAME)
# The model has read "35" more often than "61", and leans that way when in doubt. Dice do not.
LEANINGS = Path(__file__).with_name("leanings.json")
LEANING_UNDONE = 0.5
UNSEEN = 5.0  # nats behind the best: what a command counts for in a hearing that did not find it


class Fit(NamedTuple):
    """How well the best command fits a sound, in nats."""

    score: float  # its log probability
    lead: float  # over the next command
    trail: float  # behind what the model writes when it may write anything

    def passes(self, bar: "Fit") -> bool:
        return self.score > bar.score and self.lead >= bar.lead and self.trail < bar.trail


# docs/listening.md says how these were chosen.
BEYOND_DOUBT = Fit(score=-3.5, lead=4.0, trail=1.0)
SURE = Fit(score=-7.0, lead=1.5, trail=3.8)
WORTH_ASKING = Fit(score=-8.0, lead=0.0, trail=5.0)
WORTH_A_SECOND_HEARING = Fit(score=-10.0, lead=0.0, trail=6.5)


@dataclass(frozen=True)
class Recognition:
    """A command that was heard. One that is not `sure` only sounded like it, and must not be acted on."""

    command: Command
    sure: bool


class Recogniser:
    """The speech model and the phrases, in this process."""

    def __init__(self, models: Path, phrases: Phrases) -> None:
        tokenizer, encoder, _, decoder = HEARING.paths(models)
        self.model = SpeechModel(encoder, decoder, tokenizer)
        self._commands = [command for command, _ in phrases]
        leanings = json.loads(LEANINGS.read_bytes())
        self._handicaps = [LEANING_UNDONE * leanings.get(ways[0], 0.0) for _, ways in phrases]
        self._grammar = Grammar(phrases, self.model.read_tokens())

    def recognise(self, sound: Floats) -> Recognition | None:
        scores = self._score(sound[FIRST_CUT])
        best, fit = _best(scores)
        if fit.passes(WORTH_A_SECOND_HEARING) and not fit.passes(BEYOND_DOUBT):
            best, fit = _best(_mean(scores, self._score(sound[SECOND_CUT])))
        return Recognition(self._commands[best], fit.passes(SURE)) if fit.passes(WORTH_ASKING) else None

    def time_a_call(self) -> float:
        """The seconds of a core that the work of a typical call takes: the best of three."""
        sound, times = prepared(np.random.default_rng(0).standard_normal(RATE, np.float32)), []
        for _ in range(3):
            began = time.process_time()
            transcripts = self.model.begin(sound)
            for _ in range(4):
                transcripts.extend([0] * USUAL.beam, range(100, 100 + USUAL.beam))
            times.append(time.process_time() - began)
        return min(times)

    def _score(self, sound: Floats) -> Scores:
        scores = score_commands(self.model, self._grammar, prepared(sound))
        return Scores({n: score - self._handicaps[n] for n, score in scores.commands.items()}, scores.free)


def _best(scores: Scores) -> tuple[int, Fit]:
    ranked = sorted(((score, command) for command, score in scores.commands.items()), reverse=True)
    (score, best), (runner_up, _), *_ = *ranked, (-math.inf, 0), (-math.inf, 0)
    return best, Fit(score, score - runner_up, scores.free - score)


def _mean(*hearings: Scores) -> Scores:
    def score(command: int, hearing: Scores) -> float:
        floor = max(hearing.commands.values(), default=USUAL.hopeless) - UNSEEN
        return max(hearing.commands.get(command, floor), floor)

    commands = {command for hearing in hearings for command in hearing.commands}
    means = {command: fmean(score(command, hearing) for hearing in hearings) for command in commands}
    return Scores(means, fmean(hearing.free for hearing in hearings))


def prepared(sound: Floats) -> Floats:
    """As the model hears best: at one level, and with silence around it."""
    sound = sound - sound.mean()
    return np.pad(sound * np.float32(PEAK / max(np.abs(sound).max(), 1e-6)), SILENCE_AROUND)


class RecogniserProcess:
    """A `Recogniser` in a helper process. Its methods raise HelperError."""

    def __init__(self, models: Path, phrases: Phrases) -> None:
        self._helper = Helper(__name__, json.dumps([str(models), phrases]).encode())

    @property
    def is_loaded(self) -> bool:
        return self._helper.is_running

    def load(self) -> None:
        """Start it now, so that the first call does not wait for that."""
        if not self.is_loaded:
            self._helper.ask(bytes(4 * RATE // 2))

    def recognise(self, utterance: Utterance) -> Recognition | None:
        fields = json.loads(self._helper.ask(utterance.sound.astype(np.float32).tobytes()))
        return Recognition(**fields) if fields else None

    def time_a_call(self) -> float:
        return float(self._helper.ask(b""))

    def close(self) -> None:
        """Frees its memory. It starts again when it is next asked."""
        self._helper.stop()


def _load(setup: bytes) -> Answering:
    """The helper answers a sound with what it heard, and nothing with its timing."""
    models, phrases = json.loads(setup)
    recogniser = Recogniser(Path(models), phrases)

    def answer(sound: bytes) -> bytes:
        if not sound:
            return str(recogniser.time_a_call()).encode()
        heard = recogniser.recognise(np.frombuffer(sound, np.float32))
        return json.dumps(heard and asdict(heard)).encode()

    return answer


if __name__ == "__main__":
    answer_questions(_load)
