"""Answers the table's one open question from the scene. It has no thread and no clock."""

from companion.sensors import PLACE, Observation, Question, Tell
from companion.vision import boxes
from companion.vision.camera.protocol import Aim, Frame
from companion.vision.scene.scene import Scene
from companion.vision.watching import lifts
from companion.vision.watching.coins import CoinWatcher
from companion.vision.watching.dice import DiceWatcher, Job
from companion.vision.watching.finding import Finding, NoVerdict
from companion.vision.watching.news import AskedQuestion
from companion.vision.watching.roll_call import RollCall
from companion.vision.watching.tipped import CountPieces

DICE, COINS = "dice", "coins"
KINDS = (DICE, COINS, PLACE)


class Watcher:
    """One scene, and what looks in it for each kind of question. It is not thread-safe."""

    def __init__(self, aim: Aim, count: CountPieces) -> None:
        self.scene = Scene(aim)
        self.dice, self.coins, self._roll_call = DiceWatcher(self.scene), CoinWatcher(count), RollCall()
        self.asked: AskedQuestion | None = None
        self.counts_throws = False

    def see(self, frame: Frame) -> None:
        if change := self.scene.see(frame):
            self.dice.see(change)

    def ask(self, kind: str, question: Question, tell: Tell) -> None:
        self.asked = AskedQuestion(kind, question, tell)
        if kind != PLACE:
            self.dice.company = question.company

    def rest(self, kind: str) -> None:
        if self.asked and self.asked.kind == kind:
            self.asked = None

    def settled(self, kind: str, at: float) -> None:
        """The question was answered: dice that lie there now are spent, and places move to their coins."""
        self.rest(kind)
        if kind == DICE:
            self.dice.judged(at)
        for person, spill in self.coins.spills.items() if kind == COINS else ():
            if spill.advice is None:
                self.scene.follow(person, boxes.centre(boxes.around(each.box for each in spill.count.pieces)))

    def job(self) -> Job | None:
        """The part of the present frame that is most worth giving to the dice reader, if any is."""
        asked = self.asked
        self.dice.everywhere = self.counts_throws or (asked is not None and asked.kind == PLACE)
        if asked and asked.kind == COINS:
            return None
        return self.dice.job(asked.question if asked else None)

    def news(self, now: float, blind: NoVerdict | None) -> Observation | None:
        """What the table should be told now of dice or a place. A `blind` camera says why at once."""
        if (asked := self.asked) is None:
            return None
        if asked.kind == DICE:
            finding = Finding(blind) if blind else lifts.find(self.dice, asked.question, now)
            told = finding.observation() if asked.is_news(finding, now, hopeless=bool(blind)) else None
        elif blind:
            told = Observation(trouble=blind.value) if asked.is_first() else None
        else:
            told = self._roll_call.news(self.dice, asked, now) if asked.kind == PLACE else None
        if told and told.sure and (told.person is None or asked.question.person in (None, told.person)):
            self.asked = None
        return told
