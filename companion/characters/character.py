"""A character, and the small text file that describes one: a `key: value` on each line."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from pydantic import TypeAdapter, ValidationError

from companion.games.core.names import Name, name_key
from companion.text import TextError, read_entries
from companion.validation import first_fault

LARGEST_FILE = 16_384  # bytes
PORTRAITS = ("stranger", "cardsharp", "soldier", "merchant", "cutpurse")


@dataclass(frozen=True)
class Habits:
    """How a character plays. Each is a share of its chances to do so, which a file gives in percent."""

    skill: float = 0  # plays the trained policy's move, whatever its other habits
    boasts: float = 0  # calls more than it holds, when the truth would do
    doubts: float = 0.1  # challenges, when the truth would do
    cheats: float = 0  # turns a die, when the truth will not do
    bluffs: float = 0.5  # or else lies
    folds: float = 0  # or else folds, and does not challenge
    leaps: float = 0.2  # lies with a double, and not just above the standing call
    grudges: float = 0.2  # challenges someone, for each lie that it caught them in tonight


@dataclass(frozen=True)
class Occasion:
    """A kind of line: what is said when a file has none, and the blanks that it may hold and must hold."""

    usual: str = ""
    blanks: tuple[str, ...] = ()
    needs: str = ""


_CALL = Occasion("{call}.", ("call", "player"), needs="call")
_CHALLENGE = Occasion("Dishonesty! Lift it, {player}.", ("call", "player"), needs="player")
OCCASIONS = {
    "call": _CALL,
    "bluff": _CALL,
    "challenge": _CHALLENGE,
    "grudge": _CHALLENGE,
    "envy": _CHALLENGE,
    "fold": Occasion("Not this time."),
    "caught": Occasion(blanks=("player",)),
    "wronged": Occasion(blanks=("player",)),
    "mistaken": Occasion(blanks=("player",)),
    "fouled": Occasion(),
    "won": Occasion(),
    "tell": Occasion("A die clicks under the cup."),
    "fidget": Occasion(),
}
_KEYS = ("name", "about", "portrait", *vars(Habits()), *OCCASIONS)
_BLANK = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Character:
    """Who sits in a seat that the box plays. Its `kind` is its file's name."""

    kind: str
    name: str
    about: str = ""
    portrait: str = "stranger"
    habits: Habits = field(default_factory=Habits)
    lines: Mapping[str, list[str]] = field(default_factory=dict)

    def line(self, occasion: str, random: Random, **blanks: str) -> str:
        """One of its lines for this occasion, or the usual one, with the blanks filled."""
        chosen = random.choice(self.lines.get(occasion) or [OCCASIONS[occasion].usual])
        opens_a_sentence = r"(^|[.!?] )\{call\}"
        chosen = re.sub(opens_a_sentence, lambda at: at[1] + blanks["call"].capitalize(), chosen)
        return _BLANK.sub(lambda blank: blanks[blank[1]], chosen)


def read_character(path: Path) -> Character:
    """Raises TextError, which names the line."""
    facts: dict[str, str] = {}
    habits: dict[str, float] = {}
    lines: dict[str, list[str]] = defaultdict(list)

    def take(key: str, value: str) -> None:
        if key in facts or key in habits:
            raise ValueError(f'"{key}" is given twice')
        if key in OCCASIONS:
            lines[key].append(_line(OCCASIONS[key], value))
        elif key in vars(Habits()):
            habits[key] = _share(value)
        else:
            facts[key] = _fact(key, value)

    read_entries(path, LARGEST_FILE, _KEYS, take)
    if "name" not in facts:
        raise TextError(f'{path.name} needs a line such as "name: Old Tom".')
    return Character(name_key(path.stem), **facts, habits=Habits(**habits), lines=dict(lines))


def _line(occasion: Occasion, value: str) -> str:
    blanks = _BLANK.findall(value)
    for blank in blanks:
        if blank not in occasion.blanks:
            raise ValueError(f"{{{blank}}} cannot be filled in here")
    if occasion.needs and occasion.needs not in blanks:
        raise ValueError(f"it must say the {occasion.needs}: put {{{occasion.needs}}} in it")
    return value


def _share(value: str) -> float:
    percent = re.fullmatch(r"([0-9]{1,3}) ?%?", value)
    if not percent or int(percent[1]) > 100:
        raise ValueError("give a whole number from 0 to 100")
    return int(percent[1]) / 100


def _fact(key: str, value: str) -> str:
    if key == "portrait":
        if value.lower() not in PORTRAITS:
            raise ValueError(f"the portrait must be one of {', '.join(PORTRAITS)}")
        return value.lower()
    try:
        return TypeAdapter[str](Name).validate_python(value) if key == "name" else value
    except ValidationError as error:
        raise ValueError(f"the name {first_fault(error)[1]}") from None
