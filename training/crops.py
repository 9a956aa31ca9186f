"""Training samples for the face net: a patch, and what is in its middle."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.reader.patches import BEYOND, CONTEXT, PATCH
from training.backdrops import around, backdrop, false_alarm, odd_thing, recoloured, scatter, window
from training.render.camera import contrast, photograph
from training.render.chance import Array, Chance, floats
from training.render.layout import OVERHEAD, UPRIGHT_FROM, Placed, Table, random_roll
from training.render.sprite import hull
from training.source_images import LOOSE_BOXES, SourceImages

SIZE = PATCH / CONTEXT
MIDDLE = PATCH / 2
LEGIBLE = 30  # levels between pip and body; fainter dice would teach that any dark blob is a die
HIDDEN = 7  # in place of a face: a die, but too little of its top shows to tell


@dataclass(frozen=True)
class Crop:
    pixels: Array
    face: int = 0  # 0 when there is no die
    square: tuple[float, float, float] | None = None  # where the die is, if that is known exactly
    upright: bool = False
    real: bool = False

    def target(self) -> Array:
        """Face; whether the square is known; and its offset and log size, as the net should give them."""
        x, y, size = self.square or (MIDDLE, MIDDLE, SIZE)
        return floats(
            [self.face, bool(self.square), (x - MIDDLE) / SIZE, (y - MIDDLE) / SIZE, math.log(size / SIZE)]
        )


def random_crop(stock: SourceImages, chance: Chance) -> Crop:
    return chance.weighted(MIX)(stock, chance)


def _rendered_die(stock: SourceImages, chance: Chance) -> Crop:
    die, *others = _group(stock, chance, SIZE * math.exp(chance.gauss(-0.02, 0.12)), chance.odds(0.45))
    across, down = (MIDDLE - part + chance.gauss(0, 0.07 * SIZE) for part in die.square[:2])
    die, others = die.moved(across, down), [other.moved(across, down) for other in others]
    table = Table(around(backdrop(stock, PATCH, chance, busy=0.15), die, chance), chance)
    if chance.odds(0.12):
        others.append(odd_thing(stock, SIZE, chance).beside(die, chance, chance.uniform(0, 5)))
    table.lay([die, *others])
    if chance.odds(0.07):
        table.lay([odd_thing(stock, SIZE, chance, 0.85).beside(die, chance, -chance.uniform(2, 18))])
    pixels = _finish(table, chance)
    face = die.sprite.face if table.top_in_view(die) > 0.7 else HIDDEN
    if table.top_in_view(die) < 0.4 or contrast(pixels, hull(die.locate(die.sprite.top))) < LEGIBLE:
        return _rendered_die(stock, chance)
    return Crop(pixels, face, die.square, upright=die.sprite.tilt >= UPRIGHT_FROM)


def _group(stock: SourceImages, chance: Chance, size: float, crowded: bool) -> list[Placed]:
    """A die at the origin, and perhaps others against it."""
    first, *mates = chance.sample(chance.choice(stock.sets), 3)
    die = Placed(first, 0, 0, 1, random_roll(first, chance))
    group = [replace(die, scale=size / die.square[2])]
    for sprite in mates[: crowded * chance.choice([1, 2])]:
        stranger = chance.choice(chance.choice(stock.sets))
        mate = replace(group[0], sprite=stranger if abs(stranger.tilt - first.tilt) < 15 else sprite)
        gap = chance.choice([0, chance.uniform(-1, 0.25 * size)])
        if first.tilt < OVERHEAD and chance.odds(0.65):
            mate, gap = replace(mate, sprite=sprite).squared_with(group[0]), chance.uniform(-1, 0.8)
        mate = mate.beside(group[0], chance, gap)
        if not any(mate.collides(other) for other in group[1:]):
            group.append(mate)
    return group


def _near_miss(stock: SourceImages, chance: Chance) -> Crop:
    """One pip of a large die, the gap between two dice, or a heap of small ones: none is one die."""
    size = SIZE * chance.weighted(
        [(chance.scale(2.1, 5), 3), (chance.scale(0.8, 1.3), 3), (chance.scale(0.4, 0.5), 1)]
    )
    group = _group(stock, chance, size, crowded=size < 2 * SIZE)
    x, y = chance.gauss(0, 0.25 * size), chance.gauss(0, 0.25 * size)
    if size < 2 * SIZE:
        x, y = (x / 2 + group[-1].x / 2, y / 2 + group[-1].y / 2) if len(group) > 1 else (3 * x, 3 * y)
        nearest = min(math.hypot(die.square[0] - x, die.square[1] - y) for die in group)
        if nearest < 0.42 * size:
            return _near_miss(stock, chance)
    table = Table(backdrop(stock, PATCH, chance, busy=0.1), chance)
    table.lay([die.moved(MIDDLE - x, MIDDLE - y) for die in group])
    return Crop(_finish(table, chance))


def _shadow(stock: SourceImages, chance: Chance) -> Crop:
    """What lies just beside a die, and most often its shadow."""
    (die,) = _group(stock, chance, SIZE * chance.scale(0.8, 2), crowded=False)
    heading = die.locate(die.sprite.shadow).mean(0) + chance.noise(2) * 4
    x, y = (heading / np.hypot(*heading) * die.square[2] * chance.uniform(0.6, 1)).tolist()
    table = Table(backdrop(stock, PATCH, chance, busy=0.05), chance)
    table.lay([die.moved(MIDDLE - x, MIDDLE - y)])
    return Crop(_finish(table, chance))


def _whole_picture(stock: SourceImages, chance: Chance) -> Crop:
    """A mat or a whole picture with a few things on it looks like one great die with pips."""
    table = Table(backdrop(stock, PATCH, chance, busy=0.1), chance)
    things = scatter(stock, SIZE, chance, dice=chance.odds(0.2))
    table.lay([thing.moved(MIDDLE, MIDDLE) for thing in things])
    across, down = (chance.randint(2, 13) * chance.odds(0.5) for _ in range(2))
    return Crop(_framed(photograph(table.pixels, chance, 0.5), across, down, PATCH - across, PATCH - down))


def _lookalike(stock: SourceImages, chance: Chance) -> Crop:
    thing = odd_thing(stock, SIZE, chance, drawn=0.68)
    if chance.odds(0.33):  # all of it, at the size of a die
        thing = replace(thing, roll=chance.choice([thing.roll, chance.gauss(0, 10)]))
        thing = replace(thing, scale=thing.scale * SIZE * chance.scale(0.85, 1.35) / thing.square[2])
    decoy = thing.sprite.decoys[chance.randrange(len(thing.sprite.decoys))]
    x, y = thing.locate(decoy) * (thing.square[2] > 1.4 * SIZE) + chance.noise(2) * 0.08 * SIZE
    things = [thing.moved(MIDDLE - float(x), MIDDLE - float(y))]
    for _ in range(chance.choice([0, 0, 0, 1, 2])):
        twin = replace(thing, roll=thing.roll + chance.choice([0, 90, 180, 180]))
        things.append(twin.beside(things[0], chance, chance.uniform(0, 4)))
    table = Table(backdrop(stock, PATCH, chance, busy=0.15), chance)
    table.lay(things)
    return Crop(_finish(table, chance))


def _clutter(stock: SourceImages, chance: Chance) -> Crop:
    if chance.odds(0.3):
        return Crop(_finish(Table(backdrop(stock, PATCH, chance, busy=0.3), chance), chance, 0.6))
    return Crop(
        _finish(Table(false_alarm(stock, PATCH, SIZE * chance.scale(0.8, 1.25), chance), chance), chance, 0.6)
    )


def _real_die(stock: SourceImages, chance: Chance) -> Crop:
    photo = chance.choice(stock.photos)
    x, y, width, height, face = photo.dice[chance.randrange(len(photo.dice))].tolist()
    overhead = photo.source == "rune-cup"
    if min(width, height) < 18 or (photo.source in LOOSE_BOXES and chance.odds(0.55)):
        return _real_die(stock, chance)
    unstretch = 1 if photo.source in LOOSE_BOXES else (width / height) ** chance.uniform(0.3, 1)
    size = SIZE * math.exp(chance.gauss(0, 0.1))
    scale = floats((1, unstretch)) * size / max(width, height * unstretch)
    centre = (x + chance.gauss(0, 0.06) * width, y + chance.gauss(0, 0.06) * height)
    roll = chance.uniform(0, 360) if overhead else chance.gauss(0, 10)
    pixels, matrix = window(photo.pixels, PATCH, centre, scale, roll)
    across, down = (matrix @ (x, y, 1) + 0.5).tolist()
    pixels = recoloured(pixels, chance) if chance.odds(0.4) else pixels
    square = (across, down, size) if photo.source == "nemecek" else None
    return Crop(photograph(pixels, chance, 0.55), int(face), square, upright=not overhead, real=True)


def _finish(table: Table, chance: Chance, softness: float = 1) -> Array:
    """Photograph a table, sometimes from far off, and sometimes at the edge of the picture."""
    if chance.odds(0.2 * softness):
        side = chance.randint(27, 44)
        small = photograph(cv2.resize(table.pixels, (side, side), interpolation=cv2.INTER_AREA), chance, 0.5)
        pixels = cv2.resize(small, (PATCH, PATCH))
    else:
        pixels = photograph(table.pixels, chance, softness)
    if not chance.odds(0.08 if table.laid else 0.2):
        return pixels
    margins = [chance.randint(1, 8) if chance.odds(0.3) else 0 for _ in range(4)]
    margins[chance.randrange(4)] = chance.randint(2, 20)
    left, top, right, bottom = margins[0], margins[1], PATCH - margins[2], PATCH - margins[3]
    table.frame(left, top, right, bottom)
    return _framed(pixels, left, top, right, bottom)


def _framed(pixels: Array, left: int, top: int, right: int, bottom: int) -> Array:
    framed = np.full_like(pixels, BEYOND)
    framed[top:bottom, left:right] = pixels[top:bottom, left:right]
    return framed


MIX: list[tuple[Callable[[SourceImages, Chance], Crop], float]] = [
    (_rendered_die, 44),
    (_real_die, 11),
    (_lookalike, 20),
    (_clutter, 18),
    (_near_miss, 4),
    (_shadow, 3),
    (_whole_picture, 3.5),
]
