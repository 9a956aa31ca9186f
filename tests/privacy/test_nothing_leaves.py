"""Nothing leaves the box: no process of it reaches past loopback, or writes outside its own folders."""

import ipaddress
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from companion.downloads import default_folder
from tests.privacy.evening import SWITCHES

ROOT = Path(__file__).parents[2]
OWN_NETWORK = ["unshare", "--map-root-user", "--net"]
CHANGES_A_FILE = re.compile(r"\d+ +(mkdir|rename|creat|open.*O_(WRONLY|RDWR|CREAT))")


def reached_for(trace):
    """Each address past loopback, and each name server, that was tried, whether or not it answered."""
    tries = "\n".join(re.findall(r"^\d+ +(?:connect|send).*", trace, re.MULTILINE))
    found = re.findall(r'port=htons\((\d+)\),[^"}]*"([^"]+)"', tries)
    return {host for port, host in found if port == "53" or not ipaddress.ip_address(host).is_loopback}


def written(trace):
    """Each path that was to be made or changed, whether or not that was allowed."""
    lines = "\n".join(filter(CHANGES_A_FILE.match, trace.splitlines()))
    return {Path(folder, name) for folder, name in re.findall(r'(?:<([^>]*)>, )?"([^"]*)"', lines)}


def test_playing_listening_and_speaking_reach_for_nothing_and_leave_nothing(tmp_path):
    if sys.platform != "linux" or subprocess.run([*OWN_NETWORK, "true"]).returncode:
        pytest.skip("needs a network namespace")
    surroundings = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
        "TAVERN_MODELS": str(default_folder()),
        "PYTHONPATH": str(ROOT),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    evening = [sys.executable, "-m", "tests.privacy.evening", tmp_path]
    subprocess.run([*OWN_NETWORK, *evening], env=surroundings, cwd=tmp_path, check=True)

    trace = (tmp_path / "trace").read_text()
    assert "piper_helper" in trace, "the natural voice did not speak"
    assert reached_for(trace) == set()
    own = (tmp_path / "data", tmp_path / "clips", Path("/dev"))
    assert any(path.is_relative_to(own[0]) for path in written(trace))
    assert {path for path in written(trace) if not any(map(path.is_relative_to, own))} == set()


def test_a_trace_that_leaks_is_read_as_one():
    trace = """\
7 connect(3<socket:[1]>, {sa_family=AF_INET, sin_port=htons(443), sin_addr=inet_addr("192.0.2.1")}, 16) = -1
7 connect(3<socket:[1]>, {sa_family=AF_INET, sin_port=htons(53), sin_addr=inet_addr("127.0.0.53")}, 16) = 0
7 connect(3<socket:[1]>, {sa_family=AF_INET, sin_port=htons(80), sin_addr=inet_addr("127.0.0.1")}, 16) = 0
7 sendto(3, "", 0, 0, {sin6_port=htons(9), sin6_flowinfo=htonl(0), inet_pton(AF_INET6, "2001:db8::1", &a)})
8 openat(AT_FDCWD</home/ada>, ".id", O_WRONLY|O_CREAT, 0666) = 4</home/ada/.id>
8 openat(AT_FDCWD</home/ada>, "/etc/hosts", O_RDONLY) = 4</etc/hosts>
8 mkdir("/home/ada/.cache", 0700) = -1 EROFS
"""
    assert reached_for(trace) == {"192.0.2.1", "127.0.0.53", "2001:db8::1"}
    assert written(trace) == {Path("/home/ada/.id"), Path("/home/ada/.cache")}


@pytest.mark.parametrize("package", sorted(path.parent.name for path in ROOT.glob("*/__init__.py")))
def test_every_root_package_switches_telemetry_off_before_any_of_its_modules_runs(package):
    switched_on = os.environ | dict.fromkeys(SWITCHES, "0")
    script = f"import os, {package}; print(*map(os.environ.get, {SWITCHES}))"
    assert subprocess.check_output([sys.executable, "-c", script], env=switched_on, cwd=ROOT) == b"1 1\n"
