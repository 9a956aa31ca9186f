"""Measures which commands the speech model leans towards when it cannot make out the words, such as "35".

It rewrites companion/hearing/leanings.json. Run it again after a change of the model or of the phrases.
The sound is a jumble of synthetic voices, some of them backwards, so no real speaker is fitted.
"""

import json
import random
from functools import partial
from itertools import product

import numpy as np

from benchmarks.hearing import script, voices
from companion.downloads import default_folder
from companion.games.dishonest_dice.phrases import PHRASES
from companion.hearing import Floats
from companion.hearing.grammar import Grammar
from companion.hearing.recogniser import LEANINGS, Recogniser, prepared
from companion.hearing.search import Width, score_commands

JUMBLES = 30
SAMPLES = 11_000  # the length of a typical call
VOICES_IN_A_JUMBLE = 5
EVERY_CALL = Width(beam=120, hopeless=-35, behind_leader=22, behind_winner=22, steps=6)
FURTHEST_BEHIND = 10.0  # nats


def main() -> None:
    chance = random.Random(0)
    says = [partial(voices.flite, name) for name in voices.FLITE]
    says += [partial(voices.espeak, name) for name in voices.ESPEAK]
    sounds = [chance.choice(says)(" ".join(pair)) for pair in product(script.FACES.values(), repeat=2)]
    model = Recogniser(default_folder(), PHRASES).model
    grammar, rows = Grammar(PHRASES, model.read_tokens()), []
    for _ in range(JUMBLES):
        jumble = _jumble(chance.sample(sounds, VOICES_IN_A_JUMBLE))
        found = score_commands(model, grammar, prepared(jumble), EVERY_CALL).commands
        floor = max(found.values()) - FURTHEST_BEHIND
        rows.append([max(found.get(n, floor), floor) for n in range(len(PHRASES))])
    leanings = np.mean(rows, axis=0) - np.mean(rows)
    by_phrase = {ways[0]: round(float(each), 1) for (_, ways), each in zip(PHRASES, leanings, strict=True)}
    LEANINGS.write_text(json.dumps(by_phrase) + "\n")
    print(f"Nats over the mean: {by_phrase}")


def _jumble(sounds: list[Floats]) -> Floats:
    parts = [np.resize(sound / sound.std(), SAMPLES)[:: (-1) ** n] for n, sound in enumerate(sounds)]
    return np.asarray(np.sum(parts, axis=0), np.float32)


if __name__ == "__main__":
    main()
