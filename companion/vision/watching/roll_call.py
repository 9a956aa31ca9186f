"""Finds one player's place, from the pair that they show when their name is called."""

from companion.sensors import Observation, Question
from companion.vision import boxes
from companion.vision.camera.advice import advise_on_place
from companion.vision.scene.places import SHORT_REACH
from companion.vision.watching.dice import DiceWatcher
from companion.vision.watching.news import AskedQuestion
from companion.vision.watching.reveal import SETTLE, without_strays
from companion.vision.watching.track import Track

_EAGER = 1.0  # seconds by which a player may lift their cup before their name is called
_TROUBLE_AFTER, _NO_DICE_AFTER = 0.7, 6.0  # seconds
_TRIES = 4  # readings of a die before it counts as unreadable
_ONE_CUP = 6.0  # die widths between two dice
NO_DICE = "I see no new dice: lift your cup clear."
TWO_PAIRS = "I see more than one pair: everybody else, cover your dice."
ONE_DIE = "I see only one die."


class RollCall:
    """Gives each player the place of their pair. It remembers when each was placed."""

    def __init__(self) -> None:
        self._placed_at: dict[str, float] = {}
        self._trouble, self._since = "", 0.0  # the latest, and since when it has been so
        self._told: tuple[AskedQuestion, str] | None = None

    def news(self, watcher: DiceWatcher, asked: AskedQuestion, now: float) -> Observation | None:
        """That the place is found, at once; or a trouble, once it has lasted."""
        seen = self._look(watcher, asked.question) if watcher.scene.glance else None
        if seen and seen.sure:
            return seen
        if (trouble := seen.trouble if seen else "") != self._trouble:
            self._trouble, self._since = trouble, now
        patience = _NO_DICE_AFTER if trouble == NO_DICE else _TROUBLE_AFTER
        if (
            not trouble
            or now < max(self._since, asked.question.asked_at) + patience
            or self._told == (asked, trouble)
        ):
            return None
        self._told = asked, trouble
        return seen

    def _look(self, watcher: DiceWatcher, question: Question) -> Observation | None:
        """That the person has their place, or else what to do. None while dice move."""
        glance = watcher.glance
        since = question.asked_at - _EAGER
        shown = without_strays([t for t in watcher.tracks.in_view if not t.spent and t.arrived > since])
        dice = [track for track in shown if track.face]
        if not dice:
            return Observation(trouble=NO_DICE)
        moving = any(glance.quiet(track.box) < SETTLE for track in dice)
        if moving or any(len(track.votes) < _TRIES and not track.sure for track in dice):
            return None
        if sum(track.sure for track in dice) > 2 or any(
            boxes.apart(dice[0].box, t.box) > _ONE_CUP for t in dice
        ):
            return Observation(trouble=TWO_PAIRS)
        if len(shown) == 1:
            return Observation(trouble=ONE_DIE)
        if len(dice) != 2 or not all(track.sure for track in dice):
            seen = [glance.frame.in_picture(track.box) for track in dice]
            advice = advise_on_place(glance.frame.picture, seen)
            return Observation(trouble=f"I cannot read those dice. {advice}")
        return self._place(watcher, question, dice)

    def _place(self, watcher: DiceWatcher, question: Question, pair: list[Track]) -> Observation:
        """A place from before this roll call gives way, since people may have changed seats."""
        assert question.person
        glance = watcher.glance
        spot, room = boxes.centre(boxes.around(t.box for t in pair)), SHORT_REACH * boxes.side(pair[0].box)
        spots = watcher.scene.places().spots
        near = [other for other, at in spots.items() if other != question.person and abs(at - spot) < room]
        for other in near:
            if self._placed_at.get(other, question.hidden_at - 1) >= question.hidden_at:
                whose = f"{question.names[other]}'s" if other in question.names else "another player's"
                return Observation(trouble=f"That is {whose} place: move your cup further off.", person=other)
        watcher.scene.place(question.person, spot, displacing=near)
        self._placed_at[question.person] = glance.frame.at
        watcher.judged(glance.frame.at)
        return Observation(sure=True, person=question.person, lifted_at=max(track.arrived for track in pair))
