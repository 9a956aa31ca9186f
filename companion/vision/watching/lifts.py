"""Whose cup has gone up: tells a lift from a peek, and the caller's pair from anybody else's."""

from dataclasses import dataclass, replace
from functools import cached_property

from companion.sensors import Question
from companion.vision import boxes
from companion.vision.scene.lumps import Lump, cup_stood, new_beside
from companion.vision.scene.places import Places
from companion.vision.scene.scene import STALE, Glance
from companion.vision.watching.dice import DiceWatcher
from companion.vision.watching.finding import Finding, NoVerdict
from companion.vision.watching.reveal import SETTLE, PairChoice, choose_pair, is_early, read_pair
from companion.vision.watching.seats import Seat
from companion.vision.watching.track import STANDING, TOGETHER, Track

_GLIMPSE = 1.5  # seconds in view that a pair needs while there is other reason to think it a peek
_LATE = 2.2  # seconds after the press within which cups are mostly lifted
_LIFTING = 1.2  # seconds before a pair shows, within which its cup began to move
_ELBOW_ROOM = 0.3  # die widths around a die in which nothing may move
_HAND_ON_CUP = 2.5  # die widths within which a cup may only be tilted back
_TILTED = 1.5  # die widths within which what looks like a lone cup may be a hand on one
_SLEEVE = 3.5  # die widths within which an arm may end in a hand that does not show
_FAR_SLEEVE = 6.5  # and within which it still may, though it seldom does
_WIDEST_TRAY = 55  # dice across
_NOTHING = (NoVerdict.CUP_DOWN, NoVerdict.OLD_DICE)


def find(watcher: DiceWatcher, question: Question, now: float) -> Finding:
    """The challenged pair, or else one that was lifted at another's place, or why there is neither."""
    glance = watcher.scene.glance
    if glance is None or now - glance.frame.at > STALE:
        return Finding(NoVerdict.NO_PICTURE)
    seats = watcher.seats().items()
    *placed, rest = (_Showing(seat, tracks, glance, question, watcher.places) for seat, tracks in seats)
    if not placed:
        return _on_the_tray(rest)
    own = next((each for each in placed if each.seat.person == question.person), None)
    others = [each for each in placed if each is not own]
    busy = [each for each in others if len(each.choice.dice) == 2]
    finding = (own.recalled() or own.finding(glimpse=0, may_be_peek=False)) if own else None
    if own and finding and finding.pair:
        if all(each.is_in_hand for each in busy) or (len(own.choice.dice) == 2 and not own.is_in_hand):
            return finding
        finding = Finding(NoVerdict.MOVING)  # it is another's cup that seems to be going up
    glimpse = _GLIMPSE if question.person or len(busy) > 1 else 0
    if lifts := {each: lift for each in others if (lift := each.lift(glimpse))}:
        last = max(lifts, key=lambda each: lifts[each].lifted_at or 0)
        if len(lifts) > 1:
            return replace(lifts[last], trouble=NoVerdict.WHOSE)
        return lifts[last] if question.person else _of_nobody_named(last, lifts[last], busy)
    if finding and finding.trouble not in _NOTHING:
        return finding
    if astray := rest.lift(_GLIMPSE):
        return replace(astray, trouble=NoVerdict.NO_PLACE if question.person and not own else NoVerdict.WHOSE)
    lying = own.lying() if own else None
    return lying or Finding(NoVerdict.NOT_AT_PLACE if own else NoVerdict.CUP_DOWN)


def _of_nobody_named(lifted: "_Showing", lift: Finding, busy: list["_Showing"]) -> Finding:
    """The only lift so far, unless another pair in view may yet turn out to be the caller's."""
    rivals = [each for each in busy if each is not lifted]
    if rivals and any(is_early(track, lifted.question) for track in lifted.choice.dice):
        return replace(lift, trouble=NoVerdict.OVERTAKEN)
    return lift if all(each.is_in_hand for each in rivals) else Finding(NoVerdict.MOVING)


def _on_the_tray(tray: "_Showing") -> Finding:
    restless = tray.choice.rivals or tray.glance.frame.at - tray.glance.changes.latest < SETTLE
    finding = tray.recalled() or tray.finding(_GLIMPSE if restless else 0, may_be_peek=True)
    if finding.trouble in _NOTHING and tray.question.resumed:
        return tray.lying() or finding
    if finding.lifted_at is None:
        return finding
    if finding.lifted_at <= tray.seat.crowded_until or _crowded(tray, finding):
        tray.seat.crowded_until = finding.lifted_at + (0 if tray.seat.cut else STANDING)
        return Finding(NoVerdict.CROWDED) if tray.is_in_hand else replace(finding, trouble=NoVerdict.CROWDED)
    return finding


def _crowded(tray: "_Showing", finding: Finding) -> bool:
    """This is a table and no tray: it is too wide for one, or another cup stood on it through the lift."""
    assert finding.lifted_at is not None
    dice = [
        track.box for track in tray.tracks if track.face and track.shown_at > finding.lifted_at - TOGETHER
    ]
    before = finding.lifted_at - tray.lifting
    if tray.seat.is_photo or not dice:
        return False
    if max(tray.glance.frame.picture.shape) > _WIDEST_TRAY * boxes.side(dice[0]):
        return True
    return cup_stood(tray.glance, dice, before)


@dataclass(eq=False)
class _Showing:
    """What one seat shows in the present frame."""

    seat: Seat
    tracks: list[Track]
    glance: Glance
    question: Question
    places: Places

    @cached_property
    def choice(self) -> PairChoice:
        return choose_pair(self.tracks, self.glance.frame.at, self.question, self.seat.person)

    @property
    def _is_fresh(self) -> bool:
        """Only a frame taken after the press can show that a pair is there now, or gone."""
        seat, asked_at = self.seat, self.question.asked_at
        return self.glance.frame.at >= asked_at and seat.surveyed_at >= min(asked_at, seat.stirred_at)

    def recalled(self) -> Finding | None:
        """The pair that was shown here and is gone. Ask only the tray or the caller: anyone else may peek."""
        emptied = self.choice.overtaken or not any(track.face for track in self.choice.group)
        if not (emptied and self._is_fresh and self.seat.is_up_to_date(self.glance.frame.at)):
            return None
        found = self.seat.recall.find(self.glance, self.question, self.seat.person)
        return found and replace(found, person=self.seat.person)

    def finding(self, glimpse: float, may_be_peek: bool) -> Finding:
        """Its new pair, once that has been in view for a `glimpse`, or why there is none."""
        frame, seat, choice = self.glance.frame, self.seat, self.choice
        if trouble := self._not_yet(glimpse, may_be_peek):
            return Finding(trouble)
        # A last look at full size, since a small die is only a few spots to the motion check.
        if not (self._is_fresh and all(track.lies_in(frame) for track in choice.dice if track.sure)):
            return Finding(NoVerdict.MOVING)
        found = read_pair(choice, self.tracks, frame)
        if seat.person and found.pair and boxes.apart(*(die.box for die in found.pair)) > 6:
            found = replace(found, trouble=NoVerdict.WHOSE)  # no cup holds both, so one may be a neighbour's
        return replace(found, person=seat.person) if found.pair else found

    def lift(self, glimpse: float) -> Finding | None:
        """Its new pair, only if the cup is off it for all to see. A peek stays private however long it is."""
        glimpse = _GLIMPSE if glimpse or self._is_beside(cup=_TILTED, arm=_FAR_SLEEVE) else 0
        finding = self.finding(glimpse, may_be_peek=True)
        is_soon = self.question.person and self.glance.frame.at - self.question.asked_at < glimpse
        return finding if finding.pair and not (is_soon or self.is_in_hand) else None

    def lying(self) -> Finding | None:
        """The two dice that lay here before the question, as a guess, unless they have been judged."""
        dice = tuple(t for t in self.tracks if t.die and (self.question.resumed or not t.spent))
        found = read_pair(PairChoice(None, dice), self.tracks, self.glance.frame) if len(dice) == 2 else None
        if found is None or not found.pair:
            return None
        return replace(found, trouble=NoVerdict.OVERTAKEN, person=self.seat.person)

    @property
    def lifting(self) -> float:
        """How long before a pair shows its cup was last down. A cut takes no time."""
        return 1e-6 if self.seat.cut else _LIFTING

    @property
    def is_held(self) -> bool:
        """A hand or a cup is so close beside the pair that this may be a peek."""
        return self._is_beside(cup=_HAND_ON_CUP, arm=_HAND_ON_CUP)

    @property
    def is_in_hand(self) -> bool:
        """It may be a peek however long it lasts. Either a hand or its sleeve can have the table's colour."""
        return self._is_beside(cup=_TILTED, arm=_SLEEVE)

    def _is_beside(self, cup: float, arm: float) -> bool:
        """Something moves by the pair, or a new cup or anything else is within so many widths of it."""
        if len(self.choice.dice) != 2:
            return False
        return self._stirs(_HAND_ON_CUP) or any(
            lump.gap < (cup if lump.is_cup else arm) for lump in self._lumps
        )

    @cached_property
    def _lumps(self) -> list[Lump]:
        if self.seat.is_photo:
            return []
        dice, arrived = [track.box for track in self.choice.dice], self.choice.arrived
        stills = self.glance.stills_from(arrived - self.lifting, until=arrived)
        neighbours = [spot for who, spot in self.places.spots.items() if self.seat.person not in (who, None)]
        return new_beside(self.glance, dice, stills, neighbours)

    def _stirs(self, within: float) -> bool:
        return any(self.glance.quiet(boxes.grown(track.box, within)) < SETTLE for track in self.choice.group)

    def _not_yet(self, glimpse: float, may_be_peek: bool) -> NoVerdict | None:
        """Why the chosen things cannot be judged now: they must be a pair, at rest, and more than a peek."""
        choice, now, asked_at = self.choice, self.glance.frame.at, self.question.asked_at
        since = max([asked_at, *(max(track.arrived, track.placed_at) for track in choice.dice)])
        if not choice.trouble and now - since >= STANDING:
            return None  # whatever keeps moving beside them
        if self._stirs(_ELBOW_ROOM):
            return NoVerdict.MOVING
        if choice.trouble:
            return choice.trouble
        if may_be_peek and all(is_early(track, self.question) for track in choice.dice):
            return NoVerdict.MOVING if now - asked_at < _LATE + glimpse else None  # a cup may yet go up
        held = may_be_peek and now - choice.arrived < STANDING and self.is_held
        return NoVerdict.MOVING if held or now - choice.arrived < glimpse else None
