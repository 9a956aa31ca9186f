"""What the host has chosen for the box's voice: how loud it is, and how much it talks."""

from typing import Literal

from pydantic import Field, ValidationError

from companion.cues import Cue
from companion.games.messages import Message
from companion.table.service import TableService
from hardware.audio.speech import with_sayable_names

KEY = "sound"


class SoundSettings(Message):
    """`talk` is "tunes" for no words, "brief" for the outcome and who is next, or "chatty" for asides too."""

    volume: int = Field(default=100, ge=0, le=100)
    talk: Literal["tunes", "brief", "chatty"] = "chatty"

    @property
    def gain(self) -> float:
        """Squared, so that half way sounds about half as loud."""
        return (self.volume / 100) ** 2

    def lines(self, cue: Cue) -> list[str]:
        """What is said for a cue, in order."""
        wanted = {"tunes": [], "brief": [cue.words], "chatty": [cue.words, cue.aside]}[self.talk]
        return [with_sayable_names(line, cue.names) for line in wanted if line]


def stored_settings(table: TableService) -> SoundSettings:
    """The defaults stand in for anything that a restored backup holds and this version cannot use."""
    try:
        return SoundSettings.model_validate(table.setting(KEY, {}))
    except ValidationError:
        return SoundSettings()
