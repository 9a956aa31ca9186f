import pytest

from companion.access.phones import SCRIPT, Phone
from companion.arbiter.inputs import Reading
from companion.cues import COUNT_IN_SECONDS
from companion.games.core.errors import Refused
from companion.sensors import Observation


def challenged(bench):
    bench.start().do("call", said="53").wait(4).do("challenge").sounds()
    return bench


def test_one_command_sent_twice_is_applied_once_even_across_a_restart(bench):
    view = bench.start().do("fold", id="tap-1").view
    assert bench.do("fold", id="tap-1").restart().do("fold", id="tap-1", seq=1).view == view
    with pytest.raises(Refused, match="already used"):
        bench.do("end", id="tap-1")


def test_a_move_made_against_an_old_board_is_refused(bench):
    seq = bench.start()["seq"]
    bench.do("fold", seq=seq).do("undo")
    with pytest.raises(Refused, match="moved on"):
        bench.do("fold", seq=seq)


def test_simultaneous_contests_do_not_refuse_each_other_but_belong_to_their_claim(bench):
    seq = bench.start("twelve_coins").do("claim", coins=9)["seq"]
    bench.do("contest", player="Bram", seq=seq).restart().do("contest", player="Cora", seq=seq)
    with pytest.raises(Refused, match="moved on"):
        bench.do("close_claim", seq=seq)
    bench.do("undo").do("undo").do("undo").do("claim", coins=30)
    with pytest.raises(Refused, match="moved on"):
        bench.do("contest", player="Dov", seq=seq)


def test_undo_goes_back_through_rounds_and_restarts_and_says_who_did_it(bench):
    bench.start(players="Ada Bram").do("fold").do("next_round").restart().do("undo").do(
        "undo", sender=Phone("d", 1, "host", "Dov")
    )
    assert (bench["round"], bench["pot"], bench["seq"]) == (1, 10, 5)
    assert bench["flash"].startswith("Taken back by Dov's phone: Ada folds.")


def test_the_camera_gives_the_verdict_with_its_picture(bench):
    assert challenged(bench).camera.question.hidden_at == bench.now - 4  # the moment of the call
    bench.camera.see(5, 2)
    assert (bench.out, bench.sounds(), bench.camera.spent) == (["Ada"], ["lie"], 1)
    assert (
        bench["evidence"]["by"],
        bench.store.pictures.path(bench["evidence"]["picture"]).read_bytes(),
    ) == ("camera", b"marked")


def test_a_correction_is_counted_and_shows_the_picture_without_its_wrong_marks(bench):
    challenged(bench).camera.see(5, 2)
    bench.do("correct", dice=[5, 3])
    assert (bench.out, bench.store.pictures.path(bench["evidence"]["picture"]).read_bytes()) == (
        ["Bram"],
        b"plain",
    )
    assert bench.store.readings.score() == {"stood": 0, "corrected": 1, "asked": 0}


def test_undoing_a_verdict_and_keying_other_dice_is_a_correction_too(bench):
    challenged(bench).camera.see(5, 2)
    assert not bench.do("undo").camera.looking
    assert bench.do("reveal", dice=[2, 5]).store.readings.score()["stood"] == 1
    assert bench.do("undo").do("reveal", dice=[6, 6]).store.readings.score()["corrected"] == 1


def test_an_unsure_camera_says_why_once_offers_its_guess_and_goes_on_looking(bench):
    challenged(bench).camera.see(sure=False, trouble="I see only one die.")
    bench.camera.see(sure=False, trouble="Glare.")
    bench.camera.see(5, 3, sure=False, trouble="Glare.")
    assert (bench["phase"], bench.said()) == (
        "revealing",
        ["I see only one die.", "Is it five-three? Glare."],
    )
    assert bench["reveal"].items() >= {"looking": True, "trouble": "Glare.", "guess": [5, 3]}.items()
    bench.camera.see(5, 3)
    assert bench.out == ["Bram"]


def test_a_late_reading_does_nothing(bench):
    late = challenged(bench).camera.tell
    bench.do("undo").do("challenge")
    late(Observation((6, 6), True))
    bench.table.catch_up()
    assert bench["phase"] == "revealing"


def test_a_photo_is_only_good_for_the_challenge_that_it_was_sent_to(bench):
    challenge = challenged(bench).table.snapshot.look.number
    bench.do("undo").do("challenge")
    with pytest.raises(Refused, match="settled while"):
        bench.table.act(Reading(challenge, Observation((5, 3), True)), SCRIPT)


@pytest.mark.parametrize("jump", [-3600, 0, 3600])
def test_a_robbery_lasts_six_seconds_whatever_the_wall_clock_does(bench, jump):
    bench.start("twelve_coins").do("rob")
    countdown = bench.cues[-1].countdown
    assert (countdown.shut_at - bench.now, countdown.bell_at - countdown.shut_at) == (COUNT_IN_SECONDS, 6)
    bench.wait(3).wall_ahead += jump
    assert bench.wait(4.49)["phase"] == "eyes_closed"
    assert bench.wait(0.1)["turn"] == "Bram"


def test_only_the_clock_rings_a_running_robberys_bell(bench):
    with pytest.raises(Refused, match="rings the bell itself"):
        bench.start("twelve_coins").do("rob").do("bell")


def test_only_the_new_bell_rings_after_a_robbery_is_undone(bench):
    bench.start("twelve_coins").do("rob").wait(5).sounds()
    assert bench.do("undo").do("rob").sounds() == ["hush", "done", "robbery"]
    assert bench.wait(7.4)["phase"] == "eyes_closed"
    assert bench.wait(0.2)["phase"] == "turn"


@pytest.mark.parametrize("pause", [lambda bench: bench.restart(), lambda bench: bench.do("thief").do("undo")])
def test_a_robbery_is_paused_by_a_restart_or_an_undo_and_is_run_again_or_ended(bench, pause):
    pause(bench.start("twelve_coins", robbery_seconds=3, robbery_sound="ticks").do("rob"))
    assert bench.wait(60)["paused"]
    assert bench.press("robbery")["countdown"]["noise"] == "ticks"
    assert bench.wait(4)["phase"] == "turn"
    assert bench.wait(2).do("undo").press("out")["turn"] == "Bram"


def test_renaming_does_not_disturb_a_robbery(bench):
    bench.start("twelve_coins").do("rob").wait(3).do("rename", player="Dov", to="Di")
    assert bench.wait(4.6)["phase"] == "turn"
