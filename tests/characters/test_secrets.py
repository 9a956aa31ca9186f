"""Two tables differ only in a character's dice, so whatever is the same at both cannot give those away."""

import io
import logging
import re
import zipfile

import pytest

from companion.characters.luck import KEY_FILE
from companion.chronicle.export import FORMATS
from tests.live import live_table
from tests.web.test_strangers import LISTED, example

SEATS = {"players": ["Ada", "Tom", "Bram"], "characters": {"Tom": "tom"}, "rules": {"pace": "instant"}}
# What differs between any two tables: clocks, ports, folders, invitations and their QR codes.
NOISE = re.compile(
    r"\d+\.\d+|:\d{4,5}\b|(first|again).table-[ab]|/enter/[\w-]+| d=\"M4 [^>]*|\"snapshot\": \d+"
)
ABOUT_THE_MACHINE = ("/doctor", "/api/doctor", "/invite.svg", "/lend")


def start(live):
    live.do("start", game="dishonest_dice", wager={"amount": 5, "unit": "gold"}, **SEATS)


def seated(live, role, name):
    phone = live.phone(role)
    phone.post("/join/seat", {"seat": name}).accepted()
    return phone


def with_tom(data, luck="luck"):
    (data / "characters").mkdir(parents=True)
    (data / "characters" / "tom.txt").write_text("name: Tom")
    (data / KEY_FILE).write_text(luck)
    return live_table(data, camera=None)


def pages_of(live):
    """Every route that can be read, and each of the live pages."""
    for method, rule in sorted(LISTED):
        named = re.search(r"<any\(([^)]*)\)[^>]*>", rule)
        for name in named[1].split(", ") if named else [""]:
            path = example(rule.replace(named[0], name) if named else rule)
            if method == "GET" and not path.startswith(ABOUT_THE_MACHINE):
                yield path


def text_of(reply):
    if not zipfile.is_zipfile(io.BytesIO(reply.data)):
        return reply.data.decode("latin-1")
    with zipfile.ZipFile(io.BytesIO(reply.data)) as archive:
        return repr([archive.read(name) for name in archive.namelist()])


def all_that_is_shown(data, luck, caplog):
    caplog.clear()
    with with_tom(data, luck) as live:
        start(live)
        phones = {"host": seated(live, "host", "Ada"), "player": seated(live, "player", "Bram")}
        live.post("/api/characters/order", {"player": "Tom", "move": "54"}).accepted()
        first = live.table.snapshot.number
        live.do("call", said="53")
        live.do("undo")
        live.post("/api/characters/order", {"player": "Tom", "move": "61"}).accepted()
        dice = live.post("/api/characters/look").json["dice"]
        assert live.view["to_beat"] == "61"
        shown = {
            (who, path): text_of(client.get(path))
            for who, client in (phones | {"watcher": live.stranger()}).items()
            for path in pages_of(live)
        }
        shown["cues"] = repr([each.cues for each in live.table.feed.after(first, 0) if each.cues])
        shown["state"] = repr(live.table.snapshot.state)
        shown |= {kind: "".join(export(live.parts.store)) for kind, export in FORMATS.items()}
        shown["log"] = repr(
            [each.getMessage() for each in caplog.records if each.name.startswith("companion")]
        )
        assert "Tom: Six-one." in shown["cues"]
        assert "Tom calls six-one." in shown["json"]
        assert "Tom" in shown["watcher", "/api/events"]
    return dice, {key: NOISE.sub("", text) for key, text in shown.items()}


def what_differs(folder, caplog):
    dice, shown = all_that_is_shown(folder / "table-a", "luck", caplog)
    other_dice, other_shown = all_that_is_shown(folder / "table-b", "other luck", caplog)
    assert dice != other_dice
    return {key for key in shown if shown[key] != other_shown[key]}


def test_no_route_stream_cue_export_or_log_depends_on_a_characters_dice(tmp_path, caplog):
    """A leak differs every time. A page that caught some part of the box still starting up differs once."""
    caplog.set_level(logging.DEBUG, "companion")
    suspects = what_differs(tmp_path / "first", caplog)
    assert not (suspects and suspects & what_differs(tmp_path / "again", caplog))


@pytest.fixture
def live(tmp_path):
    with with_tom(tmp_path / "data") as live:
        start(live)
        yield live


def test_only_a_scorekeeper_with_no_seat_looks_and_the_table_is_told(live):
    host, order = seated(live, "host", "Ada"), {"player": "Tom", "move": "fold"}
    for phone in (host, live.phone("player"), live.stranger()):
        assert phone.post("/api/characters/look").status in (401, 409)
        assert phone.post("/api/characters/order", order).status in (401, 409)
    assert "the characters' dice" in host.get("/host/backup.zip").json["error"]
    host.post("/join/seat", {"seat": None}).accepted()
    assert "has no seat" in host.post("/api/characters/look").json["error"]
    assert not host.get("/api/status").json["characters"]["seen"]
    assert list(live.phone("scorekeeper").post("/api/characters/look").accepted()["dice"]) == ["Tom"]
    assert host.get("/api/status").json["characters"]["seen"]
    assert live.get("/host/backup.zip").status == 200


def test_no_phone_takes_a_characters_seat_or_tries_out_its_dice(live):
    host = live.phone("host")
    assert "Tom is a character" in host.post("/join/seat", {"seat": "Tom"}).json["error"]
    for client in (live, host, seated(live, "player", "Ada")):
        answer = client.send("play", player="Tom", dice=[1, 1], move="11")
        assert answer.json == {"error": "Only a character sends that."}


def test_a_players_phone_gives_the_dice_for_a_character_and_answers_for_its_own_cry_of_cheat(live):
    ada = seated(live, "player", "Ada")
    ada.do("call", said="66")
    assert ada.do("reveal", dice=[6, 6])["verdict"]["challenger"] == "Tom"
    live.do("fold")
    live.post("/api/characters/order", {"player": "Tom", "move": "21"})
    live.do("next_round")
    assert ada.do("foul", player="Tom", by="Bram")["news"] == "Tom turned no die, so Ada is out."
