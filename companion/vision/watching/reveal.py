"""Which of the things at one place, or on the tray, are the pair that was uncovered."""

from dataclasses import dataclass, replace

from companion.sensors import Question
from companion.vision import boxes
from companion.vision.scene.steady import SteadyFrame
from companion.vision.watching.finding import Finding, NoVerdict
from companion.vision.watching.pushes import any_nudged, pushed, without_the_nudged
from companion.vision.watching.track import TOGETHER, Track

SETTLE = 0.4  # seconds for which a pair and its surroundings must have lain still
_EARLY = 2.0  # seconds before the press within which cups are mostly lifted
_FAINT = 0.96  # confidence
_ASTRIDE = 0.8  # die widths within which a doubt is a part of a die, or its shadow


@dataclass(frozen=True)
class PairChoice:
    """The `group` of things that appeared last, and the `trouble` if they are not a new pair.

    `rivals` are other new things. The group is `overtaken` if it may only have been lying about.
    """

    trouble: NoVerdict | None
    group: tuple[Track, ...] = ()
    rivals: bool = False
    overtaken: bool = False

    @property
    def dice(self) -> list[Track]:
        return [track for track in self.group if track.die]

    @property
    def arrived(self) -> float:
        return max(track.arrived for track in self.dice)


def choose_pair(tracks: list[Track], now: float, question: Question, seat: str | None) -> PairChoice:
    """The things that were out of sight at the call and appeared last, whether or not they are at rest.

    `seat` is the person at whose place the tracks are, or None on a tray.
    """
    old = [track for track in tracks if _old(track, question, seat)]
    is_callers = seat is not None and seat == question.person  # so dice that they peeked at may have moved
    gone = [
        track for track in old if _maybe_gone(track, question.hidden_at) and (track.spent or not is_callers)
    ]
    shown = [track for track in tracks if track not in old]
    arrivals = _without_the_early([track for track in shown if track.left >= now - SETTLE], question)
    new = without_the_nudged(without_strays([track for track in arrivals if not track.numeral]), gone)
    if sum(bool(t.face) for t in new) < 2 and any(track.numeral and track.in_view for track in arrivals):
        return PairChoice(NoVerdict.NUMERALS)
    if not any(track.in_view for track in new):
        return PairChoice(_nothing_new(tracks, new), tuple(new))
    last = _appeared_last(new)
    choice = PairChoice(None, tuple(last), len(new) > len(last), _overtaken(last, shown, question))
    if not all(track.in_view for track in last):
        return replace(choice, trouble=NoVerdict.MOVING)
    if len(choice.dice) != 2:
        return replace(choice, trouble=_miscount(len(choice.dice), len(last)))
    earlier = [track for track in new if track not in last]
    return replace(choice, trouble=_maybe_not_theirs(choice.dice, earlier, gone, question.hidden_at))


def read_pair(choice: PairChoice, tracks: list[Track], frame: SteadyFrame) -> Finding:
    """The chosen pair's faces, with their boxes in the frame's picture."""
    if any(len(track.votes) < 2 for track in choice.dice):
        return Finding(NoVerdict.MOVING)
    pair = tuple(replace(die, box=frame.in_picture(die.box)) for t in choice.dice if (die := t.die))
    others = (track for track in tracks if track.left >= frame.at - SETTLE and track not in choice.dice)
    hidden = tuple(frame.in_picture(track.box) for track in others)
    finding = Finding(
        None, pair, hidden, frame.picture, lifted_at=max(track.shown_at for track in choice.dice)
    )
    if not all(die.sure for die in pair):
        return replace(finding, trouble=NoVerdict.UNREADABLE)
    if len(choice.group) > 2:
        return replace(finding, trouble=NoVerdict.CLUTTER)
    return replace(finding, trouble=NoVerdict.OVERTAKEN) if choice.overtaken else finding


def is_early(track: Track, question: Question) -> bool:
    """With no call keyed, it showed so long before the press that it may only have been thrown there."""
    return question.estimated and track.arrived < question.asked_at - _EARLY


def without_strays(new: list[Track]) -> list[Track]:
    """Beside sure dice, leave out the doubts that cannot be of their throw, such as the cup put aside."""
    sure = [track for track in new if track.sure]
    if not sure:
        return new
    alike = [track for track in new if 0.5 < boxes.side(track.box) / boxes.side(sure[0].box) < 2]

    def belongs(track: Track) -> bool:
        if any(vote and vote.sure for vote in track.votes):
            return True
        if len(sure) > 1 and any(boxes.apart(track.box, d.box) < _ASTRIDE for d in sure):
            return False
        if len(sure) == 1 and track.die and track in alike:
            return True
        company = (other for other in alike if other is not track)
        return track in alike and any(track.shares_cup(o) or track.arrived == o.arrived for o in company)

    return list(filter(belongs, new))


def _old(track: Track, question: Question, seat: str | None) -> bool:
    """At a place, all that is uncovered after the call is that player's. A tray has to ask more of it."""
    if track.spent:
        return True
    if seat is not None:
        return (track.shown_at if seat == question.person else track.arrived) <= question.hidden_at
    if question.estimated and track.arrived > question.hidden_at:  # the caller's peek may fall across it
        return track.lay_open_before(question.hidden_at)
    return track.was_showing(question.hidden_at)


def _maybe_gone(track: Track, since: float) -> bool:
    """A die that was pushed less than its width can leave an unsure ghost of itself behind."""
    if track.in_view:
        return track.face is not None and not track.sure
    return track.cut_at is None and track.left >= since


def _without_the_early(new: list[Track], question: Question) -> list[Track]:
    """A pair that was uncovered around the press comes before dice that lay there already."""
    late = [track for track in new if not is_early(track, question)]
    return late if sum(bool(track.face) for track in late) >= 2 else new


def _overtaken(group: list[Track], shown: list[Track], question: Question) -> bool:
    """Some die showed well after an early one of the group, though it may be covered again by now."""
    early = [track.arrived for track in group if track.die and is_early(track, question)]
    return any(track.face and track.arrived - at >= TOGETHER for at in early for track in shown)


def _nothing_new(tracks: list[Track], glimpsed: list[Track]) -> NoVerdict:
    if any(track.face for track in glimpsed):
        return NoVerdict.MOVING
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
    spells = (spell for track in pair for spell in track.spells if spell.since > hidden_at)
    first_seen = min((spell.since for spell in spells), default=hidden_at)
    if any(track.face and track.arrived > first_seen for track in earlier):
        return NoVerdict.TOO_MANY  # it was only uncovered again, after other new dice came
    if _scattered(pair) and any(track.face for track in earlier):
        return NoVerdict.TOO_MANY
    # The reader may have overlooked a faint die before, so then one nudged partner is enough.
    odd = _scattered(pair) or any(track.die and track.die.confidence < _FAINT for track in pair)
    return NoVerdict.MOVED if (odd and any_nudged(pair, gone)) or pushed(pair, gone) else None
