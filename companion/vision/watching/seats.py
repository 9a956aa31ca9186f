"""Which part of the table is worth reading now. The networks are dear, so each seat is read by itself."""

import math
from dataclasses import dataclass, field

from companion.vision import boxes
from companion.vision.reading import Box
from companion.vision.watching.recall import Recall
from companion.vision.watching.track import Track

_WINDOW = 6.5  # die widths from a place to the edge of what is read for it
_WHOLE_DIE = 0.7  # die widths inside that edge, from which a die is seen whole
_CONFIRM = 0.15  # seconds between readings that are to agree
_MOST_TRIES = 6  # readings of a die that stays unsure, while somebody waits for it


@dataclass(frozen=True)
class Pace:
    """When a seat that has changed is read: after so many seconds of `rest` or of `unrest`.

    A `gap` of seconds is left between such readings. A die that is not yet sure gets so many `tries`.
    """

    gap: float
    rest: float
    unrest: float
    tries: int = _MOST_TRIES


IDLE_TRAY = Pace(0.15, 0.01, 0.8, tries=2)
IDLE_SEAT = Pace(2.0, 0.5, 1.0, tries=2)
BYSTANDER = Pace(0.6, 0.3, 1.0)  # a seat that the question is not about
ANYBODY = Pace(0.3, 0.15, 0.6)  # any seat, while nobody knows whose cup is to go up
ASKED = Pace(0.15, 0.01, 0.15)  # the caller's seat, or the tray
SEARCH = Pace(1.5, 0.3, 0.5)  # all that lies between the seats, once the caller's has shown nothing


@dataclass(eq=False)
class Seat:
    """One person's part of the table, and how far its readings have kept up with it.

    The seat with no `person` is all that is left: the whole of a tray, or what lies between the places.
    """

    person: str | None
    area: Box = (0, 0, 1, 1)
    read_at: float = -math.inf  # of the frame that was read last
    surveyed_at: float = -math.inf  # the same, leaving out close looks at its dice
    stirred_at: float = -math.inf  # of the last frame that differed here from the one before
    unread_since: float | None = -math.inf  # of the first such frame since it was read
    cut: bool = False  # it was last stirred by a cut, which leaves nothing to settle
    is_photo: bool = False  # that cut brought another scene altogether, in which no cup was lifted
    crowded_until: float = -math.inf  # a cup was seen standing here, which holds for any lift until then
    recall: Recall = field(default_factory=Recall)

    def frame_around(self, spot: complex, dice: list[Track], die_width: float) -> None:
        """Put the area around the place, and around any of its dice that lie further out."""
        window = boxes.square(spot, _WINDOW * die_width)
        self.area = boxes.around([window, *(boxes.grown(track.box, 2) for track in dice)])

    def stir(self, at: float, cut: bool, is_photo: bool) -> None:
        self.stirred_at, self.cut, self.is_photo = at, cut, is_photo
        if self.unread_since is None:
            self.unread_since = at

    def has_news(self, now: float, pace: Pace) -> bool:
        """It has changed since it was read, and has come to rest or has been restless for long."""
        if self.unread_since is None or self.cut:
            return self.unread_since is not None
        is_ready = now - self.stirred_at >= pace.rest or now - self.unread_since >= pace.unrest
        return is_ready and now - self.surveyed_at >= pace.gap

    def has_doubts(self, now: float, pace: Pace, tracks: list[Track]) -> bool:
        """It has dice that another reading may make sure."""
        unsure = (
            track for track in tracks if track.in_view and track.face and not (track.spent or track.sure)
        )
        return now - self.read_at >= _CONFIRM and any(len(track.votes) < pace.tries for track in unsure)

    def is_up_to_date(self, now: float) -> bool:
        """Nothing has changed here since the frame that was last read, or hardly any time has passed."""
        return self.surveyed_at >= min(self.stirred_at, now - 0.4)


def shows_whole(area: Box, box: Box) -> bool:
    """Whether a die lies well inside an area."""
    return boxes.around([area, boxes.square(boxes.centre(box), _WHOLE_DIE * boxes.side(box))]) == area
