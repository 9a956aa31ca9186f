"""How many commands are heard rightly in four simulated rooms, and how much talk is taken for one.

With no FOLDER the voices are synthetic, which is the only test of the commands other than calls.
The bars were chosen on every other speaker in the order of their names, so the rest are also counted apart.
"""

import sys
from collections import Counter
from pathlib import Path

import click
import numpy as np

from benchmarks.hearing.clips import crowd_of, load_clips
from benchmarks.hearing.rooms import ROOMS
from benchmarks.hearing.voices import Clip
from companion.arbiter.vocabulary import vocabulary_of
from companion.downloads import default_folder
from companion.games.catalogue import GAMES
from companion.games.core.phrases import Meaning
from companion.hearing import Floats
from companion.hearing.files import hear_sound
from companion.hearing.grammar import Grammar
from companion.hearing.recogniser import Recogniser

OUTCOMES = ("right", "again", "missed", "wrong", "ignored", "asked", "imagined")


def label(command: Meaning) -> str:
    """As a clip's meaning is written: "53", "fold" or "claim 23"."""
    return " ".join(map(str, command.values())).removeprefix("call ")


def outcome(recogniser: Recogniser, grammar: Grammar, clip: Clip, sound: Floats) -> str:
    """`again` and `asked` are a command and talk that got only an "Again?"."""
    heard = [recognition for _, recognition in hear_sound(recogniser, grammar, sound)]
    acted = [label(each.command) for each in heard if each.sure]
    if clip.meaning is None:
        return "imagined" if acted else "asked" if heard else "ignored"
    if acted:
        return "right" if acted == [clip.meaning] else "wrong"
    return "again" if heard else "missed"


def kind_of(clip: Clip) -> str:
    return "talk" if clip.meaning is None else "call" if clip.meaning.isdigit() else "other move"


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--room", "rooms", multiple=True, type=click.Choice([room.name for room in ROOMS]))
@click.option("--least-right", default=0.0, help="Fail if a room has under this percentage of calls right.")
@click.option(
    "--most-wrong", default=sys.maxsize, help="Fail if a room has more wrong or imagined than this."
)
def main(folder: Path | None, rooms: tuple[str, ...], least_right: float, most_wrong: int) -> None:
    clips, recogniser, failed = load_clips(folder), Recogniser(default_folder()), False
    crowd, grammars = crowd_of(clips), {game: recogniser.grammar(vocabulary_of(game)) for game in GAMES}
    unstudied = sorted({clip.speaker for clip in clips} - {""})[1::2]
    for room in (room for room in ROOMS if room.name in rooms or not rooms):
        counts: dict[str, Counter[str]] = {kind_of(clip): Counter() for clip in clips}
        apart: Counter[str] = Counter()
        for n, clip in enumerate(clips):
            sound = room.around(clip.sound, crowd, np.random.default_rng(n))
            found = outcome(recogniser, grammars[clip.game], clip, sound)
            counts[kind_of(clip)][found] += 1
            apart[found] += clip.speaker in unstudied and kind_of(clip) == "call"
            if found in ("wrong", "imagined") or (kind_of(clip) == "other move" and found != "right"):
                print(f"  {found}: {clip.words or n}")
        for kind, count in (counts | ({"unstudied speakers' calls": apart} if unstudied else {})).items():
            row = ", ".join(f"{count[each]} {each}" for each in OUTCOMES if count[each])
            print(f"{room.name}, {kind}: of {count.total()}, {row}", flush=True)
        failed |= 100 * counts["call"]["right"] < least_right * counts["call"].total()
        failed |= sum(count["wrong"] + count["imagined"] for count in counts.values()) > most_wrong
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
