"""What the box says, and that a newcomer can learn a game from it."""

import pytest

from companion.table.innkeeper import Innkeeper
from companion.table.screen import screen_of
from hardware.audio.speech import Espeak
from hardware.audio.waveform import from_wav
from hardware.display.lettering import cut_lines


def test_he_does_not_repeat_himself_in_ten_rounds_of_four(bench):
    verdicts, openings = [], []
    bench.start()
    for _ in range(10):
        openings.append(bench.said()[-1].split("!")[0])
        while not bench["winner"]:
            liar = bench["turn"]
            bench.do("call", said="53").do("challenge").do("reveal", dice=[2, 1])
            verdicts.append(bench.said()[-1].split("!")[0].replace(liar, ""))
        bench.do("next_round")
    assert (len(set(verdicts)), len(set(openings))) == (30, 10)


def test_a_hosts_lines_are_dealt_with_his_own_and_stay_text(tmp_path):
    (tmp_path / "innkeeper.txt").write_text("# Ours\r\nLie: {player}, you %s toad!\r\n", "utf-16")
    innkeeper = Innkeeper(tmp_path)
    assert "{0}, you %s toad!" in {innkeeper.line("lie", "{0}") for _ in range(31)}


@pytest.mark.parametrize(
    ("line", "why"),
    [("lies: Oh!", '"lie" is'), ("lie: Oh!", "needs {player}"), ("shake: Go {on}", "has no blanks")],
)
def test_a_mistake_in_the_hosts_file_is_named_by_line_and_play_goes_on(bench, line, why):
    (bench.folder / "innkeeper.txt").write_text(f"lift: Up!\n\n{line}\n")
    (fault,) = bench.restart().start()["faults"].values()
    assert fault.startswith("innkeeper.txt, line 3: ") and why in fault


def test_holding_out_explains_each_game_in_under_a_minute_and_folds_nobody(bench):
    dice, coins = bench.press("out out", seconds=2.2).said()
    assert dice.startswith("Dishonest Dice.") and "hold Robbery" in coins
    for words in (dice, coins):
        samples, rate = from_wav(Espeak("en-gb").say(words))
        assert 20 < len(samples) / rate < 60
    assert bench.start().press("out", seconds=2.2).said()[-1].startswith("Dishonest Dice.")
    assert bench.out == []


def test_the_idle_box_says_how_to_start_either_game(bench):
    screen = screen_of(bench.table.snapshot, "10.0.0.2", "")
    assert "dice" in screen.title and "Robbery: coins" in screen.detail and not cut_lines(screen)


@pytest.mark.parametrize("keying", ["every_call", "challenges_only"])
@pytest.mark.parametrize("players", ["Ada Bram Cora", "A B C D E F G H"])
def test_the_prompts_of_a_round_of_dice_fit_the_display(bench, keying, players):
    bench.start(players=players, keying=keying)
    for key in [
        "dishonesty",
        "5",
        "3",
        "1",
        "dishonesty",
        "6",
        "6",
        "robbery",
        "undo",
        "out",
        "undo",
        "5",
        "3",
        "dishonesty",
    ]:
        bench.press(key, gap=1.5)
        assert bench["prompt"]["words"] not in cut_lines(screen_of(bench.table.snapshot, "", ""))
