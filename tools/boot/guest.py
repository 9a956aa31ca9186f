"""What every trial needs: running programs, waiting, and speaking to the box as a script would."""

import json
import subprocess
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

UNIT = "tavern-companion"
DATA = Path("/var/lib", UNIT)
START = {
    "do": "start",
    "game": "dishonest_dice",
    "players": ["Ada", "Bram", "Cora"],
    "wager": {"amount": 3, "unit": "gold"},
}

T = TypeVar("T")


def run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done
    return done.stdout.strip()


def wait_for(what: str, condition: Callable[[], T], seconds: float = 90) -> T:
    """Gives the condition's first true value. A refused connection or a timeout counts as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := condition():
                return found
        time.sleep(1)
    raise TimeoutError(f"waited {seconds} s for {what}")


def fetch(path: str, body: Any = None) -> str:
    """A GET, or with a body a POST, with the host's key."""
    key = (DATA / "host.key").read_text().strip()
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(
        urllib.request.Request(f"http://127.0.0.1{path}", data, headers), None, 120
    ) as reply:
        return str(reply.read().decode())


def ask(path: str, body: Any = None) -> Any:
    return json.loads(fetch(path, body))


def faults() -> dict[str, str]:
    return dict(ask("/api/status")["faults"])
