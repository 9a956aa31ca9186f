"""Training samples for the finder: a small scene, and a map of where its dice are."""

import math
from dataclasses import dataclass, replace

import numpy as np

from companion.vision.reader.patches import STRIDE
from training.backdrops import (
    around,
    backdrop,
    false_alarm,
    numeral_die,
    odd_thing,
    recoloured,
    scatter,
    window,
)
from training.render.camera import contrast, photograph
from training.render.chance import Array, Chance, floats
from training.render.layout import OVERHEAD, Placed, Table, random_roll
from training.render.sprite import hull, soft_shape
from training.source_images import LOOSE_BOXES, SourceImages

SIDE = 128
SMALLEST, LARGEST = 7.5, 64  # the dice that the finder must find; larger ones are found in a smaller copy
CELLS = (np.mgrid[: SIDE // STRIDE, : SIDE // STRIDE][::-1].astype(np.float32) + 0.5) * STRIDE


@dataclass(frozen=True)
class FinderSample:
    """One sample for the finder. Its dice include those with numerals."""

    pixels: Array
    dice: list[tuple[float, float, float, bool]]  # x, y, size, and whether missing it is a fault
    real: bool = False
    upright: bool = False

    def target(self) -> Array:
        """Maps of: heat, the weight of heat, the weight of the box, its offset in cells, its log size."""
        maps = np.zeros((6, *CELLS.shape[1:]), np.float32)
        maps[1] = 1
        for x, y, size, counts in self.dice:
            across, down = x - CELLS[0], y - CELLS[1]
            apart = across**2 + down**2
            if not (counts and SMALLEST <= size <= LARGEST):
                if size <= 1.5 * LARGEST:  # finding it is no fault either
                    maps[1][apart < (0.4 * size + 4) ** 2] = 0
                continue
            heat = np.exp((apart.min() - apart) / (2 * (0.14 * size + 1.5) ** 2))
            ours = heat > np.maximum(maps[0], 0.05)
            box = [
                np.where(heat > 0.2, heat, 0),
                across / STRIDE,
                down / STRIDE,
                np.full_like(heat, math.log(size / 24)),
            ]
            maps[0][ours], maps[2:, ours] = heat[ours], np.stack(box)[:, ours]
        return maps

    def transposed(self, target: Array) -> Array:
        """The target once rows and columns have changed places."""
        target = target.swapaxes(1, 2).copy()
        target[[-3, -2]] = target[[-2, -3]]
        return target


def random_scene(sources: SourceImages, chance: Chance) -> FinderSample:
    return chance.weighted([(_rendered_scene, 75), (_real_scene, 13), (_bare_scene, 12)])(sources, chance)


def _bare_scene(sources: SourceImages, chance: Chance) -> FinderSample:
    table = Table(backdrop(sources, SIDE, chance, 0.3), chance)
    for _ in range(chance.choice([0, 0, 1, 2, 3])):
        across, down = chance.uniform(20, SIDE - 20), chance.uniform(20, SIDE - 20)
        table.lay([thing.moved(across, down) for thing in scatter(sources, chance.scale(20, 66), chance)])
    return FinderSample(photograph(table.pixels, chance, 0.4), [])


def _rendered_scene(sources: SourceImages, chance: Chance) -> FinderSample:
    size = chance.weighted(
        [(chance.scale(9, 30), 7), (chance.scale(30, 66), 3), (chance.scale(100, 200), 0.3)]
    )
    alarm = chance.odds(0.2)
    pixels = (
        false_alarm(sources, SIDE, chance.scale(10, 40), chance)
        if alarm
        else backdrop(sources, SIDE, chance, 0.2)
    )
    room = min(8, int(0.45 * (SIDE / size) ** 2) + 1)
    things: list[Placed] = []
    for _ in range(chance.randint(0, min(room, 5))):
        _find_room(odd_thing(sources, size, chance, 0.55), things, chance)
    for _ in range(chance.choice([0, 0, 0, 1, 2])):
        _find_room(numeral_die(sources, 1.1 * size, chance), things, chance)
    for die in _dice(sources, chance, size, chance.randint(0 if alarm else 1, room)):
        _find_room(die, things, chance)
    table = Table(around(pixels, things[-1], chance) if things else pixels, chance)
    if chance.odds(0.1):
        table.harden_shadows(chance)
    table.lay(things)
    picture = photograph(table.pixels, chance, min(1.2, 0.2 + size / 50))
    dice = [thing for thing in things if thing.sprite.face or thing.sprite.numeral]
    return FinderSample(picture, [(*die.square, _in_sight(die, table, picture)) for die in dice])


def _in_sight(die: Placed, table: Table, picture: Array) -> bool:
    least = min(19, 1.1 * die.square[2])  # the pips of a small die blur into its body
    return table.top_in_view(die) > 0.4 and contrast(picture, hull(die.locate(die.sprite.top))) > least


def _dice(sources: SourceImages, chance: Chance, size: float, count: int) -> list[Placed]:
    dice: list[Placed] = []
    while len(dice) < count:
        sprites = chance.choice(sources.sets)[: chance.randint(1, 3)]
        scale, roll = size * chance.scale(0.85, 1.18) / sprites[0].width, random_roll(sprites[0], chance)
        dice += [Placed(sprite, 0, 0, scale, roll) for sprite in sprites]
    return dice[:count]


def _find_room(thing: Placed, things: list[Placed], chance: Chance) -> None:
    for _ in range(3):
        if things and chance.odds(0.38):
            flush = thing.sprite.face and thing.sprite.tilt < OVERHEAD and chance.odds(0.6)
            moved = thing.squared_with(things[-1]) if flush else thing
            moved = moved.beside(things[-1], chance, chance.choice([0, chance.uniform(0, 4)]))
        else:
            moved = replace(thing, x=chance.uniform(2, SIDE - 2), y=chance.uniform(2, SIDE - 2))
        if not any(moved.collides(other) for other in things):
            things.append(moved)
            return


def _real_scene(sources: SourceImages, chance: Chance) -> FinderSample:
    photo = chance.choice(sources.photos)
    if photo.source in LOOSE_BOXES and chance.odds(0.6):
        return _real_scene(sources, chance)
    x, y, width, height, _ = photo.dice[chance.randrange(len(photo.dice))].tolist()
    zoom = min(1.4, chance.scale(22 if photo.source in LOOSE_BOXES else 9, 56) / max(width, height))
    scale = floats((1, (width / height) ** chance.random())).clip(0.6, 1.6) * zoom
    centre = np.clip(
        (x, y) + chance.arrays.uniform(-45, 45, 2) / zoom, 0, np.array(photo.pixels.shape[1::-1]) - 1
    )
    pixels, matrix = window(photo.pixels, SIDE, tuple(centre), scale, chance.gauss(0, 8))
    pixels = _within_photo(pixels, matrix, photo.pixels.shape)
    centres = photo.dice[:, :2] @ matrix[:, :2].T + matrix[:, 2] + 0.5
    sizes = (photo.dice[:, 2:4] * scale).max(1)
    dice = [
        (x, y, size, min(x, y) > 2 and max(x, y) < SIDE - 2)
        for (x, y), size in zip(centres, sizes, strict=True)
    ]
    pixels = recoloured(pixels, chance) if chance.odds(0.4) else pixels
    return FinderSample(photograph(pixels, chance, 0.5), dice, real=True)


def _within_photo(pixels: Array, matrix: Array, shape: tuple[int, ...]) -> Array:
    """Blank what lies past the photo's edges, where mirrored dice would have no labels."""
    corners = (
        floats([(0, 0), (shape[1], 0), (shape[1], shape[0]), (0, shape[0])]) @ matrix[:, :2].T + matrix[:, 2]
    )
    inside = soft_shape(corners, (SIDE, SIDE), 0)[..., None]
    return floats(pixels * inside + pixels[::8, ::8].mean((0, 1)) * (1 - inside))
