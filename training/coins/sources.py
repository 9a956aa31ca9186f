"""Everything that the counter's training pictures are made from: a part to train on, and a part held out."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from training.coins.real_coins import CoinPhoto, coin_photos
from training.render.chance import Array, Chance
from training.render.dice import random_set
from training.render.lookalikes import random_lookalike
from training.render.pieces import FACE, OTHER_PIECES, Face, coin, recast
from training.render.pieces_lookalikes import random_bystander
from training.render.sprite import Sprite
from training.render.tables import drawn_table
from training.source_images import HELD_OUT, SourceImages, labelled_photos, package_pictures, sorted_pictures

COIN_STAMPS = re.compile(r"tuxpaint.*/money/.*/coins/|tuxpaint.*/money/.*/yen\d")
SHOWS_PIECES = re.compile(  # package pictures of coins, sweets and plain discs, which cannot be clutter
    r"coin|money|water_|smarties|pebbles|blob|circle|stuff\.|ball|billiard|pool|dots|sunflower|hubble", re.I
)


@dataclass
class CoinSources:
    """Faces of pieces by kind, real photos of coins, and in `images` the tables and other things."""

    images: SourceImages
    faces: dict[str, list[Face]] = field(default_factory=dict)
    photos: list[CoinPhoto] = field(default_factory=list)
    cloths: list[Array] = field(default_factory=list)  # the parts of those photos that have no coins
    bystanders: list[Sprite] = field(default_factory=list)

    def add(self, kind: str, *faces: Face) -> None:
        self.faces.setdefault(kind, []).extend(faces)

    def render(self, chance: Chance, rounds: int) -> None:
        """Draw more: each round has six coins, one of every other piece, and a few things that are not."""
        for _ in range(rounds):
            emblems = [thing.pixels for thing in chance.choices(self.images.things, k=3)]
            self.add("coin", *(coin(chance, FACE, emblem) for emblem in [*emblems, None]))
            self.add(
                "recast", *(recast(chance.choice(self.faces[kind]), chance) for kind in ("photo", "stamp"))
            )
            for kind, draw in OTHER_PIECES.items():
                self.add(kind, draw(chance))
            self.bystanders.append(random_bystander(chance))
            self.images.sets.append(random_set(chance, 1))
            kind = chance.choice(["domino", "tile", "card", "finger", "finger"])
            self.images.lookalikes.append(random_lookalike(chance, kind))


def gather_coins(packages: Path, coins: Path, dice: Path) -> tuple[CoinSources, CoinSources]:
    """From the unpacked Debian packages, and folders of labelled photos of coins and of dice."""
    pictures = list(package_pictures(packages))
    others = sorted_pictures(each for each in pictures if not SHOWS_PIECES.search(each[0]))
    parts = CoinSources(others[0]), CoinSources(others[1])
    stamps = [pixels for name, pixels in pictures if COIN_STAMPS.search(name)]
    for number, pixels in enumerate(stamps):
        parts[number % HELD_OUT == 0].add("stamp", _stamp_face(pixels))
    for number, photo in enumerate(coin_photos(coins)):
        part = parts[number % HELD_OUT == 0]
        part.photos.append(photo)
        part.add("photo", *photo.faces())
        if min(photo.bare_part().shape[:2]) > 150:
            part.cloths.append(photo.bare_part())
    for number, (_, throw) in enumerate(labelled_photos(dice)):
        if len(throw.dice) > 3 and throw.source != "rune-cup":  # the rest show a board game's round tokens
            parts[number // 10 % HELD_OUT == 0].images.photos.append(throw)
    for part in parts:
        part.images.things = [thing for thing in part.images.things if not _might_be_a_piece(thing)]
    return parts


def drawn_sources(chance: Chance, rounds: int) -> CoinSources:
    """Sources that need no files: drawn tables and coins stand in for the photographed ones."""
    tables = [drawn_table(chance, 400, 400).clip(0, 255).astype(np.uint8) for _ in range(rounds)]
    things = [random_bystander(chance) for _ in range(rounds)]
    sources = CoinSources(SourceImages(things=things, surfaces=tables, clutter=tables), cloths=tables)
    for kind in ("photo", "stamp"):
        sources.add(kind, *(coin(chance) for _ in range(rounds)))
    sources.render(chance, rounds)
    return sources


def _stamp_face(pixels: Array) -> Face:
    x, y, width, height = cv2.boundingRect((pixels[..., 3] > 128).astype(np.uint8))
    tight = cv2.cvtColor(pixels[y : y + height, x : x + width], cv2.COLOR_RGBA2mRGBA)
    small = cv2.resize(tight, (FACE - 2, FACE - 2), interpolation=cv2.INTER_AREA)
    return Face(np.pad(small, ((1, 1), (1, 1), (0, 0))))


def _might_be_a_piece(thing: Sprite) -> bool:
    """An orange, a planet or a clock face is a fair bead or token when it is small."""
    if len(thing.outline) < 5:
        return False
    _, (short, long), _ = cv2.fitEllipse(thing.outline)
    area = float((thing.pixels[..., 3] > 128).sum())
    roundness = 4 * np.pi * area / cv2.arcLength(thing.outline, True) ** 2
    return bool(long < 1.8 * short and roundness > 0.83)
