"""What can be checked without a root of its own. tools/try_install.sh runs the whole installer."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.config import Config, NetworkConfig, load_config
from hardware.system import UNIT

FOLDER = Path(__file__).parents[2] / "systemd"
LOCK = (FOLDER.parent / "requirements/pi.txt").read_text()
AVAHI = "[server]\n#host-name=foo\nhost-name=old\nuse-ipv4=yes\n"


def locked(lock):
    """Each library's name, version and hashes."""
    lines = lock.replace("\\\n", "").splitlines()
    return {
        (*re.match(r"([\w.-]+)==(\S+)", line).groups(), *re.findall(r"sha256:\w+", line))
        for line in lines
        if line[:1] not in ("", "#")
    }


def needs(program):
    return pytest.mark.skipif(shutil.which(program) is None, reason=f"needs {program}")


def call(script):
    """Runs some of the installer's functions. Sourcing it runs nothing."""
    source = f"source {shlex.quote(str(FOLDER / 'install.sh'))}; {script}"
    return subprocess.run(["bash", "-c", source], capture_output=True, text=True)


def test_the_installed_settings_are_the_defaults_with_wifi_managed():
    assert load_config(FOLDER / "config.toml") == Config(network=NetworkConfig(enabled=True))


def test_the_one_button_kit_is_wired_as_in_the_full_box():
    assert load_config(FOLDER / "one-button.toml").pins() == {
        "buttons.dishonesty": Config().buttons["dishonesty"]
    }


@pytest.mark.parametrize(
    ("options", "complaint"),
    [("--country", "two letters"), ("--name 'a/b'", "small letters"), ("--frob", "no option --frob")],
)
def test_a_bad_option_is_refused(options, complaint):
    done = call(f"read_options {options}")
    assert done.returncode == 1
    assert complaint in done.stderr


@pytest.mark.parametrize(("country", "status"), [("GB", 0), ("XX", 1)])
def test_the_wifi_country_is_judged_by_the_result_and_not_by_raspi_configs_status(tmp_path, country, status):
    set_it = 'echo "cfg80211.ieee80211_regdom=$3" >"$BOOT_LINE"'
    raspi_config = f"raspi-config() {{ [[ $3 != GB ]] || {set_it}; false; }}"
    boot_line = shlex.quote(str(tmp_path / "cmdline.txt"))
    done = call(f"{raspi_config}; BOOT_LINE={boot_line}; country={country}; set_wifi_country")
    assert done.returncode == status


def test_only_picamera2_is_upgraded():
    calls = call('raspi-config() { :; }; apt-get() { echo "$*"; }; install_packages').stdout.splitlines()
    upgrading, keeping = (line.split() for line in calls if line.startswith("install"))
    assert [word for word in upgrading[1:] if not word.startswith("-")] == ["python3-picamera2"]
    assert {"--no-upgrade", "network-manager", "wpasupplicant", "python3-lgpio"} <= set(keeping)


@pytest.mark.parametrize(
    ("megabytes", "options", "had_piper", "left_out"),
    [
        (416, "", False, {"av", "piper-tts"}),
        (416, "--piper", False, {"av"}),
        (906, "", False, {"piper-tts"}),
        (906, "", True, set()),
        (1846, "", False, set()),
        (1846, "--no-piper", True, {"piper-tts"}),
    ],
)
def test_the_board_gets_the_models_that_it_has_room_for(tmp_path, megabytes, options, had_piper, left_out):
    (tmp_path / "meminfo").write_text(f"MemTotal:     {megabytes * 1024} kB\nMemFree: 1 kB\n")
    if had_piper:
        (tmp_path / "current/lib/python3.13/site-packages/piper").mkdir(parents=True)
    done = call(
        f"HOME_DIR={shlex.quote(str(tmp_path))}; MEMORY=$HOME_DIR/meminfo; read_options {options}; "
        "locked_libraries"
    )
    assert locked(done.stdout) == {pin for pin in locked(LOCK) if pin[0] not in left_out}


def test_a_pi_gets_the_versions_that_are_tested_but_for_what_follows_from_its_numpy():
    tested = locked((FOLDER.parent / "requirements/run.txt").read_text())
    differing = {name for name, *_ in {pin[:2] for pin in tested} - {pin[:2] for pin in locked(LOCK)}}
    assert differing == {"numpy"}, "run ./run lock"


def test_a_failed_download_does_not_fail_the_install():
    done = call("piper=yes; release=/nowhere; download_models")
    assert done.returncode == 0
    assert "sudo companion download" in done.stderr


@needs("dpkg")  # and so GNU sed
def test_the_name_survives_an_upgrade_and_is_put_back_on_removal(tmp_path):
    conf = tmp_path / "avahi.conf"
    conf.write_text(AVAHI)
    for script in ("box_name=dragon; announce_name", "announce_name"):
        call(f"AVAHI={shlex.quote(str(conf))}; {script}")
        assert [line for line in conf.read_text().splitlines() if line.startswith("host-")] == [
            "host-name=dragon"
        ]
    call(f"AVAHI={shlex.quote(str(conf))}; forget_name")
    assert conf.read_text() == AVAHI


@needs("dpkg")
@pytest.mark.parametrize(
    ("line", "device"),
    [('device = "default"  # `aplay -L` lists the others', "auto"), ('device = "default"', "default")],
)
def test_an_upgrade_finds_the_speaker_unless_its_owner_chose_the_device(tmp_path, line, device):
    config = tmp_path / "config.toml"
    config.write_text(f"[speaker]\n{line}\n")
    call(f"CONFIG={shlex.quote(str(config))}; update_settings")
    assert load_config(config).speaker.device == device


@needs("shellcheck")
def test_the_scripts_pass_shellcheck():
    scripts = [FOLDER / "install.sh", FOLDER / "companion", *FOLDER.parent.glob("tools/**/*.sh")]
    assert subprocess.run(["shellcheck", *scripts], capture_output=True, text=True).stdout == ""


@needs("systemd-analyze")
def test_systemd_understands_every_line_of_the_unit(tmp_path):
    unit = tmp_path / UNIT
    unit.write_text(
        (FOLDER / UNIT).read_text().replace("/opt/tavern-companion/current/bin/companion", "/bin/true")
    )
    done = subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", unit], capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "key", ["PrivateDevices", "DeviceAllow", "ProtectClock", "ProcSubset", "PrivateUsers"]
)
def test_the_unit_is_not_hardened_past_what_the_devices_allow(key):
    assert f"\n{key}=" not in (FOLDER / UNIT).read_text()
