"""Simulated players of Twelve Coins, who contest a claim and accept only counts that are true."""

from collections import Counter
from random import Random

from benchmarks.table.sloppy_dice import NAMES, WRONGED
from benchmarks.table.stage import TO_READ, Showing, Stage
from companion.games.core.keys import STEPS


class CoinPlayers:
    """`sloppiness` is the chance of a slip at each point where one can be made."""

    def __init__(self, stage: Stage, random: Random, sloppiness: float) -> None:
        self._stage, self._random, self._sloppiness = stage, random, sloppiness
        self.tally: Counter[str] = Counter()

    def contest(self) -> None:
        stage, random = self._stage, self._random
        names = list(NAMES[: random.randint(3, 6)])
        stage.do("start", game="twelve_coins", players=names, wager={"amount": 20, "unit": "gold"})
        stage.camera.has_places = random.random() < 0.5
        cups = dict(zip(names[: random.randint(2, len(names))], random.sample(range(8, 20), 6), strict=False))
        stage.wait(5)
        stage.press("3", "dishonesty", *(str(seat) for seat in range(2, len(cups) + 1)), "out", gap=1.5)
        turns = 0
        while stage.view["phase"] == "revealing":
            turns += 1
            assert turns < 60, f"The box is stuck at {stage.prompt}"
            self._count(stage.view["counting"], cups)
        shown = {cup["player"]: cup["coins"] for cup in stage.view["cups"]}
        self.tally["contests"] += 1
        self.tally[WRONGED] += shown != cups
        stage.do("end")

    def _slips(self) -> bool:
        return self._random.random() < self._sloppiness / 2

    def _tip(self, name: str, coins: int) -> None:
        self._stage.camera.showing = Showing(self._stage.person(name), (coins,), self._stage.now)

    def _count(self, name: str, cups: dict[str, int]) -> None:
        stage = self._stage
        stage.camera.showing = None
        stage.wait(2)
        self._fumble(name, cups)
        self._tip(name, cups[name])
        if self._slips():
            stage.restart()
        stage.wait(2)
        while (offered := int(stage.prompt.big.rstrip("?"))) != cups[name]:
            stage.press(min(STEPS, key=lambda key: abs(offered + STEPS[key] - cups[name])))
        self._accept()
        if self._slips():
            stage.wait(1.5)
            stage.press("undo")

    def _fumble(self, name: str, cups: dict[str, int]) -> None:
        """What may happen before the right cup is all out on the table."""
        stage = self._stage
        if self._slips():  # impatience, with nothing on offer
            if not stage.prompt.yes:
                self._accept()
        elif self._slips():
            stage.press("4", "undo")
        elif self._slips():  # the wrong cup
            other = self._random.choice([each for each in cups if each != name])
            self._tip(other, cups[other])
            stage.wait(3)
        elif (
            self._slips() and not stage.prompt.yes
        ):  # a press that was on its way as half the coins were counted
            self._tip(name, cups[name] // 2)
            stage.wait(TO_READ + self._random.uniform(0.25, 0.45))
            stage.press("dishonesty", gap=1.5)

    def _accept(self) -> None:
        self._stage.press("dishonesty", gap=self._random.uniform(0.1, 1.1))
        if self._slips():
            self._stage.press("dishonesty")
