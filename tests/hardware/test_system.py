import socket

import ifaddr
import pytest

from hardware import system


@pytest.fixture
def systemctl(programs, tmp_path):
    """The only systemctl on the PATH. It notes what it was asked."""
    asked = tmp_path / "asked"
    programs("systemctl", f"import sys; open({str(asked)!r}, 'w').write(sys.argv[-1])")
    return asked


@pytest.fixture
def run_as(tmp_path, monkeypatch):
    def run_as(cgroup):
        (tmp_path / "cgroup").write_text(f"0::{cgroup}\n")
        monkeypatch.setattr(system, "_CGROUP", tmp_path / "cgroup")

    return run_as


@pytest.mark.parametrize("cgroup", ["/", "/system.slice/ssh.service", f"/user.slice/app.slice/{system.UNIT}"])
def test_nothing_but_the_installed_service_can_switch_off(systemctl, run_as, cgroup):
    run_as(cgroup)
    with pytest.raises(system.PowerError, match="Only an installed box"):
        system.power_off()
    assert not systemctl.exists()


def test_the_installed_service_switches_off_or_says_why_not(systemctl, run_as, programs):
    run_as(f"/system.slice/{system.UNIT}")
    system.power_off()
    assert systemctl.read_text() == "poweroff"
    programs("systemctl", "raise SystemExit(1)")
    with pytest.raises(system.PowerError, match="does not let the box"):
        system.power_off()


def test_systemd_hears_the_box_and_a_deaf_one_blocks_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        system.notify("READY=1")
        for _ in range(1000):
            system.notify("WATCHDOG=1")
        assert [systemd.recv(64), systemd.recv(64)] == [b"READY=1", b"WATCHDOG=1"]


def test_addresses_are_those_that_a_phone_could_use(monkeypatch):
    found = {"lo": "127.0.0.1", "eth0": "192.168.1.9", "eth1": "169.254.3.3", "docker0": "172.17.0.1"}
    found |= {"wlan0": "10.42.0.1", "wlan1": ("fe80::1", 0, 3), "wlan2": "192.168.2.9"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert system.addresses() == ["192.168.2.9", "192.168.1.9", "10.42.0.1"]
