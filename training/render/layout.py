"""Sprites laid on a table, and how much of each is left in view."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from training.render.chance import Array, Chance, floats
from training.render.sprite import Sprite, soft_shape

UPRIGHT_FROM = 40  # past this tilt, only "up" in the picture tells the top face from a side
OVERHEAD = 22  # up to this tilt, a die can be turned without its neighbours


@dataclass(frozen=True)
class Placed:
    """A sprite, turned and scaled, with its middle at (x, y)."""

    sprite: Sprite
    x: float
    y: float
    scale: float
    roll: float = 0

    @cached_property
    def matrix(self) -> Array:
        height, width = self.sprite.pixels.shape[:2]
        matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), self.roll, self.scale)
        matrix[:, 2] += (self.x - width / 2, self.y - height / 2)
        return floats(matrix)

    def locate(self, points: Array) -> Array:
        return floats(points @ self.matrix[:, :2].T + self.matrix[:, 2])

    @cached_property
    def square(self) -> tuple[float, float, float]:
        """The centre and the longer side of its box."""
        outline = self.locate(self.sprite.outline)
        low, high = outline.min(0), outline.max(0) + 1
        return float(low[0] + high[0]) / 2, float(low[1] + high[1]) / 2, float((high - low).max())

    def moved(self, across: float, down: float) -> "Placed":
        return replace(self, x=self.x + across, y=self.y + down)

    def beside(self, other: "Placed", chance: Chance, gap: float = 0) -> "Placed":
        """Moved to touch `other` on the table, or to lie `gap` pixels from it."""
        theirs, ours = other.locate(other.sprite.foot), self.locate(self.sprite.foot)
        square_on = math.radians(cv2.minAreaRect(theirs)[2] + 90 * chance.randrange(4))
        angle = square_on if chance.odds(0.6) else chance.uniform(0, 2 * math.pi)
        heading = floats((math.cos(angle), math.sin(angle)))
        their_middle, our_middle = (theirs.min(0) + theirs.max(0)) / 2, (ours.min(0) + ours.max(0)) / 2
        apart = ((theirs - their_middle) @ heading).max() - ((ours - our_middle) @ heading).min() + gap
        return self.moved(*(their_middle + heading * apart - our_middle).tolist())

    def squared_with(self, other: "Placed") -> "Placed":
        """Turned so that its sides run the same way as `other`'s, as when dice are pushed together."""
        ours, theirs = (cv2.minAreaRect(each.locate(each.sprite.foot))[2] for each in (self, other))
        return replace(self, roll=self.roll + (ours - theirs + 45) % 90 - 45)

    def collides(self, other: "Placed") -> bool:
        if math.hypot(self.x - other.x, self.y - other.y) > self.square[2] + other.square[2]:
            return False
        ours, theirs = self.locate(self.sprite.foot), other.locate(other.sprite.foot)
        shared, _ = cv2.intersectConvexConvex(ours, theirs)
        return bool(shared > 0.05 * min(cv2.contourArea(ours), cv2.contourArea(theirs)))


def random_roll(sprite: Sprite, chance: Chance) -> float:
    sideways = sprite.tilt < UPRIGHT_FROM or (sprite.tilt < 48 and chance.odds(0.12))
    if sideways and chance.odds(0.75):
        return chance.choice([chance.uniform(0, 360), 90 * chance.randrange(4)])
    return chance.gauss(0, 11)


class Table:
    """A picture being built. Whatever is laid later covers what was laid before."""

    def __init__(self, pixels: Array, chance: Chance) -> None:
        self.pixels = pixels
        self.laid: list[Placed] = []
        self._owners: Array = np.zeros(pixels.shape[:2], np.uint8)
        self._darkness = chance.uniform(0, 0.75)
        self._softness = chance.scale(0.015, 0.25)
        self._contact = chance.uniform(0, 0.55)
        self._mirror = chance.uniform(0.08, 0.35) if chance.odds(0.1) else 0

    def harden_shadows(self, chance: Chance) -> None:
        """Cast deep, sharp shadows from now on, as the sun or a flash does."""
        self._darkness, self._softness = chance.uniform(0.6, 0.93), chance.scale(0.005, 0.04)

    def lay(self, things: list[Placed]) -> None:
        """Shadows first, then the things from the back of the table to the front."""
        for thing in things:
            size = min(thing.square[2], 1.5 * min(thing.sprite.pixels.shape[:2]) * thing.scale)
            self._darken(thing.locate(thing.sprite.shadow), self._darkness, self._softness * size)
            self._darken(thing.locate(thing.sprite.foot), self._contact, 0.07 * size)
            if self._mirror and thing.sprite.face:
                self._reflect(thing)
        for thing in sorted(things, key=lambda thing: thing.y):
            self.laid.append(thing)
            self._paste(thing, 1, len(self.laid))

    def frame(self, left: int, top: int, right: int, bottom: int) -> None:
        """Count everything outside this box as out of view."""
        inside = self._owners[top:bottom, left:right].copy()
        self._owners[:] = 0
        self._owners[top:bottom, left:right] = inside

    def top_in_view(self, die: Placed) -> float:
        number = 1 + next(index for index, thing in enumerate(self.laid) if thing is die)
        height, width = self._owners.shape
        points = die.locate(die.sprite.top).round().astype(int).tolist()
        seen = [0 <= x < width and 0 <= y < height and self._owners[y, x] == number for x, y in points]
        return float(sum(seen) / len(seen))

    def _window(self, outline: Array, margin: float) -> tuple[Array, tuple[slice, slice]] | None:
        (left, top), (right, bottom) = (outline.min(0) - margin).tolist(), (outline.max(0) + margin).tolist()
        height, width = self._owners.shape
        x0, y0, x1, y1 = max(0, int(left)), max(0, int(top)), min(width, int(right)), min(height, int(bottom))
        return (floats((x0, y0)), (slice(y0, y1), slice(x0, x1))) if x1 > x0 + 1 and y1 > y0 + 1 else None

    def _darken(self, outline: Array, darkness: float, blur: float) -> None:
        if darkness > 0.08 and (window := self._window(outline, 2.5 * blur + 2)):
            corner, area = window
            light = 1 - darkness * soft_shape(outline - corner, self._owners[area].shape, blur)
            self.pixels[area] *= cv2.merge([light] * 3)

    def _reflect(self, die: Placed) -> None:
        """A polished table shows a faint second die beneath the first."""
        drop = 0.7 * die.square[2] * math.sin(math.radians(die.sprite.tilt))
        roll = math.radians(die.roll)
        flipped = replace(die.sprite, pixels=np.ascontiguousarray(die.sprite.pixels[::-1]))
        self._paste(
            replace(die, sprite=flipped).moved(drop * math.sin(roll), drop * math.cos(roll)), self._mirror, 0
        )

    def _paste(self, thing: Placed, opacity: float, number: int) -> None:
        if not (window := self._window(thing.locate(thing.sprite.outline), 3)):
            return
        corner, area = window
        source, matrix = thing.sprite.pixels, thing.matrix.copy()
        matrix[:, 2] -= corner
        while np.hypot(*matrix[0, :2]) < 0.55 and min(source.shape[:2]) > 3:
            source = cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            matrix[:, 2] += matrix[:, :2].sum(1) / 2
            matrix[:, :2] *= 2
        layer = cv2.warpAffine(source, matrix, self._owners[area].shape[::-1])
        clear = 1 - floats(layer[..., 3]) * (opacity / 255)
        colours = floats(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)) * opacity
        self.pixels[area] = self.pixels[area] * cv2.merge([clear] * 3) + colours
        self._owners[area][clear < 0.5] = number
