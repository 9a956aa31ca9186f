"""Which of a speech model's tokens can carry a transcript on towards a known phrase."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from companion.games.core.phrases import Vocabulary

TEXTS_KEPT = 2000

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
        self.next_letters: dict[str, str] = defaultdict(str)
        for text in self.whole:
            for length, letter in enumerate(text):
                if letter not in self.next_letters[text[:length]]:
                    self.next_letters[text[:length]] += letter

    def rests(self, text: str) -> list[tuple[str, str]]:
        """Each way in which the text begins with a whole part: that part, and the rest."""
        ends = (n + 1 for n, letter in enumerate(text) if letter == " ")
        return [(text[:end], text[end:]) for end in ends if text[:end] in self.whole]


class Grammar:
    """A vocabulary, as seen through a model's tokens. However a phrase is split or punctuated, it is found.

    A sentence is a phrase, with perhaps some listed words before it and after it.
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

    def _starts(self, text: str) -> list[str]:
        """The text from each place at which its phrase may begin."""
        return [text, *(rest for _, rest in self._before.rests(text))]

    def _next_letters(self, text: str) -> set[str]:
        letters = self._before.next_letters.get(text, "")
        for start in self._starts(text):
            letters += self._core.next_letters.get(start, "")
            letters += "".join(self._after.next_letters.get(rest, "") for _, rest in self._core.rests(start))
        return set(letters)

    def _continuations(self, so_far: str) -> tuple[list[int], list[str]]:
        """The tokens that may follow this plain text, and the text after each."""
        steps = [(text[len(so_far) :], text) for text in self._ahead(so_far)]
        if so_far[-1:] in ("", " "):  # one more space changes nothing
            steps += [(f" {added}", text) for added, text in steps]
        elif " " in self._next_letters(so_far):  # a word's token begins with the space before it
            steps += [
                (text[len(so_far) :], text) for text in self._ahead(f"{so_far} ") if text != f"{so_far} "
            ]
        pairs = [(token, text) for added, text in steps for token in self.tokens.spelling.get(added, ())]
        return [token for token, _ in pairs], [text for _, text in pairs]

    def _ahead(self, so_far: str) -> Iterator[str]:
        """This text, and each longer one on the way to the end of a next word. No token spans two words."""
        yield so_far
        for letter in sorted(self._next_letters(so_far)):
            if letter == " ":
                yield f"{so_far} "
            else:
                yield from self._ahead(so_far + letter)
