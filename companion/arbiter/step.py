"""The work on one input: what the arbiter was given, and what it has decided so far."""

from dataclasses import dataclass, field

from companion.arbiter import prompts
from companion.arbiter.effects import Effect
from companion.arbiter.facts import Facts
from companion.arbiter.inputs import Input
from companion.arbiter.pending import Pending
from companion.cues import Cue, Sound
from companion.games.core.keys import Prompt


@dataclass
class Step:
    """`pending` is a copy, which the arbiter's functions change as they go."""

    facts: Facts
    pending: Pending
    input: Input
    effects: list[Effect] = field(default_factory=list)

    @property
    def prompt(self) -> Prompt:
        return prompts.prompt(self.facts, self.pending)

    def sound(self, sound: Sound, words: str = "") -> None:
        self.effects.append(Cue(sound, words))

    def say(self, sound: Sound, words: str) -> None:
        """Sounds the words, and shows them until the next move."""
        self.sound(sound, words)
        self.pending.flash = words

    def ask(self, sound: Sound = Sound.KEY, before: str = "", after: str = "") -> None:
        """Puts the open question aloud."""
        self.sound(sound, " ".join(filter(None, (before, self.prompt.spoken, after))))
        self.pending.flash = ""
