"""The tavern's name, its drawings, the big screen's seats and what the board says, read without a browser."""

import re
from pathlib import Path

import pytest

import web
from companion.access.phones import SCRIPT
from companion.arbiter.inputs import Reading
from companion.games.core.errors import Refused
from companion.sensors import Observation
from tests.web.test_board import drawn_for
from web.emblems import CHARGES, DIVISIONS, PIECE, crest_of, heap_of
from web.seating import chairs


def words(html, id):
    """The text from the element with this id to the end of its list or section."""
    inside = re.search(rf'(?s)<(\w+)[^>]* id="{id}".*?>(.*?)</\1>', html)[2]
    return " ".join(re.sub("<[^>]+>", " ", inside).split())


def sides(found):
    """The seats' numbers on the far and the near side, from the left."""
    seats = sorted(enumerate(found, 1), key=lambda seat: seat[1].place)
    return [[number for number, chair in seats if chair.side == side] for side in ("far", "near")]


def test_every_drawing_that_a_crest_or_a_heap_names_exists():
    art = (Path(web.__file__).parent / "static/core/art.svg").read_text()
    pieces = {heap_of(3, unit).piece for unit in ("gold", "drinks", "secrets")}
    assert {*CHARGES, *DIVISIONS, *pieces} <= set(re.findall(r'id="(\w+)"', art))
    assert crest_of("Ada") == crest_of("ADA") != crest_of("Bram")


@pytest.mark.parametrize(
    ("amount", "unit", "piece", "pieces"),
    [
        (4, "Pints of ale", "tankard", 4),
        (7, "gp", "coin", 7),
        (10**9, "€", "coin", 21),
        (2, "tales", "sack", 2),
    ],
)
def test_the_pot_is_a_heap_of_what_is_staked(amount, unit, piece, pieces):
    heap = heap_of(amount, unit)
    assert (heap.piece, len(set(heap.corners))) == (piece, pieces)
    assert all(0 <= each <= heap.side - PIECE for corner in heap.corners for each in corner)


def test_seats_go_clockwise_until_the_camera_knows_every_place():
    places = {"a": (0.8, 0.9), "b": (0.5, 0.8), "c": (0.1, 0.9), "d": (0.5, 0.1)}
    assert sides(chairs("abcde", places)) == [[1, 2, 3], [5, 4]]
    assert [chair.of for chair in chairs("abcde", places)] == [3, 3, 3, 2, 2]
    assert sides(chairs("abcd", places)) == [[4], [3, 2, 1]]
    in_a_row = {str(seat): (seat / 12, 0.5) for seat in range(12)}
    assert [len(side) for side in sides(chairs(list(in_a_row), in_a_row))] == [6, 6]


def test_the_big_screen_seats_people_where_the_camera_has_them(plain):
    ada, bram = (player["person"] for player in plain.start(players=["Ada", "Bram"])["players"])
    plain.table.change_setting("aim", {"places": {ada: [0.5, 0.9], bram: [0.5, 0.1]}})
    assert re.findall("(far|near) at-0", drawn_for(plain.stranger(), "tv")) == ["near", "far"]


def test_the_host_names_the_tavern_and_the_name_stays_text(plain):
    host = plain.phone("host")
    host.post("/host/sign", {"name": " The <b>Boar "}).accepted()
    for path in ("/", "/tv", "/rules/twelve_coins/card"):
        assert "<bdi>The &lt;b&gt;Boar</bdi>" in host.get(path).text
    assert "at most 48" in host.post("/host/sign", {"name": "W" * 49}).json["error"]
    host.post("/host/sign", {"name": ""}).accepted()
    assert words(drawn_for(host), "tavern") == "Tavern Companion"


def test_a_round_won_by_a_fold_shows_no_verdict_and_the_night_ends_in_honours(plain):
    plain.start(players=["Ada", "Bram", "Cora"])
    plain.do("challenge", caller="Ada", said="66")
    plain.do("reveal", dice=[2, 1])
    view, phone = plain.do("fold"), plain.phone()
    assert (view["shows_verdict"], view["headline"], view["evidence"]) == (False, "", None)
    assert words(drawn_for(phone), "won") == "Won Cora is the last one in."
    plain.do("end")
    honours = words(drawn_for(phone, "tv"), "honours")
    assert "Heaviest purse Cora +10 gold Boldest caught lie Ada called 66 holding 21" in honours
    assert "gold" not in words(drawn_for(plain.stranger(), "tv"), "honours")


def test_a_corrected_photo_is_not_put_down_to_whoever_corrected_it(plain):
    plain.start()
    plain.do("challenge", caller="Ada", said="66")
    plain.table.act(Reading(plain.table.snapshot.look.number, Observation((2, 1), True)), SCRIPT)
    host = plain.phone("host")
    host.do("correct", said="21")
    assert "Read from a photo." in words(drawn_for(host), "verdict")


def test_twelve_coins_says_who_is_awaited_what_is_known_and_that_it_was_a_tie(plain):
    plain.start("twelve_coins", ["Ada", "Bram", "Cora"], 12)
    phone = plain.phone()
    assert "−12" not in words(drawn_for(phone), "players")
    plain.do("claim", coins=10)
    plain.do("contest", player="Bram")
    assert words(drawn_for(phone), "players") == "1 Ada – 2 Bram – contests 3 Cora – to say"
    seq = plain.do("close_claim")["seq"]
    plain.do("count", player="Bram", coins=12, seq=seq)
    plain.do("count", player="Ada", coins=8, seq=seq)  # sent at the same moment
    html = drawn_for(phone)
    assert words(html, "tie") == "A tie with Ada: no fine for them."
    assert words(html, "piles") == "To win 36 Court got 0 Bank paid 5 In play 65"
    assert "Bram – holds 17" in words(html, "players")
    plain.do("skip")
    plain.do("rob")
    plain.do("peeker")
    plain.do("accuse", player="Cora")
    plain.do("vote", player="Ada", **{"for": "off_hand"})
    html = drawn_for(phone)
    assert "Waiting for Bram and Cora." in words(html, "votes")
    assert "last known: 17" in words(html, "players")


def test_a_poor_second_photo_leaves_a_sure_count(plain):
    plain.start("twelve_coins")
    plain.do("tip", player="Ada")
    look = plain.table.snapshot.look.number
    plain.table.act(Reading(look, Observation((20,), True)), SCRIPT)
    with pytest.raises(Refused, match="Blurred"):
        plain.table.act(Reading(look, Observation((3,), False, "Blurred.")), SCRIPT)
    assert plain.table.snapshot.status["reveal"]["guess"] == [20]


def test_the_page_says_what_out_means_on_the_box_now(blind):
    blind.start("twelve_coins")
    blind.do("rob")
    blind.do("thief")
    assert "Out: false cry" in words(drawn_for(blind.stranger()), "cry")
    blind.press("2")
    blind.until(lambda now: "Robbed" in now.status["prompt"]["big"])
    assert "false cry" not in words(drawn_for(blind.stranger()), "cry")
