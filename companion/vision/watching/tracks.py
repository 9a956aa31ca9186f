"""The things that lie or lately lay in the zone, each known again from one reading to the next."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

from companion.vision import boxes
from companion.vision.reading import Box, Die, Picture, Reading
from companion.vision.scene.motion import Changes
from companion.vision.scene.scene import Glance
from companion.vision.scene.steady import Pose, SteadyFrame, carried
from companion.vision.watching.track import PASSING, STANDING, Track, look_of, tint_of

_REMEMBER = 120.0  # seconds for which a hidden die is known again
_MOST_HIDDEN = 48
_SAME_PLACE = 0.3  # of a die's width
_UNMOVED, _HOP = 0.12, 1.0  # the same: by the reader's own scatter, and by a thump on the table


@dataclass(frozen=True, eq=False)
class _Thing:
    box: Box
    die: Die | None
    look: Picture
    tint: Picture
    numeral: bool

    @property
    def face(self) -> int | None:
        return self.die.face if self.die else None


class Tracks:
    """The tracks of all that is in view, and of what was lately hidden."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.judged_at = -math.inf

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.in_view]

    def disturb(self, changes: Changes, since: float, frame: SteadyFrame) -> None:
        """Whatever lies where the picture has changed `since` then is no longer known to be there.

        A sure die gets a closer look first, since a glint or the lens's focus can change it on the thumbnail.
        """
        for track in self.in_view:
            if (changed := changes.within(track.box)) > since and not (track.sure and track.lies_in(frame)):
                track.vanish(changed)

    def cut(self, frame: SteadyFrame) -> None:
        """The scene was swapped for another: what is not in this frame is gone, not hidden."""
        for track in self.tracks:
            if track.cut_at is None and not track.lies_in(frame):
                track.vanish(frame.at)
                track.cut_at = frame.at

    def carry(self, move: Pose) -> None:
        """The table's coordinates have changed."""
        for track in self.tracks:
            track.box = carried(track.box, move)

    def judged(self, at: float) -> None:
        self.judged_at = at
        for track in self.tracks:
            track.spent |= track.left > at - PASSING

    def learn(self, glance: Glance, reading: Reading, covers: Callable[[Box], bool]) -> None:
        """Take the reading of a glance, which speaks only for the part of the table that it `covers`."""
        things = [_thing(glance.frame, die.box, die) for die in reading.dice]
        things += [_thing(glance.frame, box) for box in reading.doubts]
        things += [_thing(glance.frame, box, numeral=True) for box in reading.numeral_dice]
        things = [thing for thing in things if covers(self._known_box(thing))]
        tracks = [track for track in self.tracks if covers(track.box)]
        known = _recognise(things, tracks, glance)
        for track in tracks:
            if track.in_view and track not in known.values():
                self._overlooked(track, glance)
        for thing in things:
            self._note(known.get(thing) or self._new_track(thing), thing, glance)
        self._forget(glance.frame.at)

    def _known_box(self, thing: _Thing) -> Box:
        """Its track's box, if it has one. At the rim of a reading, a pixel's scatter would make it two."""
        near = (track.box for track in self.in_view if boxes.apart(track.box, thing.box) <= _SAME_PLACE)
        return next(near, thing.box)

    def _new_track(self, thing: _Thing) -> Track:
        self.tracks.append(Track(thing.box, thing.look, thing.tint))
        return self.tracks[-1]

    def _note(self, track: Track, thing: _Thing, glance: Glance) -> None:
        still_since = glance.changes.within(thing.box)
        first_sure = thing.die and thing.die.sure and not any(vote and vote.sure for vote in track.votes)
        if not track.spells or (first_sure and not _unmoved(track, thing)):
            track.placed_at = still_since
        track.appear(still_since)
        track.numeral = thing.numeral or (track.numeral and thing.die is None)
        track.spent |= still_since <= self.judged_at
        track.vote(thing.die and replace(thing.die, box=thing.box))
        if track.face is None or (thing.die and thing.die.sure) or boxes.apart(track.box, thing.box) > 0.5:
            track.box, track.look, track.tint, track.face = thing.box, thing.look, thing.tint, thing.face

    def _overlooked(self, track: Track, glance: Glance) -> None:
        """Nothing has moved there, yet the reader passed it over: once a die, it stays a doubt."""
        if any(track.votes) and track.lies_in(glance.frame):
            track.vote(None)
        else:
            track.vanish(glance.frame.at)

    def _forget(self, now: float) -> None:
        hidden = [track for track in self.tracks if not track.in_view and now - track.left < _REMEMBER]
        hidden.sort(key=lambda track: (track.left > track.arrived + PASSING, track.left))  # glimpses go first
        self.tracks = self.in_view + hidden[-_MOST_HIDDEN:]


def _thing(frame: SteadyFrame, seen_in: Box, die: Die | None = None, numeral: bool = False) -> _Thing:
    box = frame.on_table(seen_in)
    return _Thing(box, die, look_of(frame, box), tint_of(frame, box), numeral)


def _recognise(things: list[_Thing], tracks: list[Track], glance: Glance) -> dict[_Thing, Track]:
    known: dict[_Thing, Track] = {}
    for thing, track in product(things, sorted(tracks, key=lambda track: -track.left)):
        if thing not in known and track not in known.values() and _stayed(track, thing, glance):
            known[thing] = track
    strangers = [thing for thing in things if thing not in known]
    known |= _shifted_together([track for track in tracks if track not in known.values()], strangers)
    for thing, track in product(strangers, tracks):
        if thing not in known and track not in known.values() and _hopped(track, thing, glance):
            known[thing] = track
    return known


def _unmoved(track: Track, thing: _Thing) -> bool:
    return boxes.apart(track.box, thing.box) < _UNMOVED and track.resembles(thing.look, 0.8)


def _hopped(track: Track, thing: _Thing, glance: Glance) -> bool:
    """A die that was in view a moment ago, and close by: the table was thumped, or the steadying slipped."""
    lately = track.cut_at is None and glance.frame.at - track.left < PASSING
    alike = track.face == thing.face and boxes.same_size(track.box, thing.box) and track.resembles(thing.look)
    return lately and alike and boxes.apart(track.box, thing.box) < _HOP


def _stayed(track: Track, thing: _Thing, glance: Glance) -> bool:
    """The same thing in the same place, though a finger or a shadow may have changed its looks."""
    if boxes.apart(track.box, thing.box) > _SAME_PLACE or not boxes.same_size(track.box, thing.box):
        return False
    if track.lies_in(glance.frame):
        return True
    if track.cut_at is None and glance.frame.at - track.left < PASSING:
        return track.face in (None, thing.face) or not (thing.die and thing.die.sure)
    # On a small mat a new die often lands much as one did in an earlier round.
    long_gone = track.spent and glance.frame.at - track.left > STANDING
    return not long_gone and track.face == thing.face and track.resembles(thing.look)


def _shifted_together(missing: list[Track], strangers: list[_Thing]) -> dict[_Thing, Track]:
    """Two or more known dice that moved as one: the camera was bumped, or the mat was pushed."""
    moves = [
        (thing, track, boxes.centre(thing.box) - boxes.centre(track.box))
        for thing, track in product(strangers, missing)
        if thing.face == track.face and boxes.same_size(track.box, thing.box) and track.resembles(thing.look)
    ]
    best: dict[_Thing, Track] = {}
    for _, anchor, shift in moves:
        together: dict[_Thing, Track] = {}
        for thing, track, move in moves:
            slack = _SAME_PLACE + 0.08 * boxes.apart(anchor.box, track.box)  # a bump also turns a little
            alike = abs(move - shift) <= slack * boxes.side(track.box)
            if alike and track.lay_with(anchor) and track not in together.values():
                together.setdefault(thing, track)
        best = max(best, together, key=len)
    return best if len(best) >= 2 else {}
