"""The demo's camera: a painted tavern table with a cup for each seat, or a tray with one.

The reader gets only its pictures and places, never its numbers.
"""

import cmath
import threading
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from companion.vision.camera.protocol import Camera, Frame
from companion.vision.reading import Picture
from hardware.cameras.demo_coins import spill
from hardware.cameras.demo_layout import CELL, TURNS, Laid, Layout, prop, zoomed
from hardware.cameras.demo_wobble import Wobble

_STILL_INTERVAL, _WOBBLING_INTERVAL = 0.05, 0.1  # seconds between captures: a wobbling one must be drawn


@dataclass
class _Cup:
    """One cup with its dice, or with a `photo` in their stead. While it is up, `open` is what lies there."""

    faces: tuple[int, ...]
    covered: list[Laid]
    dice: list[Laid]
    photo: Picture | None = None
    open: list[Laid] | None = field(default=None, repr=False)


class DemoCamera(Camera):
    """Starts as a tray, with the cup down. What is under a cup changes only by `shake` and `hide`.

    A `person` says whose cup is meant, and the tray's is everybody's. Any thread may work it. `moves` counts
    what has been done, so that a step which a page planned a moment ago can give way to one made since.
    """

    name = "the demo's table"
    interval = _STILL_INTERVAL

    def __init__(self, chance: Random | None = None, seats_everybody: bool = False) -> None:
        self.seats_everybody, self.moves = seats_everybody, 0
        self._chance, self._layout = chance or Random(), Layout.of(())
        self._cups: dict[str | None, _Cup] = {}
        self._wobble: Wobble | None = None
        self._unseen: deque[Frame] = deque(maxlen=4)  # so that no step of a quick round is missed
        self._lock = threading.RLock()
        self.shake()

    def seat(self, people: Sequence[str]) -> None:
        """Give each of these a cup, if it `seats_everybody`. With nobody, the table is a tray."""
        people = people if self.seats_everybody else ()
        with self._lock:
            if list(people) != list(self._layout.places):
                was, self._layout = self._cups, Layout.of(people)
                photo = next((cup.photo for cup in was.values() if cup.photo is not None), None)
                throws = {
                    each: was[each].faces if each in was else self._throw() for each in self._layout.spots
                }
                self._cups = {
                    each: replace(self._set_down(each, throws[each]), photo=photo) for each in throws
                }
                self._show()

    def shake(self, dice: tuple[int, int] | None = None, person: str | None = None) -> None:
        """Put the cup down over a new pair. With no `person`, every cup gets that same pair."""
        if dice and not (len(dice) == 2 and all(face in range(1, 7) for face in dice)):
            raise ValueError("A throw is two faces from 1 to 6.")
        with self._lock:
            faces = dice or self._throw()
            for owner in self._owners(person):
                self._cups[owner] = self._set_down(owner, faces)
            self._show()

    def hide(self, photo: Picture) -> None:
        """Put this photo under every cup, where it stands for the dice until the next shake."""
        with self._lock:
            for cup in self._cups.values():
                cup.photo, cup.open = photo, None
            self._show()

    def show(self, photo: Picture, person: str | None = None) -> None:
        """Lift a cup on this photo."""
        with self._lock:
            self.hide(photo)
            self.lift(person=person)

    def lift(self, unless_moved_since: int | None = None, person: str | None = None) -> None:
        with self._lock:
            cup = self._cups[self._owners(person)[0]]
            self._open(cup, cup.dice, unless_moved_since)

    def tip(self, coins: int, unless_moved_since: int | None = None, person: str | None = None) -> None:
        """Take the cup and its dice away, and spill so many coins there instead. With none, it is bare."""
        with self._lock:
            owner = self._owners(person)[0]
            spilt = spill(coins, self._chance, self._layout.spots[owner], self._layout.coin_zoom)
            self._open(self._cups[owner], spilt, unless_moved_since)

    def cover(self, unless_moved_since: int | None = None, person: str | None = None) -> None:
        """Put the cup back over the same dice. With no `person`, every cup."""
        with self._lock:
            cups = [self._cups[owner] for owner in self._owners(person)]
            if unless_moved_since in (None, self.moves) and any(cup.open is not None for cup in cups):
                for cup in cups:
                    cup.open = None
                self._show()

    def hold(self) -> None:
        """Keep a hand on the cup: this counts as a move, and changes nothing."""
        with self._lock:
            self.moves += 1

    def peek(self, person: str | None = None) -> tuple[int, ...]:
        """The dice under the cup, or none if it is a photo."""
        with self._lock:
            cup = self._cups[self._owners(person)[0]]
            return cup.faces if cup.photo is None else ()

    @property
    def lifted(self) -> bool:
        """Some cup is off the table."""
        return any(cup.open is not None for cup in self._cups.values())

    @property
    def dice_showing(self) -> bool:
        return any(cup.open is cup.dice for cup in self._cups.values())

    @property
    def cups(self) -> dict[str, tuple[float, float, bool]]:
        """For each person with a cup: where it stands in the picture, and whether it is up."""
        with self._lock:
            places = self._frame.places or {}
            return {person: (x, y, self._cups[person].open is not None) for person, (x, y) in places.items()}

    @property
    def wobbling(self) -> bool:
        return self._wobble is not None

    def wobble(self, on: bool) -> None:
        """While it is on, the camera trembles, and rings whenever a cup goes up or down."""
        self._wobble = Wobble(Random(self._chance.random())) if on else None
        self.interval = _WOBBLING_INTERVAL if on else _STILL_INTERVAL

    def picture(self) -> Picture:
        """As the camera sees it now."""
        return self._filmed(self._frame.picture, time.monotonic())

    def capture(self) -> Frame:
        with self._lock:
            frame = (
                self._unseen.popleft()
                if self._unseen
                else replace(self._frame, at=time.monotonic(), cut=False)
            )
        return replace(frame, picture=self._filmed(frame.picture, frame.at))

    def _filmed(self, picture: Picture, at: float) -> Picture:
        return wobble.filmed(picture, at) if (wobble := self._wobble) else picture

    def _owners(self, person: str | None) -> list[str | None]:
        return [person] if person in self._layout.spots else list(self._layout.spots)

    def _open(self, cup: _Cup, lying: list[Laid], unless_moved_since: int | None) -> None:
        if unless_moved_since in (None, self.moves) and cup.open is not lying:
            cup.open = lying
            self._show()

    def _show(self) -> None:
        cups, layout = self._cups.values(), self._layout
        self.moves, self.changed_at = self.moves + 1, time.monotonic()
        if photos := [cup.photo for cup in cups if cup.photo is not None and cup.open is cup.dice]:
            self._frame = Frame(photos[0], self.changed_at, cut=True, places={} if layout.places else None)
        else:
            picture = layout.drawn(
                [laid for cup in cups for laid in (cup.covered if cup.open is None else cup.open)]
            )
            self._frame = Frame(picture, self.changed_at, cut=True, places=layout.places or None)
        self._unseen.append(self._frame)
        if wobble := self._wobble:
            wobble.thumps = [self.changed_at]

    def _throw(self) -> tuple[int, ...]:
        return self._chance.randint(1, 6), self._chance.randint(1, 6)

    def _set_down(self, person: str | None, faces: tuple[int, ...]) -> _Cup:
        chance, zoom, sheet = self._chance, self._layout.dice_zoom, prop("dice")
        spot = self._layout.spots[person] + zoom * complex(chance.uniform(-60, 60), chance.uniform(-20, 50))
        look = chance.randrange(len(sheet) // CELL // TURNS)
        reach = zoom * cmath.rect(chance.uniform(56, 80), chance.uniform(0, cmath.tau))
        rows = [look * TURNS + chance.randrange(TURNS) for _ in faces]
        dice = (
            sheet[row * CELL :, (face - 1) * CELL :][:CELL, :CELL]
            for row, face in zip(rows, faces, strict=True)
        )
        laid = [(zoomed(die, zoom), spot + side * reach) for die, side in zip(dice, (1, -1), strict=True)]
        return _Cup(faces, [(zoomed(prop("cup"), zoom), spot)], laid)
