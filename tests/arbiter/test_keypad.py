import pytest

from tests.table.bench import Bench


def test_a_whole_game_with_no_phone(bench):
    bench.press("3", seconds=1.2)
    assert [player["name"] for player in bench["players"]] == ["Seat 1", "Seat 2", "Seat 3"]
    assert bench["prompt"]["big"] == ""  # the hold did not also key a 3
    bench.press("4 4 5 5 dishonesty 5 5 1 2 robbery")
    assert (bench["winner"], bench.out) == ("Seat 2", ["Seat 1", "Seat 3"])
    assert (bench.press("out")["round"], bench["turn"]) == (2, "Seat 2")


def test_the_box_starts_with_the_last_wager_and_house_rules(bench):
    bench.start(unit="ale", honest="at_least").do("end").restart().press("2", seconds=1.2)
    assert (bench["wager"]["unit"], bench["rules"]["honest"]) == ("ale", "at_least")


def test_undo_clears_half_a_call_before_it_takes_back_a_move(bench):
    assert bench.start().press("4 3 6")["prompt"]["big"] == "6_"
    assert (bench.press("undo")["to_beat"], bench["prompt"]["big"]) == ("43", "")
    assert bench.press("undo")["to_beat"] is None


def test_half_a_call_is_forgotten_in_time_or_when_a_phone_moves(bench):
    assert bench.start().press("6").wait(40).press("3 1")["to_beat"] == "31"
    assert bench.press("6").do("fold").press("4 1")["to_beat"] == "41"


def test_a_refusal_sounds_and_says_why(bench):
    bench.start().press("5 3 2").sounds()
    assert (bench.press("1").sounds(), bench["flash"]) == (["refusal"], "21 does not beat 53.")


def test_a_quick_repeat_is_one_press_except_for_a_digit_and_a_long_hold_is_one_too(bench):
    assert bench.start().press("out out out", gap=0.1).out == ["Ada"]
    assert bench.press("3 3", gap=0.05)["to_beat"] == "33"
    assert bench.press("out", seconds=1.5).out == ["Ada", "Cora"]
    assert bench.press("undo", seconds=4).out == ["Ada"]


def test_the_chord_shuts_down_and_neither_folds_nor_undoes(bench):
    seq = bench.start().press("3 1")["seq"]
    for seconds, chores in ((1, []), (12, ["shut down"])):
        bench.edge("out", True).wait(0.2).edge("undo", True).wait(seconds).edge("out", False).edge(
            "undo", False
        ).wait(1)
        assert (bench.chores, bench["seq"]) == (chores, seq)


@pytest.mark.parametrize(("stuck", "other"), [("out", "undo"), ("undo", "out"), ("robbery", "undo")])
def test_a_stuck_button_is_named_and_the_rest_work(bench, stuck, other):
    bench.start().do("fold").edge(stuck, True).wait(20)
    assert list(bench["faults"].values()) == [f"Stuck down: {stuck.title()}. The other buttons still work."]
    assert bench.press(other).out == {"undo": [], "out": ["Ada", "Bram"]}[other]
    seq = bench["seq"]
    assert (bench.edge(stuck, False).wait(1)["faults"], bench["seq"], bench.chores) == ({}, seq, [])


def test_the_first_digit_takes_over_from_the_camera(bench):
    bench.start().press("5 3 dishonesty 5").camera.see(6, 6)
    assert bench["phase"] == "revealing"
    assert bench.press("3").out == ["Bram"]


def test_digits_just_after_a_camera_verdict_do_not_become_the_next_call(bench):
    bench.start().press("5 3 dishonesty").camera.see(5, 2)
    assert (bench.press("5 2", gap=0.3)["to_beat"], bench["prompt"]["big"]) == (None, "")
    assert bench.wait(1).press("5 2")["to_beat"] == "52"


def test_the_best_guess_is_one_press_but_not_a_press_that_was_already_on_its_way(bench):
    bench.start().press("5 3 dishonesty").camera.see(5, 3, sure=False, trouble="Glare.")
    assert bench.press("dishonesty")["phase"] == "revealing"
    assert (bench.press("dishonesty").out, bench["evidence"]["by"]) == (["Bram"], "guess")


def test_with_challenges_only_the_box_asks_for_the_seat_and_the_call(bench):
    pressed_at = bench.start(keying="challenges_only").now
    assert bench.press("dishonesty 3")["prompt"]["detail"] == "Dov challenges Cora. The call?"
    assert (bench.press("6 1")["phase"], bench["turn"], bench["to_beat"]) == ("revealing", "Dov", "61")
    assert bench.camera.question.hidden_at == pressed_at - 5
    assert bench.press("6 1 out 2").out == ["Bram", "Dov"]
    assert bench.press("out 2")["flash"] == "Bram is out."
    assert bench.press("dishonesty 5")["flash"] == "There is no seat 5."


def test_with_more_than_six_seats_a_phone_can_pick_the_seat(bench):
    pressed_at = bench.start(players="A B C D E F G", keying="challenges_only").now
    assert bench.press("dishonesty")["prompt"]["form"] == "catch_up"
    assert bench.camera.question.asked_at == pressed_at


def test_with_no_game_the_buttons_read_dice_and_time_a_robbery(bench):
    assert bench.press("dishonesty").chores == ["read aloud"]
    assert bench.press("robbery")["countdown"]
    assert (bench.wait(7)["countdown"], bench.sounds(), bench["seq"]) == (None, ["robbery"], 0)


@pytest.mark.parametrize(
    ("first", "second", "phase"), [("dishonesty", "robbery", "caught"), ("robbery", "dishonesty", "accusing")]
)
def test_the_first_cry_wins_by_press_time_not_by_arrival(bench, first, second, phase):
    bench.start("twelve_coins").press("robbery").wait(3).sounds()
    bench.edge(second, True).edge(first, True, ago=0.012).wait(0.1)
    assert (bench["phase"], bench.sounds()) == (phase, ["alarm", "alarm"])  # the second cuts off the first
    assert bench["cry"] == {"button": first, "lead": pytest.approx(0.012)}


def test_a_cry_just_before_the_bell_counts_and_just_after_it_only_thief_does(bench):
    assert (
        bench.start("twelve_coins").do("rob").wait(7.51).edge("robbery", True, ago=0.02).wait(1)["phase"]
        == "accusing"
    )
    seq = bench.do("dismiss").do("rob").wait(7.51)["seq"]
    assert bench.press("robbery 1 undo", gap=0.3)["seq"] == seq
    assert bench.press("dishonesty")["phase"] == "caught"


def asking(bench, address="a"):
    cookie = bench.table.ask_in(address)
    return cookie, " ".join(bench.table.entrance.code_of(cookie))


def test_a_phone_is_let_in_by_its_code_and_the_first_is_the_host(bench):
    for role in ("host", "player"):
        cookie, code = asking(bench)
        assert bench.press(code).phones.phone(cookie).role == role


def test_in_mid_round_a_code_begins_with_a_hold_so_that_calls_still_count(bench):
    cookie, code = asking(bench.start())
    assert bench.press(code[:3])["said"] == code[:3].replace(" ", "")
    seq = bench["seq"]
    assert bench.press(code[0], seconds=1.2).press(code[2:]).phones.phone(cookie)
    assert bench["seq"] == seq


def test_wrong_codes_are_throttled(bench):
    cookie, code = asking(bench)
    wrong = "1 1 1 1" if code != "1 1 1 1" else "2 2 2 2"
    bench.press(f"{wrong} " * 6 + code, gap=0.1)
    assert (bench.phones.phone(cookie), bench["flash"][:20]) == (None, "Too many wrong codes")
    assert bench.wait(20).press(code).phones.phone(cookie)


def test_a_kit_without_digits_lets_a_lone_asker_in_with_a_press(tmp_path):
    bench = Bench(tmp_path, buttons=["dishonesty"])
    cookie, _ = asking(bench)
    assert bench.press("dishonesty").phones.phone(cookie)
    two = [asking(bench, address)[0] for address in "bc"]
    assert not any(map(bench.press("dishonesty").phones.phone, two))


def test_holding_undo_lets_a_new_host_in_and_takes_nothing_back(bench):
    old, code = asking(bench)
    bench.press(code).start(players="Ada Bram").do("fold").table.lock(True)
    new, code = asking(bench.press("undo", seconds=10.5))
    bench.press(code).restart()
    assert (bench.phones.phone(new).role, bench.phones.phone(old).role, bench["winner"]) == (
        "host",
        "player",
        "Bram",
    )
