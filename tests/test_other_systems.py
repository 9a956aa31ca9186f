"""What can be shown on Linux of Windows and macOS. tools/try_windows.sh runs Windows' own Python."""

import subprocess
import sys

import ifaddr

from companion.files import home_folder
from hardware import system

WITHOUT_UNIX = """
import importlib, pkgutil, sys, subprocess, click, filelock
sys.modules.update(dict.fromkeys(["fcntl", "resource", "grp", "termios"]))
for package in map(importlib.import_module, ("companion", "hardware", "web")):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        module.name.endswith("__main__") or "enclosure" in module.name or importlib.import_module(module.name)
"""


def test_no_module_needs_what_only_unix_has():
    subprocess.run([sys.executable, "-c", WITHOUT_UNIX], check=True)


def test_the_data_folder_stays_where_it_was_on_linux_and_on_a_mac_that_has_one(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    old = tmp_path / ".local/share/tavern-companion"
    assert home_folder() == old
    monkeypatch.setattr("companion.files.user_data_path", lambda name, **_: tmp_path / "Library" / name)
    assert home_folder() == tmp_path / "Library/tavern-companion"
    old.mkdir(parents=True)
    assert home_folder() == old


def test_phones_are_given_the_wifi_address_and_no_virtual_machines(monkeypatch):
    names = ["Hyper-V Virtual Ethernet Adapter", "utun3", "Realtek PCIe GbE", "Intel(R) Wi-Fi 6 AX201"]
    adapters = [
        ifaddr.Adapter(f"{{{n}}}", name, [ifaddr.IP(f"192.0.2.{n}", 24, name)])
        for n, name in enumerate(names)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert system.addresses() == ["192.0.2.3", "192.0.2.2"]
