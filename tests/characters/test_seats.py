import pytest

from companion.characters.luck import KEY_FILE, Luck
from companion.chronicle.night import chronicle_of
from companion.chronicle.standings import everyone, standings
from companion.games.core.errors import Refused
from companion.store.tallies import ALL_TIME
from companion.table.game_defaults import regulars
from tests.games.playing import Playing


def own_character(tavern, habits):
    tavern.seats.cast.folder.mkdir(exist_ok=True)
    (tavern.seats.cast.folder / "tom.txt").write_text(f"name: Tom\n{habits}")
    return tavern.wait(1)


def test_a_character_challenges_after_a_pause_and_the_camera_judges_real_dice(tavern):
    tavern.sit("Ada Vesper").do("call", said="66").wait(1)
    assert (tavern["turn"], tavern["phase"]) == ("Vesper", "calling")
    tavern.wait(2)
    assert tavern.cues[-1].words.startswith("Vesper: Dishonesty. ")
    assert "Ada" in tavern.cues[-1].words
    assert tavern.camera.question.company == {"ada"}
    tavern.camera.see(5, 3)
    assert tavern["winner"] == "Vesper"
    assert tavern.cues[-1].aside.startswith("Vesper: ")


def test_the_box_shows_and_says_a_challenged_characters_dice_with_nobody_elses_picture(tavern):
    tavern.sit("Ada Bram Odile Cora").order("Odile", "66").do("call", said="21").do("challenge").camera.see(
        3, 1
    )
    dice = tavern.do("call", said="21").until_a_move().dice()["Odile"]
    tavern.press("dishonesty")
    assert (tavern["verdict"]["dice"], tavern["evidence"], tavern.camera.looking) == (dice, None, False)
    assert tavern.cues[-1].words.startswith("Odile had ")
    assert tavern.store.log.latest().evidence.picture is None


def test_a_spoken_challenge_of_a_character_is_asked_about_since_no_cup_goes_up(tavern):
    tavern.sit("Odile Ada").order("Odile", "66").until_a_move().wait(3).hear("challenge")
    assert (tavern.cues[-1].words, tavern["verdict"]) == ("Ada challenges Odile's six-six?", None)
    assert tavern.wait(2).hear("answer", yes=True)["verdict"]["challenger"] == "Ada"


def test_a_press_is_not_taken_for_the_challenge_of_one_whose_call_may_have_been_missed(tavern):
    tavern.sit("Odile Ada Bram").order("Odile", "31").until_a_move().wait(3)
    tavern.hear("call", sure=False, said="53").wait(3).press("dishonesty")
    assert (tavern.cues[-1].words, tavern["verdict"]) == ("Is that Ada's challenge?", None)
    assert tavern.wait(2).press("dishonesty")["verdict"]["challenger"] == "Ada"


@pytest.mark.parametrize("players", [2, 5, 12])
def test_characters_alone_play_whole_rounds_with_no_pause(tavern, players):
    kinds = {f"C{n}": ("cardsharp", "cutpurse", "soldier", "merchant")[n % 4] for n in range(players)}
    tavern.sit(" ".join(kinds), kinds, pace="instant", reshake="everyone")
    while tavern.table.catch_up() == tavern.now:
        pass
    assert (tavern["phase"], tavern["flash"]) == ("over", "")


def test_undo_and_a_restart_give_no_new_throw_and_no_new_move(tavern):
    tavern.sit("Ada Brakka Wick").do("call", said="21")
    dice, first = tavern.dice(), tavern.until_a_move()["news"]
    tavern.do("undo").do("undo").restart()
    assert tavern.dice() == dice
    assert tavern.do("call", said="21").until_a_move()["news"] == first


def test_each_table_throws_its_own_fair_dice(tmp_path):
    state = Playing("dishonest_dice").sitting.state
    (tmp_path / "other").mkdir()
    throws, others = (
        [luck.dice(state, game, 1) for game in range(1200)]
        for luck in map(Luck, (tmp_path, tmp_path / "other"))
    )
    assert throws != others
    assert len(set(throws)) == 36


def test_a_full_disk_delays_the_first_throw_and_not_the_start(tavern):
    (tavern.folder / KEY_FILE).unlink()
    (full := (tavern.folder / KEY_FILE).with_suffix(".new")).symlink_to("/dev/full")
    tavern.restart().sit("Odile Ada").wait(5)
    assert (tavern["to_beat"], "disk is full" in tavern["faults"]["disk"]) == (None, True)
    full.unlink()
    assert tavern.until_a_move()["faults"] == {}


def test_after_an_undo_it_waits_for_people_to_mend_things_even_at_an_instant_pace(tavern):
    tavern.sit("Ada Odile Bram", pace="instant").do("call", said="21").do("undo").wait(15).restart().wait(15)
    assert (tavern["to_beat"], tavern["characters"]["waits_for"]) == ("21", "mending")
    assert tavern.do("undo").do("call", said="31")["turn"] == "Bram"
    assert tavern.do("undo").wait(21)["turn"] == "Bram"


def test_it_does_not_talk_over_someone_who_is_mending_a_verdict(tavern):
    tavern.sit("Ada Bram Odile").do("call", said="21").do("challenge").camera.see(2, 1)
    tavern.wait(2).press("robbery 3").wait(5).press("1 dishonesty")
    assert tavern.out == ["Ada"]


def test_robbery_on_the_box_catches_a_cheat_who_gave_a_tell(tavern):
    own_character(tavern, "cheats: 100\ndoubts: 0\ntell: He coughs.").sit("Ada Bram Tom", {"Tom": "tom"})
    assert len(set(tavern.dice()["Tom"])) == 2
    tavern.do("call", said="65", player="Bram").until_a_move()
    assert tavern.cues[-1].words.endswith("He coughs.")
    tavern.wait(2).press("robbery 2")
    assert (tavern.out, tavern.cues[-1].words) == (["Tom"], "Bram caught Tom turning a die! Ada opens.")


def test_it_remembers_tonight_who_lied_to_it(tavern):
    own_character(tavern, "grudge: {player} again!\nchallenge: Lift it, {player}.")
    heard = []
    for name, shown in [("Ada", [2, 1]), ("Bram", [6, 6])] * 2:
        tavern.sit(f"{name} Tom", {"Tom": "tom"}, pace="instant").do("call", said="66")
        heard.append(tavern["remark"]["line"])
        tavern.do("reveal", dice=shown).restart()
    assert heard == ["Lift it, Ada.", "Lift it, Bram.", "Ada again!", "Lift it, Bram."]


def test_a_held_character_waits_for_the_game_masters_move(tavern):
    tavern.sit("Ada Brakka").order("Brakka", "hold").do("call", said="53").wait(60)
    assert (tavern["turn"], tavern["characters"]["waits_for"]) == ("Brakka", "game master")
    with pytest.raises(Refused, match="Brakka cannot play 41 now"):
        tavern.order("Brakka", "41")
    assert tavern.order("Brakka", "54").wait(1)["to_beat"] == "54"
    assert tavern.do("call", said="66").order("Brakka", "play").wait(3)["phase"] == "revealing"


def test_only_the_box_throws_for_a_character_and_only_known_ones_are_seated(tavern):
    with pytest.raises(Refused, match="There is no character 'dragon': choose from cardsharp"):
        tavern.sit("Ada Smaug", {"Smaug": "dragon"})
    with pytest.raises(Refused, match="Only a character sends that"):
        tavern.sit("Wick Ada").do("play", player="Wick", dice=[6, 6], move="66")


def test_a_mistake_in_a_file_is_shown_until_it_is_mended(tavern):
    assert own_character(tavern, "bluffs: lots")["faults"]["characters"].startswith("tom.txt, line 2: ")
    assert own_character(tavern, "bluffs: 5")["faults"] == {}


def test_the_key_1_deals_in_a_character_from_the_box(tavern):
    tavern.press("1 1").wait(1).press("dishonesty")
    assert [(each["name"], each["character"]) for each in tavern["players"]] == [
        ("Seat 1", None),
        ("Wick", "cutpurse"),
    ]
    tavern.wait(1).press("out").wait(1).press("1").wait(1).press("dishonesty").wait(1).press("out")
    assert (tavern["round"], tavern["players"][-1]["character"]) == (2, "cardsharp")


def test_a_character_is_never_the_person_of_the_same_name(tavern):
    tavern.sit("Ada Wick", {}).do("fold").sit("Ada Wick", pace="instant").do("call", said="66").do(
        "reveal", dice=[2, 1]
    )
    store = tavern.store
    assert {each.name: each.wins for each in standings(store, ALL_TIME)} == {
        "Ada": 0,
        "Wick": 1,
        "Wick (character)": 1,
    }
    assert regulars(store) == [each.name for each in everyone(store, ())] == ["Ada", "Wick"]
    honours = {each.title: each.name for each in chronicle_of(store, store.nights()[0]).honours()}
    assert honours["Sharpest challenger"] == "Wick (character)"
