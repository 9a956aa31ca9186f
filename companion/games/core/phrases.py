"""What people may say at a table: the types that a game lists its phrases in, and English numbers.

A phrase is written as a speech model might transcribe it. Case and punctuation do not count.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

Meaning = Mapping[str, Any]

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER_WORDS = frozenset((*_SMALL, *_TENS, "hundred", "thousand"))
LARGEST_NUMBER = 199  # twelve players at the usual wager play to 144


class Odds(Enum):
    """How a phrase's chances at this table compare with those that a speech model gives it, in nats."""

    RARE_WORD = 3.0  # the model has hardly read it, and nothing else sounds like it
    TAVERN_WORD = 1.5
    USUAL = 0.0
    TWIN = -2.0  # a remark that the model often writes for a real move


@dataclass(frozen=True)
class Phrase:
    """One meaning, and the ways of saying it. With no meaning it is a remark that competes with the moves."""

    meaning: Meaning | None
    ways: tuple[str, ...]
    odds: Odds = Odds.USUAL
    costly: bool = False  # it needs more evidence
    embellished: bool = False  # it may come with any flourish or jibe of a player's own
    urgent: bool = False  # it counts even while the box cannot be told from a player by its sound
    questioning: bool = False  # it may be said as a question, which makes any other phrase a remark
    follows_up: bool = False  # it means nothing by itself, so `companion hear` leaves it out


@dataclass(frozen=True)
class Vocabulary:
    """All that is told apart at one moment. Where two phrases share a way, the later one has it.

    Any phrase may follow one of `before`, and be followed by one of `after`.
    """

    phrases: tuple[Phrase, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    def __add__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(self.phrases + other.phrases, self.before + other.before, self.after + other.after)


def ways(listed: str) -> tuple[str, ...]:
    """The phrases in a list such as "I fold | I'm out"."""
    return tuple(way.strip() for way in listed.split("|"))


def remarks(listed: Iterable[str], odds: Odds = Odds.USUAL) -> tuple[Phrase, ...]:
    """A phrase with no meaning for each entry, in which "/" parts the spellings of one remark."""
    return tuple(Phrase(None, tuple(entry.split("/")), odds) for entry in listed)


def in_words(number: int) -> str:
    """A number up to LARGEST_NUMBER, such as "twenty three"."""
    if number >= 100:
        return "one hundred" + (f" and {in_words(number - 100)}" if number > 100 else "")
    if number < 20:
        return _SMALL[number]
    return _TENS[number // 10 - 2] + (f" {_SMALL[number % 10]}" if number % 10 else "")


def spellings(number: int) -> tuple[str, ...]:
    """The ways in which a model writes a number."""
    words = in_words(number)
    return (str(number), words, words.replace("one", "a", 1)) if number >= 100 else (str(number), words)
