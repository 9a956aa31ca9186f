import io

import pytest

from companion.access.phones import SCRIPT
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import everyone
from companion.games.core.errors import Refused
from companion.store.backup import read_backup, write_backup
from companion.store.tallies import ALL_TIME
from companion.table.game_defaults import regulars, usual_start
from tests.chronicle.books import WEEK, pay, phone_of, tab, table_of

EITHER = pytest.mark.parametrize("act", [None, "respell"])


def ada_owes_bram(bench, debtor="Ada"):
    return bench.start(players=f"{debtor} Bram", on_tab=True).win("Bram")


def person(bench, name):
    return bench.store.people.named(name).id


def board(bench):
    return {player["name"]: (player["seat"], player["net"]) for player in bench["players"]}


@EITHER
def test_a_paid_debt_stays_paid_through_a_new_spelling(bench, act):
    pay(ada_owes_bram(bench).start(players="Ada Bram"), "Ada", "Bram", 5)
    assert tab(bench.do("rename", player="Ada", to="Ada L", act=act)) == {}
    assert (tab(bench.do("undo")), bench.store.tab.payments()[0].payer) == ({}, "Ada")


@EITHER
def test_a_new_spelling_is_the_same_person_on_every_night(bench, act):
    phone = phone_of(ada_owes_bram(bench).wait(WEEK).start(players="Ada Bram"), "Ada")
    key = bench["players"][0]["person"]
    bench.do("rename", player="Ada", to="Ada L", act=act).restart()
    assert (tab(bench), table_of(bench, 1)["Ada L"]) == ({"gold": {"Bram": 5, "Ada L": -5}}, (1, 0, -5))
    assert (bench["players"][0]["person"], phone().person, phone().seat) == (key, key, "Ada L")


def test_a_spelling_cannot_take_another_regulars_name(bench):
    ada_owes_bram(bench).start(players="Cora Bram")
    with pytest.raises(Refused, match="Ada is someone else"):
        bench.do("rename", player="Cora", to="ada", act="respell")


@pytest.mark.parametrize("act", [None, "hand_over"])
def test_an_unnamed_seat_turns_out_to_be_a_regular_and_undo_touches_none_of_her_own(bench, act):
    ada_owes_bram(bench, "Cora").start(players="Seat1 Dov", on_tab=True).win("Dov")
    seated, cora = phone_of(bench, "Seat1"), phone_of(bench, "Cora")
    before = tab(pay(bench, "Cora", "Bram", 5)), table_of(bench, ALL_TIME), bench.store.tab.payments()
    bench.do("rename", player="Seat1", to="Cora", act=act)
    assert (tab(bench), table_of(bench, ALL_TIME)["Cora"]) == ({"gold": {"Dov": 5, "Cora": -5}}, (2, 0, -10))
    assert [phone().player(bench.table.snapshot.state) for phone in (seated, cora)] == [0, 0]
    bench.restart().do("undo")
    assert (tab(bench), table_of(bench, ALL_TIME), bench.store.tab.payments()) == before
    assert (seated().seat, cora().seat, cora().player(bench.table.snapshot.state)) == ("Seat1", "Cora", None)


@pytest.mark.parametrize("name_first", [True, False])
def test_last_weeks_unnamed_seat_is_not_tonights(bench, name_first):
    ada_owes_bram(bench, "Seat1").wait(WEEK)
    steps = [{"do": "rename", "player": "Seat1", "to": "Cora", "act": "hand_over"}, {"do": "next_round"}]
    for step in steps if name_first else steps[::-1]:
        bench.do(**step)
    assert tab(bench.win("Cora")) == {"gold": {"Cora": 5, "Seat1": -5}}


def test_two_nights_unnamed_seats_are_told_apart_on_the_tab_and_are_no_regulars(bench):
    ada_owes_bram(ada_owes_bram(bench, "Seat1").wait(WEEK), "Seat1")
    assert tab(bench) == {"gold": {"Bram": 10, "Seat1 (2027-01-15)": -5, "Seat1 (2027-01-22)": -5}}
    assert tab(pay(bench, "Seat1 (2027-01-15)", "Bram", 5))["gold"] == {"Bram": 5, "Seat1 (2027-01-22)": -5}
    assert regulars(bench.store) == ["Bram"]


def test_a_player_who_hands_over_keeps_their_score_and_debts_and_may_take_the_seat_back(bench):
    phone = phone_of(ada_owes_bram(bench).do("next_round"), "Ada")
    bench.do("rename", player="Ada", to="Eve", act="hand_over").win("Eve")
    assert board(bench) == {"Eve": (1, 5), "Bram": (2, 0), "Ada": (None, -5)}
    assert (tab(bench), phone().player(bench.table.snapshot.state)) == ({"gold": {"Eve": 5, "Ada": -5}}, None)
    bench.do("rename", player="Eve", to="Ada", act="hand_over")
    assert board(bench) == {"Ada": (1, -5), "Bram": (2, 0), "Eve": (None, 5)}
    assert (tab(bench), phone().player(bench.table.snapshot.state)) == ({"gold": {"Eve": 5, "Ada": -5}}, 0)


def test_a_finished_game_with_fixed_seats_can_hand_one_over_for_the_next(bench):
    bench.start("twelve_coins", "Ada Bram", on_tab=True).do("leave", player="Bram")
    assert tab(bench.do("rename", player="Ada", to="Eve", act="hand_over")) == {
        "gold": {"Ada": 5, "Bram": -5}
    }


def test_a_plain_rename_to_quite_another_name_leaves_a_regulars_debts_with_her(bench):
    ada_owes_bram(bench).start(players="Ada Bram", on_tab=True).do("rename", player="Ada", to="Eve")
    assert tab(bench.win("Bram")) == {"gold": {"Bram": 10, "Ada": -5, "Eve": -5}}


@pytest.mark.parametrize("act", [None, "respell", "hand_over"])
def test_a_rename_in_a_carried_game_brings_no_rounds_into_the_later_night(bench, act):
    bench.start(players="Ada Bram").win("Ada").do("next_round").win("Ada").do("next_round").win("Ada")
    bench.wait(WEEK).do("next_round").do("rename", player="Ada", to="Zed", act=act).win("Bram")
    assert table_of(bench, 2) == {"Bram": (1, 1, 5), "Zed": (1, 0, -5)}
    assert sorted(table_of(bench, 1).values()) == [(3, 0, -15), (3, 3, 15)]


def test_spellings_from_two_keyboards_are_one_person(bench):
    assert tab(ada_owes_bram(ada_owes_bram(bench, "O'Neil"), "O’Neil"))["gold"] == {"Bram": 10, "O’Neil": -10}


def test_a_phone_that_gave_its_name_early_is_that_player_once_a_seat_is_named(bench):
    phone = phone_of(bench.start(players="Seat1 Bram"), "Cora")
    bench.do("rename", player="Seat1", to="cora", act="hand_over")
    assert (phone().seat, phone().player(bench.table.snapshot.state)) == ("cora", 0)


def test_the_host_renames_a_regular_at_the_table_or_away_from_it(bench):
    ada_owes_bram(bench).table.rename_person(person(bench, "Ada"), "Adele", SCRIPT)
    assert list(board(bench)) == ["Adele", "Bram"]
    bench.do("end").table.rename_person(person(bench, "Bram"), "Abraham", SCRIPT)
    assert tab(bench) == {"gold": {"Abraham": 5, "Adele": -5}}
    assert usual_start(bench.store, "dishonest_dice", bench.table.snapshot.state).players == [
        "Adele",
        "Abraham",
    ]


def test_the_host_merges_two_entries_and_separates_them_again(bench):
    ada_owes_bram(bench, "Rob").start(players="Bob Bram", on_tab=True).win("Bram")
    bob, rob, before = person(bench, "Bob"), person(bench, "Rob"), tab(bench)
    with pytest.raises(Refused, match="each have a seat"):
        bench.table.merge_people(bob, person(bench, "Bram"), SCRIPT)
    bench.table.merge_people(bob, rob, SCRIPT)
    assert (tab(bench), list(board(bench))) == ({"gold": {"Bram": 10, "Rob": -10}}, ["Rob", "Bram"])
    assert [(each.name, each.rounds) for each in everyone(bench.store, [])] == [("Bram", 2), ("Rob", 2)]
    with pytest.raises(Refused, match="same person as Rob"):
        bench.do("join", player="Bob")
    bench.table.separate_person(bob, SCRIPT)
    assert (tab(bench), list(board(bench))) == (before, ["Bob", "Bram"])


def test_who_keeps_score(bench):
    seated, seatless = phone_of(bench.start(), "Ada"), phone_of(bench, None)

    def keeping():
        return [phone.acts_for_anyone for phone in bench.phones.phones]

    assert keeping() == [True, False, False]
    bench.table.make_scorekeeper(seated().number, True)
    bench.restart()
    assert (keeping(), seatless().seat) == ([True, True, False], None)


def test_a_phone_keeps_an_unnamed_seat_for_the_night_and_no_longer(bench):
    phone = phone_of(ada_owes_bram(bench, "Seat1"), "Seat1")
    assert phone().player(ada_owes_bram(bench, "Seat1").table.snapshot.state) == 0
    bench.wait(WEEK).do("next_round")
    assert (phone().seat, phone().person) == (None, None)


def brma_merged_into_bram(bench):
    """Each has lost a round to Ada, and Brma sits at the table."""
    for name in ("Bram", "Brma"):
        bench.start(players=f"{name} Ada", on_tab=True).win("Ada")
    bench.do("next_round").table.merge_people("brma", "bram", SCRIPT)
    return bench


def test_undo_takes_back_the_merge_of_someone_at_the_table(bench):
    assert tab(brma_merged_into_bram(bench))["gold"] == {"Ada": 10, "Bram": -10}
    assert tab(bench.restart().do("undo"))["gold"] == {"Ada": 10, "Bram": -5, "Brma": -5}
    assert list(board(bench)) == ["Brma", "Ada"]


def test_what_was_played_since_a_merge_stays_when_it_is_separated(bench):
    brma_merged_into_bram(bench).win("Ada").do("next_round").table.separate_person("brma", SCRIPT)
    assert (tab(bench)["gold"], list(board(bench))) == ({"Ada": 15, "Bram": -10, "Brma": -5}, ["Brma", "Ada"])
    assert tab(bench.do("undo"))["gold"] == {"Ada": 15, "Bram": -15}


def test_a_separated_entry_takes_along_the_seats_that_were_theirs(bench):
    ada_owes_bram(ada_owes_bram(ada_owes_bram(bench, "Rob"), "Bob"), "Seat1")
    before = tab(bench.do("rename", player="Seat1", to="Bob", act="hand_over").do("end"))
    bench.table.merge_people("bob", "rob", SCRIPT)
    bench.table.separate_person("bob", SCRIPT)
    assert tab(bench) == before == {"gold": {"Bram": 15, "Bob": -10, "Rob": -5}}


def test_a_seat_under_a_merged_name_can_be_mended_though_he_sat_here_before(bench):
    brma_merged_into_bram(bench).do("join", player="Cora").do("leave", player="Bram").do(
        "join", player="Brma"
    )
    bench.do("rename", player="Brma", to="Bram", act="respell").do("next_round").do("fold", player="Bram")
    assert tab(bench.win("Ada"))["gold"]["Bram"] == -20
    bench.do("leave", player="Cora")
    with pytest.raises(Refused, match="Cora is someone else"):
        bench.do("rename", player="Bram", to="Cora", act="respell")


@pytest.mark.parametrize("names", [["Abe"], ["Abe", "Ada2"]])
def test_a_restore_gives_a_phone_back_to_its_person_whatever_he_was_called_since(bench, names):
    phone = phone_of(ada_owes_bram(bench).do("end"), "Bram")
    write_backup(bench.store, zipped := io.BytesIO())
    for name in names:
        bench.table.rename_person("bram", name, SCRIPT)
    with read_backup(zipped, bench.folder) as backup:
        bench.table.restore(backup)
    assert (phone().seat, phone().person, bench.store.people.named("Abe")) == ("Bram", "bram", None)


def test_a_nights_moves_are_told_in_todays_spelling(bench):
    phone = phone_of(bench.start(players="Brma Ada"), "Brma")
    bench.do("call", phone(), said="53").do("join", player="Kora").do("end")
    bench.table.rename_person("brma", "Bram", SCRIPT)
    bench.table.rename_person("kora", "Cora", SCRIPT)
    moves = chronicle_of(bench.store, bench.store.night(1)).rounds[0].entries
    told = " ".join(f"{move.words} {move.who}" for move in moves)
    assert all(words in told for words in ("Bram calls", "Bram's phone", "Cora sits")), told
    assert not any(name in told for name in ("Brma", "Kora")), told


@pytest.mark.parametrize("game", ["dishonest_dice", "twelve_coins"])
def test_the_winner_stays_the_winner_when_her_seat_is_handed_on(bench, game):
    bench.start(game, "Ada Bram").do("leave", player="Bram")
    for old, new in (("Ada", "Gus"), ("Gus", "Hal")):
        bench.do("rename", player=old, to=new, act="hand_over").restart()
        assert (bench["winner"], bench["news"]) == ("Ada", f"{new} takes over {old}'s seat.")
        assert (board(bench)["Ada"], board(bench)[new]) == ((None, 5), (1, 0))


def test_a_game_starts_again_on_the_wager_that_it_last_had(bench):
    bench.start().do("set_wager", amount=9, unit="ale").do("end").start("twelve_coins").restart()
    wager = usual_start(bench.store, "dishonest_dice", bench.table.snapshot.state).wager
    assert (wager.amount, wager.unit) == (9, "ale")
