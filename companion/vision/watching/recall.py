"""Remembers pairs that were read and then taken up, before they had lain long enough for a verdict.

With a hand beside it, a lifted cup looks like a neighbour's peek. What happens next tells them apart:
a peek ends with the cup put back, and a reveal with the dice scooped off a bare table.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.sensors import Question
from companion.vision import boxes
from companion.vision.reading import Box, Picture
from companion.vision.scene.scene import Glance
from companion.vision.scene.steady import SteadyFrame
from companion.vision.watching.finding import Finding, NoVerdict
from companion.vision.watching.reveal import SETTLE, choose_pair, read_pair
from companion.vision.watching.track import Track

_MOST = 3  # frames that are kept
_JUST_BEFORE = 2.0  # seconds before the press within which dice that were taken up are still a guess
_JUST_AFTER = 0.1  # seconds after it within which they may have gone before it, between two frames
_AROUND = 0.7  # die widths of table that are compared
_PAST_A_CUP = 4.0  # the same, so wide that a cup and its hand hide under half
_CELLS, _DIE_CELLS = (12, 12), slice(3, 9)
_SAME_COLOUR = 0.11  # as a logarithm
_BARE = 0.55  # of the table around a die must be unchanged: its shadow and its partner go with it


@dataclass(frozen=True)
class _Moment:
    frame: SteadyFrame
    tracks: dict[Track, Track]  # each copy as it was then, with the track that lives on
    dice: frozenset[Track]
    sure: int


class Recall:
    """The last few frames in which one seat's dice were read twice, each with the tracks as they were."""

    def __init__(self) -> None:
        self._moments: list[_Moment] = []

    def note(self, tracks: list[Track], frame: SteadyFrame) -> None:
        """Call when a frame has been read."""
        dice = frozenset(track for track in tracks if track.die and len(track.votes) > 1 and not track.spent)
        sure = sum(track.sure for track in dice)
        lesser = any(dice < old.dice or (dice == old.dice and sure < old.sure) for old in self._moments[-1:])
        if len(dice) >= 2 and not lesser:
            others = [old for old in self._moments if not old.dice <= dice]
            # The first as good as this one stays too, since the arm that takes the dice shades the last.
            others += [old for old in self._moments if (old.dice, old.sure) == (dice, sure)][:1]
            near = frame.part(boxes.around(boxes.grown(track.box, 2 * _PAST_A_CUP) for track in dice))
            moment = _Moment(near.kept(), {track.copy(): track for track in tracks}, dice, sure)
            self._moments = [*others, moment][-_MOST:]

    def find(self, glance: Glance, question: Question, seat: str | None) -> Finding | None:
        """The one pair that was shown around the press and is gone by this glance. A tray has no `seat`."""
        found = [_taken_up(moment, glance, question, seat) for moment in self._moments]
        findings = [finding for finding in found if finding]
        return findings[-1] if len({finding.faces for finding in findings}) == 1 else None


def _taken_up(moment: _Moment, glance: Glance, question: Question, seat: str | None) -> Finding | None:
    tracks = list(moment.tracks)
    choice = choose_pair(tracks, moment.frame.at, question, seat)
    pair = tuple(moment.tracks[track] for track in choice.dice)
    if choice.trouble or choice.rivals or any(track.in_view or track.cut_at is not None for track in pair):
        return None
    left = min(track.left for track in pair)
    if left < question.asked_at - _JUST_BEFORE or left - max(track.arrived for track in pair) < SETTLE:
        return None
    if seat is None:
        then = moment.frame.rebased(glance.frame)
        still = all(glance.quiet(boxes.grown(track.box, _AROUND)) >= SETTLE for track in pair)
        if not (still and all(_bare(then, track.box, glance.frame) for track in pair)):
            return None
    finding = read_pair(choice, tracks, moment.frame)
    if not finding.pair:
        return None
    return finding if left > question.asked_at + _JUST_AFTER else replace(finding, trouble=NoVerdict.GONE)


def _bare(then: SteadyFrame, box: Box, now: SteadyFrame) -> bool:
    """The table around a die looks as it did while the die lay there, so no cup or hand is over it."""

    def change(within: float) -> Picture:
        area = then.part(boxes.grown(box, within)).bounds
        return _colours(now.cut_out(area)) - _colours(then.cut_out(area))

    exposure = np.median(change(2 * _PAST_A_CUP), axis=(0, 1))
    wide, around = change(_PAST_A_CUP) - exposure, change(_AROUND) - exposure
    shadow = np.median(wide)  # of an arm, then or now: the same in every colour
    lighter = around.mean(axis=2, keepdims=True).clip(*_shadows_gone(wide))
    same = (
        np.min([np.abs(around - light).max(axis=2) for light in (0, shadow, lighter)], axis=0) < _SAME_COLOUR
    )
    die = same[_DIE_CELLS, _DIE_CELLS]
    return bool(same.sum() - die.sum() > _BARE * (same.size - die.size))


def _shadows_gone(change: Picture) -> tuple[float, float]:
    """The range of changes in light alone beyond a cup's reach, where arms' shadows lay in patches.

    Its darkest quarter is left out, since that may be the shadow of a cup that has been put back.
    """
    is_light = np.ptp(change, axis=2) < 2 * _SAME_COLOUR
    is_light[_DIE_CELLS, _DIE_CELLS] = False
    least, most = np.percentile(change.mean(axis=2)[is_light], (25, 95)) if is_light.any() else (0, 0)
    return float(least), float(most)


def _colours(picture: Picture) -> Picture:
    sampled = cv2.resize(picture, (8 * _CELLS[0], 8 * _CELLS[1]))
    return np.asarray(np.log(cv2.resize(sampled, _CELLS, interpolation=cv2.INTER_AREA) + 15.0))
