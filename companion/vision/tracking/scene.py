"""The things that lie or lately lay in the zone, each known again from one reading to the next."""

import math
from dataclasses import dataclass
from itertools import product

from companion.vision import boxes
from companion.vision.reading import Box, Die, Picture, Reading
from companion.vision.tracking.motion import Changes
from companion.vision.tracking.track import PASSING, STANDING, Track, look_of, tint_of

_REMEMBER = 120.0  # seconds for which a hidden die is known again
_MOST_HIDDEN = 48
_MOST_VOTES = 8
_SAME_PLACE = 0.3  # of a die's width


@dataclass(frozen=True)
class Glance:
    """A frame handed to the reader, with what was known of motion then: the table moves on meanwhile."""

    picture: Picture
    at: float
    changes: Changes


@dataclass(frozen=True, eq=False)
class _Thing:
    box: Box
    die: Die | None
    look: Picture
    tint: Picture

    @property
    def face(self) -> int | None:
        return self.die.face if self.die else None


class Scene:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._judged_at = -math.inf

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.in_view]

    def disturb(self, changes: Changes, since: float) -> None:
        """Whatever lies where the picture has changed `since` then is no longer known to be there."""
        for track in self.in_view:
            if (changed := changes.within(track.box)) > since:
                track.vanish(changed)

    def cut(self, picture: Picture, at: float) -> None:
        for track in self.tracks:
            if track.cut_at is None and not track.lies_in(picture):
                track.vanish(at)
                track.cut_at = at

    def resize(self, across: float, down: float) -> None:
        for track in self.tracks:
            track.box = boxes.scaled(track.box, across, down)

    def judged(self, at: float) -> None:
        self._judged_at = at
        for track in self.tracks:
            track.spent |= track.left > at - PASSING

    def learn(self, glance: Glance, reading: Reading) -> None:
        found = [(die.box, die) for die in reading.dice] + [(box, None) for box in reading.doubts]
        things = [
            _Thing(box, die, look_of(glance.picture, box), tint_of(glance.picture, box)) for box, die in found
        ]
        known = self._recognise(things, glance)
        for track in self.in_view:
            if track not in known.values():
                self._overlooked(track, glance)
        for thing in things:
            self._note(known.get(thing) or self._new_track(thing), thing, glance)
        self._forget(glance.at)

    def _recognise(self, things: list[_Thing], glance: Glance) -> dict[_Thing, Track]:
        known: dict[_Thing, Track] = {}
        for thing, track in product(things, sorted(self.tracks, key=lambda track: -track.left)):
            if thing not in known and track not in known.values() and _stayed(track, thing, glance):
                known[thing] = track
        strangers = [thing for thing in things if thing not in known]
        missing = [track for track in self.tracks if track not in known.values()]
        return known | _shifted_together(missing, strangers)

    def _new_track(self, thing: _Thing) -> Track:
        self.tracks.append(Track(thing.box, thing.look, thing.tint))
        return self.tracks[-1]

    def _note(self, track: Track, thing: _Thing, glance: Glance) -> None:
        still_since = glance.changes.within(thing.box)
        track.appear(still_since)
        track.spent |= still_since <= self._judged_at
        track.votes = [*track.votes[-_MOST_VOTES:], thing.die]
        if track.face is None or (thing.die and thing.die.sure) or boxes.apart(track.box, thing.box) > 0.5:
            track.box, track.look, track.tint, track.face = thing.box, thing.look, thing.tint, thing.face

    def _overlooked(self, track: Track, glance: Glance) -> None:
        """Nothing has moved there, yet the reader passed it over: once a die, it stays a doubt."""
        if any(track.votes) and track.lies_in(glance.picture):
            track.votes = [*track.votes[-_MOST_VOTES:], None]
        else:
            track.vanish(glance.at)

    def _forget(self, now: float) -> None:
        hidden = [track for track in self.tracks if not track.in_view and now - track.left < _REMEMBER]
        hidden.sort(key=lambda track: (track.left > track.arrived + PASSING, track.left))  # glimpses go first
        self.tracks = self.in_view + hidden[-_MOST_HIDDEN:]


def _stayed(track: Track, thing: _Thing, glance: Glance) -> bool:
    """The same thing in the same place, though a finger or a shadow may have changed its looks."""
    if boxes.apart(track.box, thing.box) > _SAME_PLACE or not boxes.same_size(track.box, thing.box):
        return False
    if track.lies_in(glance.picture):
        return True
    if track.cut_at is None and glance.at - track.left < PASSING:
        return track.face in (None, thing.face) or not (thing.die and thing.die.sure)
    # On a small mat a new die often lands much as one did in an earlier round.
    long_gone = track.spent and glance.at - track.left > STANDING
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
