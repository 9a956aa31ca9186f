"""The board says what happened as it happened, whoever comes and goes afterwards."""

from tests.web.test_board import drawn_for


def test_a_win_by_the_target_stays_one_when_someone_leaves_or_takes_the_winners_seat(plain):
    plain.do(
        "start", game="twelve_coins", players=["Ada", "Bram", "Cora"], wager={"amount": 12, "unit": "gold"}
    )
    plain.do("show", player="Ada", coins=40)
    plain.do("leave", player="Cora")
    plain.do("rename", player="Ada", to="Gus", act="hand_over")
    assert "<bdi>Ada</bdi> reached the target" in drawn_for(plain.phone())


def test_a_latecomer_is_not_struck_through_as_one_who_folded_is(plain):
    plain.start()
    plain.do("fold")
    plain.do("join", player="Gus")
    struck = drawn_for(plain.phone()).split('<li class="out')[1:]
    assert [">Ada</bdi>" in row.partition("</li>")[0] for row in struck] == [True]


def test_next_round_shows_what_it_will_stake(plain):
    plain.start(players=["Ada", "Bram"])
    plain.do("fold")
    plain.do("set_wager", amount=2, unit="drink", on_tab=True)
    assert "<bdi>2 drinks</bdi> each, on the tab" in drawn_for(plain.phone("host"))
