"""Which of the things in the zone are the challenged pair, and whether they are fit for a verdict."""

from companion.vision import boxes
from companion.vision.tracking.motion import Changes
from companion.vision.tracking.pushes import any_nudged, pushed, without_the_nudged
from companion.vision.tracking.scene import Scene
from companion.vision.tracking.sighting import Finding, Trouble
from companion.vision.tracking.track import STANDING, Track

SETTLE = 0.4  # seconds for which a pair and its surroundings must have lain still
_GLIMPSE = 1.5  # seconds in view that it needs while hands move further off, or other new dice show
_TOGETHER = 0.8  # seconds within which dice appeared at once
_ONE_CUP = 4.0  # die widths within which dice can have lain under one cup
_ELBOW_ROOM = 0.3  # die widths around a die in which nothing may move
_HAND_ON_CUP = 2.5  # die widths within which motion may be a cup held tilted
_FAINT = 0.96  # confidence
_ASTRIDE = 0.8  # die widths within which a doubt is a part of a die, or its shadow


def find_reveal(scene: Scene, changes: Changes, hidden_at: float, now: float) -> Finding:
    """The pair that was out of sight at `hidden_at`, appeared last, and lies clear and still `now`."""
    present = [track for track in scene.tracks if track.in_view or track.left >= now - SETTLE]
    gone = [track for track in scene.tracks if _old(track, hidden_at) and _maybe_gone(track, hidden_at)]
    new = without_the_nudged(without_strays([t for t in present if not _old(t, hidden_at)]), gone)
    if not any(track.in_view for track in new):
        return Finding(_nothing_new(scene, new))
    last = _appeared_last(new)
    dice = [track for track in last if track.die]
    if not all(track.in_view for track in last) or _stirring(last, _ELBOW_ROOM, changes, now):
        return Finding(Trouble.MOVING)
    if len(dice) != 2:
        return Finding(_miscount(len(dice), len(last)))
    if doubt := _maybe_not_theirs(dice, [track for track in new if track not in last], gone, hidden_at):
        return Finding(doubt)
    if now - max(track.arrived for track in dice) < _outlasts_a_peek(
        dice, len(new) > len(last), changes, now
    ):
        return Finding(Trouble.MOVING)
    return _read(dice, last, present)


def _old(track: Track, hidden_at: float) -> bool:
    return track.spent or track.was_showing(hidden_at)


def _maybe_gone(track: Track, since: float) -> bool:
    """A die that was pushed less than its width can leave an unsure ghost of itself behind."""
    if track.in_view:
        return track.face is not None and not track.sure
    return track.cut_at is None and track.left >= since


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
        company = (other for other in alike if other is not track)
        return track in alike and any(_one_cup(track, o) or track.arrived == o.arrived for o in company)

    return list(filter(belongs, new))


def _nothing_new(scene: Scene, glimpsed: list[Track]) -> Trouble:
    if any(track.face for track in glimpsed):
        return Trouble.MOVING
    return Trouble.OLD_DICE if any(track.die for track in scene.in_view) else Trouble.CUP_DOWN


def _appeared_last(new: list[Track]) -> list[Track]:
    """The last arrivals, with any odd die near them: a hand may uncover a pair one die at a time."""
    latest = max((track for track in new if track.face), key=lambda track: track.arrived, default=new[0])
    last = [track for track in new if track.arrived > latest.arrived - _TOGETHER]
    near = [track for track in new if track not in last and any(_one_cup(track, other) for other in last)]
    two_pairs = len(last) == len(near) == 2 and abs(near[0].arrived - near[1].arrived) < _TOGETHER
    return last if two_pairs else last + near


def _one_cup(one: Track, other: Track) -> bool:
    return boxes.apart(one.box, other.box) <= _ONE_CUP


def _stirring(tracks: list[Track], within: float, changes: Changes, now: float) -> bool:
    return any(now - changes.within(boxes.grown(track.box, within)) < SETTLE for track in tracks)


def _outlasts_a_peek(pair: list[Track], rivals: bool, changes: Changes, now: float) -> float:
    """How long the pair must have been in view. A peeker's hand stays on the cup, right beside the dice."""
    if _stirring(pair, _HAND_ON_CUP, changes, now):
        return STANDING
    return _GLIMPSE if rivals or now - changes.latest < SETTLE else 0


def _miscount(dice: int, things: int) -> Trouble:
    if dice > 2:
        return Trouble.TOO_MANY
    return Trouble.UNREADABLE if things > dice else Trouble.ONE_DIE


def _maybe_not_theirs(
    pair: list[Track], earlier: list[Track], gone: list[Track], hidden_at: float
) -> Trouble | None:
    """Pairs that would pass for the last to appear, and may not be."""
    first_seen = min(spell.since for track in pair for spell in track.spells if spell.since > hidden_at)
    if any(track.face and track.arrived > first_seen for track in earlier):
        return Trouble.TOO_MANY  # it was only uncovered again, after other new dice came
    at_once = pair[0].arrived == pair[1].arrived
    if not at_once and not _one_cup(*pair):
        return Trouble.ONE_DIE
    # The reader may have overlooked a faint die before, so then one nudged partner is enough.
    overlooked = any(t.die and t.die.confidence < _FAINT for t in pair) and any_nudged(pair, gone)
    return Trouble.MOVED if overlooked or pushed(pair, gone) else None


def _read(dice: list[Track], last: list[Track], present: list[Track]) -> Finding:
    pair = tuple(die for track in dice if (die := track.die))
    others = tuple(track.box for track in present if track not in dice)
    if any(len(track.votes) < 2 for track in dice):
        return Finding(Trouble.MOVING)
    if not all(die.sure for die in pair):
        return Finding(Trouble.UNREADABLE, pair, others)
    return Finding(Trouble.CLUTTER if len(last) > 2 else None, pair, others)
