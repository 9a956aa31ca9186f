"""What the board draws for each phone, read without a browser."""

from benchmarks.client import messages
from companion.config import Config
from tests.live import live_table


def drawn_for(phone, page="board"):
    return phone.get(f"/live/{page}/once").json["html"]


def seated(live, name, role="player"):
    phone = live.phone(role)
    phone.post("/join/seat", {"seat": name}).accepted()
    return phone


def test_phones_that_share_a_drawing_each_get_their_own_part_of_it(plain):
    plain.start()
    phones = {name: seated(plain, name) for name in ("Ada", "Bram", "Cora")} | {"": plain.stranger()}
    plain.do("call", said="53")
    for name, phone in phones.items():
        html = drawn_for(phone)
        assert html.count('class="you"') == (1 if name else 0)
        assert not name or f">{name}</bdi>" in html.partition(' me">')[2].partition("</li>")[0]
        assert ('id="calls"' in html) == (name == "Bram")
        assert ('id="log"' in html) == bool(name)
    assert "What did Bram call?" in drawn_for(phones["Cora"])


def test_correct_and_miscall_stay_after_a_latecomer_or_a_new_wager(plain):
    plain.start()
    host = plain.phone("host")
    plain.do("call", said="35")
    plain.do("set_wager", amount=9, unit="gold")
    assert '{"do": "miscall"}' in drawn_for(host)
    plain.do("challenge")
    plain.do("reveal", dice=[2, 1])
    plain.do("join", player="Eve")
    assert 'id="open-correct"' in drawn_for(host)


def test_a_call_made_after_a_stray_lift_is_shown_and_can_be_challenged(plain):
    plain.start()
    bram = seated(plain, "Bram")
    bram.post("/api/lift").accepted()
    assert 'id="lifted"' in drawn_for(bram)
    plain.do("call", said="53")
    html = drawn_for(bram)
    assert ('id="to-beat"' in html, 'id="challenge"' in html, 'id="lifted"' in html) == (True, True, False)


def test_a_one_button_box_opens_its_question_on_a_scorekeepers_phone(tmp_path):
    with live_table(tmp_path, config=Config(buttons={"dishonesty": 17})) as live:
        live.start()
        host, bram = live.phone("host"), seated(live, "Bram")
        live.parts.demo_camera.shake((4, 2))
        live.press("dishonesty")
        live.parts.demo_camera.lift()
        live.until(lambda snapshot: snapshot.status["lifted"]["held"])
        assert 'aria-labelledby="lifted-title" data-asked' in drawn_for(host)
        assert 'id="open-lifted"' in drawn_for(bram)
        assert bram.do("challenge", caller="Ada", said="42")["verdict"]["honest"]


def test_the_first_screen_names_a_stuck_button_and_shows_that_the_box_listens(blind, monkeypatch):
    monkeypatch.setattr("companion.table.gestures.STUCK_SECONDS", 0.1)
    blind.start()
    blind.table.note("listening", True)
    blind.post("/api/demo/finger", {"button": "undo", "down": True}).accepted()
    blind.until(lambda snapshot: snapshot.status["faults"])
    first_screen = drawn_for(blind.stranger()).partition("<dialog")[0]
    assert "Stuck down: Undo" in first_screen
    assert ">Listening<" in first_screen and ">Listening<" in drawn_for(blind.stranger(), "tv")


def test_a_removed_phones_open_stream_shows_no_more_of_a_players_page(plain):
    phone = plain.phone()
    with phone.stream("/live/tab") as lines:
        drawings = messages(lines)
        assert next(drawings)["html"]
        plain.table.remove_phone(2)
        assert next(each for each in drawings if each["role"] == "watcher")["html"] == ""
