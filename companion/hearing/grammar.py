"""Which of a speech model's tokens can carry a transcript on towards a known phrase."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

Command = Mapping[str, str]
Phrases = Sequence[tuple[Command, Sequence[str]]]  # each command, with the ways of saying it

_BREAK = re.compile(r"[ ▁.,!?'\"/:;-]+")  # ▁ is the model's space


def _plain(text: str) -> str:
    """In lower case and with a space for any punctuation, so that "Five, three" and "five-three" are one."""
    return _BREAK.sub(" ", text.lower())


class Grammar:
    """The phrases, as seen through a model's tokens. However a phrase is split or punctuated, it is found."""

    def __init__(self, phrases: Phrases, tokens: Mapping[str, int]) -> None:
        self._meanings = {_plain(way).strip(): n for n, (_, ways) in enumerate(phrases) for way in ways}
        self._next_letters: dict[str, str] = defaultdict(str)
        for spelling in self._meanings:
            for length, letter in enumerate(f"{spelling} "):
                if letter not in self._next_letters[spelling[:length]]:
                    self._next_letters[spelling[:length]] += letter
        words = " ".join({word for spelling in self._meanings for word in spelling.split()})
        self._tokens: dict[str, list[int]] = defaultdict(list)
        for text, token in tokens.items():
            if _plain(text).strip() in words:
                self._tokens[_plain(text)].append(token)
        self.continuations = cache(self._continuations)

    def meaning(self, text: str) -> int | None:
        """Which of the commands this plain text is a whole phrase for."""
        return self._meanings.get(text.strip())

    def _continuations(self, so_far: str) -> tuple[list[int], list[str]]:
        """The tokens that may follow this plain text, and the text after each."""
        steps = [(text[len(so_far) :], text) for text in self._ahead(so_far)]
        if so_far[-1:] in ("", " "):  # one more space changes nothing
            steps += [(f" {added}", text) for added, text in steps]
        elif " " in self._next_letters[so_far]:  # a word's token begins with the space before it
            steps += [
                (text[len(so_far) :], text) for text in self._ahead(f"{so_far} ") if text != f"{so_far} "
            ]
        pairs = [(token, text) for added, text in steps for token in self._tokens.get(added, ())]
        return [token for token, _ in pairs], [text for _, text in pairs]

    def _ahead(self, so_far: str) -> Iterator[str]:
        """This text, and each longer one on the way to the end of a next word. No token spans two words."""
        yield so_far
        for letter in self._next_letters.get(so_far, ""):
            if letter == " ":
                yield f"{so_far} "
            else:
                yield from self._ahead(so_far + letter)
