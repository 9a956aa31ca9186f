"""Runs the installed unit's command as systemd would, for tools/try_install.sh.

It gives the unit's user, groups, capability, environment and working directory, but none of its sandbox.
"""

import fcntl
import json
import shlex
import shutil
import socket
import struct
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Any

START = {"do": "start", "game": "dishonest_dice", "players": ["Ada", "Bram"]}
WAGER = {"wager": {"amount": 3, "unit": "gold"}}


def read_unit(path: Path) -> dict[str, str]:
    lines = path.read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))


def raise_loopback() -> None:
    """The trial's own network namespace begins with its loopback down."""
    set_flags, up = 0x8914, 0x1
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, set_flags, struct.pack("16sH22x", b"lo", up))


def launch(unit: dict[str, str]) -> subprocess.Popen[bytes]:
    user, folder = unit["User"], Path(unit["WorkingDirectory"])
    folder.mkdir(exist_ok=True)
    shutil.chown(folder, user)
    capability = "+" + unit["AmbientCapabilities"].removeprefix("CAP_").lower()
    identity = ["--reuid", user, "--regid", user, "--groups", unit["SupplementaryGroups"].replace(" ", ",")]
    rights = ["--inh-caps", capability, "--ambient-caps", capability, "--no-new-privs"]
    command = ["setpriv", *identity, *rights, *shlex.split(unit["ExecStart"])]
    environment = dict(setting.split("=", 1) for setting in shlex.split(unit["Environment"]))
    environment |= {"PATH": "/usr/bin", "NOTIFY_SOCKET": "@trial"}
    return subprocess.Popen(command, cwd=folder, env=environment)


def ask(unit: dict[str, str], path: str, command: Any = None) -> Any:
    key = Path("/var/lib", unit["StateDirectory"], "host.key").read_text().strip()
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    body = json.dumps(command).encode() if command else None
    with urllib.request.urlopen(urllib.request.Request(f"http://127.0.0.1{path}", body, headers)) as reply:
        return json.load(reply)


def wait_for(state: bytes, channel: socket.socket) -> None:
    while state not in channel.recv(256):
        pass


def main(unit: dict[str, str], game: str) -> None:
    raise_loopback()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.bind("\0trial")
        channel.settimeout(float(unit["WatchdogSec"]))
        began, service = time.monotonic(), launch(unit)
        try:
            wait_for(b"READY=1", channel)
            print(f"Ready after {time.monotonic() - began:.2f} s", flush=True)
            if game == "start":
                ask(unit, "/api/commands", START | WAGER)
            assert ask(unit, "/api/state")["pot"] == 6
            lacking = ask(unit, "/api/listening")["summary"]  # a missing model would be named first
            assert "microphone" in lacking, lacking
            wait_for(b"WATCHDOG=1", channel)
            report = subprocess.run(["companion", "doctor"], capture_output=True, text=True)
            assert "is running" in report.stdout, report
        finally:
            service.terminate()
    assert service.wait(float(unit["TimeoutStopSec"])) == 0


if __name__ == "__main__":
    main(read_unit(Path(sys.argv[1])), sys.argv[2])
