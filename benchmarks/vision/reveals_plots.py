"""What can happen around a challenge, as seeded scripts for the film. Times are in seconds."""

import cmath
import math
from collections.abc import Callable

from benchmarks.vision import reveals_film as props
from benchmarks.vision.reveals_film import HEIGHT, WIDTH, Actor, Film
from companion.vision.reading import Picture
from training.render.chance import Chance

LIFTS = ("before the press", "after the press", "slid in")
JUDGED_AT = 0.7  # when the challenge before this one was settled
_SEATS = [complex(x * WIDTH, y * HEIGHT) for x in (0.19, 0.5, 0.81) for y in (0.27, 0.75)]


class Reveal:
    """One challenge. `answer` is None if the pair is never there to be judged."""

    def __init__(self, seed: int, plot: str, lift: str | None = None) -> None:
        self.chance, self._props = (chance := Chance(seed)), seed // 1000
        self.plot, self.lift = plot, lift or chance.choice(LIFTS)
        self.film = Film(props.table(self._props, chance.randrange(props.TABLES)), chance.randint(1, 4))
        self.die_width, self._tilt = chance.uniform(20, 36), chance.choice(props.TILTS)
        self._seats = chance.sample(_SEATS, len(_SEATS))
        self.called_at = chance.uniform(2.4, 3)
        self.pressed_at = self.called_at + chance.uniform(2.6, 3.4)
        early = self.lift == LIFTS[0]
        self.lifted_at = self.pressed_at + (-chance.uniform(0.3, 1.5) if early else chance.uniform(0.1, 1.5))
        self.frozen = (math.inf, math.inf)
        self.spot = self.seat()
        self.pair = self.throw(self.spot)
        self.answer: tuple[int, ...] | None = tuple(sorted((die.face for die in self.pair), reverse=True))
        self.cup = self.add(Actor(self.sized(props.cup()), [(0, self.spot)], layer=2))
        self._clutter()
        (PLOTS | NO_VERDICT)[plot](self)
        self._lift_the_cup()

    def add(self, actor: Actor) -> Actor:
        self.film.actors.append(actor)
        return actor

    def sized(self, sprite: Picture) -> Picture:
        return props.sized(sprite, self.die_width)

    def seat(self) -> complex:
        """A part of the table that nothing else uses."""
        return self._seats.pop() + self.step(0, 0.4)

    def step(self, least: float, most: float) -> complex:
        """That many die widths in any direction."""
        return cmath.rect(self.chance.uniform(least, most) * self.die_width, self.chance.uniform(0, math.tau))

    def throw(self, spot: complex, count: int = 2) -> list[Actor]:
        make, reach = self.chance.randrange(props.MAKES), self.step(0.72, 1.2)
        dice = []
        for place in sorted((spot + reach, spot - reach)[:count], key=lambda place: place.imag):
            face, turn = self.chance.randint(1, 6), self.chance.randrange(props.TURNS)
            sprite = self.sized(props.die(self._props, make, face, turn, self._tilt))
            dice.append(self.add(Actor(sprite, [(0, place)], layer=1, face=face)))
        return dice

    def reach(self, spot: complex, start: float, end: float) -> Actor:
        """A hand comes from the nearer edge, is at the spot from `start` to `end`, and goes back."""
        sprite, below = self.sized(props.hand(self.chance.randrange(4))), spot.imag > HEIGHT / 2
        away = self.beyond(spot)
        path = [(start - 0.3, away), (start, spot), (end, spot), (end + 0.3, away)]
        return self.add(
            Actor(sprite[::-1] if below else sprite, path, 3, (start - 0.3, end + 0.3), [(start, end)])
        )

    def beyond(self, spot: complex) -> complex:
        """Off the table, by the nearer edge."""
        out = 4.5 * self.die_width
        return complex(spot.real, HEIGHT + out if spot.imag > HEIGHT / 2 else -out)

    def peek(self, cup: Actor, start: float, seconds: float) -> None:
        """The cup is tilted back, held, and put down again."""
        spot = cup.path[0][1]
        back = spot + (3.9j if spot.imag > HEIGHT / 2 else -3.9j) * self.die_width
        cup.go(start, 0.2, back)
        cup.go(start + 0.2 + seconds, 0.2, spot)
        cup.shaky.append((start + 0.2, start + 0.2 + seconds))
        self.reach(back, start + 0.2, start + 0.2 + seconds)

    def _clutter(self) -> None:
        if self.chance.odds(0.5):
            thrown_at = self.chance.uniform(0, self.called_at - 0.6)
            for die in self.throw(self.seat(), self.chance.randint(1, 2)):
                die.during = (thrown_at, math.inf)
        for _ in range(self.chance.randint(0, 2)):
            sprite = props.lookalike(self._props, self.chance.randrange(28), self._tilt)
            self.add(Actor(self.sized(sprite), [(0, self.seat())]))

    def _lift_the_cup(self) -> None:
        if self.lift == LIFTS[2] and len(self.cup.path) == 1:
            aside = self.beyond(self.spot) - self.spot
            for actor in (self.cup, *self.pair):
                place = actor.path[0][1]
                actor.path[:1] = [(self.lifted_at - 0.9, place + aside), (self.lifted_at - 0.2, place)]
        self.cup.go(self.lifted_at, self.chance.uniform(0.2, 0.6), self.beyond(self.spot))
        self.reach(self.spot, self.lifted_at - 0.2, self.lifted_at)


def _last_pair_lies(reveal: Reveal) -> None:
    reveal.throw(reveal.seat())


def _own_peek(reveal: Reveal) -> None:
    reveal.peek(reveal.cup, JUDGED_AT + 0.1, reveal.called_at - JUDGED_AT - 0.7)


def _neighbours_peek(reveal: Reveal) -> None:
    reveal.throw(spot := reveal.seat())
    cup = reveal.add(Actor(reveal.sized(props.cup()), [(0, spot)], layer=2))
    reveal.peek(
        cup, reveal.chance.uniform(reveal.called_at, reveal.pressed_at + 0.5), reveal.chance.uniform(0.5, 3)
    )


def _hand_over_one(reveal: Reveal) -> None:
    """The die on the side that the hand comes from."""
    covered = max((die.path[0][1] for die in reveal.pair), key=lambda place: abs(place.imag - HEIGHT / 2))
    reveal.reach(covered, reveal.lifted_at, reveal.lifted_at + reveal.chance.uniform(1, 3))


def _arm_at_the_call(reveal: Reveal) -> None:
    reveal.throw(spot := reveal.seat())
    inwards = (-2.5j if spot.imag > HEIGHT / 2 else 2.5j) * reveal.die_width
    reveal.reach(spot + inwards, reveal.called_at - 0.5, reveal.called_at + reveal.chance.uniform(0.2, 1.5))


def _scoop(reveal: Reveal, dice: list[Actor], at: float) -> None:
    spot = (dice[0].path[0][1] + dice[1].path[0][1]) / 2
    reveal.reach(spot, at, at + 0.2)
    for die in dice:
        die.go(at + 0.2, 0.3, reveal.beyond(spot))


def _last_pair_scooped(reveal: Reveal) -> None:
    _scoop(
        reveal, reveal.throw(reveal.seat()), reveal.chance.uniform(reveal.called_at, reveal.pressed_at + 1)
    )


def _last_pair_pushed(reveal: Reveal) -> None:
    at, push = reveal.chance.uniform(reveal.called_at, reveal.pressed_at), reveal.step(0.6, 1.2)
    reveal.reach(spot := reveal.seat(), at, at + 0.3)
    for die in reveal.throw(spot):
        die.go(at, 0.3, die.path[0][1] + push + reveal.step(0, 0.3))


def _flicker(reveal: Reveal) -> None:
    reveal.throw(reveal.seat())
    reveal.film.flicker = reveal.chance.uniform(0.04, 0.16)


def _bump(reveal: Reveal) -> None:
    reveal.throw(reveal.seat())
    at = reveal.chance.uniform(reveal.called_at, reveal.pressed_at + 0.5)
    reveal.film.bump = at, reveal.step(0.2, 1.2), reveal.chance.uniform(-3, 3)


def _freeze(reveal: Reveal) -> None:
    """It freezes on the last pair, which is then taken away unseen."""
    start = reveal.chance.uniform(reveal.called_at + 0.3, min(reveal.lifted_at, reveal.pressed_at))
    reveal.frozen = start, start + reveal.chance.uniform(1.5, 4)
    _scoop(reveal, reveal.throw(reveal.seat()), start + 0.3)


def _gone_by_the_press(reveal: Reveal) -> None:
    reveal.lift, reveal.lifted_at, reveal.answer = LIFTS[0], reveal.called_at + 0.3, None
    _scoop(reveal, reveal.pair, reveal.pressed_at - reveal.chance.uniform(0.3, 0.6))


def _frozen_on_a_peek(reveal: Reveal) -> None:
    reveal.throw(spot := reveal.seat())
    cup = reveal.add(Actor(reveal.sized(props.cup()), [(0, spot)], layer=2))
    reveal.peek(cup, reveal.called_at, 2)
    reveal.frozen, reveal.answer = (reveal.pressed_at - reveal.chance.uniform(0, 0.5), math.inf), None


def _never_lifted(reveal: Reveal) -> None:
    reveal.chance.choice([_last_pair_lies, _arm_at_the_call, _last_pair_pushed, _flicker, _bump])(reveal)
    reveal.lifted_at, reveal.answer = 99, None


PLOTS: dict[str, Callable[[Reveal], None]] = {
    "the last pair still lying there": _last_pair_lies,
    "the caller's own peek": _own_peek,
    "a neighbour's peek": _neighbours_peek,
    "a hand over one die": _hand_over_one,
    "an arm over old dice at the call": _arm_at_the_call,
    "old dice scooped up": _last_pair_scooped,
    "old dice pushed aside": _last_pair_pushed,
    "flicker": _flicker,
    "a bumped camera": _bump,
    "a camera frozen for a while": _freeze,
}
NO_VERDICT: dict[str, Callable[[Reveal], None]] = {
    "the pair scooped up before the press": _gone_by_the_press,
    "a camera frozen on a peek": _frozen_on_a_peek,
    "a cup that is never lifted": _never_lifted,
}
