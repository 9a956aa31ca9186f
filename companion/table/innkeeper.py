"""The innkeeper's lines: each game's own, and those that the host adds in the data folder.

A file has a `kind: words` on each line. The lines of a kind are dealt like cards, so that none comes again
until all have been said. Those under a game's own name are its rules, and are said together.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from companion.games.catalogue import GAMES
from companion.text import TextError, read_entries, read_text

HOSTS_FILE = "innkeeper.txt"
LARGEST_FILE = 65_536  # bytes
BLANK = "{player}"


class Innkeeper:
    """`fault` says what is wrong with the host's file, whose lines are then left out."""

    def __init__(self, data: Path, seed: int = 0) -> None:
        self._lines: dict[str, list[str]] = defaultdict(list)
        self.fault: str | None = None
        for path in (game.folder / "lines.txt" for game in GAMES.values()):
            if path.exists():
                kinds = re.findall(r"^(\w+):", read_text(path, LARGEST_FILE), re.MULTILINE)
                read_entries(path, LARGEST_FILE, kinds, lambda kind, line: self._lines[kind].append(line))
        try:
            for kind, line in self._hosts_lines(data / HOSTS_FILE):
                self._lines[kind].append(line)
        except TextError as error:
            self.fault = str(error)
        shuffle = Random(seed).sample
        self._decks: dict[str, Iterator[str]] = {
            kind: cycle(shuffle(lines, len(lines))) for kind, lines in self._lines.items()
        }

    def line(self, kind: str, player: str = "") -> str:
        return next(self._decks[kind]).replace(BLANK, player)

    def rules_of(self, game: str) -> str:
        return " ".join(self._lines[game]) or "The rules are on the phones' Rules page."

    def _hosts_lines(self, path: Path) -> list[tuple[str, str]]:
        lines: list[tuple[str, str]] = []

        def take(kind: str, line: str) -> None:
            wanted = [BLANK] if BLANK in self._lines[kind][0] else []
            if sorted(set(re.findall(r"\{[^{}]*\}", line))) != wanted:
                raise ValueError(
                    f'a "{kind}" line needs {BLANK}, and no other blank'
                    if wanted
                    else f'a "{kind}" line has no blanks'
                )
            lines.append((kind, line))

        if path.exists():
            read_entries(path, LARGEST_FILE, self._lines.keys() - GAMES.keys(), take)
        return lines
