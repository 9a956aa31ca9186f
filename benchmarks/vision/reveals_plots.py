"""What can happen around a challenge, as seeded scripts for the film. Times are in seconds."""

import cmath
import math
from collections.abc import Callable

from benchmarks.vision import reveals_film as props
from benchmarks.vision.reveals_film import HEIGHT, WIDTH, Actor, Film
from benchmarks.vision.reveals_lens import Lens
from benchmarks.vision.reveals_play import LAST_SETTLED_AT, READING_TAKES, UNKEYED, RevealCase
from companion.sensors import Question
from companion.vision.camera.protocol import Aim
from companion.vision.reading import Picture
from training.render.chance import Chance

LIFTS = ("before the press", "after the press", "slid in")
_SEATS = [complex(x * WIDTH, y * HEIGHT) for x in (0.19, 0.5, 0.81) for y in (0.27, 0.75)]


class Script:
    """One challenge. `answer` is None if the pair is never there to be judged."""

    def __init__(self, seed: int, plot: str, lift: str | None = None) -> None:
        self.chance, self._props = (chance := Chance(seed)), seed // 100
        self._seed, self.plot, self.lift = seed, plot, lift or chance.choice(LIFTS)
        self.film = Film(props.table(self._props, chance.randrange(props.TABLES)), Lens.drawn(chance, 7))
        self.die_width, self._tilt = chance.uniform(20, 36), chance.choice(props.TILTS)
        self._seats = chance.sample(_SEATS, len(_SEATS))
        self.called_at = chance.uniform(2.4, 3)
        self.pressed_at = self.called_at + chance.uniform(2.6, 3.4)
        early = self.lift == LIFTS[0]
        self.lifted_at = self.pressed_at + (-chance.uniform(0.3, 1.5) if early else chance.uniform(0.1, 1.5))
        self.frozen = (math.inf, math.inf)
        self.scooped_at: float | None = None
        self.keyed, self.placed = plot in NO_VERDICT or chance.odds(0.6), False
        self._caller, self.spot = str(_SEATS.index(self._seats[-1])), self.seat()
        if chance.odds(0.5):  # the button is slammed, or the cup is
            self.film.lens.wobble.thumps.append(chance.choice([self.pressed_at, self.lifted_at + 0.5]))
        self.pair = self.throw(self.spot)
        self.answer: tuple[int, ...] | None = tuple(sorted((die.face for die in self.pair), reverse=True))
        self.cup = self.add(Actor(self.sized(props.cup()), [(0, self.spot)], layer=2))
        if "six cups" not in plot:
            self._clutter()
        (PLOTS | NO_VERDICT)[plot](self)
        self._lift_the_cup()

    def case(self) -> RevealCase:
        """What the table asks. With `placed`, the host has shown where each seat's cup stands."""
        owner = self._caller if self.placed else None
        places = {str(number): (seat.real / WIDTH, seat.imag / HEIGHT) for number, seat in enumerate(_SEATS)}
        question = Question(self.pressed_at, self.called_at, owner)
        if not self.keyed:
            question = Question(self.pressed_at, self.pressed_at - UNKEYED, estimated=True)
        aim, takes = Aim(places=places if self.placed else {}), READING_TAKES[self._seed // len(PLOTS) % 2]
        return RevealCase(
            f"seed {self._seed}", self.plot, question, self.answer, self.lifted_at, takes, aim, owner
        )

    def add(self, actor: Actor) -> Actor:
        self.film.actors.append(actor)
        return actor

    def sized(self, sprite: Picture) -> Picture:
        return props.sized(sprite, self.die_width)

    def seat(self) -> complex:
        """A part of the table that nothing else uses."""
        return self._seats.pop() + self.step(0, 0.4)

    def fill_the_seats(self) -> list[Actor]:
        return [self.neighbour() for _ in list(self._seats)]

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

    def to_numerals(self, dice: list[Actor]) -> None:
        for die in dice:
            die.sprite = self.sized(
                props.numeral_die(self._props, self.chance.randrange(props.MAKES), self._tilt)
            )
            die.face = 0

    def reach(self, spot: complex, start: float, end: float) -> None:
        self.film.reach(spot, start, end, self.die_width, self.chance.randrange(4))

    def beyond(self, spot: complex) -> complex:
        return self.film.beyond(spot, self.die_width)

    def neighbour(self) -> Actor:
        """Another player's cup, with their dice under it."""
        self.throw(spot := self.seat())
        return self.add(Actor(self.sized(props.cup()), [(0, spot)], layer=2))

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
        if self.scooped_at is not None:
            _scoop(self, self.pair, self.scooped_at)


def _last_pair_lies(script: Script) -> None:
    script.throw(script.seat())


def _numerals_lie_about(script: Script) -> None:
    """They are put down after the call, so they are new as well."""
    script.to_numerals(dice := script.throw(script.seat()))
    put_down_at = script.chance.uniform(script.called_at, script.lifted_at - 1)
    for die in dice:
        die.during = put_down_at, math.inf


def _numerals_under_the_cup(script: Script) -> None:
    script.to_numerals(script.pair)
    script.answer = None


def _own_peek(script: Script) -> None:
    script.peek(script.cup, LAST_SETTLED_AT + 0.1, script.called_at - LAST_SETTLED_AT - 0.7)


def _neighbours_peek(script: Script) -> None:
    """Two cups in view need places."""
    cup, script.placed = script.neighbour(), True
    script.peek(
        cup, script.chance.uniform(script.called_at, script.pressed_at + 0.5), script.chance.uniform(0.5, 3)
    )


def _hand_over_one(script: Script) -> None:
    """The die on the side that the hand comes from."""
    covered = max((die.path[0][1] for die in script.pair), key=lambda place: abs(place.imag - HEIGHT / 2))
    script.reach(covered, script.lifted_at, script.lifted_at + script.chance.uniform(1, 3))


def _arm_at_the_call(script: Script) -> None:
    script.throw(spot := script.seat())
    inwards = (-2.5j if spot.imag > HEIGHT / 2 else 2.5j) * script.die_width
    script.reach(spot + inwards, script.called_at - 0.5, script.called_at + script.chance.uniform(0.2, 1.5))


def _scoop(script: Script, dice: list[Actor], at: float) -> None:
    spot = (dice[0].path[-1][1] + dice[1].path[-1][1]) / 2
    script.reach(spot, at, at + 0.2)
    for die in dice:
        die.go(at + 0.2, 0.3, script.beyond(spot))


def _last_pair_scooped(script: Script) -> None:
    _scoop(
        script, script.throw(script.seat()), script.chance.uniform(script.called_at, script.pressed_at + 1)
    )


def _last_pair_pushed(script: Script) -> None:
    at, push = script.chance.uniform(script.called_at, script.pressed_at), script.step(0.6, 1.2)
    script.reach(spot := script.seat(), at, at + 0.3)
    for die in script.throw(spot):
        die.go(at, 0.3, die.path[0][1] + push + script.step(0, 0.3))


def _flicker(script: Script) -> None:
    script.throw(script.seat())
    script.film.lens.flicker = script.chance.uniform(0.04, 0.16)


def _bump(script: Script) -> None:
    script.throw(script.seat())
    at = script.chance.uniform(script.called_at, script.pressed_at + 0.5)
    script.film.lens.wobble.bump = at, script.step(0.2, 1.2), script.chance.uniform(-3, 3)


def _freeze(script: Script) -> None:
    """It freezes on the last pair, which is then taken away unseen."""
    start = script.chance.uniform(script.called_at + 0.3, min(script.lifted_at, script.pressed_at))
    script.frozen = start, start + script.chance.uniform(1.5, 4)
    _scoop(script, script.throw(script.seat()), start + 0.3)


def _worst_lens(script: Script) -> None:
    script.throw(script.seat())
    script.film.lens = Lens.drawn(script.chance, script.lifted_at, worst=True)
    script.film.lens.wobble.thumps += [script.called_at, script.pressed_at, script.lifted_at + 0.5]


def _scooped_at_once(script: Script) -> None:
    """The hand that lifted the cup hovers beside the dice, and takes them after a second or so."""
    scooped_at = max(script.lifted_at + script.chance.uniform(1.7, 2.3), script.pressed_at + 0.6)
    edgewards = (3.4j if script.spot.imag > HEIGHT / 2 else -3.4j) * script.die_width
    script.reach(script.spot + edgewards, script.lifted_at + 0.3, scooped_at - 0.3)
    script.scooped_at = scooped_at


def _six_cups(script: Script) -> None:
    """One neighbour peeks, and another pushes their cup about."""
    peeker, fidget, *_ = script.fill_the_seats()
    chance, script.placed = script.chance, True
    script.peek(peeker, chance.uniform(script.called_at, script.pressed_at + 0.5), chance.uniform(0.5, 2))
    at, spot = chance.uniform(script.called_at, script.pressed_at + 1), fidget.path[0][1]
    fidget.go(at, 0.5, spot + script.step(0.2, 0.5))
    script.reach(spot, at, at + 0.5)


def _neighbour_shows_too(script: Script) -> None:
    """With a caller named, their place tells the pairs apart, whichever comes first."""
    cup, *_ = script.fill_the_seats()
    at, spot = script.lifted_at + script.chance.uniform(-1.5, 1), cup.path[0][1]
    cup.go(at, 0.4, script.beyond(spot))
    script.reach(spot, at - 0.2, at)
    script.keyed = script.placed = True


def _six_places(script: Script) -> None:
    _six_cups(script)
    script.keyed, script.placed = False, True


def _only_a_neighbour_shows(script: Script) -> None:
    _neighbour_shows_too(script)
    script.lifted_at, script.answer = 99, None


def _only_a_peek(script: Script) -> None:
    _six_cups(script)
    script.lifted_at, script.answer, script.placed = 99, None, False


def _no_places(script: Script) -> None:
    _only_a_neighbour_shows(script)
    script.placed = False


def _gone_by_the_press(script: Script) -> None:
    script.lift, script.lifted_at, script.answer = LIFTS[0], script.called_at + 0.3, None
    _scoop(script, script.pair, script.pressed_at - script.chance.uniform(0.3, 0.6))


def _frozen_on_a_peek(script: Script) -> None:
    cup = script.neighbour()
    script.peek(cup, script.called_at, 2)
    script.frozen, script.answer = (
        (script.pressed_at - script.chance.uniform(0, 0.5), script.pressed_at + 7),
        None,
    )


def _never_lifted(script: Script) -> None:
    script.chance.choice(
        [_last_pair_lies, _arm_at_the_call, _last_pair_pushed, _flicker, _bump, _worst_lens]
    )(script)
    script.lifted_at, script.answer = 99, None


PLOTS: dict[str, Callable[[Script], None]] = {
    "the last pair still lying there": _last_pair_lies,
    "the caller's own peek": _own_peek,
    "a neighbour's peek, at places": _neighbours_peek,
    "a hand over one die": _hand_over_one,
    "an arm over old dice at the call": _arm_at_the_call,
    "old dice scooped up": _last_pair_scooped,
    "old dice pushed aside": _last_pair_pushed,
    "flicker": _flicker,
    "a bumped camera": _bump,
    "a camera frozen for a while": _freeze,
    "every fault of the camera at its worst": _worst_lens,
    "the pair scooped up a second later": _scooped_at_once,
    "numeral dice lying about": _numerals_lie_about,
    "six cups at places": _six_cups,
    "six cups at places, and nothing keyed": _six_places,
    "six cups at places, and two lifted": _neighbour_shows_too,
}
NO_VERDICT: dict[str, Callable[[Script], None]] = {
    "the pair scooped up before the press": _gone_by_the_press,
    "a camera frozen on a peek": _frozen_on_a_peek,
    "numeral dice under the cup": _numerals_under_the_cup,
    "a cup that is never lifted": _never_lifted,
    "six cups, and only a neighbour's peek": _only_a_peek,
    "six cups at places, and the wrong one lifted": _only_a_neighbour_shows,
    "six cups and no places, and the wrong one lifted": _no_places,
}
