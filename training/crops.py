"""Training samples for the face net and the second opinion: a patch, and what is in its middle."""

import math
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from companion.vision.reader.patches import BEYOND, FACE_PATCH, Framing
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
from training.render.layout import OVERHEAD, UPRIGHT_FROM, Placed, Table, random_roll
from training.render.sprite import hull
from training.source_images import LOOSE_BOXES, SourceImages

LEGIBLE = 20  # levels between pip and body; fainter dice would teach that any dark blob is a die
HIDDEN = 7  # in place of a face: a die, but its top is mostly covered, or is an emblem
NUMERAL = 8  # in place of a face: a die with numerals


@dataclass(frozen=True)
class Crop:
    """One patch, with the face that is up in its middle."""

    pixels: Array
    face: int = 0  # 0 when there is no die
    square: tuple[float, float, float] | None = None  # where the die is, if that is known exactly
    upright: bool = False
    real: bool = False
    framing: Framing = FACE_PATCH

    def target(self) -> Array:
        """Face; whether the square is known; and its offset and log size, as the net should give them."""
        middle, usual = self.framing.side / 2, self.framing.side / self.framing.context
        x, y, size = self.square or (middle, middle, usual)
        return floats(
            [self.face, bool(self.square), (x - middle) / usual, (y - middle) / usual, math.log(size / usual)]
        )

    def transposed(self, target: Array) -> Array:
        """The target once rows and columns have changed places."""
        return target[[0, 1, 3, 2, 4]]


def random_crop(sources: SourceImages, chance: Chance, framing: Framing = FACE_PATCH) -> Crop:
    return _CropMaker(sources, chance, framing).make()


class _CropMaker:
    """Has one method for each kind of thing that a lead may point at."""

    def __init__(self, sources: SourceImages, chance: Chance, framing: Framing) -> None:
        self._sources, self._chance = sources, chance
        self._side, self._middle, self._size = framing.side, framing.side / 2, framing.side / framing.context
        self._crop = partial(Crop, framing=framing)

    def make(self) -> Crop:
        mix = [
            (self._rendered_die, 50),
            (self._real_die, 11),
            (self._numeral_die, 13),
            (self._lookalike, 22),
            (self._clutter, 19),
            (self._mined_lookalike, 16 if self._sources.lookalike_alarms else 0),
            (self._near_miss, 4),
            (self._shadow, 3),
            (self._whole_picture, 3),
        ]
        return self._chance.weighted(mix)()

    def _rendered_die(self) -> Crop:
        chance = self._chance
        die, *others = self._group(self._size * math.exp(chance.gauss(-0.02, 0.12)), chance.odds(0.45))
        across, down = (self._middle - part + chance.gauss(0, 0.07 * self._size) for part in die.square[:2])
        die, others = die.moved(across, down), [other.moved(across, down) for other in others]
        table = self._table(busy=0.2, die=die)
        if chance.odds(0.12):
            others.append(
                odd_thing(self._sources, self._size, chance).beside(die, chance, chance.uniform(0, 5))
            )
        elif chance.odds(0.06):
            others.append(
                numeral_die(self._sources, self._size, chance).beside(die, chance, chance.uniform(0, 5))
            )
        table.lay([die, *others])
        if chance.odds(0.07):
            table.lay(
                [
                    odd_thing(self._sources, self._size, chance, 0.85).beside(
                        die, chance, -chance.uniform(2, 18)
                    )
                ]
            )
        pixels = self._finish(table)
        face = die.sprite.face if table.top_in_view(die) > 0.7 and not die.sprite.logo else HIDDEN
        if table.top_in_view(die) < 0.3 or not _legible(pixels, die):
            return self._rendered_die()
        return self._crop(pixels, face, die.square, upright=die.sprite.tilt >= UPRIGHT_FROM)

    def _numeral_die(self) -> Crop:
        chance = self._chance
        die = numeral_die(self._sources, self._size, chance)
        die = die.moved(
            *(self._middle - part + chance.gauss(0, 0.08 * self._size) for part in die.square[:2])
        )
        mates = chance.choice(
            [[], [], [numeral_die(self._sources, self._size, chance)], self._group(self._size, False)]
        )
        table = self._table(busy=0.2, die=die)
        table.lay([die, *(mate.beside(die, chance, chance.uniform(0, 6)) for mate in mates)])
        pixels = self._finish(table)
        if not _legible(pixels, die):
            return self._numeral_die()
        return self._crop(pixels, NUMERAL, die.square, upright=die.sprite.tilt >= UPRIGHT_FROM)

    def _table(self, busy: float, die: Placed | None = None) -> Table:
        pixels = backdrop(self._sources, self._side, self._chance, busy)
        table = Table(around(pixels, die, self._chance) if die else pixels, self._chance)
        if self._chance.odds(0.12):
            table.harden_shadows(self._chance)
        return table

    def _group(self, size: float, crowded: bool) -> list[Placed]:
        """A die at the origin, and perhaps others against it."""
        chance = self._chance
        first, *mates = chance.sample(chance.choice(self._sources.sets), 3)
        die = Placed(first, 0, 0, 1, random_roll(first, chance))
        group = [replace(die, scale=size / die.square[2])]
        for sprite in (2 * mates)[: chance.choice([1, 1, 2, 4]) if crowded else 0]:
            stranger = chance.choice(chance.choice(self._sources.sets))
            mate = replace(group[0], sprite=stranger if abs(stranger.tilt - first.tilt) < 15 else sprite)
            gap = chance.choice([0, chance.uniform(-1, 0.25 * size)])
            if first.tilt < OVERHEAD and chance.odds(0.65):
                mate, gap = replace(mate, sprite=sprite).squared_with(group[0]), chance.uniform(-1, 0.8)
            mate = mate.beside(group[0], chance, gap)
            if not any(mate.collides(other) for other in group[1:]):
                group.append(mate)
        return group

    def _near_miss(self) -> Crop:
        """One pip of a large die, the gap between two dice, or a heap of small ones: none is one die."""
        chance = self._chance
        size = self._size * chance.weighted(
            [(chance.scale(2.1, 5), 3), (chance.scale(0.8, 1.3), 3), (chance.scale(0.4, 0.5), 1)]
        )
        group = self._group(size, crowded=size < 2 * self._size)
        x, y = chance.gauss(0, 0.25 * size), chance.gauss(0, 0.25 * size)
        if size < 2 * self._size:
            x, y = (x / 2 + group[-1].x / 2, y / 2 + group[-1].y / 2) if len(group) > 1 else (3 * x, 3 * y)
            nearest = min(math.hypot(die.square[0] - x, die.square[1] - y) for die in group)
            if nearest < 0.42 * size:
                return self._near_miss()
        table = self._table(busy=0.1)
        table.lay([die.moved(self._middle - x, self._middle - y) for die in group])
        return self._crop(self._finish(table))

    def _shadow(self) -> Crop:
        """What lies just beside a die, and most often its shadow."""
        chance = self._chance
        (die,) = self._group(self._size * chance.scale(0.8, 2), crowded=False)
        heading = die.locate(die.sprite.shadow).mean(0) + chance.noise(2) * 4
        x, y = (heading / np.hypot(*heading) * die.square[2] * chance.uniform(0.6, 1)).tolist()
        table = self._table(busy=0.05)
        table.lay([die.moved(self._middle - x, self._middle - y)])
        return self._crop(self._finish(table))

    def _whole_picture(self) -> Crop:
        """A mat or a whole picture with a few things on it looks like one great die with pips."""
        chance = self._chance
        table = self._table(busy=0.1)
        things = scatter(self._sources, self._size, chance, dice=chance.odds(0.2))
        table.lay([thing.moved(self._middle, self._middle) for thing in things])
        across, down = (chance.choice([0, chance.randint(2, self._side * 2 // 7)]) for _ in range(2))
        return self._crop(
            _framed(
                photograph(table.pixels, chance, 0.5), across, down, self._side - across, self._side - down
            )
        )

    def _lookalike(self) -> Crop:
        chance = self._chance
        thing = odd_thing(self._sources, self._size, chance, drawn=0.68)
        if chance.odds(0.33):  # all of it, at the size of a die
            thing = replace(thing, roll=chance.choice([thing.roll, chance.gauss(0, 10)]))
            thing = replace(
                thing, scale=thing.scale * self._size * chance.scale(0.85, 1.35) / thing.square[2]
            )
        decoy = thing.sprite.decoys[chance.randrange(len(thing.sprite.decoys))]
        aim = thing.locate(decoy) if thing.square[2] > 1.4 * self._size else 0
        x, y = aim + chance.noise(2) * 0.08 * self._size
        things = [thing.moved(self._middle - float(x), self._middle - float(y))]
        for _ in range(chance.choice([0, 0, 0, 1, 2])):
            twin = replace(thing, roll=thing.roll + chance.choice([0, 90, 180, 180]))
            things.append(twin.beside(things[0], chance, chance.uniform(0, 4)))
        table = self._table(busy=0.15)
        table.lay(things)
        return self._crop(self._finish(table))

    def _mined_lookalike(self) -> Crop:
        chance = self._chance
        picture, x, y, width = chance.choice(self._sources.lookalike_alarms)
        centre = (x + chance.gauss(0, 0.05) * width, y + chance.gauss(0, 0.05) * width)
        scale = self._size * chance.scale(0.87, 1.15) / width
        pixels, _ = window(picture, self._side, centre, floats((scale, scale)), chance.uniform(0, 360))
        pixels = recoloured(pixels, chance) if chance.odds(0.25) else pixels
        return self._crop(self._finish(Table(pixels, chance), 0.7))

    def _clutter(self) -> Crop:
        chance = self._chance
        if chance.odds(0.2):
            return self._crop(self._finish(self._table(busy=0.3), 0.6))
        return self._crop(
            self._finish(
                Table(
                    false_alarm(self._sources, self._side, self._size * chance.scale(0.8, 1.25), chance),
                    chance,
                ),
                0.6,
            )
        )

    def _real_die(self) -> Crop:
        chance = self._chance
        photo = chance.choice(self._sources.photos)
        x, y, width, height, face = photo.dice[chance.randrange(len(photo.dice))].tolist()
        overhead = photo.source == "rune-cup"
        if min(width, height) < 18 or (photo.source in LOOSE_BOXES and chance.odds(0.55)):
            return self._real_die()
        unstretch = 1 if photo.source in LOOSE_BOXES else (width / height) ** chance.uniform(0.3, 1)
        size = self._size * math.exp(chance.gauss(0, 0.1))
        scale = floats((1, unstretch)) * size / max(width, height * unstretch)
        centre = (x + chance.gauss(0, 0.06) * width, y + chance.gauss(0, 0.06) * height)
        roll = chance.uniform(0, 360) if overhead else chance.gauss(0, 10)
        pixels, matrix = window(photo.pixels, self._side, centre, scale, roll)
        across, down = (matrix @ (x, y, 1) + 0.5).tolist()
        pixels = recoloured(pixels, chance) if chance.odds(0.4) else pixels
        square = (across, down, size) if photo.source == "nemecek" else None
        return self._crop(
            photograph(pixels, chance, 0.55), int(face), square, upright=not overhead, real=True
        )

    def _finish(self, table: Table, softness: float = 1) -> Array:
        """Photograph a table, sometimes from far off, and sometimes at the edge of the picture."""
        chance = self._chance
        if chance.odds((self._size - 20) / 60 * softness):
            side = round(self._side * chance.uniform(18 / self._size, 0.92))
            small = photograph(
                cv2.resize(table.pixels, (side, side), interpolation=cv2.INTER_AREA), chance, 0.5
            )
            pixels = cv2.resize(small, (self._side, self._side))
        else:
            pixels = photograph(table.pixels, chance, softness)
        if not chance.odds(0.08 if table.laid else 0.2):
            return pixels
        margins = [chance.randint(1, self._side // 6) if chance.odds(0.3) else 0 for _ in range(4)]
        margins[chance.randrange(4)] = chance.randint(2, self._side * 5 // 12)
        left, top, right, bottom = margins[0], margins[1], self._side - margins[2], self._side - margins[3]
        table.frame(left, top, right, bottom)
        return _framed(pixels, left, top, right, bottom)


def _legible(pixels: Array, die: Placed) -> bool:
    return contrast(pixels, hull(die.locate(die.sprite.top))) >= LEGIBLE


def _framed(pixels: Array, left: int, top: int, right: int, bottom: int) -> Array:
    framed = np.full_like(pixels, BEYOND)
    framed[top:bottom, left:right] = pixels[top:bottom, left:right]
    return framed
