"""Plays a night at a simulated table through the real camera service, asking it as the table does."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.vision.reveals_clock import SimulatedClock
from benchmarks.vision.reveals_play import PATIENCE, UNKEYED
from benchmarks.vision.table.people import Company, Player
from companion.sensors import PLACE, Observation, Question
from companion.vision.camera.protocol import Aim, Camera, Frame
from companion.vision.camera.service import CameraService
from companion.vision.reader.shared import Read
from companion.vision.reading import Picture, Reading
from companion.vision.watching.watcher import COINS, DICE

_EXPOSURE, _READING_TAKES = 0.03, 0.02  # seconds of film
_SAMPLED = 60  # frames to each that is also read whole, for comparison


@dataclass
class Tally:
    """What came of some nights. Processor times are in seconds."""

    results: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)  # from the later of the press and the clear hand
    frames: int = 0
    filming: float = 0  # and all else that is not the product's work
    whole_readings: list[float] = field(default_factory=list)

    def product_time(self) -> float:
        return time.process_time() - self.filming


class Night(Camera):
    """One table, its camera and the service that watches it. Close it when done."""

    name = "a simulated whole table"

    def __init__(self, seed: int, seats: int, read: Read, tally: Tally) -> None:
        self._read, self._tally, self._clock = read, tally, SimulatedClock()
        self._company = Company(seed, seats)
        self._players, self._chance = self._company.players, self._company.chance
        self._names = frozenset(player.name for player in self._players)
        self.service = CameraService(
            lambda: self, lambda *_: None, Aim(), lambda: self._read_slowly, self._clock
        )
        self.service.start()
        self._clock.sleep(1)

    def capture(self) -> Frame:
        at = self._clock.now()
        self._clock.sleep(_EXPOSURE)
        began, tally = time.process_time(), self._tally
        picture, tally.frames = self._company.film.picture(at), tally.frames + 1
        if tally.frames % _SAMPLED == 0:
            filmed = time.process_time()
            self._read(picture)
            tally.whole_readings.append(time.process_time() - filmed)
        tally.filming += time.process_time() - began
        return Frame(picture, at)

    def _read_slowly(self, picture: Picture) -> Reading:
        self._clock.sleep(_READING_TAKES)
        return self._read(picture)

    def roll_call(self) -> None:
        """A player whose dice cannot be read takes others, twice at most, and is then skipped."""
        began = self._clock.now()
        for player in self._players:
            for tries in range(3):
                now = self._clock.now()
                player.lift(player, now + 0.4)
                question = Question(now, began, player.name, company=self._names)
                told = self._ask(PLACE, question, lambda seen: seen.sure or "read" in seen.trouble, 4)
                self._shake(player)
                if told and told[-1][1].sure:
                    self._tally.results["placed"] += 1
                    break
                self._note("roll call asks for other dice" if tries < 2 else "skipped", told)
                player.take_other_dice(self._clock.now() + 0.5)
                self._clock.sleep(1.3)
        self._clock.sleep(1.3)

    def reveal(self, wrong_cup: bool = False) -> None:
        """A peek, a call, the next player's peek, and a challenge, with the others fidgeting throughout.

        Three in ten have nothing keyed. With the `wrong_cup`, a call was missed, and another's cup goes up.
        """
        began, chance = time.process_time(), self._chance
        number = chance.randrange(len(self._players))
        caller, challenger = self._players[number - 1], self._players[number]
        owner = chance.choice([each for each in self._players if each is not caller]) if wrong_cup else caller
        called_at = max(self._clock.now() + 1.2, caller.free_at, owner.free_at, challenger.free_at - 0.5)
        if chance.odds(0.7):
            caller.peek(called_at, chance.uniform(0.4, 0.8))
            called_at += chance.uniform(0.8, 1.5)
        pressed_at = called_at + chance.uniform(2, 2.6)
        lifted_at = pressed_at + chance.uniform(-0.9, 1.2)
        if chance.odds(0.7):
            challenger.peek(called_at + 0.3, max(0.2, lifted_at - called_at - 1.1))
        clear_at = challenger.lift(owner, lifted_at)
        self._fidget(
            [each for each in self._players if each not in (caller, challenger, owner)], pressed_at + 1
        )
        if chance.odds(0.4):
            self._company.film.wobble.thumps = [pressed_at]
        question = Question(pressed_at, called_at, caller.name, company=self._names)
        if not wrong_cup and chance.odds(0.3):
            question = Question(pressed_at, pressed_at - UNKEYED, estimated=True, company=self._names)
        self._tally.filming += time.process_time() - began
        told = self._ask(DICE, question, lambda seen: seen.sure or (wrong_cup and seen.person == owner.name))
        self._score_reveal(told, owner, max(pressed_at, clear_at), wrong_cup)
        self._shake(owner)

    def _score_reveal(
        self, told: list[tuple[float, Observation]], owner: Player, clear_at: float, wrong_cup: bool
    ) -> None:
        at, last = told[-1]
        if any(seen.values and seen.person not in (owner.name, None) for _, seen in told):
            self._note("a peek was told", told)
        if last.sure and (last.values, last.person) != (owner.faces, owner.name):
            self._note("wrong verdict", told)
        elif wrong_cup:
            self._note(
                "noticed" if last.person == owner.name else "not noticed", told, last.person != owner.name
            )
        else:
            self._note("settled" if last.sure else "asked", told, not last.sure)
            self._tally.waits += [at - clear_at] if last.sure else []

    def contest(self) -> None:
        """Two to four players tip out 4 to 24 coins each, around the time when the claim is closed."""
        chance, claimed_at = (
            self._chance,
            max(self._clock.now(), *(each.free_at for each in self._players)) + 0.8,
        )
        showing = chance.sample(self._players, chance.randint(2, min(4, len(self._players))))
        coins, closed_at = tuple(chance.randint(4, 24) for _ in showing), claimed_at + 1.5
        for player, number in zip(showing, coins, strict=True):
            player.tip(closed_at + chance.uniform(-1, 1), number)
        self._fidget([each for each in self._players if each not in showing], closed_at + 2, has_dice=False)
        first, *others = (player.name for player in showing)
        question = Question(closed_at, claimed_at, first, company=self._names, others=tuple(others))
        told = self._ask(COINS, question, lambda seen: seen.sure, 8)
        last = told[-1][1] if told else Observation()
        if last.sure and last.values != coins[: len(last.values)]:
            result = "sure and wrong"
        else:  # while anybody has no place, only the first cup is counted
            result = "counted" if last.sure and last.values == coins else "not counted"
        self._note(result, told, result != "counted", coins)
        for player in showing:
            player.scoop(max(self._clock.now() + 0.3, player.free_at))

    def idle(self, seconds: float) -> None:
        """Everybody fidgets, with nothing asked."""
        began, until = time.process_time(), self._clock.now() + seconds
        self._fidget(self._players, until)
        self._tally.filming += time.process_time() - began
        self._clock.sleep(seconds)

    def _shake(self, player: Player) -> None:
        began = time.process_time()
        player.shake(max(self._clock.now() + 0.3, player.free_at))
        self._tally.filming += time.process_time() - began

    def _fidget(self, players: list[Player], until: float, has_dice: bool = True) -> None:
        for player in players:
            while (at := max(player.free_at, self._clock.now()) + self._chance.uniform(0.4, 7)) < until:
                player.fidget(at, has_dice)

    def _ask(
        self,
        kind: str,
        question: Question,
        is_last: Callable[[Observation], bool],
        patience: float = PATIENCE,
    ) -> list[tuple[float, Observation]]:
        told, done = list[tuple[float, Observation]](), threading.Event()

        def tell(observation: Observation) -> None:
            if not done.is_set():
                told.append((self._clock.now(), observation))
                if is_last(observation):
                    done.set()

        self._clock.sleep(question.asked_at - self._clock.now())
        self.service.ask(kind, question, tell)
        self._clock.wait(done, patience)
        self.service.settled(kind)
        return told

    def _note(
        self, result: str, told: list[tuple[float, Observation]], listed: bool = True, truth: object = ""
    ) -> None:
        self._tally.results[result] += 1
        if listed:
            last = told[-1][1] if told else Observation()
            where = f"seed {self._company.seed} at {self._clock.now():.1f} s"
            self._tally.notes.append(f"{result}: {where}. {last.values} {truth} {last.trouble}")
