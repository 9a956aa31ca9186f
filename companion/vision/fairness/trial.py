"""One run of the loaded-dice test: its tally, and what the box says of each throw."""

from companion.cues import Cue, Sound
from companion.table.service import TableService
from companion.vision.fairness.loaded import FaceTally, Suspicion
from companion.vision.fairness.throws import LeftOut, Throw

_ANNOUNCED = {
    Suspicion.LOADED: Cue(Sound.LIE, "These dice are loaded."),
    Suspicion.NO_SIGN: Cue(Sound.TRUTH, "No sign of loading."),
}


class LoadedDiceTrial:
    """Only the camera service's reader thread adds to it. It is over once a round is in play.

    `last` is the last throw that counted. `why_left_out` is set while the latest throw is one that did not.
    """

    def __init__(self, table: TableService) -> None:
        self.tally, self.throws, self.left_out = FaceTally(), 0, 0
        self.last: tuple[int, ...] = ()
        self.why_left_out: LeftOut | None = None
        self._table, self._announced = table, set[Suspicion]()

    def count(self, throw: Throw) -> bool:
        """Take a throw, and say whether the trial goes on."""
        if self._table.snapshot.in_play:  # these are somebody's own dice now
            return False
        self.why_left_out = throw.left_out
        if throw.left_out:
            self.left_out += 1
            self._table.announce(Cue(Sound.CANT_SEE, f"Left out: {throw.left_out}."))
        else:
            self.tally, self.throws, self.last = self.tally.add(throw.faces), self.throws + 1, throw.faces
            self._table.announce(self._cue(self.tally.verdict))
        return True

    def _cue(self, verdict: Suspicion) -> Cue:
        news = verdict in _ANNOUNCED and verdict not in self._announced
        self._announced.add(verdict)
        return _ANNOUNCED[verdict] if news else Cue(Sound.KEY)
