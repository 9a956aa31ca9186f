import pytest

from companion import doctor
from companion.config import Config
from hardware.diagnostics.checks import Check
from hardware.diagnostics.runner import Diagnostics
from tests.hardware.conftest import eventually

BARE = Config.model_validate(
    {"camera": "none", "microphone": "none", "buttons": {}, "lamps": {}}
    | {part: {"enabled": False} for part in ("buzzer", "display", "speaker")}
)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(doctor, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(doctor, "TRIAL_SECONDS", 0)
    monkeypatch.setenv("COLUMNS", "200")


@pytest.mark.parametrize(("ok", "status"), [(True, 0), (None, 0), (False, 1)])
def test_a_running_box_checks_itself_and_a_fault_sets_the_status(live, capsys, monkeypatch, ok, status):
    monkeypatch.setattr(
        Diagnostics, "checks", lambda self: [Check("Power", ok, "[bold] Low.", "Plug it in.")]
    )
    assert doctor.run(BARE, live.data, live.port) == status
    said = capsys.readouterr()
    assert "is running on port" in said.out
    assert "[bold] Low." in said.out
    assert said.err == "These need mending: power.\n" * status


def test_with_no_box_running_it_opens_the_parts_and_leaves_no_data(tmp_path, capsys):
    doctor.run(BARE, tmp_path / "data", 0)
    said = capsys.readouterr().out
    assert "opening the parts here" in said
    assert "MB are free" in said
    assert "Listening" in said
    assert list(tmp_path.iterdir()) == []


def test_another_boxs_key_is_refused_in_a_sentence(live, tmp_path, capsys):
    (tmp_path / "host.key").write_text("not this box's key")
    assert doctor.run(BARE, tmp_path, live.port) == 1
    assert capsys.readouterr().err.endswith("refuses the doctor: check --data and --port.\n")


def test_at_a_terminal_it_tries_each_output_and_counts_each_button(live, capsys, monkeypatch):
    box, unpressed, counted = live.parts.box, list(live.parts.config.buttons), doctor.RunningBox.presses

    def presses(self):
        answer = counted(self)
        if unpressed:
            box.press(unpressed.pop(), seconds=0)
        return answer

    monkeypatch.setattr(doctor.RunningBox, "presses", presses)
    monkeypatch.setattr(doctor, "_at_a_terminal", lambda: True)
    doctor.run(BARE, live.data, live.port)
    said = capsys.readouterr().out
    assert "The lie lamp flickers" in said
    assert "Every button works." in said
    eventually(lambda: any(hz for _, hz in box.mock_pin(box.config.buzzer.pin).pitches.copy()))
