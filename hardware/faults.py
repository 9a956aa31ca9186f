"""Turns a part's failure into a report, so that the rest of the box carries on."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.cues import Report


class PartError(Exception):
    """A failure that is already explained in one sentence for the host."""


class Faults:
    """Remembers what is wrong with each part, and reports only changes."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self.current: dict[str, str] = {}

    @contextmanager
    def watching(self, part: str) -> Iterator[None]:
        """Swallows and reports any failure of `part` in the block; success clears its fault."""
        try:
            yield
        except PartError as error:
            self.note(part, str(error))
        except Exception as error:  # drivers raise types of their own, and none may stop the game
            self.note(part, f"The {part} failed: {str(error).rstrip('.') or type(error).__name__}.")
        else:
            self.note(part, None)

    def note(self, part: str, fault: str | None) -> None:
        if self.current.get(part) == fault:
            return
        if fault is None:
            self.current.pop(part, None)
        else:
            self.current[part] = fault
        self._report(part, fault)
