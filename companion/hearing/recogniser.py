"""Decides which phrase an utterance is, if any, and whether that is sure."""

import os
import pickle
import time
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from companion.downloads import HEARING
from companion.games.core.phrases import Meaning, Phrase, Vocabulary
from companion.hearing import RATE, Floats
from companion.hearing.evidence import BEYOND_DOUBT, WORTH_A_SECOND_HEARING, best_fit, embellished
from companion.hearing.framing import first_hearing, prepared, second_hearing
from companion.hearing.grammar import Grammar, Tokens
from companion.hearing.model import SpeechModel
from companion.hearing.search import USUAL, search
from companion.helper import Answering, Helper, answer_questions

GRAMMARS_KEPT = 4


@dataclass(frozen=True)
class Recognition:
    """A phrase that was heard. One that is not `sure` only sounded like it, and must not be acted on."""

    phrase: Phrase
    sure: bool

    @property
    def command(self) -> Meaning:
        assert self.phrase.meaning
        return self.phrase.meaning

    @property
    def is_a_move(self) -> bool:
        """Whether it is sure, and no mere yes or no, which may be the first half of something else."""
        return self.sure and "yes" not in self.command


class Recogniser:
    """The speech model, in this process."""

    def __init__(self, models: Path) -> None:
        tokenizer, encoder, _, decoder = HEARING.paths(models)
        self.model = SpeechModel(encoder, decoder, tokenizer)
        self._tokens = Tokens(self.model.read_tokens())

    def grammar(self, vocabulary: Vocabulary) -> Grammar:
        return Grammar(vocabulary, self._tokens)

    def recognise(self, sound: Floats, grammar: Grammar) -> Recognition | None:
        """A sound that leaves any doubt is heard twice."""
        first = search(self.model, grammar, first_hearing(sound))
        fit = best_fit(grammar, first)
        if not (fit and fit.is_sure) and (phrase := embellished(grammar, first)):
            return Recognition(phrase, sure=True)
        if fit and fit.passes(WORTH_A_SECOND_HEARING) and not fit.passes(BEYOND_DOUBT):
            second = search(self.model, grammar, second_hearing(sound))
            fit = best_fit(grammar, first, second)
        return Recognition(fit.phrase, fit.is_sure) if fit and fit.is_worth_asking else None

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


class RecogniserProcess:
    """A `Recogniser` in a helper process. Its methods raise HelperError."""

    def __init__(self, models: Path) -> None:
        self._helper = Helper(__name__, bytes(models))

    @property
    def is_loaded(self) -> bool:
        return self._helper.is_running

    def load(self) -> None:
        """Start it now, so that the first call does not wait for that."""
        if not self.is_loaded:
            self.recognise(np.zeros(RATE // 2, np.float32), Vocabulary())

    def recognise(self, sound: Floats, vocabulary: Vocabulary) -> Recognition | None:
        found = pickle.loads(self._helper.ask(pickle.dumps((sound, pickle.dumps(vocabulary)))))
        return Recognition(*found) if found else None

    def time_a_call(self) -> float:
        return float(self._helper.ask(b""))

    def close(self) -> None:
        """Frees its memory. It starts again when it is next asked."""
        self._helper.stop()


def _load(models: bytes) -> Answering:
    """The helper answers a sound and a vocabulary with what it heard, and nothing with its timing."""
    recogniser = Recogniser(Path(os.fsdecode(models)))

    @lru_cache(GRAMMARS_KEPT)
    def grammar_of(vocabulary: bytes) -> Grammar:
        return recogniser.grammar(pickle.loads(vocabulary))

    def answer(question: bytes) -> bytes:
        if not question:
            return str(recogniser.time_a_call()).encode()
        sound, vocabulary = pickle.loads(question)
        heard = recogniser.recognise(sound, grammar_of(vocabulary))
        return pickle.dumps(heard and (heard.phrase, heard.sure))

    return answer


if __name__ == "__main__":
    answer_questions(_load)
