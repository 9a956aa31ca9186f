"""The film of a whole table, made cheaply: what lies still stays painted from frame to frame."""

import cmath
import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from benchmarks.vision import reveals_film
from companion.vision import boxes
from companion.vision.reading import Box, Picture
from hardware.cameras.demo_wobble import STRONGEST, Wobble
from training.render.chance import Chance, floats
from training.render.tables import drawn_table

_MARGIN = 48  # pixels of table beyond the picture, for the camera to sway over
_SOFTNESS = 0.6  # pixels: the lens's blur


@dataclass(frozen=True, eq=False)
class Prop:
    """A sprite that is ready to be laid down: its colours times its cover, and what it lets through."""

    colours: Picture
    clear: Picture

    @classmethod
    def of(cls, sprite: Picture, light: float) -> "Prop":
        """From a BGRA picture."""
        cover = floats(sprite[..., 3:]) / 255
        both = cv2.GaussianBlur(np.dstack([sprite[..., :3] * cover * light, 255 * cover]), (0, 0), _SOFTNESS)
        clear = cv2.cvtColor((255 - both[..., 3]).round().astype(np.uint8), cv2.COLOR_GRAY2BGR)
        return cls(both[..., :3].clip(0, 255).astype(np.uint8), clear)

    def box(self, at: complex) -> Box:
        high, wide = self.clear.shape[:2]
        return boxes.moved((0, 0, wide, high), at - complex(wide // 2, high // 2))

    def lay(self, picture: Picture, at: complex) -> None:
        left, top, right, bottom = self.box(at)
        if right > 0 and bottom > 0 and left < picture.shape[1] and top < len(picture):
            window = boxes.inside((left, top, right, bottom), picture)
            own, under = boxes.moved(window, -complex(left, top)), boxes.cut_out(picture, window)
            shaded = cv2.multiply(under, boxes.cut_out(self.clear, own), scale=1 / 255)
            under[:] = cv2.add(shaded, boxes.cut_out(self.colours, own))


@dataclass(eq=False)
class Mover:
    """A cup, a tankard or a hand, which glides between the places on its `path`.

    A hand has a `sleeve` that runs back to its `shoulder`, and is seen only while its path lasts.
    """

    prop: Prop
    path: list[tuple[float, complex]]
    shoulder: complex | None = None
    sleeve: tuple[float, ...] = ()

    def place(self, at: float) -> complex:
        while len(self.path) > 1 and self.path[1][0] <= at:
            self.path.pop(0)
        if len(self.path) == 1 or at <= self.path[0][0]:
            return self.path[0][1]
        (start, here), (end, there) = self.path[:2]
        tremor = 1.5 * complex(math.sin(9 * at), math.cos(7 * at)) if self.shoulder is not None else 0
        return here + (there - here) * (at - start) / (end - start) + tremor

    @property
    def rests_at(self) -> complex:
        return self.path[-1][1]

    def go(self, start: float, seconds: float, to: complex) -> None:
        start = max(start, self.path[-1][0])
        self.path += [(start, self.rests_at), (start + seconds, to)]


@dataclass
class TableFilm:
    """Frames must be asked for in order. `light` is 1 for a bright room, and `die` is a die's width."""

    chance: Chance
    size: tuple[int, int]
    die: float
    light: float
    movers: list[Mover] = field(default_factory=list)

    def __post_init__(self) -> None:
        wide, high = (side + 2 * _MARGIN for side in self.size)
        top = drawn_table(self.chance, high // 2, wide // 2, zoom=0.5)
        rows, columns = np.ogrid[-1 : 1 : len(top) * 1j, -1 : 1 : top.shape[1] * 1j]
        lamp = self.light * (1 - 0.15 * (rows**2 + columns**2))[..., None]
        self._bare = cv2.resize((top * lamp).clip(0, 255).astype(np.uint8), (wide, high))
        self._painted = self._bare.copy()
        noise = self.chance.noise(256, self.size[0], 3) * (1.5 + 3 * (1 - self.light)) + 8
        self._grain = np.tile(noise.clip(0, 255).astype(np.uint8), (self.size[1] // 256 + 2, 1, 1))
        self.wobble = Wobble(self.chance, self.chance.uniform(0, STRONGEST / 2))
        self._lying: dict[object, list[tuple[Prop, complex]]] = {}
        self._planned: list[tuple[float, object, list[tuple[Prop, complex]]]] = []

    def prop(self, sprite: Picture) -> Prop:
        return Prop.of(sprite, self.light)

    def lay(self, at: float, name: object, things: list[tuple[Prop, complex]]) -> None:
        """From that time on, these lie on the table in place of those last laid under that name."""
        self._planned.append((at, name, things))

    def picture(self, at: float) -> Picture:
        for _, name, things in sorted(
            (plan for plan in self._planned if plan[0] <= at), key=lambda plan: plan[0]
        ):
            self._repaint(name, things)
        self._planned = [plan for plan in self._planned if plan[0] > at]
        sway = self.wobble.shift(at, self.size[0])
        across, down = (min(max(round(by), -_MARGIN), _MARGIN) for by in (sway.real, sway.imag))
        seen = self._painted[_MARGIN - down :, _MARGIN - across :][: self.size[1], : self.size[0]]
        picture = cv2.add(seen, self._grain[round(at * 1000) % 256 :][: self.size[1]])
        self.movers = [each for each in self.movers if each.shoulder is None or each.path[-1][0] > at]
        for mover in sorted(self.movers, key=lambda each: each.shoulder is not None):
            if mover.shoulder is None or mover.path[0][0] <= at:
                self._draw(picture, mover, mover.place(at) + complex(across, down))
        return picture

    def _draw(self, picture: Picture, mover: Mover, place: complex) -> None:
        mover.prop.lay(picture, place)
        if mover.shoulder is not None:
            back = (mover.shoulder - place) / abs(mover.shoulder - place)
            ends = [
                (round(end.real), round(end.imag)) for end in (place + 7 * self.die * back, mover.shoulder)
            ]
            cv2.line(
                picture, ends[0], ends[1], [self.light * level for level in mover.sleeve], round(5 * self.die)
            )

    def _repaint(self, name: object, things: list[tuple[Prop, complex]]) -> None:
        changed, self._lying[name] = [*self._lying.get(name, []), *things], things
        if not changed:
            return
        corner = complex(_MARGIN, _MARGIN)
        area = boxes.inside(boxes.around(prop.box(at + corner) for prop, at in changed), self._painted)
        part = boxes.cut_out(self._painted, area)
        part[:] = boxes.cut_out(self._bare, area)
        for prop, at in (thing for laid in self._lying.values() for thing in laid):
            prop.lay(part, at + corner - complex(*area[:2]))

    def vessel(self, at: complex, radius: float, height: float, colour: Picture, top: Picture) -> Prop:
        """A cup or a tankard, so many dice in size, which leans away from the lens and casts a shadow."""
        lean = (at - complex(*self.size) / 2) * height / 58
        side = 2 * round((radius + 1.5) * self.die + abs(lean))
        body, shadow = np.zeros((side, side, 4), np.uint8), np.zeros((side, side), np.uint8)

        def disc(picture: Picture, off: complex, dice: float, ink: list[float]) -> None:
            middle = round(side / 2 + off.real), round(side / 2 + off.imag)
            cv2.circle(picture, middle, round(dice * self.die), ink, cv2.FILLED, cv2.LINE_AA)

        disc(shadow, (0.5 + 0.6j) * self.die, radius, [110])
        body[..., 3] = cv2.blur(shadow, (21, 21))
        for step in np.linspace(0, 1, 9):
            disc(body, step * lean, radius * (1 - 0.1 * step), [*(colour * (0.5 + 0.3 * step)).tolist(), 255])
        disc(body, lean, 0.8 * radius, [*top.tolist(), 255])
        return self.prop(body)

    def hand(self, tone: int, towards: complex) -> Prop:
        """With its fingertips in the middle, pointing that way."""
        drawn = reveals_film.hand(tone)[2 * 48 :]
        side, zoom = round(18 * self.die), 1.3 * self.die / 48
        turn = cv2.getRotationMatrix2D((3 * 48, 5 * 48), 90 - math.degrees(cmath.phase(towards)), zoom)
        turn = turn + np.array([[0, 0, side / 2 - 3 * 48], [0, 0, side / 2 - 5 * 48]])
        return self.prop(cv2.warpAffine(drawn, turn, (side, side)))
