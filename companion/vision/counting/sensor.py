"""The camera and the coin counter as the table's sensor for coins."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property

from companion.sensors import Observation, Question, Tell
from companion.vision.counter import Count, Counter
from companion.vision.counting.cup_watcher import CupWatcher
from companion.vision.counting.spill import CountAdvice, SpiltCoins
from companion.vision.reading import Picture
from companion.vision.tracking.scene import Glance

log = logging.getLogger(__name__)

_WHILE_ASKED, _OTHERWISE = 0.1, 0.3  # seconds between glances


class CoinSensor:
    """Answers the table's questions about a tipped cup, on a thread of its own.

    `glance` gives a fresh frame of the zone, or None if the camera is out. It is called only while
    `is_wanted`, and the counter is loaded only for the first count, so other games pay nothing for this.
    """

    def __init__(self, glance: Callable[[], Glance | None], is_wanted: Callable[[], bool]) -> None:
        self._glance, self._is_wanted = glance, is_wanted
        self._watcher = CupWatcher(self._count)
        self._asked: tuple[Question, Tell] | None = None
        self._answered: Question | None = None  # the last question that was told anything
        self._counting = threading.Lock()
        self._wake, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="coins", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(timeout=3)

    def watch(self, question: Question, tell: Tell) -> None:
        """Tell the count once hands have left, and again if it changes, until the coins are scooped up."""
        self._asked = question, tell
        self._wake.set()

    def rest(self) -> None:
        self._asked = None

    def settled(self) -> None:
        """The watcher itself makes the next cup wait until this one's coins are gone."""
        self.rest()

    def read_photo(self, picture: Picture) -> Observation:
        """Every piece in a photo, which has no past to tell old from new."""
        try:
            return SpiltCoins(picture, self._count(picture)).observation()
        except Exception:  # the keys can still settle the game
            log.exception("A photo could not be counted")
            return Observation(trouble=CountAdvice.NO_COUNTER.value)

    @cached_property
    def _counter(self) -> Counter:
        return Counter()

    def _count(self, picture: Picture) -> Count:
        with self._counting:
            return self._counter.count(picture)

    def _run(self) -> None:
        while not self._closing.is_set():
            self._wake.clear()
            asked = self._asked
            try:
                self._look(asked)
            except Exception:
                log.exception("The coins could not be counted")
                self._tell_fault(asked, CountAdvice.NO_COUNTER)
                if self._asked is asked:
                    self.rest()
            self._wake.wait(_WHILE_ASKED if asked else _OTHERWISE)

    def _look(self, asked: tuple[Question, Tell] | None) -> None:
        if not (asked or self._is_wanted()):
            self._watcher.forget()
        elif (glance := self._glance()) is None:
            self._tell_fault(asked, CountAdvice.NO_PICTURE)
        elif (observation := self._watcher.see(glance, asked[0] if asked else None)) and asked:
            self._answered, tell = asked
            tell(observation)

    def _tell_fault(self, asked: tuple[Question, Tell] | None, fault: CountAdvice) -> None:
        """Once, and never in place of a count that is on offer."""
        if asked and asked[0] is not self._answered:
            self._answered, tell = asked
            tell(Observation(trouble=fault.value))
