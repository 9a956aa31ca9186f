"""What one phone may not do alone, through the routes that the pages use."""

import html
import re

import pytest

from companion.access import entrance
from companion.arbiter.inputs import Lift
from companion.games.core.errors import Refused
from tests.live import photo_of


def seated(live, name, role="player"):
    phone = live.phone(role)
    phone.post("/join/seat", {"seat": name}).accepted()
    return phone


def page_of(phone):
    return html.unescape(phone.get("/live/board/once").json["html"])


def tickets(phone):
    return list(dict.fromkeys(re.findall(r'"ticket": "(\w+)"', page_of(phone))))


def says(phone, yes, ticket=None):
    return phone.post("/answer", {"ticket": ticket or tickets(phone)[0], "yes": yes})


def out(live):
    return [player["name"] for player in live.view["players"] if not player["in"]]


@pytest.mark.parametrize("agreer", ["Dov", "the host"])
def test_a_call_that_was_never_keyed_needs_its_callers_yes_or_a_scorekeepers(blind, agreer):
    before = blind.start()
    host = blind.phone("host")
    ada, bram, dov = (seated(blind, name) for name in ("Ada", "Bram", "Dov"))
    assert ada.send("challenge", caller="Dov", said="66").status == 409
    assert "Ada says that Dov called 66" in page_of(dov)
    assert (tickets(bram), says(bram, True, tickets(dov)[0]).status, blind.view) == ([], 409, before)
    says(dov if agreer == "Dov" else host, True).accepted()
    assert (blind.view["phase"], blind.view["caller"], tickets(ada)) == ("revealing", "Dov", [])
    assert blind.table.snapshot.recent[0].who == f"Ada's phone, agreed on {agreer}'s phone"


def test_a_no_is_told_a_yes_of_ones_own_takes_it_back_and_the_next_move_ends_it(blind):
    before = blind.start()
    ada, dov = seated(blind, "Ada"), seated(blind, "Dov")
    ada.send("challenge", caller="Dov", said="66")
    (ticket,) = tickets(dov)
    says(dov, False).accepted()
    assert "The answer is no, on Dov's phone" in page_of(ada)
    assert says(blind, True, ticket).status == 409
    ada.send("challenge", caller="Dov", said="65")
    says(ada, True).accepted()
    assert (tickets(dov), blind.view) == ([], before)
    ada.send("challenge", caller="Dov", said="64")
    (ticket,) = tickets(dov)
    blind.do("call", said="31")
    assert (tickets(dov), says(dov, True, ticket).status, blind.view["phase"]) == ([], 409, "calling")


def test_nobody_is_asked_about_a_caller_with_no_phone_or_a_call_that_cannot_be(blind):
    blind.start()
    ada, cora = seated(blind, "Ada"), seated(blind, "Cora")
    blind.do("call", said="53")
    assert "does not beat" in seated(blind, "Dov").send("challenge", caller="Cora", said="31").json["error"]
    assert tickets(cora) == []
    assert cora.do("challenge", caller="Bram", said="61")["phase"] == "revealing"
    assert tickets(ada) == []


def test_typed_dice_take_the_pot_only_with_a_second_person_and_a_photo_needs_none(blind):
    blind.start(players=["Ada", "Bram"])
    ada, bram = seated(blind, "Ada"), seated(blind, "Bram")
    ada.do("call", said="53")
    bram.do("challenge")
    assert (bram.send("reveal", dice=[2, 1]).status, blind.view["winner"]) == (409, None)
    says(ada, False).accepted()
    assert bram.post("/api/photo", photo_of((6, 1))).json["winner"] == "Bram"


def test_a_typed_count_takes_the_pot_only_with_a_second_person(blind):
    blind.start("twelve_coins")
    ada, cora = seated(blind, "Ada"), seated(blind, "Cora")
    assert (ada.send("show", player="Ada", coins=48).status, blind.view["winner"]) == (409, None)
    says(cora, True).accepted()
    assert blind.view["winner"] == "Ada"


def test_whoever_is_put_out_by_wrongly_keyed_dice_can_object(blind):
    blind.start()
    ada, bram = seated(blind, "Ada"), seated(blind, "Bram")
    ada.do("call", said="53")
    bram.do("challenge")
    bram.do("reveal", dice=[5, 2])
    assert (ada.send("correct", dice=[5, 3]).status, out(blind)) == (409, ["Ada"])
    says(bram, True).accepted()
    assert out(blind) == ["Bram"]


@pytest.mark.parametrize("how", ["leaves", "gives it up", "loses it"])
def test_a_phone_with_no_seat_keeps_no_score_and_the_log_still_knows_it(blind, how):
    blind.start()
    bram = seated(blind, "Bram")
    blind.do("fold", player="Bram")
    if how == "leaves":
        bram.do("leave", player="Bram")
    elif how == "gives it up":
        bram.post("/join/seat", {"seat": None}).accepted()
    else:
        blind.phone("host").post("/join/seat", {"seat": "Bram", "confirmed": True}).accepted()
    assert {bram.send(do).status for do in ("undo", "fold", "end")} == {409}
    assert bram.post("/join/seat", {"seat": "Cora"}).status == 409
    blind.table.make_scorekeeper(2, True)
    bram.do("fold")
    assert blind.table.snapshot.recent[0].who == "Bram's phone"


@pytest.mark.parametrize("wanted", ["Bram", "b r a m", "Cora", "Someone new"])
def test_a_seated_phone_becomes_another_only_if_they_or_a_scorekeeper_agree(blind, wanted):
    before = blind.start()
    host, ada = blind.phone("host"), seated(blind, "Ada")
    seated(blind, "Bram")
    assert ada.post("/join/seat", {"seat": wanted, "confirmed": True}).status == 409
    assert ([each.seat for each in blind.table.phones.phones], blind.view) == ([None, "Ada", "Bram"], before)
    says(host, True).accepted()
    seats = [each.seat for each in blind.table.phones.phones]
    assert seats == ([None, "Bram", None] if "m" in wanted[-1] else [None, wanted, "Bram"])


@pytest.mark.parametrize("own", ["Ada", "Seat 1"])
@pytest.mark.parametrize("act", [None, "respell", "hand_over"])
def test_losses_cannot_be_renamed_onto_an_absent_regular(blind, own, act):
    blind.start(players=["Dov", "Bram"], on_tab=True)
    blind.do("fold", player="Bram")
    blind.start(players=[own, "Bram"], on_tab=True)
    phone = seated(blind, own)
    phone.do("fold")
    before = blind.get("/chronicle/nights.json").json["tab"], blind.view
    assert phone.send("rename", player=own, to="dov", act=act).status == 409
    assert (blind.get("/chronicle/nights.json").json["tab"], blind.view) == before
    assert phone.do("rename", player=own, to="Adela")["players"][0]["net"] == -5
    assert blind.get("/chronicle/nights.json").json["tab"][0]["balances"]["Adela"] == -5


def test_a_blindfolded_scorekeeper_must_say_who_cried(bench):
    cookie = bench.start("twelve_coins").table.enter(bench.table.entrance.host_link, "", "a")
    host = bench.table.sit(bench.phones.phone(cookie), "Ada")
    bench.do("rob", player="Bram").do("peeker").do("accuse", player="Ada").do(
        "punish", **{"with": "blindfold"}
    )
    bench.do("rob").wait(2)
    for cry in (lambda: bench.do("thief", host), lambda: bench.table.act(Lift(), host)):
        with pytest.raises(Refused, match="Ada is blindfolded"):
            cry()
    assert bench.do("thief", host, by="Dov")["catcher"] == "Dov"


def test_at_a_full_door_an_idle_phone_goes_or_else_the_new_one_is_refused(bench, monkeypatch):
    monkeypatch.setattr(entrance, "MOST_PHONES", 3)
    table = bench.start().table
    table.enter(bench.table.entrance.host_link, "", "a")
    ada, idle = (table.enter(table.invite(), "", "a") for _ in range(2))
    table.sit(bench.phones.phone(ada), "Ada")
    bram = table.enter(table.invite(), "", "a")
    table.sit(bench.phones.phone(bram), "Bram")
    assert "idle" in bench.table.entrance.why_out(idle)
    with pytest.raises(Refused, match="3 phones are in"):
        table.enter(table.invite(), "", "a")
    assert [phone.seat for phone in bench.phones.phones] == [None, "Ada", "Bram"]


def test_only_a_scorekeeper_sees_and_answers_who_is_at_the_door(blind):
    blind.start()
    host, ada, eve, fay = blind.phone("host"), seated(blind, "Ada"), blind.stranger(), blind.stranger()
    for phone, name in ((eve, "Eve"), (fay, "Fay")):
        phone.post("/join", {"name": name}).accepted()
    first, second = tickets(host)
    assert (tickets(ada), says(ada, True, first).status) == ([], 409)
    says(host, True, first).accepted()
    says(host, False, second).accepted()
    assert (blind.table.snapshot.names[-1], eve.get("/tab").status) == ("Eve", 200)
    assert (fay.get("/tab").status, "was not let in" in fay.get("/join").text) == (401, True)


def test_a_player_whose_browser_has_forgotten_them_is_back_in_their_seat_with_one_tap(blind):
    blind.start()
    host, _, new = blind.phone("host"), seated(blind, "Ada"), blind.stranger()
    new.post("/join", {"name": "ada"}).accepted()
    assert "in place of the phone" in page_of(host)
    says(host, True).accepted()
    assert [each.seat for each in blind.table.phones.phones] == [None, None, "Ada"]


def test_the_demos_box_is_shown_to_scorekeepers_alone(live):
    shown = {
        role: 'id="demo"' in live.phone(role).get("/").text for role in ("host", "player", "scorekeeper")
    }
    assert shown == {"host": True, "player": False, "scorekeeper": True}
