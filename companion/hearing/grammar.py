"""Which of a speech model's tokens can carry a transcript on towards a known phrase."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from companion.games.core.phrases import Odds, Vocabulary

TEXTS_KEPT = 500
LONGEST_NEAR_MISS = 2  # words: a longer sentence that is one sound away from a move is that move
# For each word of a command, the words that are about one sound away: "sick" and "sticks" for "six".
SOUND_ALIKES_FILE = Path(__file__).with_name("sound_alikes.json")
SOUND_ALIKES = {word: set(each.split()) for word, each in json.loads(SOUND_ALIKES_FILE.read_bytes()).items()}

_BREAK = re.compile(r"[ ▁.,!?'\"/:;-]+")  # ▁ is the model's space


def plain(text: str) -> str:
    """In lower case and with a space for any punctuation, so that "Five, three" and "five-three" are one."""
    return _BREAK.sub(" ", text.lower())


class Tokens:
    """A model's tokens: the text of each, and which of them spell a plain text."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        self.texts = {token: text.replace("▁", " ") for text, token in numbers.items()}
        self.question_marks = {token for text, token in numbers.items() if "?" in text}
        self.spelling: dict[str, tuple[int, ...]] = {}
        for text, token in numbers.items():
            if text.replace("▁", " ").isascii():
                self.spelling[plain(text)] = (*self.spelling.get(plain(text), ()), token)


class _Part:
    """The texts that one part of a sentence may be, each ended by a space."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.whole = {f"{plain(text).strip()} " for text in texts}
        following: dict[str, set[str]] = defaultdict(set)
        for text in self.whole:
            for word in re.finditer(r"\S+", text):
                following[text[: word.start()]].add(sys.intern(word[0]))
        self.next_words = {text: tuple(words) for text, words in following.items()}

    def rests(self, text: str) -> list[tuple[str, str]]:
        """Each way in which the text begins with a whole part: that part, and the rest."""
        ends = (n + 1 for n, letter in enumerate(text) if letter == " ")
        return [(text[:end], text[end:]) for end in ends if text[:end] in self.whole]


class Grammar:
    """A vocabulary, as seen through a model's tokens. However a phrase is split or punctuated, it is found.

    A sentence is a phrase, with perhaps some listed words before it and after it. A near miss, such as
    "sick one", is a short move with a sound-alike in place of one word, and is searched for too.
    """

    def __init__(self, vocabulary: Vocabulary, tokens: Tokens) -> None:
        self.tokens = tokens
        self.phrases = vocabulary.phrases
        self._meanings = {
            f"{plain(way).strip()} ": n for n, phrase in enumerate(self.phrases) for way in phrase.ways
        }
        self._before, self._after = _Part(vocabulary.before), _Part(vocabulary.after)
        self._core = _Part(self._meanings)
        self.continuations = lru_cache(TEXTS_KEPT)(self._continuations)

    def meaning(self, text: str) -> int | None:
        """The index of the phrase that this plain text is a whole sentence for."""
        for start in self._starts(f"{text.strip()} "):
            for core, rest in reversed(self._core.rests(start)):
                if not rest or rest in self._after.whole:
                    return self._meanings[core]
        return None

    def is_a_near_miss(self, text: str) -> bool:
        """Whether this plain text is one sound-alike away from a move, and no move or twin of one."""
        n = self.meaning(text)
        if n is not None and (self.phrases[n].meaning or self.phrases[n].odds is Odds.TWIN):
            return False
        return len(text.split()) <= LONGEST_NEAR_MISS and any(map(self._is_a_move, _mended(text)))

    def _is_a_move(self, text: str) -> bool:
        n = self.meaning(text)
        return n is not None and self.phrases[n].meaning is not None

    def _starts(self, text: str) -> list[str]:
        """The text from each place at which its phrase may begin."""
        return [text, *(rest for _, rest in self._before.rests(text))]

    def _listed_after(self, text: str) -> Iterator[str]:
        yield from self._before.next_words.get(text, ())
        for start in self._starts(text):
            yield from self._core.next_words.get(start, ())
            for _, rest in self._core.rests(start):
                yield from self._after.next_words.get(rest, ())

    def _next_words(self, text: str) -> set[str]:
        """The words that may follow these whole words, in a sentence or a near miss."""
        listed = set(self._listed_after(text))
        if len(text.split()) >= LONGEST_NEAR_MISS:
            return listed
        alikes = (SOUND_ALIKES.get(word, ()) for word in listed)
        return listed.union(*alikes, *map(self._listed_after, _mended(text)))

    def _continuations(self, so_far: str) -> tuple[list[int], list[str]]:
        """The tokens that may follow this plain text, and the text after each."""
        ahead = self._ahead(so_far)
        steps = [(text[len(so_far) :], text) for text in ahead]
        if so_far[-1:] in ("", " "):  # one more space changes nothing
            steps += [(f" {added}", text) for added, text in steps]
        elif f"{so_far} " in ahead:  # a word's token begins with the space before it
            steps += [(text[len(so_far) :], text) for text in self._ahead(f"{so_far} ")[1:]]
        pairs = [(token, text) for added, text in steps for token in self.tokens.spelling.get(added, ())]
        return [token for token, _ in pairs], [text for _, text in pairs]

    def _ahead(self, so_far: str) -> list[str]:
        """This text, and each longer one on the way to the end of a next word. No token spans two words."""
        done = so_far[: so_far.rfind(" ") + 1]
        texts = [text for word in self._next_words(done) if (text := f"{done}{word} ").startswith(so_far)]
        return sorted({so_far, *(text[: end + 1] for text in texts for end in range(len(so_far), len(text)))})


def _mended(text: str) -> Iterator[str]:
    """The text with each of its words, in turn, put back to each word that it sounds like."""
    words = text.split()
    for n, heard in enumerate(words):
        for word in _sounds_like(heard):
            yield " ".join([*words[:n], word, *words[n + 1 :], ""])


@lru_cache(TEXTS_KEPT)
def _sounds_like(heard: str) -> list[str]:
    return [word for word, alikes in SOUND_ALIKES.items() if heard in alikes]
