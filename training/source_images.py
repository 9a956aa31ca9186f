"""Everything that training pictures are made from, split into a part to train on and a part held out."""

import argparse
import json
import pickle
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.dice import HARD_KINDS, glaring_set, hard_set, large_one_set, logo_set, random_set
from training.render.finish import random_view
from training.render.household import random_household_thing, usb_plug
from training.render.lookalikes import random_lookalike
from training.render.numeral_dice import random_numeral_die
from training.render.sprite import Sprite, hull

PACKAGES = (
    "tuxpaint-stamps-default",
    "sweethome3d-furniture",
    "opencv-doc",
    "python3-skimage",
    "palapeli-data",
    "mate-backgrounds",
    "lomiri-wallpapers-16.04",
)
MOST_SETS = 12_000  # older sprites make way, to bound memory
HELD_OUT = 8  # one part in this many
LOOSE_BOXES = {"rune-cup": 0.8}  # these were turned after labelling, so their boxes grew
UNLABELLED_DICE = {"nemecek/020.jpg", "nemecek/132.jpg", "nemecek/196.jpg"}  # so they are not clutter


@dataclass(frozen=True)
class DicePhoto:
    """A real photo of dice. Each row of `dice` is x, y, width, height and face."""

    pixels: Array
    dice: Array
    source: str


@dataclass
class SourceImages:
    """The sprites and photos that training pictures are put together from."""

    sets: list[list[Sprite]] = field(default_factory=list)
    lookalikes: list[Sprite] = field(default_factory=list)
    numeral_dice: list[Sprite] = field(default_factory=list)
    things: list[Sprite] = field(default_factory=list)  # cut-outs of everyday things
    surfaces: list[Array] = field(default_factory=list)  # wood, cloth and stone
    clutter: list[Array] = field(default_factory=list)  # photos with no dice
    photos: list[DicePhoto] = field(default_factory=list)
    alarms: list[tuple[int, float, float, float]] = field(default_factory=list)  # clutter index, x, y, size
    lookalike_alarms: list[tuple[Array, float, float, float]] = field(default_factory=list)  # with a picture

    def render(self, chance: Chance, sets: int = 1) -> None:
        """Add so many sets of three dice, and as many look-alikes and numeral dice."""
        for _ in range(sets):
            self.sets.append(_any_set(chance))
            draw = chance.weighted([(random_lookalike, 72), (random_household_thing, 23), (usb_plug, 5)])
            self.lookalikes.append(draw(chance))
            self.numeral_dice.append(random_numeral_die(chance))
        del self.sets[:-MOST_SETS], self.lookalikes[:-MOST_SETS], self.numeral_dice[:-MOST_SETS]

    def add_clutter(self, picture: Array) -> None:
        self.clutter.append(_within(picture, 1024))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            pickle.dump(self, file)

    @staticmethod
    def load(path: Path) -> "SourceImages":
        with path.open("rb") as file:
            sources: SourceImages = pickle.load(file)
        return sources


def _any_set(chance: Chance) -> list[Sprite]:
    if chance.odds(0.27):
        return chance.weighted([(large_one_set, 5), (glaring_set, 3), (logo_set, 2)])(
            chance, 3, random_view(chance)
        )
    if chance.odds(0.27):
        return hard_set(chance, 3, chance.choice(HARD_KINDS), random_view(chance))
    dice, stretch = random_set(chance, 3), chance.scale(0.8, 1.25)
    return [die.stretched(stretch) for die in dice] if chance.odds(0.15) else dice


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    """The command-line arguments that name what `gather` takes."""
    parser.add_argument(
        "packages", type=Path, help=f"a folder with each unpacked in its own: {' '.join(PACKAGES)}"
    )
    parser.add_argument("photos", type=Path, help="a folder of real photos, with their boxes in labels.jsonl")
    parser.add_argument("--clutter", type=Path, help="a folder of further JPEG photos that have no dice")


def gather(packages: Path, photos: Path, clutter: Path | None = None) -> tuple[SourceImages, SourceImages]:
    """The images to train on and those held out.

    They come from the unpacked `PACKAGES`, labelled photos of dice, and a folder of JPEGs without dice.
    """
    parts = sorted_pictures(package_pictures(packages))
    for number, (name, photo) in enumerate(labelled_photos(photos)):
        sources = parts[number // 10 % HELD_OUT == 0]  # in runs, since neighbours are often alike
        sources.photos.append(photo)
        if photo.source == "nemecek" and len(photo.dice) <= 2 and number % 2 and name not in UNLABELLED_DICE:
            sources.add_clutter(_without_dice(photo))
    for number, path in enumerate(sorted(clutter.rglob("*.jpg")) if clutter else []):
        parts[number // 10 % HELD_OUT == 0].add_clutter(_read(path))
    return parts


def sorted_pictures(pictures: Iterable[tuple[str, Array]]) -> tuple[SourceImages, SourceImages]:
    """Named pictures sorted into things, surfaces and clutter: those to train on, and those held out."""
    parts = SourceImages(), SourceImages()
    for name, pixels in pictures:
        thumbnail = cv2.resize(pixels[..., 1], (3, 3), interpolation=cv2.INTER_AREA)
        likeness = np.packbits(thumbnail > thumbnail.mean()).tobytes()  # keeps most near copies together
        _file_away(parts[zlib.crc32(likeness) % HELD_OUT == 0], name, pixels)
    return parts


def package_pictures(packages: Path) -> Iterator[tuple[str, Array]]:
    """Each distinct picture in the unpacked `PACKAGES`, with its name. Some have an alpha channel."""
    seen = set()
    for name, content in _files(packages):
        if name.lower().endswith((".jpg", ".jpeg", ".png")) and len(content) > 2000:
            pixels = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
            usable = pixels is not None and pixels.dtype == np.uint8 and zlib.crc32(content) not in seen
            seen.add(zlib.crc32(content))
            if usable and pixels is not None:
                yield name, pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)


def _files(packages: Path) -> Iterator[tuple[str, bytes]]:
    for package in PACKAGES:
        if not (packages / package).is_dir():
            raise FileNotFoundError(f"Debian's {package} is not unpacked in {packages / package}.")
        for path in sorted((packages / package).rglob("*.*")):
            if path.suffix == ".sh3f":
                with zipfile.ZipFile(path) as archive:
                    yield from ((f"{package}/{name}", archive.read(name)) for name in archive.namelist())
            elif path.is_file() and not (path.suffix == ".png" and "html" in path.parts):  # diagrams
                yield str(path.relative_to(packages)), path.read_bytes()


def _file_away(sources: SourceImages, name: str, pixels: Array) -> None:
    if pixels.shape[2] == 4 and 0.03 < (pixels[..., 3] > 128).mean() < 0.97:
        if name.startswith(("tuxpaint", "sweethome")):
            sources.things.append(_thing(pixels))
    elif min(pixels.shape[:2]) >= 128:
        surface = name.startswith("sweethome") or "palapeli/backgrounds" in name
        sources.add_clutter(np.ascontiguousarray(pixels[..., :3]))
        if surface and pixels[..., 1].std() < 35:
            sources.surfaces.append(sources.clutter[-1])


def _within(pixels: Array, side: int) -> Array:
    scale = min(1, side / max(pixels.shape[:2]))
    size = (max(2, round(pixels.shape[1] * scale)), max(2, round(pixels.shape[0] * scale)))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _thing(pixels: Array) -> Sprite:
    x, y, width, height = cv2.boundingRect((pixels[..., 3] > 128).astype(np.uint8))
    tight = cv2.cvtColor(pixels[y : y + height, x : x + width], cv2.COLOR_RGBA2mRGBA)
    small = np.pad(_within(tight, 160), ((1, 1), (1, 1), (0, 0)))
    solid = floats(np.argwhere(small[..., 3] >= small[..., 3].max() // 2)[:, ::-1])
    outline = hull(solid)
    decoys = np.vstack([solid[:: len(solid) // 12 + 1], *[outline.mean(0)] * 6])
    return Sprite(small, outline, outline + 4, outline, decoys=decoys)


def _read(path: Path) -> Array:
    pixels = cv2.imread(str(path))
    if pixels is None:
        raise FileNotFoundError(f"{path} is missing or is not a picture.")
    return pixels


def labelled_photos(folder: Path) -> Iterator[tuple[str, DicePhoto]]:
    """Each photo that the folder's labels.jsonl gives boxes for, with its name."""
    for line in (folder / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        pixels = _read(folder / label["file"])
        boxes = floats(label["boxes"]).reshape(-1, 5)
        sizes = (boxes[:, 2:4] - boxes[:, :2]) * LOOSE_BOXES.get(label["source"], 1)
        dice = np.hstack([(boxes[:, :2] + boxes[:, 2:4]) / 2, sizes, boxes[:, 4:]])
        yield label["file"], DicePhoto(pixels, dice[sizes.min(1) > 4], label["source"])


def _without_dice(photo: DicePhoto) -> Array:
    mask = np.zeros(photo.pixels.shape[:2], np.uint8)
    for x, y, width, height, _ in photo.dice:
        cv2.circle(mask, (int(x), int(y)), int(0.9 * max(width, height)), (255,), -1)
    return cv2.inpaint(photo.pixels, mask, 2, cv2.INPAINT_TELEA)
