import csv
import io
import json
import zipfile

import pytest

from companion.access.phones import SCRIPT, Phone
from companion.arbiter.inputs import Accept, Reading
from companion.chronicle.export import as_csv, as_json, write_corrections
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import purses, standings
from companion.games.core.errors import Refused
from companion.sensors import Observation
from companion.store.tallies import ALL_TIME
from tests.chronicle.books import WEEK, pay, tab


def tonight(bench):
    return chronicle_of(bench.store, bench.store.nights()[0])


def test_the_tab_runs_across_games_and_weeks_with_units_and_paid_stakes_apart(bench):
    bench.start(players="Ada Bram Cora", on_tab=True).win("Ada")
    bench.start(players="Ada Bram").win("Bram")  # paid on the table
    bench.wait(WEEK).restart().start("twelve_coins", "bram Cora", unit="Gold", on_tab=True).do(
        "leave", player="bram"
    )
    bench.start(players="Ada Cora", unit="ale", on_tab=True).win("Cora").do("next_round").do("end")
    assert tab(bench) == {"ale": {"Cora": 5, "Ada": -5}, "gold": {"Ada": 10, "bram": -10}}
    assert [purse.balances for purse in purses(bench.store, ALL_TIME, "paid")] == [{"bram": 5, "Ada": -5}]


def test_a_debt_is_paid_once_and_a_payment_can_be_taken_back(bench):
    pay(bench.start(players="Ada Bram", on_tab=True).win("Ada"), "Bram", "Ada", 5)
    assert tab(bench) == {}
    with pytest.raises(Refused, match="does not owe"):
        pay(bench, "Bram", "Ada", 5)
    bench.table.unpay(bench.store.tab.payments()[0].id, SCRIPT)
    assert tab(bench) == {"gold": {"Ada": 5, "Bram": -5}}
    assert tab(bench.do("undo")) == {}


def test_winnings_and_payments_follow_a_renamed_seat(bench):
    pay(bench.start(players="Ada Seat2 Cora", on_tab=True).win("Ada"), "Seat2", "Ada", 5)
    assert tab(bench.do("rename", player="Seat2", to="Bram")) == {"gold": {"Ada": 5, "Cora": -5}}
    assert tonight(bench).winnings()[0].totals == {"Ada": [0, 10], "Bram": [0, -5], "Cora": [0, -5]}


def test_honours_come_from_verdicts_that_stood(bench):
    bench.start(players="Ada Bram Cora Dov Eve").do("call", said="66").do("challenge").do(
        "reveal", dice=[2, 1]
    ).do("undo", Phone("e", 1, "host", "Eve"))
    bench.do("reveal", dice=[6, 5]).do("correct", dice=[6, 6])
    bench.do("call", said="44").do("challenge").do("reveal", dice=[3, 1])
    honours = {honour.title: (honour.name, honour.words) for honour in tonight(bench).honours()}
    assert honours == {
        "Most wrongly doubted": ("Ada", "honest when challenged once"),
        "Boldest caught lie": ("Cora", "called 44 holding 31"),
        "Sharpest challenger": ("Dov", "caught a liar once"),
    }
    assert [entry.undone_by for entry in tonight(bench).rounds[0].entries if entry.undone_by] == [
        "Eve's phone"
    ]


def test_deleting_a_night_takes_its_pictures_and_standings_and_leaves_the_tab(bench):
    bench.start(players="Ada Bram", on_tab=True).do("call", said="53").do("challenge").camera.see(5, 2)
    seq = bench.wait(WEEK).do("next_round").win("Ada")["seq"]
    owed = tab(bench.do("next_round").win("Ada"))
    bench.table.delete_night(1)
    assert [(s.name, s.wins, s.rounds) for s in standings(bench.restart().store, ALL_TIME)] == [
        ("Ada", 2, 2),
        ("Bram", 0, 2),
    ]
    assert (tab(bench), bench.store.pictures.all(), bench["seq"] > seq) == (owed, [], True)
    with pytest.raises(Refused, match="no longer in the store"):
        bench.do("undo").do("undo").do("undo").do("undo")


def test_names_stay_text_in_a_spreadsheet_and_whole_in_json(bench):
    names = ["=1+1", "+x", "-x", "@x", "007", "TRUE", "Mar-1", 'O"Hara,Jr', "x;=1", "Zoë", "福"]
    bench.start(players=" ".join(names), unit="=gold").win("福")
    rows = list(csv.DictReader(io.StringIO("".join(as_csv(bench.store)).removeprefix("\ufeff"))))
    assert [row["player"] for row in rows] == [
        *(f"'{name}" for name in names[:7]),
        names[7],
        "'x;=1",
        "Zoë",
        "福",
    ]
    assert (rows[0]["net"], rows[-1]["net"], rows[0]["unit"], rows[0]["date"]) == (
        "-5",
        "50",
        "'=gold",
        "2027-01-15",
    )
    played = json.loads("".join(as_json(bench.store)))["nights"][0]["rounds"][0]
    assert ([player["name"] for player in played["players"]], played["winner"]) == (names, "福")


def test_corrected_pictures_are_exported_unmarked_with_the_tables_faces(bench):
    bench.start().do("call", said="53").do("challenge").camera.see(5, 2)
    bench.do("correct", dice=[5, 3]).do("call", said="21").do("challenge").camera.see(2, 1)
    write_corrections(bench.store, packed := io.BytesIO())
    archive = zipfile.ZipFile(packed)
    label = json.loads(archive.read("labels.jsonl"))
    assert (label["faces"], label["read"], archive.read(label["file"])) == ([3, 5], [2, 5], b"plain")


def test_an_undone_correction_is_not_exported_and_an_undone_verdict_does_not_count(bench):
    bench.start().do("call", said="53").do("challenge").camera.see(5, 3)
    write_corrections(bench.do("correct", dice=[2, 1]).do("undo").store, packed := io.BytesIO())
    assert zipfile.ZipFile(packed).namelist() == ["labels.jsonl"]
    assert bench.store.readings.score() == {"stood": 1, "corrected": 0, "asked": 0}
    assert bench.do("undo").store.readings.score() == {"stood": 0, "corrected": 0, "asked": 0}


def test_deleting_a_night_takes_the_pictures_of_undone_moves_too(bench):
    bench.start().do("call", said="53").do("challenge").camera.see(5, 2, sure=False, trouble="Glare.")
    bench.table.act(Accept((5, 2)), SCRIPT)
    number = bench.do("undo").table.snapshot.look.number
    bench.table.act(Reading(number, Observation((5, 3), True, "", b"photo", b"plain photo")), SCRIPT)
    assert len(bench.store.pictures.all()) == 4
    bench.do("end").table.delete_night(1)
    assert bench.store.pictures.all() == []


def test_a_correction_after_housekeeping_replaces_the_verdict_in_the_honours(bench):
    bench.start().do("call", said="66").do("challenge").do("reveal", dice=[2, 1])
    verdict = bench["seq"]
    bench.do("join", player="Eve").do("set_wager", amount=1, unit="ale").do("correct", dice=[6, 6])
    assert [(honour.title, honour.name) for honour in tonight(bench).honours()] == [
        ("Most wrongly doubted", "Ada")
    ]
    assert tonight(bench).rounds[0].corrected == {verdict}


def test_the_games_of_a_night_are_numbered_in_the_csv(bench):
    bench.start(players="Ada Bram").win("Ada").start(players="Ada Bram").win("Ada").do("next_round").win(
        "Ada"
    )
    rows = csv.DictReader(
        io.StringIO("".join(as_csv(bench.wait(WEEK).do("next_round").win("Ada").store))[1:])
    )
    numbers = [(row["night"], row["game_number"], row["round"]) for row in rows if row["won"] == "1"]
    assert numbers == [("1", "1", "1"), ("1", "2", "1"), ("1", "2", "2"), ("2", "1", "3")]
