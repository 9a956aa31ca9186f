"""The `companion` command in a process of its own, on a loopback port."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.client import Client

COMPANION = (sys.executable, "-u", "-P", "-m", "companion")
LINK = re.compile(r"http://127\.0\.0\.1:(\d+)(/enter/\S+)")


class Served(Client):
    """The host's script. `ready_in` is the seconds from starting the process to its first board."""

    def __init__(self, process: "subprocess.Popen[str]", data: Path) -> None:
        began = time.monotonic()
        assert process.stdout
        link = next(filter(None, map(LINK.search, process.stdout)), None)
        if link is None:
            raise RuntimeError(f"The table did not start, and exited with {process.wait()}.")
        super().__init__(int(link[1]), (data / "host.key").read_text())
        self.process, self.data, self.host_link = process, data, link[2]
        assert self.get("/").status == 200
        self.ready_in = time.monotonic() - began

    def phone(self) -> Client:
        """A phone that is let in."""
        phone = Client(self.port)
        assert phone.get(self.host_link).status == 302
        return phone

    def megabytes(self, figure: str = "VmHWM") -> float:
        """Memory in use: VmRSS now, or VmHWM at its highest."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{figure}:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def served(
    *words: str, data: Path | None = None, under: tuple[str, ...] = (), python: str = sys.executable
) -> Iterator[Served]:
    """`words` are `serve` or `demo` and any flags. `under` is a program to run it under."""
    with TemporaryDirectory() as scratch:
        data = data or Path(scratch)
        command = [
            *under,
            python,
            *COMPANION[1:],
            *words,
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--data",
            str(data),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Served(process, data)
            finally:
                process.terminate()
                process.communicate()
