"""Simulated players of Dishonest Dice, who know the truth and tell it when the box asks."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from benchmarks.table.stage import Showing, Stage
from companion.games import sitting
from companion.games.core.errors import Refused
from companion.games.core.protocol import View
from companion.games.dishonest_dice.scores import LADDER, Score

NAMES = ("Ada", "Bram", "Cora", "Dov", "Edda", "Finn")
WRONGED = "judged wrongly, though the box had a sign"
NO_SIGN = "judged wrongly with no sign: "
UNCAUGHT = NO_SIGN + "a call that no device caught (places, or any sound of it, would show most)"
WRONG_CUP = NO_SIGN + "a neighbour's cup went up (places would show it)"
FORGOTTEN = NO_SIGN + "the only sign was lost in a restart (places would show it)"
MANNERS = ("keyed", "heard", "phone")
SLIPS = ("both", "twice", "late", "missed", "garbled")


@dataclass
class Truth:
    """What really happened since the score was last cleared."""

    players: list[str]  # still in, from the one whose turn it is
    dice: dict[str, tuple[int, ...]]
    caller: str = ""
    call: Score | None = None
    sign: str = ""  # "given" to the box that it missed a call, or "lost" again
    wrong_cup: bool = False
    questions: int = 0
    by_ear: set[str] = field(default_factory=set)  # the calls that only the microphone can have given


class DicePlayers:
    """`sloppiness` is the chance of a slip at each point where one can be made."""

    def __init__(self, stage: Stage, random: Random, sloppiness: float) -> None:
        self._stage, self._random, self._sloppiness = stage, random, sloppiness
        self._usual, self._judged_after = MANNERS[0], 0
        self.tally: Counter[str] = Counter()

    def challenge(self) -> None:
        """Plays from a cleared score to a verdict, and counts how that went."""
        truth = self._begin()
        if self._slips():
            self._stray_press(truth)
        self._calls(truth, self._random.randint(1, 3))
        is_right = self._lift_and_judge(truth)
        if is_right and self._slips() and truth.call != LADDER[-1] and self._take_it_back(truth):
            self._calls(truth, 1)
            is_right = self._lift_and_judge(truth)
        if not is_right:
            self._stage.do("end")

    def _begin(self) -> Truth:
        stage, random = self._stage, self._random
        stage.wait(random.uniform(3, 10))
        if stage.view["phase"] == "over":
            stage.do("next_round" if random.random() < 0.5 else "end")
        if stage.view["game"] is None:
            players = list(NAMES[: random.randint(2, 6)])
            stage.do("start", game="dishonest_dice", players=players, wager={"amount": 1, "unit": "gold"})
            stage.camera.has_places, self._usual = random.random() < 0.5, random.choice(MANNERS)
        stage.camera.showing = None
        stage.wait(5)
        names = [player["name"] for player in stage.view["players"] if player["in"]]
        first = names.index(stage.view["turn"])
        return Truth(names[first:] + names[:first], {name: self._throw() for name in names})

    def _slips(self) -> bool:
        return self._random.random() < self._sloppiness

    def _throw(self) -> tuple[int, ...]:
        return tuple(sorted((self._random.randint(1, 6) for _ in range(2)), reverse=True))

    def _show(self, truth: Truth, name: str) -> None:
        self._stage.camera.showing = Showing(self._stage.person(name), truth.dice[name], self._stage.now)

    def _stray_press(self, truth: Truth) -> None:
        """Dishonesty with no call, while dice show. Then their owner shakes."""
        stage, name = self._stage, truth.players[0]
        self._show(truth, name)
        stage.press("dishonesty", gap=3)
        stage.camera.showing, truth.dice[name] = None, self._throw()
        if self._usual != "phone":  # nothing was called, and the box has asked what was
            stage.press("undo", gap=2)

    def _calls(self, truth: Truth, most: int) -> None:
        for _ in range(most):
            higher = LADDER[truth.call.rank + 1 :] if truth.call else LADDER
            if not higher:
                return
            name, held = truth.players[0], Score.of(truth.dice[truth.players[0]])
            truth.caller, truth.call = name, held if held in higher else self._random.choice(higher[:4])
            truth.players = [*truth.players[1:], name]
            self._deliver(truth, str(truth.call))
            self._stage.wait(self._random.uniform(0.3 if self._slips() else 2, 6))

    def _deliver(self, truth: Truth, said: str) -> None:
        stage = self._stage
        is_asking = stage.desk.pending.early is not None
        manner = self._random.choice(SLIPS) if self._slips() and not is_asking else self._usual
        lag = self._random.uniform(2, 5) if manner == "late" else 1.0
        if manner in ("heard", "twice", "both", "late"):
            stage.say("call", said=said, lag=lag)
            truth.by_ear.add(said)
        if manner in ("keyed", "both"):
            stage.wait(self._random.uniform(0, 1.5))
            stage.press(*said)
            truth.by_ear.discard(said)
        elif manner == "phone":
            with suppress(Refused):
                stage.do("call", said=said)
        elif manner == "twice":
            stage.wait(self._random.uniform(1, 3))
            stage.say("call", said=said)
        elif manner == "garbled":
            stage.say("call", said=said, sure=False)
        if manner in ("late", "garbled"):
            stage.later(lag, lambda: self._note_sign(truth, said))
        stage.wait(0 if manner == "late" else 1.2)
        if stage.desk.pending.offer and manner in ("heard", "twice"):
            stage.say("answer", yes=True)
            stage.wait(1.2)

    def _note_sign(self, truth: Truth, said: str) -> None:
        """Words have just reached the box. Unless it played them, they are a sign of a missed call."""
        if self._stage.view.get("said") != said:
            truth.sign = "given"

    def _lift_and_judge(self, truth: Truth) -> bool:
        stage, random = self._stage, self._random
        if self._slips() and random.random() < 0.3:
            self._restart(truth)
        delay = random.choice([-1.0, 4.0, 14.0]) if self._slips() else 1.0
        truth.wrong_cup = self._slips() and random.random() < 0.3
        if delay < 0:
            self._show(truth, truth.caller)
            stage.wait(-delay)
        self._say_dishonesty()
        if self._slips() and random.random() < 0.3:
            self._restart(truth)
        if delay > 0:
            stage.wait(delay)
            if truth.wrong_cup:
                self._show(truth, truth.players[0])
                stage.wait(4)
            if not self._is_judged():
                self._show(truth, truth.caller)
        stage.wait(3)
        self._answer(truth)
        return self._count(truth)

    def _restart(self, truth: Truth) -> None:
        self._stage.restart()
        truth.sign = truth.sign and "lost"
        self._stage.wait(3)

    def _say_dishonesty(self) -> None:
        stage, by_ear = self._stage, self._usual == "heard"
        self._judged_after = stage.desk.engine.history.seq
        if by_ear:
            stage.say("challenge")
        if not by_ear or self._slips():
            stage.press("dishonesty", gap=0)
        if self._slips():
            stage.wait(self._random.uniform(0.1, 1.1))
            stage.press("dishonesty", gap=0)

    def _is_judged(self) -> bool:
        shown = self._stage.desk.engine.history.last_shown
        return shown is not None and shown.row.seq > self._judged_after

    def _answer(self, truth: Truth) -> None:
        """Until there is a verdict. Each time that people must press again counts as a question."""
        stage = self._stage
        while not self._is_judged():
            truth.questions += 1
            assert truth.questions < 12, f"The box is stuck at {stage.prompt}"
            stage.press(*self._true_keys(truth))
            stage.wait(3)

    def _true_keys(self, truth: Truth) -> list[str]:
        stage, call, dice = self._stage, str(truth.call), truth.dice[truth.caller]
        prompt, look, view = stage.prompt, stage.desk.pending.look, stage.view
        seat = str(1 + [player["name"] for player in view["players"]].index(truth.caller))
        is_as_told = (view["caller"], view["to_beat"]) == (truth.caller, call)
        if (
            look
            and (look.doubted or look.early)
            and look.proof.seen
            and look.proof.seen.values not in ((), dice)
        ):
            return ["undo"]  # that is not the challenged cup
        if look and look.doubted:
            is_true = prompt.big == f"{call}?" and prompt.detail.startswith(f"{truth.caller}'s")
            return ["dishonesty"] if is_true else [*call, seat]
        if look and look.early and not look.then:
            return [*call, seat]
        if view["phase"] != "revealing":
            self._show(truth, truth.caller)
            return ["dishonesty"]
        if look and look.guess == dice and is_as_told:
            return ["dishonesty"]
        return [str(face) for face in dice]

    def _count(self, truth: Truth) -> bool:
        verdict, dice = self._stage.view["verdict"] or self._last_verdict(), truth.dice[truth.caller]
        is_right = (verdict["caller"], verdict["called"]) == (truth.caller, str(truth.call))
        is_right = is_right and tuple(verdict["dice"]) == dice
        self.tally["challenges"] += 1
        self.tally["cost a question"] += truth.questions > 0
        if not is_right:
            self.tally[
                self._why_wrong(truth, verdict["caller"], verdict["called"], tuple(verdict["dice"]))
            ] += 1
        return is_right and self._stage.view["verdict"] is not None

    def _last_verdict(self) -> View:
        shown = self._stage.desk.engine.history.last_shown
        assert shown
        return dict(sitting.view(shown.after)["verdict"])

    def _why_wrong(self, truth: Truth, judged: str, called: str, dice: tuple[int, ...]) -> str:
        """Goes by what reached the box, and not by what the arbiter made of it."""
        owner = truth.players[0] if truth.wrong_cup and dice == truth.dice[truth.players[0]] else truth.caller
        if dice != truth.dice[owner] or truth.sign == "given":
            return WRONGED
        if self._stage.camera.has_places and owner != judged and not truth.questions:
            return WRONGED
        if called in truth.by_ear and Score.of(dice).beats(Score.of(called)):
            return WRONGED
        return FORGOTTEN if truth.sign else WRONG_CUP if owner != truth.caller else UNCAUGHT

    def _take_it_back(self, truth: Truth) -> bool:
        """The table undoes the verdict and its challenge, and the challenger calls instead."""
        stage = self._stage
        stage.wait(5)
        stage.press("undo", "undo", gap=1.5)
        stage.camera.showing, truth.sign, truth.questions = None, "", 0
        if (stage.view["caller"], stage.view["to_beat"], stage.view["phase"]) == (
            truth.caller,
            str(truth.call),
            "calling",
        ):
            return True
        stage.do("end")
        return False
