"""The people at a simulated table, and what their hands do. Lengths are in dice, and times in seconds."""

import cmath
import math
from functools import cache

import cv2
import numpy as np

from benchmarks.vision import reveals_film
from benchmarks.vision.table.film import Mover, Prop, TableFilm
from training.render.chance import Chance, floats
from training.render.pieces import FACE, coin
from training.render.pieces_pose import Setting, posed

CAMERAS = ((2304, 1296), (1920, 1080))  # over 120 cm and over a metre, so that a die is about 30 pixels wide
_SEATS = {  # clockwise, in shares of the picture
    2: [(0.5, 0.22), (0.5, 0.78)],
    3: [(0.3, 0.22), (0.7, 0.22), (0.5, 0.78)],
    4: [(0.33, 0.22), (0.67, 0.22), (0.67, 0.78), (0.33, 0.78)],
    5: [(0.12, 0.5), (0.36, 0.2), (0.68, 0.2), (0.68, 0.8), (0.36, 0.8)],
    6: [(0.12, 0.5), (0.35, 0.2), (0.65, 0.2), (0.88, 0.5), (0.65, 0.8), (0.35, 0.8)],
    7: [(0.1, 0.52), (0.26, 0.18), (0.5, 0.18), (0.74, 0.18), (0.9, 0.52), (0.65, 0.82), (0.35, 0.82)],
    8: [
        (0.09, 0.5),
        (0.26, 0.17),
        (0.5, 0.17),
        (0.74, 0.17),
        (0.91, 0.5),
        (0.74, 0.83),
        (0.5, 0.83),
        (0.26, 0.83),
    ],
}
_CUPS = ((50, 85, 140), (30, 30, 32), (35, 30, 120), (120, 120, 125), (95, 150, 190), (60, 80, 40))
_COIN = 1.3  # dice
_TURNS = 2  # ways that each face may lie


class Company:
    """Some players around one film, with a pot in the middle."""

    def __init__(self, seed: int, seats: int) -> None:
        self.seed, self.chance = seed, (chance := Chance(f"table {seed}"))
        light = chance.uniform(0.35, 0.6) if chance.odds(0.35) else chance.uniform(0.7, 1)
        self.film = film = TableFilm(chance, chance.choice(CAMERAS), chance.uniform(27, 31), light)
        self.middle = complex(*film.size) / 2
        self._coins = [self._coin() for _ in range(6)]
        homes = [complex(x * film.size[0], y * film.size[1]) for x, y in _SEATS[seats]]
        self.players = [Player(self, str(number), home) for number, home in enumerate(homes)]
        pot = [(chance.choice(self._coins), self.middle + self.step(0, 2.8)) for _ in range(22)]
        film.lay(-math.inf, "pot", pot)

    def step(self, least: float, most: float) -> complex:
        """That many dice in any direction."""
        return cmath.rect(self.chance.uniform(least, most) * self.film.die, self.chance.uniform(0, math.tau))

    def is_free(self, spot: complex, dice: float, but: Mover | None = None) -> bool:
        """No cup or tankard stands within so many dice of a spot."""
        standing = (each for each in self.film.movers if each.shoulder is None and each is not but)
        return all(abs(each.rests_at - spot) > dice * self.film.die for each in standing)

    def spill(self, around: complex, number: int) -> list[tuple[Prop, complex]]:
        """Coins that lie flat. Some touch, and none overlap."""
        spots: list[complex] = []
        reach = 1.5
        while len(spots) < number:
            spot, reach = around + self.step(0, reach), reach + 0.01
            if all(abs(spot - other) >= _COIN * self.film.die for other in spots) and self.is_free(spot, 3.3):
                spots.append(spot)
        return [(self.chance.choice(self._coins), spot) for spot in spots]

    def _coin(self) -> Prop:
        sprite = posed(coin(self.chance), Setting(tilt=15), self.chance).with_shadow()
        zoom = _COIN * self.film.die / FACE
        return self.film.prop(cv2.resize(sprite, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))


class Player:
    """One seat's cup, dice, tankard and hands. Nothing new should be planned for it before `free_at`."""

    def __init__(self, company: Company, name: str, home: complex) -> None:
        self._company, self._film, self._chance = company, company.film, company.chance
        self.name, self._home, self.spot, self.free_at = name, home, home, 0.0
        film, chance, away = self._film, self._chance, home - company.middle
        wide, high = film.size
        is_at_end = abs(away.real) / wide > abs(away.imag) / high
        self._out = math.copysign(1, away.real) if is_at_end else 1j * math.copysign(1, away.imag)
        self._shoulder = home + self._out * (20 + 7j) * film.die
        self._tone, self._sleeve = chance.randrange(4), tuple(chance.uniform(20, 200) for _ in range(3))
        self._tilt = 15 * min(2, round(abs(away) / film.die / 14))
        colour = floats(chance.choice(_CUPS))
        self.cup = Mover(film.vessel(home, 2.4, 5, colour, colour), [(0, home)])
        beside = home + self._out * (2.5 - 8.5j) * film.die
        self._tankard = Mover(
            film.vessel(beside, 2.6, 8, floats((150, 148, 145)), floats((120, 190, 225))), [(0, beside)]
        )
        film.movers += [self.cup, self._tankard] if chance.odds(0.6) else [self.cup]
        self._hand, self._die = cache(self._draw_hand), cache(self._draw_die)
        self.take_other_dice(-math.inf)

    def take_other_dice(self, at: float) -> None:
        self._make = self._chance.randrange(1_000_000)
        self._throw(at)

    def shake(self, at: float) -> None:
        """The cup is put over the dice, rattled, and set down a little way off, so it drifts."""
        wander = self.spot + self._company.step(0, 2) - self._home
        was, self.spot = self.spot, self._home + wander * min(1, 4 * self._film.die / max(abs(wander), 1))
        stops = [was, *(self.spot + self._company.step(1, 2) for _ in range(3)), self.spot]
        self._carry(self.cup, at, [(0.2, stop) for stop in stops])
        self._film.lay(at + 0.2, self.name, [])
        self._throw(at + 1)

    def peek(self, at: float, seconds: float) -> None:
        """The cup is tilted away, far enough for the camera to see the dice, and is held so."""
        back = self.spot + self._out * (-1.5 + 4.3j) * self._film.die
        self._carry(self.cup, at, [(0.2, back), (seconds, back), (0.2, self.spot)])

    def lift(self, owner: "Player", at: float) -> float:
        """Take the owner's cup away, or stand it aside. Returns when the hand is clear."""
        away, *beside = (owner.spot + owner._out * way * self._film.die for way in (13, 1 + 8j, 2 + 9.5j))
        aside = self._chance.choice(
            [away, *(each for each in beside if self._company.is_free(each, 6, owner.cup))]
        )
        took = self._chance.uniform(0.25, 0.5)
        self._carry(owner.cup, at, [(took, aside)])
        owner.free_at = max(owner.free_at, at + took)
        return (
            at + took + (0 if owner is self else 0.15)
        )  # a guest's arm has still to pass back over the dice

    def tip(self, at: float, coins: int) -> None:
        """The coins fall under a hand that spreads them, and the cup is put aside."""
        self._film.lay(at, self.name, [])
        self.lift(self, at)
        self._film.lay(at + 0.3, "coins" + self.name, self._company.spill(self.spot, coins))
        self._reach(
            at + 0.2, [(0, self.spot), *((0.25, self.spot + self._company.step(1, 2)) for _ in range(2))]
        )

    def scoop(self, at: float) -> None:
        self._film.lay(at + 0.2, "coins" + self.name, [])
        self._carry(self.cup, at, [(0.3, self.spot)])

    def fidget(self, at: float, has_dice: bool = True) -> None:
        """Drink, reach across to the pot, drum on the table, peek, or shake."""
        chance, die = self._chance, self._film.die
        doing = chance.choice(["drink", "pot", "drum", *(["peek", "shake"] if has_dice else [])])
        if doing == "drink":
            stood = self._tankard.rests_at
            self._carry(
                self._tankard,
                at,
                [
                    (0.5, self._shoulder + self._out * 8j * die),
                    (1, self._shoulder + self._out * 8j * die),
                    (0.5, stood),
                ],
            )
        elif doing == "pot":
            self._reach(at, [(0, self._company.middle), (chance.uniform(0.3, 1), self._company.middle)])
        elif doing == "drum":
            rest = self._home + self._out * (6 + 7j) * die
            self._reach(at, [(0.2, rest + self._company.step(0, 0.6)) for _ in range(8)])
        elif doing == "peek":
            self.peek(at, chance.uniform(0.5, 2))
        else:
            self.shake(at)

    def _throw(self, at: float) -> None:
        reach, chance = self._company.step(0.72, 1.2), self._chance
        faces = [chance.randint(1, 6) for _ in range(2)]
        spots = sorted((self.spot + reach, self.spot - reach), key=lambda spot: spot.imag)
        dice = [self._die(self._make, face, chance.randrange(_TURNS)) for face in faces]
        self._film.lay(at, self.name, list(zip(dice, spots, strict=True)))
        self.faces = tuple(sorted(faces, reverse=True))

    def _carry(self, thing: Mover, at: float, stops: list[tuple[float, complex]]) -> None:
        self._reach(at, [(0, thing.rests_at), *stops])
        for seconds, stop in stops:
            thing.go(at, seconds, stop)

    def _reach(self, at: float, stops: list[tuple[float, complex]]) -> None:
        """The hand is at the first stop at that time, having come from the table's edge, and goes back."""
        way = round(8 * cmath.phase(stops[-1][1] - self._shoulder) / math.pi)
        edge = self._shoulder + 0.1 * (stops[0][1] - self._shoulder)
        hand = Mover(self._hand(way), [(at - 0.3, edge), (at, stops[0][1])], self._shoulder, self._sleeve)
        for seconds, stop in [*stops, (0.3, edge)]:
            hand.go(at, seconds, stop)
        self._film.movers.append(hand)
        self.free_at = max(self.free_at, hand.path[-1][0])

    def _draw_hand(self, way: int) -> Prop:
        return self._film.hand(self._tone, complex(np.exp(1j * math.pi * way / 8)))

    def _draw_die(self, make: int, face: int, turn: int) -> Prop:
        sprite = reveals_film.die.__wrapped__(self._company.seed, make, face, turn, self._tilt)
        return self._film.prop(reveals_film.sized(sprite, self._film.die))
