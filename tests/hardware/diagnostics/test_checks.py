from types import SimpleNamespace

import pytest

from companion.config import NetworkConfig
from companion.vision.camera.protocol import CameraError
from companion.vision.camera.service import Aim, CameraService
from companion.vision.reading import Die, Reading
from hardware.cameras.demo import DemoCamera
from hardware.diagnostics import checks
from hardware.wifi.network import Network
from tests.hardware.conftest import eventually


def seeing(*faces):
    return lambda: lambda picture: Reading(tuple(Die(face, 1.0, (0, 0, 9, 9), True) for face in faces))


def missing():
    raise CameraError("It is gone.")


@pytest.mark.parametrize(
    ("camera", "ok", "finding"),
    [(DemoCamera, True, "960 × 600"), (missing, False, "It is gone."), (None, None, "the dice are keyed")],
)
def test_the_camera(camera, ok, finding, reports):
    service = CameraService(camera, reports.__setitem__, Aim(), load=seeing())
    service.start()
    eventually(lambda: finding in checks.check_camera(service).finding)
    check = checks.check_camera(service)
    service.close()
    assert (check.ok, bool(check.mend)) == (ok, ok is False)


@pytest.mark.parametrize(
    ("load", "ok", "finding"),
    [(seeing(3, 5), True, " ms."), (seeing(6, 3), False, "misread"), (missing, False, "cannot be loaded")],
)
def test_the_reader_must_get_a_known_throw_right(load, ok, finding):
    check = checks.check_reader(CameraService(None, print, Aim(), load=load))
    assert check.ok is ok
    assert finding in check.finding


def test_a_slow_reader_is_a_fault(monkeypatch):
    monkeypatch.setattr(checks, "SLOW_READING_MS", -1)
    assert "faster Pi" in checks.check_reader(CameraService(None, print, Aim(), load=seeing(5, 3))).mend


def test_parts_are_well_stuck_or_not_in_use(start_box):
    box = start_box(lamps={})
    box.set_button("out", True)
    found = {check.name: check for check in checks.check_parts(box)}
    assert [found[name].ok for name in ("Buttons", "Buzzer", "Lamps")] == [False, True, None]
    assert found["Buttons"].finding == "Held down: out."


def test_a_disk_that_is_nearly_full_or_cannot_be_written(tmp_path, monkeypatch):
    for free_mb, ok in ((5000, True), (20, False)):
        monkeypatch.setattr("shutil.disk_usage", lambda _, mb=free_mb: SimpleNamespace(free=mb * 10**6))
        assert checks.check_disk(tmp_path / "not" / "yet").ok is ok
    (tmp_path / "file").touch()
    assert "cannot be written to" in checks.check_disk(tmp_path / "file").finding


@pytest.mark.parametrize(
    ("name", "alarm", "ok"), [("rpi_volt", 0, True), ("rpi_volt", 1, False), ("fan", 1, None)]
)
def test_under_voltage(tmp_path, name, alarm, ok):
    (tmp_path / "hwmon1").mkdir()
    (tmp_path / "hwmon1" / "name").write_text(f"{name}\n")
    (tmp_path / "hwmon1" / "in0_lcrit_alarm").write_text(f"{alarm}\n")
    assert checks.check_power(tmp_path).ok is ok


def test_the_network(air, tmp_path, monkeypatch):
    network = Network(NetworkConfig(enabled=True), tmp_path, print)
    monkeypatch.setattr(checks, "addresses", list)
    assert checks.check_network(network).ok is False
    assert "Wait a minute" in checks.check_network(network).mend
    assert "--country" in checks.check_network(Network(NetworkConfig(), tmp_path, print)).mend
    network.use_hotspot()
    network.tend(0)
    monkeypatch.setattr(checks, "addresses", lambda: ["10.42.0.1"])
    assert checks.check_network(network).finding == "The box is on its hotspot Tavern, at 10.42.0.1."


def test_the_speakers_card_is_named(start_box, programs):
    no_pins = {"buttons": {}, "lamps": {}, "buzzer": {"enabled": False}}
    box = start_box(mock=False, **no_pins, display={"enabled": False}, speaker={"device": "plughw:7"})
    found = {check.name: check.finding for check in checks.check_parts(box)}
    assert found["Speaker"] == "Ready on the sound device plughw:7."
    assert found["Speech"] == "Ready, with espeak-ng."
