"""Hard pictures of the kinds that real photos fail on, laid on photographs that no net learnt from.

`python -m training.hard_set PACKAGES PHOTOS OUT` writes a folder for the `reader_photos` benchmark.
"""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path

import cv2

from training.backdrops import odd_thing
from training.render.camera import photograph
from training.render.chance import Array, Chance, floats
from training.render.dice import glaring_set, hard_set, large_one_set, random_set, render_die
from training.render.finish import random_finish, random_view
from training.render.household import random_household_thing
from training.render.layout import Placed, Table
from training.render.looks import BLACK, WHITE, random_look
from training.render.numeral_dice import random_numeral_die
from training.render.sprite import Sprite
from training.render.tables import drawn_table
from training.render.trials import LabelledPicture, put
from training.source_images import SourceImages, add_source_arguments, gather

SHAPE = (540, 960)
SEED = "hard set"
SIZES = {  # of the dice, in pixels
    "real clutter": (34, 110),
    "numerals about": (34, 110),
    "dim pips": (26, 55),
    "over-exposed": (34, 130),
    "casino": (170, 300),
    "side by side": (34, 110),
    "red one on white": (34, 110),
    "large one": (34, 130),
    "lamp mirrored": (34, 110),
    "only clutter": (34, 110),
    "only numerals": (34, 110),
}
KINDS = tuple(SIZES)


def halves(held_out: SourceImages) -> tuple[SourceImages, SourceImages]:
    """The held-out images that set the thresholds, and those that are left for the hard set."""
    first, second = (
        replace(held_out, clutter=held_out.clutter[n::2], things=held_out.things[n::2]) for n in (0, 1)
    )
    return first, second


def hard_picture(kind: str, sources: SourceImages, chance: Chance) -> LabelledPicture:
    """One picture of one of the `KINDS`."""
    size, tilt = chance.scale(*SIZES[kind]), chance.uniform(0, 18 if kind == "side by side" else 45)
    things: list[Placed] = []
    for sprite in _dice(kind, chance, size, tilt):
        die = Placed(sprite, 0, 0, size / sprite.width)
        if kind == "side by side" and things:
            die = replace(die, scale=things[0].scale).squared_with(things[0])
        put(die, things, SHAPE, chance, touching=kind == "side by side")
    faces = sorted(die.sprite.face for die in things)
    for thing in _other_things(kind, sources, chance, size, tilt):
        put(thing, things, SHAPE, chance, touching=False)
    table = Table(_ground(kind, sources, chance, size), chance)
    if kind == "over-exposed":
        table.harden_shadows(chance)
    table.lay(things)
    return LabelledPicture(photograph(table.pixels, chance, min(1.5, size / 45)), faces)


def _dice(kind: str, chance: Chance, size: float, tilt: float) -> list[Sprite]:
    view = replace(random_view(chance, tilt), detail=max(26, size / 3.5))
    if kind in ("dim pips", "over-exposed", "casino"):
        return hard_set(chance, 1 if kind == "casino" else chance.randint(1, 3), kind, view)
    if kind in ("large one", "lamp mirrored"):
        return (large_one_set if kind == "large one" else glaring_set)(chance, chance.randint(2, 3), view)
    if kind == "red one on white":
        look = replace(random_look(chance, "white"), body=WHITE, pips=((0.15, 0.15, 0.85), *(BLACK,) * 5))
        finish = random_finish(chance)
        return [
            render_die(look, face, view, finish, chance.getrandbits(32)) for face in (1, chance.randint(1, 6))
        ]
    return [] if kind.startswith("only") else random_set(chance, chance.randint(2, 3), tilt=tilt)


def _other_things(kind: str, sources: SourceImages, chance: Chance, size: float, tilt: float) -> list[Placed]:
    if "numerals" in kind:
        dice = [
            random_numeral_die(chance, view=random_view(chance, tilt)) for _ in range(chance.randint(2, 4))
        ]
        return [Placed(die, 0, 0, size * chance.scale(0.9, 1.25) / die.width) for die in dice]
    if "clutter" in kind:
        drawn = [Placed(random_household_thing(chance, tilt=tilt), 0, 0, size / 68) for _ in range(2)]
        return [*drawn, *(odd_thing(sources, size, chance, drawn=0) for _ in range(3))]
    return []


def _ground(kind: str, sources: SourceImages, chance: Chance, size: float) -> Array:
    if kind == "red one on white":
        return floats(chance.uniform(205, 250) + chance.noise(*SHAPE, 3))
    if "clutter" in kind or kind == "casino":
        return floats(cv2.resize(chance.choice(sources.clutter), SHAPE[::-1]))
    return any_ground(sources, chance, *SHAPE, size / 30)


def any_ground(sources: SourceImages, chance: Chance, height: int, width: int, zoom: float) -> Array:
    """A drawn table, or a photograph of a surface or of anything at all."""
    if chance.odds(0.3):
        return drawn_table(chance, height, width, zoom)
    photo = chance.choice(chance.choice([sources.clutter, sources.surfaces]))
    return floats(cv2.resize(photo, (width, height)))


def write(folder: Path, sources: SourceImages, each: int, seed: str = SEED) -> None:
    """Save `each` pictures of every kind, and their labels.jsonl."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "labels.jsonl").open("w") as labels:
        for kind in KINDS:
            for number in range(each):
                made = hard_picture(kind, sources, Chance(f"{seed} {kind} {number}"))
                name = f"{kind.replace(' ', '-')}-{number}.jpg"
                cv2.imwrite(str(folder / name), made.picture)
                print(json.dumps({"file": name, "source": kind, "faces": made.faces}), file=labels)


def main() -> str | None:
    parser = argparse.ArgumentParser("python -m training.hard_set", description=__doc__)
    add_source_arguments(parser)
    parser.add_argument("out", type=Path, help="the folder to write")
    parser.add_argument("--each", type=int, default=40, help="pictures of each kind")
    parser.add_argument("--seed", default=SEED)
    options = parser.parse_args()
    try:
        _, held_out = gather(options.packages, options.photos, options.clutter)
    except FileNotFoundError as error:
        return str(error)
    write(options.out, halves(held_out)[1], options.each, options.seed)
    return None


if __name__ == "__main__":
    sys.exit(main())
