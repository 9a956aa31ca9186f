"""Scores every command against one sound, by a beam search that stays inside the phrases."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from companion.hearing import Floats
from companion.hearing.grammar import Grammar
from companion.hearing.model import END, SpeechModel, Transcripts


class Width(NamedTuple):
    """How widely to search. The limits are log probabilities, in nats."""

    beam: int = 6
    hopeless: float = -12.0
    behind_leader: float = 6.0  # a transcript this far behind the best unfinished one is dropped
    behind_winner: float = 4.0  # and so is one this far behind the best finished command
    steps: int = 14


USUAL = Width()


@dataclass(frozen=True)
class Scores:
    """The log probability of each command that was found, by its index, with all its spellings summed.

    `free` is that of the transcript that the model gives when left to itself, as far as that was followed.
    """

    commands: dict[int, float]
    free: float


class _Guess(NamedTuple):
    """An unfinished transcript: a row of the last step, and one more token."""

    score: float
    row: int
    token: int


def score_commands(model: SpeechModel, grammar: Grammar, sound: Floats, width: Width = USUAL) -> Scores:
    """All guesses and the free transcript share each step, so this takes about as long as transcribing."""
    transcripts = model.begin(sound)
    found: dict[int, float] = {}
    beam = {"": 0.0}  # the plain text in each row, and its score
    free, free_row, following_free = 0.0, 0, True
    for _ in range(width.steps):
        for row, (text, score) in enumerate(beam.items()):
            if (command := grammar.meaning(text)) is not None:
                ended = score + transcripts.next[row, END]
                found[command] = float(np.logaddexp(found.get(command, -math.inf), ended))
        winner = max(found.values(), default=-math.inf)
        floor = max(width.hopeless, winner - width.behind_winner)
        guesses = _best_guesses(transcripts, grammar, beam, floor, width)
        beam = {text: guess.score for text, guess in guesses.items()}
        rows = list(guesses.values())
        if following_free:
            token = int(transcripts.next[free_row].argmax())
            free += float(transcripts.next[free_row, token])
            if following_free := token != END and free > winner and bool(beam or found):
                rows.append(_Guess(free, free_row, token))
                free_row = len(beam)
        if not rows:
            break
        transcripts.extend([guess.row for guess in rows], [guess.token for guess in rows])
    return Scores(found, free)


def _best_guesses(
    transcripts: Transcripts, grammar: Grammar, beam: dict[str, float], floor: float, width: Width
) -> dict[str, _Guess]:
    """The next beam. Guesses that spell the same text pool their scores, and the likeliest stands for all."""
    candidates = []
    for row, (so_far, score) in enumerate(beam.items()):
        tokens, texts = grammar.continuations(so_far)
        scores = score + transcripts.next[row, tokens]
        candidates += [(_Guess(scores[n], row, tokens[n]), texts[n]) for n in np.flatnonzero(scores > floor)]
    pooled: dict[str, _Guess] = {}
    for guess, text in sorted(candidates, reverse=True):
        first = pooled.setdefault(text, guess)
        if first is not guess:
            pooled[text] = first._replace(score=np.logaddexp(first.score, guess.score))
    best = sorted(pooled.items(), key=lambda pair: pair[1], reverse=True)[: width.beam]
    return {text: guess for text, guess in best if guess.score > best[0][1].score - width.behind_leader}
