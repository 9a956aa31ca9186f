"""Measures which calls the speech model leans towards when it cannot make out the words, such as "35".

It rewrites companion/hearing/leanings.json. Run it again after a change of the model or of the phrases.
The sound is a jumble of synthetic voices, some of them backwards, so no real speaker is fitted.
"""

import json
import random
from functools import partial
from itertools import product

import numpy as np

from benchmarks.hearing import voices
from companion.downloads import default_folder
from companion.games.core.phrases import Phrase, Vocabulary, in_words
from companion.games.dishonest_dice.phrases import ways_to_call
from companion.hearing import Floats
from companion.hearing.evidence import LEANINGS_FILE
from companion.hearing.framing import prepared
from companion.hearing.recogniser import Recogniser
from companion.hearing.search import Width, search

JUMBLES = 30
SAMPLES = 11_000  # the length of a typical call
VOICES_IN_A_JUMBLE = 5
EVERY_CALL = Width(beam=120, hopeless=-35, behind_leader=22, behind_winner=22, steps=6)
FURTHEST_BEHIND = 10.0  # nats


def main() -> None:
    chance = random.Random(0)
    says = [partial(voices.flite, name) for name in voices.FLITE]
    says += [partial(voices.espeak, name) for name in voices.ESPEAK]
    pairs = list(product(range(1, 7), repeat=2))
    sounds = [chance.choice(says)(" ".join(map(in_words, pair))) for pair in pairs]
    recogniser, calls = Recogniser(default_folder()), tuple(Phrase({}, ways_to_call(*each)) for each in pairs)
    grammar, rows = recogniser.grammar(Vocabulary(calls)), []
    for _ in range(JUMBLES):
        jumble, row = _jumble(chance.sample(sounds, VOICES_IN_A_JUMBLE)), np.full(len(calls), -np.inf)
        for text, score in search(recogniser.model, grammar, prepared(jumble), EVERY_CALL).sentences.items():
            n = grammar.meaning(text.words)
            row[n] = np.logaddexp(row[n], score)
        rows.append(np.maximum(row, row.max() - FURTHEST_BEHIND))
    leanings = np.mean(rows, axis=0) - np.mean(rows)
    by_phrase = {call.ways[0]: round(float(each), 1) for call, each in zip(calls, leanings, strict=True)}
    LEANINGS_FILE.write_text(json.dumps(by_phrase) + "\n")
    print(f"Nats over the mean: {by_phrase}")


def _jumble(sounds: list[Floats]) -> Floats:
    parts = [np.resize(sound / sound.std(), SAMPLES)[:: (-1) ** n] for n, sound in enumerate(sounds)]
    return np.asarray(np.sum(parts, axis=0), np.float32)


if __name__ == "__main__":
    main()
