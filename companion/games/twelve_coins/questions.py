"""Reads the box's keys as the answers to one question after another.

Each method takes the keys that answer its question. Where they run out, it raises `Unanswered`.
"""

from collections.abc import Callable
from dataclasses import replace

from companion.cues import BUTTONS, DIGITS
from companion.games.core.errors import require
from companion.games.core.keys import ACCEPT, Keys, Prompt, choose_number, choose_player, how_to_choose_player
from companion.games.core.ledger import Ledger

HOW_TO_STEP = "-10 -5 -1 +1 +5 +10"  # what the digits do, in their order


class Unanswered(Exception):
    """The keys so far do not make a command."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.words)
        self.prompt = prompt


class KeyedAnswers:
    """The keys pressed since the last move, taken from the front. Undo takes back one key at a time."""

    def __init__(self, ledger: Ledger, pressed: Keys) -> None:
        self._ledger, self._pressed, self._left = ledger, pressed, pressed

    @property
    def upcoming(self) -> str | None:
        return self._left[0] if self._left else None

    def takes(self, key: str) -> bool:
        """Whether this key comes next. If it does, it is used up."""
        is_next = self.upcoming == key
        if is_next:
            self._left = self._left[1:]
        return is_next

    def ends_with(self, key: str) -> bool:
        return self._left[-1:] == (key,)

    def key(self, prompt: Prompt) -> str:
        """The next key, whichever it is."""
        if not self._left:
            raise self._unanswered(prompt)
        key, self._left = self._left[0], self._left[1:]
        return key

    def number(self, offered: int, least: int, most: int, ask: Callable[[int], Prompt]) -> int:
        """A number that is stepped from the one offered. After each step the box says only the number."""
        self._require_steps(ask(offered).detail)
        choice = choose_number(offered, self._left, least, most)
        if not choice.accepted:
            prompt = ask(choice.value)
            prompt = replace(prompt, detail=f"{prompt.detail} Dishonesty: OK", yes=ACCEPT, wants=("number",))
            raise self._unanswered(replace(prompt, spoken=str(choice.value)) if self._left else prompt)
        self._left = choice.rest
        return choice.value

    def player(self, offered: int, question: str) -> int:
        """A player who is still in."""
        self._require_steps(question, until=(ACCEPT,) if self._steps_through_seats else (ACCEPT, *DIGITS))
        choice = choose_player(self._ledger, offered, self._left)
        name = self._ledger.name(choice.value)
        if not choice.accepted:
            spoken = f"{name}?" if self._left else f"{question} {name}?"
            words = how_to_choose_player(self._ledger)
            raise self._unanswered(
                Prompt(words, f"{name}?", detail=question, spoken=spoken, yes=ACCEPT, wants=("player",))
            )
        self._left = choice.rest
        return self._ledger.still_in(name)

    def leaves_for(self, key: str) -> bool:
        """Whether this key broke off a number that was being stepped. If so, the steps are dropped."""
        steps = next((index for index, each in enumerate(self._left) if each not in DIGITS), len(self._left))
        leaves = self._left[steps : steps + 1] == (key,)
        if leaves:
            self._left = self._left[steps + 1 :]
        return leaves

    @property
    def _steps_through_seats(self) -> bool:
        return len(self._ledger.present) > len(DIGITS)

    def _require_steps(self, question: str, until: Keys = (ACCEPT,)) -> None:
        for key in self._left:
            if key in until or key not in BUTTONS:
                return
            require(key in DIGITS, f"{question} Answer that first, or press Undo.")

    def _unanswered(self, prompt: Prompt) -> Unanswered:
        return Unanswered(replace(prompt, on_undo=self._pressed[:-1]))
