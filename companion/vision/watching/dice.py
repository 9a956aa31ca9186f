"""Keeps track of the dice at every seat. Pure logic: frames and readings come in with their times.

Of the past it keeps a small likeness of each die, and the few frames of each seat's `recall`.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.sensors import Question
from companion.vision import boxes
from companion.vision.reading import Box, Reading
from companion.vision.scene.places import Places
from companion.vision.scene.scene import Change, Glance, Scene
from companion.vision.watching import seats
from companion.vision.watching.recall import Recall
from companion.vision.watching.seats import Pace, Seat, shows_whole
from companion.vision.watching.track import Track
from companion.vision.watching.tracks import Tracks

# Until a die has been seen, its width is guessed: as a share of the way to the next place, within shares of
# the picture's longer side.
_OF_THE_ROOM, _SMALLEST, _LARGEST = 1 / 16, 1 / 60, 1 / 25
_SURVEYED = 190_000  # pixels of a place
_CLOSE = 1.8  # die widths around the dice, in a close look
_SEARCH_AFTER = 2.0  # seconds after the press
_AGAIN = 1.0  # seconds after which a seat that somebody waits for is read anyway, or a failed reader tried


@dataclass(frozen=True)
class Job:
    """A seat's part of a frame, to be read while further frames come in, and the boxes that it speaks for."""

    seat: Seat
    glance: Glance
    covers: Callable[[Box], bool]
    is_survey: bool = True  # of the whole seat, and not only of its dice


class DiceWatcher:
    """Knows which dice lie at whose place and since when, and says what to read next.

    `company` is whose places count. With `everywhere` none does, and the zone is read as one tray.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene, self.tracks = scene, Tracks()
        self.company: frozenset[str] | None = None
        self.everywhere = False
        self._seats: dict[str | None, Seat] = {None: Seat(None)}
        self._followed: dict[str, float] = {}  # when the pair showed that each place last moved to
        self._die_width: float | None = None  # of the last sure pair
        self._failed_at = -math.inf

    @property
    def glance(self) -> Glance:
        assert self.scene.glance
        return self.scene.glance

    @property
    def places(self) -> Places:
        return Places() if self.everywhere else self.scene.places(self.company)

    def seats(self) -> dict[Seat, list[Track]]:
        """Each seat, with the things that lie or lately lay there. The last has what is nobody's."""
        places, frame = self.places, self.glance.frame
        longest = max(frame.picture.shape)
        owned = defaultdict[str | None, list[Track]](list)
        for track in self.tracks.tracks:
            owned[places.owner(track.box)].append(track)
        self._seats = {person: self._seats.get(person) or Seat(person) for person in (*places.spots, None)}
        for person, spot in places.spots.items():
            dice = [track for track in owned[person] if track.face and track.in_view]
            guess = min(max(places.room(person) * _OF_THE_ROOM, longest * _SMALLEST), longest * _LARGEST)
            self._seats[person].frame_around(spot, dice, self._die_width or guess)
        self._seats[None].area = 0, 0, frame.picture.shape[1], len(frame.picture)
        return {seat: owned[person] for person, seat in self._seats.items()}

    def see(self, change: Change) -> None:
        """Call when the scene has changed."""
        glance = self.glance
        if change.move is not None:
            self.tracks.carry(change.move)
        if change.is_photo:
            self._die_width = None
        if change.cut:
            self.tracks.cut(glance.frame)
        self.tracks.disturb(glance.changes, math.nextafter(change.at, -math.inf), glance.frame)
        for seat, tracks in self.seats().items():
            is_cut = change.cut and (seat.person is None or any(t.cut_at == change.at for t in tracks))
            if is_cut or glance.changes.within(seat.area) >= change.at:
                seat.stir(glance.frame.at, change.cut, change.is_photo)

    def job(self, question: Question | None) -> Job | None:
        """What is most worth reading in the present frame, if anything is. The caller's seat comes first."""
        if self.scene.glance is None or (now := self.glance.frame.at) < self._failed_at + _AGAIN:
            return None
        found, caller = self.seats(), question.person if question else None
        for seat in sorted(found, key=lambda seat: (seat.person != caller, seat.read_at)):
            if now <= seat.read_at or (pace := self._pace(seat, found, question)) is None:
                continue
            if seat.has_news(now, pace) or (
                question and pace is seats.ASKED and _is_overdue(seat, question, now)
            ):
                return self._survey(seat)
            if seat.has_doubts(now, pace, found[seat]):
                return self._close_look(seat, found[seat])
        return None

    def _pace(self, seat: Seat, found: dict[Seat, list[Track]], question: Question | None) -> Pace | None:
        """How closely a seat is watched. None if it is not."""
        is_tray = len(found) == 1
        if question is None:
            return seats.IDLE_TRAY if is_tray else seats.IDLE_SEAT if seat.person else None
        if is_tray:
            return seats.BYSTANDER if self.everywhere else seats.ASKED
        if seat.person:
            is_known = any(other.person == question.person for other in found if other.person)
            return (
                seats.ASKED
                if seat.person == question.person
                else seats.BYSTANDER
                if is_known
                else seats.ANYBODY
            )
        placed = (tracks for other, tracks in found.items() if other.person)
        shown = any(
            sum(bool(t.die and t.arrived > question.hidden_at) for t in tracks) > 1 for tracks in placed
        )
        return (
            seats.SEARCH if self.glance.frame.at - question.asked_at >= _SEARCH_AFTER and not shown else None
        )

    def _survey(self, seat: Seat) -> Job:
        """All of a seat. A place is shrunk a little, or the reader would search it for far smaller dice."""
        seat.unread_since = None
        if seat.person is None:
            windows = [other.area for other in self._seats.values() if other.person]
            return Job(seat, self.glance, lambda box: not any(shows_whole(area, box) for area in windows))
        part = self.glance.part(seat.area)
        zoom = math.sqrt(_SURVEYED / math.prod(part.frame.picture.shape[:2]))
        small = replace(part, frame=part.frame.shrunk(zoom)) if zoom < 1 else part
        return Job(seat, small, partial(shows_whole, seat.area))

    def _close_look(self, seat: Seat, tracks: list[Track]) -> Job:
        """Only the seat's dice, at full size. A tray is read whole, since it may be a script's photo."""
        if len(self._seats) == 1 and not self.everywhere:
            return self._survey(seat)
        dice = (track for track in tracks if track.in_view and track.face and not track.spent)
        area = boxes.around(boxes.grown(track.box, _CLOSE) for track in dice)
        return Job(seat, self.glance.part(area), partial(shows_whole, area), is_survey=False)

    def learn(self, job: Job, reading: Reading | None) -> None:
        """Take the reading of a job, or None if the reader failed."""
        now, frame = self.glance, job.glance.frame
        job.seat.read_at = frame.at
        if reading is None or frame.origin is not now.frame.origin:
            job.seat.unread_since, self._failed_at = -math.inf, frame.at if reading is None else -math.inf
            return
        job.seat.surveyed_at = frame.at if job.is_survey else job.seat.surveyed_at
        self.tracks.learn(job.glance, reading, job.covers)
        own = self.seats().get(job.seat, [])
        for track in own if job.seat.person else ():  # at a place, a cup has since been over them
            track.spent &= track.arrived <= self.tracks.judged_at
        job.seat.recall.note(own, frame)
        if now.changes is not job.glance.changes:
            self.tracks.disturb(now.changes, job.glance.changes.latest, now.frame)
        self._follow_cups()

    def judged(self, at: float) -> None:
        """A challenge was settled: whatever lies there now is spent."""
        self.tracks.judged(at)
        for seat in self._seats.values():
            seat.recall = Recall()

    def _follow_cups(self) -> None:
        """Each peek and each lift shows where a cup now stands."""
        for seat, tracks in self.seats().items():
            pair = [track for track in tracks if track.in_view and track.sure]
            if not (len(pair) == 2 and pair[0].shares_cup(pair[1])):
                continue
            arrived, self._die_width = max(track.arrived for track in pair), boxes.side(pair[0].box)
            if seat.person and arrived != self._followed.get(seat.person):
                self._followed[seat.person] = arrived
                self.scene.follow(seat.person, boxes.centre(boxes.around(track.box for track in pair)))


def _is_overdue(seat: Seat, question: Question, now: float) -> bool:
    """A seat that somebody waits for is read at the press if it has changed, and now and then anyway."""
    just_asked = seat.unread_since is not None and seat.surveyed_at < question.asked_at <= now
    return just_asked or now - max(question.asked_at, seat.surveyed_at) >= _AGAIN
