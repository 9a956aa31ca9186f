"""A seated phone plays for its own player and nobody else, whatever it sends."""

import pytest

from companion.access.phones import Phone
from companion.arbiter.inputs import Accept, Lift, Reading
from companion.games.core.errors import Refused
from companion.sensors import Observation


@pytest.fixture
def phones(bench):
    """The host's, and one seated as each of Ada, Bram, Cora and Dov."""
    bench.start()
    cookies = {"host": bench.table.enter(bench.table.entrance.host_link, "", "192.0.2.1")}
    for name in ("Ada", "Bram", "Cora", "Dov"):
        cookies[name] = bench.table.enter(bench.table.invite(), "", "192.0.2.1")
        bench.table.sit(bench.phones.phone(cookies[name]), name)
    return {name: bench.phones.phone(cookie) for name, cookie in cookies.items()}


@pytest.mark.parametrize(("do", "fields", "why"), [
    ("fold", {}, "It is Bram's turn"),
    ("fold", {"player": "Bram"}, "plays for Cora alone"),
    ("call", {"said": "66"}, "It is Bram's turn"),
    ("call", {"said": "66", "player": "Bram"}, "plays for Cora alone"),
    ("challenge", {}, "It is Bram's turn"),
    ("challenge", {"caller": "Ada", "said": "53"}, "Only Bram may challenge Ada"),
    ("foul", {"player": "Ada"}, "scorekeeper"),
    ("undo", {}, "scorekeeper"),
    ("end", {}, "scorekeeper"),
    ("leave", {"player": "Ada"}, "scorekeeper"),
    ("join", {"player": "Eve"}, "scorekeeper"),
    ("rename", {"player": "Ada", "to": "Fool"}, "scorekeeper"),
    ("rename", {"player": "Cora", "to": "Eve", "act": "hand_over"}, "scorekeeper"),
    ("reorder", {"players": ["Dov", "Cora", "Bram", "Ada"]}, "scorekeeper"),
    ("set_wager", {"amount": 99, "unit": "gold"}, "scorekeeper"),
])  # fmt: skip
def test_a_move_for_somebody_else_is_refused_to_a_player_and_open_to_the_host(bench, phones, do, fields, why):
    before = bench.do("call", phones["Ada"], said="53").view
    with pytest.raises(Refused, match=why):
        bench.do(do, phones["Cora"], **fields)
    assert bench.view == before
    assert bench.do(do, phones["host"], **fields)["seq"] == before["seq"] + 1


def test_a_player_who_is_out_cannot_fold_another_or_overturn_the_verdict(bench, phones):
    bench.do("call", phones["Ada"], said="53").do("challenge", phones["Bram"])
    with pytest.raises(Refused, match="Bram lifted the cup"):
        bench.do("reveal", phones["Ada"], dice=[5, 3])
    bench.do("reveal", phones["Bram"], dice=[2, 1])
    for do, fields in (("fold", {}), ("correct", {"dice": [5, 3]}), ("undo", {})):
        with pytest.raises(Refused, match=r"You are out|scorekeeper"):
            bench.do(do, phones["Ada"], **fields)
    assert bench.out == ["Ada"]


def test_with_only_challenges_keyed_a_fold_is_the_senders_own(bench, phones):
    bench.do("end").start(keying="challenges_only")
    assert bench.do("fold", phones["Cora"]).out == ["Cora"]


def test_anyone_still_in_may_lift_but_answers_only_for_the_cup_before_theirs(bench, phones):
    bench.table.act(Lift(), phones["Cora"])
    bench.camera.see(6, 1)
    with pytest.raises(Refused, match="Only Cora may challenge Bram"):
        bench.do("challenge", phones["Bram"], caller="Bram", said="61")
    with pytest.raises(Refused, match="needs a yes from Bram or a scorekeeper"):
        bench.do("challenge", phones["Cora"], caller="Bram", said="62")
    assert bench.do("challenge", phones["host"], caller="Bram", said="62").out == ["Bram"]
    with pytest.raises(Refused, match="You are out"):
        bench.table.act(Lift(), phones["Bram"])


def test_lifting_a_keyed_call_and_giving_its_dice_is_for_the_challenger(bench, phones):
    bench.do("call", said="53")
    with pytest.raises(Refused, match="It is Bram's turn"):
        bench.table.act(Lift(), phones["Cora"])
    bench.table.act(Lift(), phones["Bram"])
    bench.camera.see(5, 3, sure=False)
    with pytest.raises(Refused, match="Bram lifted the cup"):
        bench.table.act(Accept((5, 3)), phones["Ada"])
    with pytest.raises(Refused, match="Bram lifted the cup"):
        bench.table.act(Reading(bench.table.snapshot.look.number, Observation((5, 3), True)), phones["Ada"])
    bench.table.act(Accept((5, 3)), phones["Bram"])
    assert bench.out == ["Bram"]


def test_a_player_looks_after_their_own_seat_and_starts_the_next_round(bench, phones):
    bench.do("leave", phones["Dov"], player="dov").win("Ada").do("next_round", phones["Cora"])
    bench.do("rename", phones["Cora"], player="Cora", to="Cora L")
    assert (bench["round"], bench.table.snapshot.names) == (2, ("Ada", "Bram", "Cora L"))


def test_the_host_says_who_else_keeps_score(bench, phones):
    cookie = bench.table.enter(bench.table.invite(), "", "192.0.2.1")
    bench.do("fold")
    with pytest.raises(Refused, match="Take a seat first"):
        bench.do("fold", bench.phones.phone(cookie))
    bench.table.make_scorekeeper(phones["Dov"].number, True)
    dov = next(phone for phone in bench.phones.phones if phone.seat == "Dov")
    assert bench.do("undo", dov).out == []


def test_a_paused_timer_is_run_by_its_own_player_or_a_scorekeeper(blind):
    blind.start("twelve_coins")
    ada, bram = blind.phone(), blind.phone()
    for phone, name in ((ada, "Ada"), (bram, "Bram")):
        phone.post("/join/seat", {"seat": name}).accepted()
    blind.do("rob", player="Ada")
    blind.do("thief")
    blind.do("undo")
    assert bram.post("/api/timer").json["error"] == "That is for Ada to do."
    assert ada.post("/api/timer").json["countdown"]


def test_no_phone_alone_puts_a_debt_on_a_player_who_has_none(bench):
    dov = Phone("d", 1, "player", "Dov", bench.start(on_tab=True)["players"][3]["person"])
    with pytest.raises(Refused, match="a yes from Cora"):
        bench.do("challenge", sender=dov, caller="Cora", said="66")
