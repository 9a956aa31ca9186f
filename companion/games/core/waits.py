"""What a game can wait for: the clock, or a sensor."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.games.core.keys import Doubt, Keys
from companion.games.messages import Command


@dataclass(frozen=True)
class Timer:
    """The game waits for the clock, which then sends `then`.

    `cries` are the commands that race to cut it short, by their buttons. From a button or a phone they count
    only once the count-in is over. For two seconds after the timer ends, every button but `late_button` is
    ignored. `headline` is for the display, and `start_button` runs the timer again after a pause.
    """

    seconds: float
    noise: str
    then: Command | None = None
    headline: str = ""
    start_button: str = ""
    cries: Mapping[str, type[Command]] = field(default_factory=dict)
    late_button: str = ""


@dataclass(frozen=True)
class Observe:
    """The game waits to learn what is under `player`'s cup, from the sensor registered for `kind`.

    `then` makes the command from the values seen. Keys or a phone may send that command instead.
    """

    kind: str
    then: Callable[[Sequence[int]], Command]
    player: int | None = None
    about: Hashable = None  # what is being tested: when it or the player changes, the sensor is asked anew
    unkeyed: bool = False  # nobody knows since when the cup has been down
    scored: bool = False  # it counts in the host's score of the dice reader
    confirmed: bool = False  # even a sure reading waits for a yes
    others: tuple[int, ...] = ()  # whose cups may be read in the same look: `then` takes one value, or all
    doubts: Callable[[Doubt], bool] | None = None  # whether `keys` must first ask whose values these are

    @property
    def identity(self) -> Hashable:
        return self.kind, self.player, self.about


Wait = Timer | Observe
PLAIN_TIMER = Timer(6, "cover", headline="EYES SHUT", start_button="robbery")  # needs no game


@dataclass(frozen=True)
class Heard:
    """Something to listen for, as JSON. It is played as a command, unless another field says otherwise."""

    command: Mapping[str, Any]
    plays: Mapping[str, Any] | None = None  # the command that it stands for
    keys: Keys = ()  # or the keys that it stands for
    needs: str = ""  # it waits until this kind of sensor sees something, and meanwhile the box says `words`
    words: str = ""
    ask: str = ""  # a question that must get a yes first
    if_unsure: str = ""  # the same, for when it may have been misheard
    instead: bool = False  # it takes the place of a move of its kind that was just heard
    reply: str = ""  # what the box says instead of playing it
