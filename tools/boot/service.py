"""Trials of the unit under the real systemd: its start, sandbox and restarts, a power cut, switching off."""

import os
import signal
import subprocess
import time
from pathlib import Path

from tools.boot.guest import DATA, UNIT, ask, run, wait_for

_ONLY_BIND_LOW_PORTS = f"{1 << 10:016x}"


def starts_at_boot() -> str:
    wait_for("the service", lambda: _unit("ActiveState") == "active", 200)
    assert "game" in ask("/api/state")
    assert _unit("NRestarts") == "0"
    return "systemd starts the unit at boot, and it serves port 80"


def is_in_its_sandbox() -> str:
    pid = _unit("MainPID")
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    found = {key: status[key].split()[0] for key in ("Uid", "CapEff", "NoNewPrivs", "Seccomp")}
    assert found == {
        "Uid": run("id", "-u", UNIT),
        "CapEff": _ONLY_BIND_LOW_PORTS,
        "NoNewPrivs": "1",
        "Seccomp": "2",
    }
    seen_from_inside = Path(f"/proc/{pid}/root")
    writable = [
        name
        for name in ("etc", "opt", "var/lib", DATA.relative_to("/"))
        if os.access(seen_from_inside / name, os.W_OK)
    ]
    assert writable == [DATA.relative_to("/")], writable
    return "it runs as its own user, with one capability, a system-call filter and a read-only system"


def restarts_after_a_kill() -> str:
    _restart_by(signal.SIGKILL)
    return "after a kill, systemd restarts it with the same game"


def restarts_after_a_hang() -> str:
    assert "Watchdog timeout" not in _log(), "the watchdog fired with nothing wrong"
    _restart_by(signal.SIGSTOP)
    assert "Watchdog timeout" in _log()
    return "after a hang, the watchdog restarts it with the same game"


def log_has_no_traceback() -> str:
    assert "Traceback" not in _log(), _log()
    print(_log())
    return "its log has no traceback"


def play_until_the_plug_is_pulled() -> None:
    while True:
        for command in ({"do": "call", "said": "65"}, {"do": "undo"}):
            print(f"ANSWERED {ask('/api/commands', command)['seq']}.")


def kept_every_answered_move() -> str:
    view, answered = ask("/api/state"), int(os.environ["ANSWERED"])
    assert "EXT4-fs (vda): recovery complete" in run("dmesg"), "the disk had been unmounted cleanly"
    assert view["seq"] >= answered and (view["phase"], view["pot"]) == ("calling", 9), (answered, view)
    ask("/api/commands", {"do": "call", "said": "66"})
    return f"the plug was pulled in mid-round after move {answered}; it resumes at move {view['seq']}"


def switches_off() -> None:
    reboot = subprocess.run(["runuser", "-u", UNIT, "--", "systemctl", "--no-ask-password", "reboot"])
    assert reboot.returncode, "polkit lets the service do more than switch off"
    ask("/host/shut-down", {})
    time.sleep(60)  # systemd stops this trial long before
    print(f"FAILED: it is still on\n{_log()}")
    raise SystemExit(1)


def _restart_by(blow: signal.Signals) -> None:
    before, pid = ask("/api/state"), _unit("MainPID")
    os.kill(int(pid), blow)
    wait_for(
        "a restart", lambda: _unit("MainPID") not in (pid, "0") and _unit("ActiveState") == "active", 200
    )
    assert before["game"] and ask("/api/state") == before


def _unit(key: str) -> str:
    return run("systemctl", "show", "--value", "--property", key, UNIT)


def _log() -> str:
    return run("journalctl", "--boot", "--unit", UNIT)
