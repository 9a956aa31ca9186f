"""The latest board, for any number of readers. A slow reader never holds up the writer."""

import json
import threading
from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

from companion.cues import Cue
from companion.games.core.protocol import View

KEPT = 64  # a reader that falls further behind skips to these


@dataclass(frozen=True)
class Snapshot:
    number: int
    view: View
    status: View
    recent: list[tuple[str, str]]
    cues: tuple[Cue, ...] = ()

    @cached_property
    def view_json(self) -> str:
        return json.dumps(self.view)

    def quiet(self) -> "Snapshot":
        """For a reader that has only just come: a reconnect repeats no sound."""
        return replace(self, cues=())


class Feed:
    def __init__(self, first: Snapshot) -> None:
        self.latest = first
        self.closed = False
        self._posts = deque([first], maxlen=KEPT)
        self._news = threading.Condition()

    def publish(self, post: Snapshot) -> None:
        with self._news:
            self.latest = post
            self._posts.append(post)
            self._news.notify_all()

    def after(self, number: int, timeout: float) -> list[Snapshot]:
        """The posts since this one, waiting for the first of them."""
        with self._news:
            self._news.wait_for(lambda: self.latest.number > number or self.closed, timeout)
            return [post for post in self._posts if post.number > number]

    def close(self) -> None:
        with self._news:
            self.closed = True
            self._news.notify_all()
