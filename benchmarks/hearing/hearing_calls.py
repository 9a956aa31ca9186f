"""How many commands are heard rightly in three simulated rooms, and how much talk is taken for one.

With no FOLDER the voices are synthetic, which is the only test of the commands other than calls.
"""

import sys
from collections import Counter
from pathlib import Path

import click
import numpy as np

from benchmarks.hearing.clips import crowd_of, load_clips
from benchmarks.hearing.rooms import ROOMS
from benchmarks.hearing.voices import Clip
from companion.downloads import default_folder
from companion.games.dishonest_dice.phrases import PHRASES
from companion.hearing import Floats
from companion.hearing.files import hear_sound
from companion.hearing.recogniser import Recogniser

OUTCOMES = ("right", "again", "missed", "wrong", "ignored", "asked", "imagined")


def outcome(recogniser: Recogniser, clip: Clip, sound: Floats) -> str:
    """`again` and `asked` are a command and talk that got only an "Again?"."""
    heard = [recognition for _, recognition in hear_sound(recogniser, sound)]
    acted = [each.command.get("said", each.command["do"]) for each in heard if each.sure]
    if clip.meaning is None:
        return "imagined" if acted else "asked" if heard else "ignored"
    if acted:
        return "right" if acted == [clip.meaning] else "wrong"
    return "again" if heard else "missed"


def kind_of(clip: Clip) -> str:
    return "talk" if clip.meaning is None else "call" if clip.meaning.isdigit() else clip.meaning


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--room", "rooms", multiple=True, type=click.Choice([room.name for room in ROOMS]))
@click.option("--least-right", default=0.0, help="Fail if a room has under this percentage of calls right.")
@click.option(
    "--most-wrong", default=sys.maxsize, help="Fail if a room has more wrong or imagined than this."
)
def main(folder: Path | None, rooms: tuple[str, ...], least_right: float, most_wrong: int) -> None:
    clips, recogniser, failed = load_clips(folder), Recogniser(default_folder(), PHRASES), False
    crowd = crowd_of(clips)
    for room in (room for room in ROOMS if room.name in rooms or not rooms):
        counts: dict[str, Counter[str]] = {kind_of(clip): Counter() for clip in clips}
        for n, clip in enumerate(clips):
            found = outcome(recogniser, clip, room.around(clip.sound, crowd, np.random.default_rng(n)))
            counts[kind_of(clip)][found] += 1
            if found in ("wrong", "imagined"):
                print(f"  {found}: {clip.words or n}")
        for kind, count in counts.items():
            row = ", ".join(f"{count[each]} {each}" for each in OUTCOMES if count[each])
            print(f"{room.name}, {kind}: of {count.total()}, {row}", flush=True)
        failed |= 100 * counts["call"]["right"] < least_right * counts["call"].total()
        failed |= sum(count["wrong"] + count["imagined"] for count in counts.values()) > most_wrong
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
