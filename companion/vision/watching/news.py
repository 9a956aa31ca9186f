"""When to speak up while a question is open."""

import math

from companion.sensors import Question, Tell
from companion.vision.watching.finding import Finding, NoVerdict

ASK_AFTER = 2.5  # seconds without a verdict before the table is asked for the dice
_ASK_AGAIN = 1.0  # seconds between changes of story, so that a waving hand does not make the box chatter
_NOTHING_BETTER = {NoVerdict.MOVING, NoVerdict.CUP_DOWN, NoVerdict.OLD_DICE, NoVerdict.NOT_AT_PLACE}


class AskedQuestion:
    """A question of some `kind` from the table, whom to tell, and what they were last told."""

    def __init__(self, kind: str, question: Question, tell: Tell) -> None:
        self.kind, self.question, self.tell = kind, question, tell
        self.was_told = False
        self._told: Finding | None = None
        self._told_at = -math.inf

    def is_first(self) -> bool:
        """Whether nothing has been told yet, noting that something now is."""
        first, self.was_told = not self.was_told, True
        return first

    def is_news(self, finding: Finding, now: float, hopeless: bool = False) -> bool:
        """Whether to tell this finding, noting that it was told. With a `hopeless` camera, nobody waits."""
        due = hopeless or (now - self.question.asked_at >= ASK_AFTER and now - self._told_at >= _ASK_AGAIN)
        if (finding.trouble and not due) or self._adds_nothing(finding):
            return False
        self._told, self._told_at = finding, now
        return True

    def _adds_nothing(self, finding: Finding) -> bool:
        """A guess stands when its dice are taken up."""
        if (told := self._told) is None:
            return False
        same = (told.trouble, told.faces, told.person) == (finding.trouble, finding.faces, finding.person)
        return same or (bool(told.pair) and finding.trouble in _NOTHING_BETTER)
