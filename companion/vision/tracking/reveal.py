"""Which of the things in the zone are the challenged pair, and whether they are fit for a verdict."""

from dataclasses import dataclass, replace

from companion.sensors import Question
from companion.vision import boxes
from companion.vision.tracking.cover import CoverWatch
from companion.vision.tracking.early import came_apart, is_early, late_pairs, lay_before
from companion.vision.tracking.finding import Finding, NoVerdict
from companion.vision.tracking.motion import Changes
from companion.vision.tracking.places import Places
from companion.vision.tracking.pushes import any_nudged, pushed, without_the_nudged
from companion.vision.tracking.steady import SteadyFrame
from companion.vision.tracking.track import STANDING, TOGETHER, Track

SETTLE = 0.4  # seconds for which a pair and its surroundings must have lain still
_GLIMPSE = 1.5  # seconds in view that it needs while hands move further off, or other new dice show
_LATE = 2.2  # seconds after the press within which cups are mostly lifted
_ELBOW_ROOM = 0.3  # die widths around a die in which nothing may move
_HAND_ON_CUP = 2.5  # die widths within which motion may be a cup held tilted
_FAINT = 0.96  # confidence
_ASTRIDE = 0.8  # die widths within which a doubt is a part of a die, or its shadow


@dataclass(frozen=True)
class PairChoice:
    """The `group` of things that appeared last, and the `trouble` if they are not the challenged pair.

    `rivals` are other new things. `owner` is the person at whose place the pair lies. The group is
    `overtaken` if it may only have been lying about, since other dice were uncovered nearer the press.
    """

    trouble: NoVerdict | None
    group: tuple[Track, ...] = ()
    rivals: bool = False
    owner: str | None = None
    overtaken: bool = False

    @property
    def dice(self) -> list[Track]:
        return [track for track in self.group if track.die]


def choose_pair(tracks: list[Track], now: float, question: Question, places: Places) -> PairChoice:
    """The things that were out of sight at the call and appeared last, whether or not they are at rest."""
    gone = [track for track in tracks if _old(track, question) and _maybe_gone(track, question.hidden_at)]
    shown = [track for track in tracks if not _old(track, question)]
    arrivals = _without_neighbours([t for t in shown if t.left >= now - SETTLE], question.person, places)
    late = late_pairs(shown, question, places)
    lying = [track for track in arrivals if lay_before(track, late, question)]
    if any(track in arrivals for track in late):
        arrivals = [track for track in arrivals if track not in lying]
    new = without_the_nudged(without_strays([track for track in arrivals if not track.numeral]), gone)
    if sum(bool(t.face) for t in new) < 2 and any(track.numeral and track.in_view for track in arrivals):
        return PairChoice(NoVerdict.NUMERALS)
    if not any(track.in_view for track in new):
        return PairChoice(_nothing_new(tracks, new, question.person in places.spots), tuple(new))
    last = _appeared_last(new)
    overtaken = any(track in lying for track in last) or came_apart(last, question)
    choice = PairChoice(None, tuple(last), rivals=len(new) > len(last), overtaken=overtaken)
    if not all(track.in_view for track in last):
        return replace(choice, trouble=NoVerdict.MOVING)
    if len(choice.dice) != 2:
        return replace(choice, trouble=_miscount(len(choice.dice), len(last)))
    earlier = [track for track in new if track not in last]
    doubt = _maybe_not_theirs(choice.dice, earlier, gone, question.hidden_at)
    return replace(choice, trouble=doubt, owner=_owner(choice.dice, places))


def not_yet(
    choice: PairChoice, changes: Changes, cover: CoverWatch, now: float, question: Question
) -> NoVerdict | None:
    """Why the chosen things cannot be judged now: they must be a pair, at rest, and more than a peek."""
    since = max([question.asked_at, *(max(track.arrived, track.placed_at) for track in choice.dice)])
    if not choice.trouble and now - since >= STANDING:
        return None  # whatever keeps moving beside them
    if stirring(choice.group, _ELBOW_ROOM, changes, now):
        return NoVerdict.MOVING
    if choice.trouble or is_callers(choice, question):
        return choice.trouble
    arrived, calm = max(track.arrived for track in choice.dice), now - changes.latest >= SETTLE
    early = all(is_early(track, question) for track in choice.dice)
    if early and now - question.asked_at < (_LATE if calm else STANDING):
        return NoVerdict.MOVING  # they may be anybody's, with the challenged cup still to go up
    if now - arrived >= STANDING:
        return None
    glimpsed = (choice.rivals or not calm) and now - arrived < _GLIMPSE
    hand_on_cup = stirring(tuple(choice.dice), _HAND_ON_CUP, changes, now)
    return NoVerdict.MOVING if glimpsed or hand_on_cup or cover.is_beside(choice.dice, changes) else None


def read_pair(
    choice: PairChoice, tracks: list[Track], frame: SteadyFrame, question: Question, places: Places
) -> Finding:
    """The chosen pair's faces, with their boxes in the frame's picture."""
    if any(len(track.votes) < 2 for track in choice.dice):
        return Finding(NoVerdict.MOVING)
    pair = tuple(replace(die, box=frame.in_picture(die.box)) for t in choice.dice if (die := t.die))
    others = (track for track in tracks if track.left >= frame.at - SETTLE and track not in choice.dice)
    finding = Finding(None, pair, tuple(frame.in_picture(t.box) for t in others), frame.picture, choice.owner)
    if not all(die.sure for die in pair):
        return replace(finding, trouble=NoVerdict.UNREADABLE)
    if len(choice.group) > 2:
        return replace(finding, trouble=NoVerdict.CLUTTER)
    if choice.overtaken:
        return replace(finding, trouble=NoVerdict.OVERTAKEN)
    return (
        finding if places.fits(question.person, choice.owner) else replace(finding, trouble=NoVerdict.WHOSE)
    )


def is_callers(choice: PairChoice, question: Question) -> bool:
    """The pair lies at the caller's own place, so even a peek at it shows the challenged dice."""
    return choice.owner is not None and choice.owner == question.person


def stirring(tracks: tuple[Track, ...], within: float, changes: Changes, now: float) -> bool:
    """Something has just moved `within` that many widths of them."""
    return any(now - changes.within(boxes.grown(track.box, within)) < SETTLE for track in tracks)


def without_strays(new: list[Track]) -> list[Track]:
    """Beside sure dice, leave out the doubts that cannot be of their throw, such as the cup put aside."""
    sure = [track for track in new if track.sure]
    if not sure:
        return new
    alike = [track for track in new if 0.5 < boxes.side(track.box) / boxes.side(sure[0].box) < 2]

    def belongs(track: Track) -> bool:
        if any(vote and vote.sure for vote in track.votes):
            return True
        if len(sure) > 1 and not track.die and any(boxes.apart(track.box, d.box) < _ASTRIDE for d in sure):
            return False
        if len(sure) == 1 and track.die and track in alike:
            return True
        company = (other for other in alike if other is not track)
        return track in alike and any(track.shares_cup(o) or track.arrived == o.arrived for o in company)

    return list(filter(belongs, new))


def _old(track: Track, question: Question) -> bool:
    """If the time of the call is only estimated, the caller's own peek may fall across it."""
    if track.spent:
        return True
    if question.estimated and track.arrived > question.hidden_at:
        return track.lay_open_before(question.hidden_at)
    return track.was_showing(question.hidden_at)


def _maybe_gone(track: Track, since: float) -> bool:
    """A die that was pushed less than its width can leave an unsure ghost of itself behind."""
    if track.in_view:
        return track.face is not None and not track.sure
    return track.cut_at is None and track.left >= since


def _without_neighbours(new: list[Track], caller: str | None, places: Places) -> list[Track]:
    """What lies between places counts only while the caller's own place lacks a pair."""
    if caller not in places.spots:
        return new
    own = [track for track in new if places.owner(track.box) == caller]
    if sum(bool(track.die) for track in own) >= 2:
        return own
    return [track for track in new if places.owner(track.box) in (caller, None)]


def _owner(pair: list[Track], places: Places) -> str | None:
    if pair[0].shares_cup(pair[1]):
        return places.owner(boxes.around(track.box for track in pair))
    first, second = (places.owner(track.box) for track in pair)
    return first if first == second else None


def _nothing_new(tracks: list[Track], glimpsed: list[Track], has_place: bool) -> NoVerdict:
    if any(track.face for track in glimpsed):
        return NoVerdict.MOVING
    if has_place:
        return NoVerdict.NOT_AT_PLACE
    return NoVerdict.OLD_DICE if any(track.die for track in tracks) else NoVerdict.CUP_DOWN


def _appeared_last(new: list[Track]) -> list[Track]:
    """The last arrivals, with any odd die near them: a hand may uncover a pair one die at a time."""
    dice = [track for track in new if track.face]
    latest = max(dice, key=lambda track: track.arrived, default=new[0])
    last = [track for track in new if track.arrived > latest.arrived - TOGETHER]
    if len(dice) == 2:  # then they are the pair, however far apart in time and place
        last += [track for track in dice if track not in last]
    near = [track for track in new if track not in last and any(track.shares_cup(other) for other in last)]
    two_pairs = len(last) == len(near) == 2 and abs(near[0].arrived - near[1].arrived) < TOGETHER
    return last if two_pairs else last + near


def _scattered(pair: list[Track]) -> bool:
    """The two came neither at once nor from under one cup, as thrown dice do."""
    return pair[0].arrived != pair[1].arrived and not pair[0].shares_cup(pair[1])


def _miscount(dice: int, things: int) -> NoVerdict:
    if dice > 2:
        return NoVerdict.TOO_MANY
    return NoVerdict.UNREADABLE if things > dice else NoVerdict.ONE_DIE


def _maybe_not_theirs(
    pair: list[Track], earlier: list[Track], gone: list[Track], hidden_at: float
) -> NoVerdict | None:
    """Pairs that would pass for the last to appear, and may not be."""
    first_seen = min(spell.since for track in pair for spell in track.spells if spell.since > hidden_at)
    if any(track.face and track.arrived > first_seen for track in earlier):
        return NoVerdict.TOO_MANY  # it was only uncovered again, after other new dice came
    if _scattered(pair) and any(track.face for track in earlier):
        return NoVerdict.TOO_MANY
    # The reader may have overlooked a faint die before, so then one nudged partner is enough.
    odd = _scattered(pair) or any(track.die and track.die.confidence < _FAINT for track in pair)
    return NoVerdict.MOVED if (odd and any_nudged(pair, gone)) or pushed(pair, gone) else None
