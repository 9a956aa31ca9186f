"""Lists the common English words that are about one sound away from each word of a command.

It rewrites companion/hearing/sound_alikes.json. Run it again after a change of the phrases.
The words are SCOWL's commonest (`apt install scowl`), as espeak-ng pronounces them. No recording is used.
"""

import json
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from companion.arbiter.vocabulary import vocabulary_of
from companion.games.catalogue import GAMES
from companion.hearing.grammar import SOUND_ALIKES_FILE, plain

WORD_LISTS = [Path(f"/usr/share/dict/scowl/english-words.{size}") for size in (10, 20)]
ACCENTS = ("en-gb", "en-us")
FEWEST_LETTERS = 3  # a shorter word is one sound away from a great many
SOUNDS_TO_A_SLIP = 3  # a long word may differ in more than one sound

Sounds = tuple[str, ...]


def pronounced(words: Sequence[str], accent: str) -> dict[str, Sounds]:
    command = ["espeak-ng", "-q", "--ipa", "--sep= ", "-v", accent]
    said = subprocess.run(command, input=".\n".join(words), capture_output=True, text=True, check=True)
    lines = said.stdout.translate(dict.fromkeys(map(ord, "ˈˌ"))).strip().splitlines()
    return {word: tuple(line.split()) for word, line in zip(words, lines, strict=True)}


def distance(one: Sounds, other: Sounds) -> int:
    """The fewest sounds that must be added, dropped or changed."""
    row = list(range(len(other) + 1))
    for n, sound in enumerate(one, 1):
        above, row = row, [n]
        for place, each in enumerate(other):
            row.append(min(above[place] + (sound != each), above[place + 1] + 1, row[-1] + 1))
    return row[-1]


def are_alike(word: Sounds, other: Sounds) -> bool:
    slips = max(1, len(word) // SOUNDS_TO_A_SLIP)
    return len(set(word) - set(other)) <= slips and distance(word, other) <= slips


def main() -> None:
    moves = [phrase for game in GAMES for phrase in vocabulary_of(game).phrases if phrase.meaning]
    spoken = {word for phrase in moves for way in phrase.ways for word in plain(way).split()}
    spoken = {word for word in spoken if word.isalpha() and len(word) >= FEWEST_LETTERS}
    listed = [word for path in WORD_LISTS for word in path.read_text("latin-1").split()]
    common = {word for word in listed if word.isascii() and word.isalpha() and word.islower()}
    alike, same = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for accent in ACCENTS:
        sounds = pronounced(sorted(spoken | common), accent)
        for word in spoken:
            alike[word] |= {other for other in common if are_alike(sounds[word], sounds[other])}
            same[word] |= {other for other in alike[word] if sounds[word] == sounds[other]}
    table = {
        word: " ".join(sorted(rest)) for word in sorted(spoken) if (rest := alike[word] - same[word])
    }
    SOUND_ALIKES_FILE.write_text(json.dumps(table, indent=0) + "\n")
    print(f"{len(table)} words have {sum(len(each.split()) for each in table.values())} sound-alikes.")


if __name__ == "__main__":
    main()
