"""A toy table of white squares with pips, a reader for it, and a clock: enough to test logic on."""

import cv2
import numpy as np

from companion.sensors import Question
from companion.vision.camera.protocol import Aim, Frame
from companion.vision.reading import Die, Reading
from companion.vision.watching import lifts
from companion.vision.watching.watcher import DICE, Watcher

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {0: [], 1: [(0, 0)], 2: CORNERS[:2], 3: [*CORNERS[:2], (0, 0)], 4: CORNERS, 5: [*CORNERS, (0, 0)]}
PIPS[6] = [*CORNERS, (-1, 0), (1, 0)]
PAIR = (5, 90, 100), (3, 140, 110)  # face, x, y
OTHER_PAIR = (6, 380, 250), (2, 425, 275)
CUP, OTHER_CUP = (115, 105), (402, 262)


def table(*dice, covers=(), light=1.0):
    """A blank face, 0, is a look-alike. A cover is a hand or a cup, at (x, y)."""
    picture = np.full((360, 512, 3), (40, 70, 100), np.uint8)
    for face, x, y in dice:
        cv2.rectangle(picture, (x - 16, y - 16), (x + 16, y + 16), (230, 230, 230), -1)
        for across, down in PIPS[face]:
            cv2.circle(picture, (x + 9 * across, y + 9 * down), 3, (10, 10, 10), -1)
    for place in covers:
        cv2.circle(picture, place, 55, (70, 110, 190), -1)
    return cv2.convertScaleAbs(picture, alpha=light)


def waving(*dice, at):
    """The frames of a hand that does not keep still."""
    return lambda number: table(*dice, covers=[(at[0], at[1] + 8 * (number % 2))])


def read(picture):
    white = (picture[..., 0] > 120).astype(np.uint8)
    outlines, links = cv2.findContours(white, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    dice, doubts = [], []
    for number, outline in enumerate(outlines):
        x, y, width, height = cv2.boundingRect(outline)
        if links[0, number, 3] < 0:
            box, pips = (x, y, x + width, y + height), int((links[0, :, 3] == number).sum())
            whole = cv2.contourArea(outline) > 0.97 * (max(width, height) - 1) ** 2
            dice.append(Die(pips, 1.0, box, whole)) if pips else doubts.append(box)
    return Reading(tuple(dice), tuple(doubts))


class Night:
    """A watcher fed ten frames a second. `places` are in pixels, by person."""

    def __init__(self, first=None, reader=read, places=None):
        shares = {person: (x / 512, y / 360) for person, (x, y) in (places or {}).items()}
        self.watcher = Watcher(Aim(places=shares), count=None)
        self.now, self.readings, self.reader = 0.0, 0, reader
        self.called_at = self.asked_at = self.caller = None
        self.asking = {}  # more of the question's fields
        self.findings, self.each_frame = [], lambda watcher: None
        self.show(table() if first is None else first, 0.5)

    def show(self, picture, seconds, cut=False):
        """`picture` may be a function of the frame's number."""
        for number in range(round(seconds * 10)):
            self.now += 0.1
            shown = picture(number) if callable(picture) else picture.copy()
            self.watcher.see(Frame(shown, self.now, cut and number == 0))
            if self.asked_at is not None:
                self.watcher.ask(DICE, self.question, None)
            while job := self.watcher.job():
                self.readings += 1
                self.watcher.dice.learn(job, self.reader(job.glance.frame.picture))
            self.each_frame(self.watcher)
            if self.asked_at is not None:
                self.findings.append(self.find())
        return self

    def call(self):
        self.called_at = self.now + 0.01
        return self

    def press(self):
        self.asked_at, self.findings = self.now + 0.02, []
        return self

    def judged(self):
        self.watcher.settled(DICE, self.now)
        self.asked_at = None
        return self

    @property
    def question(self):
        keyed = self.called_at is not None
        hidden_at = self.called_at if keyed else self.asked_at - 5
        return Question(self.asked_at, hidden_at, self.caller, estimated=not keyed, **self.asking)

    def find(self):
        return lifts.find(self.watcher.dice, self.question, self.now)

    @property
    def verdict(self):
        """The first since the press, as the service would tell it."""
        sure = (finding for finding in self.findings if finding.trouble is None)
        return next((each.faces for each in sure if self.caller in (None, each.person or self.caller)), None)

    @property
    def trouble(self):
        assert self.verdict is None
        return self.findings[-1].trouble
