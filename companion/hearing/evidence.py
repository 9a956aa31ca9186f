"""Weighs the speech model's scores: which phrase fits best, and whether that is enough to act on.

The bars were chosen on every other speaker of the real calls, and on the tuning voices and remarks of
benchmarks/hearing.
"""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from companion.games.core.phrases import NUMBER_WORDS, Phrase
from companion.hearing.grammar import Grammar, plain
from companion.hearing.search import USUAL, Scores

# The model has read "35" more often than "61", and leans that way when in doubt. Dice do not.
LEANINGS_FILE = Path(__file__).with_name("leanings.json")
LEANINGS: dict[str, float] = json.loads(LEANINGS_FILE.read_bytes())
LEANING_UNDONE = 0.5
UNSEEN = 5.0  # nats behind the best: what a phrase counts for in a hearing that did not find it
CLEARLY_WRITTEN = -3.0  # the least log probability of a phrase that stands among a player's own words
_ENDS_A_CLAUSE = re.compile(r"[,.!;:]")
# With one of these beside it, a score is being reported, doubted or counted, and not called.
_NO_FLOURISH = NUMBER_WORDS | {"said", "says", "called", "was", "had", "if", "not", "no", "about", "or"}


class Bar(NamedTuple):
    """What a fit must reach, in nats."""

    score: float  # its log probability
    lead: float  # over the next meaning
    margin: float  # over the likeliest remark that sounds like it
    trail: float  # at most this far behind what the model writes when it may write anything


BEYOND_DOUBT = Bar(score=-3.5, lead=4.0, margin=2.5, trail=1.0)
SURE = Bar(score=-6.0, lead=1.2, margin=0.0, trail=3.6)
SURE_OF_A_COSTLY_ONE = Bar(score=-5.0, lead=2.0, margin=1.5, trail=1.5)
WORTH_ASKING = Bar(score=-8.0, lead=0.0, margin=-1.5, trail=4.5)
WORTH_ASKING_OF_A_COSTLY_ONE = Bar(score=-6.0, lead=0.0, margin=-1.5, trail=3.0)
WORTH_A_SECOND_HEARING = Bar(score=-10.0, lead=0.0, margin=-3.0, trail=6.5)


@dataclass(frozen=True)
class Fit:
    """The phrase that fits a sound best, and what it reaches."""

    phrase: Phrase
    reaches: Bar

    def passes(self, bar: Bar) -> bool:
        score, lead, margin, trail = self.reaches
        return score > bar.score and lead >= bar.lead and margin > bar.margin and trail < bar.trail

    @property
    def is_sure(self) -> bool:
        return self.passes(SURE_OF_A_COSTLY_ONE if self.phrase.costly else SURE)

    @property
    def is_worth_asking(self) -> bool:
        return self.passes(WORTH_ASKING_OF_A_COSTLY_ONE if self.phrase.costly else WORTH_ASKING)


def best_fit(grammar: Grammar, *hearings: Scores) -> Fit | None:
    """Averages the hearings of one sound. None if they found nothing with a meaning."""
    phrases, heard = grammar.phrases, [_by_phrase(grammar, each) for each in hearings]
    floors = [max(each.values(), default=USUAL.hopeless) - UNSEEN for each in heard]
    means = {
        key: fmean(max(each.get(key, floor), floor) for each, floor in zip(heard, floors, strict=True))
        for key in {key for each in heard for key in each}
    }
    moves = {n: mean + _bonus(phrases[n]) for (n, is_meant), mean in means.items() if is_meant}
    if not moves:
        return None
    best = max(moves, key=moves.__getitem__)
    others = (score for n, score in moves.items() if phrases[n].meaning != phrases[best].meaning)
    remarks = (mean + min(0, phrases[n].odds.value) for (n, is_meant), mean in means.items() if not is_meant)
    return Fit(
        phrases[best],
        Bar(
            score=moves[best],
            lead=moves[best] - max(others, default=-math.inf),
            margin=means[best, True] + _bonus(phrases[best]) / 2 - max(remarks, default=-math.inf),
            trail=fmean(each.free_score for each in hearings) - moves[best],
        ),
    )


def _by_phrase(grammar: Grammar, scores: Scores) -> dict[tuple[int, bool], float]:
    """Sums the sentences of each phrase, by its index and by whether it was meant or only a remark."""
    sums: dict[tuple[int, bool], float] = {}
    for text, score in scores.sentences.items():
        n = grammar.meaning(text.words)
        assert n is not None
        phrase = grammar.phrases[n]
        key = n, phrase.meaning is not None and (phrase.questioning or not text.asks)
        sums[key] = float(np.logaddexp(sums.get(key, -math.inf), score))
    return sums


def _bonus(phrase: Phrase) -> float:
    return phrase.odds.value - LEANING_UNDONE * LEANINGS.get(phrase.ways[0], 0.0)


def embellished(grammar: Grammar, scores: Scores) -> Phrase | None:
    """The phrase that the model wrote as a clause of its own, after a flourish or before a jibe.

    One word before it is no flourish: that is how the box echoes a call, and how talk gives a number.
    """
    texts = [text for text, _ in scores.free]
    clauses = [n + 1 for n, text in enumerate(texts[:-2]) if _ENDS_A_CLAUSE.search(text)]
    if not scores.free_has_ended:
        return None
    for start, end in (*((0, n) for n in reversed(clauses)), *((n, len(texts) - 1) for n in clauses)):
        clause = "".join(texts[start:end])
        rest = plain("".join([*texts[:start], " ", *texts[end:-1]])).split()
        n = grammar.meaning(plain(clause))
        is_clear = sum(score for _, score in scores.free[start:end]) > CLEARLY_WRITTEN and "?" not in clause
        is_ornament = len(rest) >= 2 and all(word.isalpha() and word not in _NO_FLOURISH for word in rest)
        if n is not None and grammar.phrases[n].embellished and is_clear and is_ornament:
            return grammar.phrases[n]
    return None
