import json
import resource
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.served import served
from tests.command import run
from tests.vision.test_pictures import png_claiming

START = '{"do":"start","game":"dishonest_dice","players":["Zoë","Bo"],"wager":{"amount":1,"unit":"gold"}}'
IMPORT_EVERYTHING = """
import importlib, os, pkgutil, sys, threading
import gpiozero
opened, watched = [], ("socket.bind", "sqlite3.connect")
sys.addaudithook(lambda event, _: event in watched and opened.append(event))
before = os.listdir("/proc/self/fd")
for package in map(importlib.import_module, ("companion", "hardware", "web")):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        module.name.endswith("__main__") or importlib.import_module(module.name)
print(opened, threading.active_count(), gpiozero.Device.pin_factory, before == os.listdir("/proc/self/fd"))
"""


def refusal(*words, **options):
    done = run(*words, **options)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def test_importing_every_module_opens_nothing():
    assert subprocess.check_output([sys.executable, "-c", IMPORT_EVERYTHING], text=True) == "[] 1 None True\n"


def test_a_busy_port_is_named_before_anything_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        why = refusal("serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path / "data")
    assert (f"Port {port} is already in use" in why, list(tmp_path.iterdir())) == (True, [])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--config", "bad.toml"), "buzzer.pin"),
        (("--config", "gone.toml"), "gone.toml"),
        (("--camera", "gone.jpg"), "gone.jpg"),
        (("--data", "bad.toml/data"), "Not a directory"),
    ],
)
def test_a_bad_flag_gets_one_sentence(flags, cause, tmp_path):
    (tmp_path / "bad.toml").write_text("[buzzer]\npin = 'twelve'")
    assert cause in refusal(
        "serve", "--host", "127.0.0.1", "--port", 0, "--data", "data", *flags, cwd=tmp_path
    )


def test_with_no_camera_found_the_table_plays_and_a_stop_loses_nothing(tmp_path):
    with served("serve", "--camera", "usb:99", data=tmp_path) as table:
        table.start()
        table.do("challenge", caller="Ada", said="53")
        view = table.do("reveal", dice=[5, 2])
    with served("serve", "--camera", "none", data=tmp_path) as table:
        assert table.view == view


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replay_takes_files_as_windows_saves_them_and_goes_on_past_a_refusal(encoding, tmp_path):
    (tmp_path / "game.jsonl").write_bytes(f'{START}\r\n{{"do": \r\n{{"do": "fold"}}\r\n\r\n'.encode(encoding))
    done = run("replay", tmp_path / "game.jsonl")
    started, refused, folded = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, started["turn"], list(refused), folded["winner"]) == (
        0,
        "Zoë",
        ["refused"],
        "Bo",
    )


def test_export_names_a_folder_with_no_store(tmp_path):
    assert str(tmp_path) in refusal("export", "--data", tmp_path)


def test_a_tiny_file_that_unpacks_to_a_huge_picture_is_refused_under_a_memory_cap(tmp_path):
    bomb = png_claiming(30_000, 30_000, held=30_000 * 3_751)
    Path(tmp_path, "bomb.png").write_bytes(bomb)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (250_000_000, 250_000_000))

    one_thread = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}  # each reserves address space
    assert "65 megapixels" in refusal("read", tmp_path / "bomb.png", preexec_fn=cap, env=one_thread)
