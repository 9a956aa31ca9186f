"""One open challenge at a time: what the camera has said of it, and the evidence for its verdict."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from companion.store.evidence import Seen, plain_name
from companion.store.log import Evidence
from companion.store.store import Store

AROUND_THE_PRESS = 5.0  # with unkeyed calls, the cup may have gone up this long before the press


class Sighting(Protocol):
    @property
    def dice(self) -> tuple[int, ...]: ...
    @property
    def sure(self) -> bool: ...
    @property
    def trouble(self) -> str: ...
    @property
    def evidence(self) -> bytes | None: ...
    @property
    def plain(self) -> bytes | None: ...


class Eyes(Protocol):
    def look(self, hidden_at: float, tell: Callable[[Sighting], None]) -> None: ...
    def rest(self) -> None: ...
    def judged(self) -> None: ...


def faces(dice: tuple[int, ...]) -> str:
    return "".join(map(str, sorted(dice, reverse=True)))


class Referee:
    """`token` changes whenever it starts or stops looking, so that a late sighting does nothing."""

    def __init__(self, store: Store, eyes: Eyes | None, on_sighting: Callable[[int, Sighting], None]) -> None:
        self._store, self._eyes, self._on_sighting = store, eyes, on_sighting
        self.token = 0
        self.looking = False
        self.sighting: Sighting | None = None
        self.sighted_at = 0.0

    @property
    def guess(self) -> tuple[int, ...]:
        return self.sighting.dice if self.sighting else ()

    def look(self, hidden_at: float) -> None:
        self.close(judged=False)
        if self._eyes:
            self.looking, token = True, self.token
            self._eyes.look(hidden_at, lambda sighting: self._on_sighting(token, sighting))

    def stop_looking(self) -> None:
        self.token += 1
        self.looking = False
        if self._eyes:
            self._eyes.rest()

    def close(self, judged: bool) -> None:
        self.stop_looking()
        self.sighting = None
        if judged and self._eyes:
            self._eyes.judged()

    def note(self, sighting: Sighting, now: float) -> None:
        if sighting.dice != self.guess:
            self.sighted_at = now
        self.sighting = sighting

    def evidence(
        self, challenge: int, seq: int, dice: tuple[int, ...], by: str
    ) -> tuple[Evidence, Seen | None]:
        """The picture for a verdict, and its line in the reader's score. Wrong marks are left off."""
        seen = self._store.readings.of(challenge)
        if self.sighting and not (seen and seen.sure):
            sighting = self.sighting
            picture = sighting.evidence and self._store.pictures.save(seq, sighting.evidence, sighting.plain)
            seen = Seen(faces(sighting.dice), "", sighting.sure, picture or None)
        if seen is None:
            return Evidence(by), None
        seen = replace(seen, settled=faces(dice))
        overruled = seen.picture and seen.faces != seen.settled
        return Evidence(by, plain_name(seen.picture) if seen.picture and overruled else seen.picture), seen
