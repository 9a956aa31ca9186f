"""When to speak up during one open challenge."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from companion.vision.tracking.sighting import Finding, Sighting, Trouble

ASK_AFTER = 2.5  # seconds without a verdict before the table is asked for the dice
_ASK_AGAIN = 1.0  # seconds between changes of story, so that a waving hand does not make the box chatter


@dataclass
class Challenge:
    hidden_at: float
    asked_at: float
    tell: Callable[[Sighting], None]
    _told: tuple[Trouble | None, tuple[int, ...]] | None = None
    _told_at: float = -math.inf

    def is_news(self, finding: Finding, now: float, hopeless: bool = False) -> bool:
        """Whether to tell this finding, noting that it was told. With a `hopeless` camera, nobody waits."""
        story = finding.trouble, finding.faces
        due = hopeless or (now - self.asked_at >= ASK_AFTER and now - self._told_at >= _ASK_AGAIN)
        if finding.trouble and (story == self._told or not due):
            return False
        self._told, self._told_at = story, now
        return True
