"""Scores every phrase against one sound, by a beam search that stays inside the vocabulary."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from companion.hearing import Floats
from companion.hearing.grammar import Grammar
from companion.hearing.model import END, SpeechModel, Transcripts


class Width(NamedTuple):
    """How widely to search. The limits are log probabilities, in nats."""

    beam: int = 8
    hopeless: float = -13.0
    behind_leader: float = 6.0  # a transcript this far behind the best unfinished one is dropped
    behind_winner: float = 5.0  # and so is one this far behind the best finished sentence
    steps: int = 16


USUAL = Width()


class Text(NamedTuple):
    """A plain text, and whether the model put a question mark in it."""

    words: str
    asks: bool


@dataclass
class Scores:
    """The log probability of each sentence that was found, with all its punctuations summed.

    `free` is what the model writes when left to itself: each token's text and log probability. It is followed
    until it ends, or falls behind a sentence that was found.
    """

    sentences: dict[Text, float] = field(default_factory=dict)
    free: list[tuple[str, float]] = field(default_factory=list)
    free_has_ended: bool = False

    @property
    def free_score(self) -> float:
        return sum(score for _, score in self.free)

    @property
    def best_score(self) -> float:
        return max(self.sentences.values(), default=-math.inf)


class _Guess(NamedTuple):
    """An unfinished transcript: a row of the last step, and one more token."""

    score: float
    row: int
    token: int


def search(model: SpeechModel, grammar: Grammar, sound: Floats, width: Width = USUAL) -> Scores:
    """All guesses and the free transcript share each step, so this takes about as long as transcribing."""
    transcripts, scores = model.begin(sound), Scores()
    beam = {Text("", asks=False): 0.0}  # what is in each row, and its score
    free_row: int | None = 0
    for _ in range(width.steps):
        for row, (text, score) in enumerate(beam.items()):
            if grammar.meaning(text.words) is not None:
                whole, ended = text._replace(words=text.words.strip()), score + transcripts.next[row, END]
                scores.sentences[whole] = float(np.logaddexp(scores.sentences.get(whole, -math.inf), ended))
        floor = max(width.hopeless, scores.best_score - width.behind_winner)
        guesses = _best_guesses(transcripts, grammar, beam, floor, width)
        beam, rows = {text: guess.score for text, guess in guesses.items()}, list(guesses.values())
        if free_row is not None:
            token = int(transcripts.next[free_row].argmax())
            scores.free.append(
                (grammar.tokens.texts.get(token, ""), float(transcripts.next[free_row, token]))
            )
            scores.free_has_ended = token == END
            if token == END or scores.free_score < max(scores.best_score, width.hopeless):
                free_row = None
            else:
                rows.append(_Guess(0.0, free_row, token))
                free_row = len(beam)
        if not rows:
            break
        transcripts.extend([guess.row for guess in rows], [guess.token for guess in rows])
    return scores


def _best_guesses(
    transcripts: Transcripts, grammar: Grammar, beam: dict[Text, float], floor: float, width: Width
) -> dict[Text, _Guess]:
    """The next beam. Guesses that spell the same text pool their scores, and the likeliest stands for all."""
    candidates = []
    for row, (so_far, score) in enumerate(beam.items()):
        tokens, texts = grammar.continuations(so_far.words)
        scores = score + transcripts.next[row, tokens]
        for n in np.flatnonzero(scores > floor):
            text = Text(texts[n], so_far.asks or tokens[n] in grammar.tokens.question_marks)
            candidates.append((_Guess(scores[n], row, tokens[n]), text))
    pooled: dict[Text, _Guess] = {}
    for guess, text in sorted(candidates, reverse=True):
        first = pooled.setdefault(text, guess)
        if first is not guess:
            pooled[text] = first._replace(score=np.logaddexp(first.score, guess.score))
    best = sorted(pooled.items(), key=lambda pair: pair[1], reverse=True)[: width.beam]
    return {text: guess for text, guess in best if guess.score > best[0][1].score - width.behind_leader}
