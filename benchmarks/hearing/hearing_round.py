"""A spoken game through `demo --microphone PATH`: who wins, and what is pressed.

The voices are synthetic and the dice are drawn. A script says the calls with talk between them, and the only
thing done by hand is to shake and lift the cup.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness.bare import BareTable
from benchmarks.hearing.voices import natural_voice
from benchmarks.served import Served, served
from companion.games.core.protocol import View
from companion.hearing import RATE
from hardware.audio.waveform import as_wav

PLAYERS = ("Ada", "Bram", "Cora", "Dov", "Edda", "Finn")
WAGER = {"amount": 5, "unit": "gold"}
LEAD_IN = 4.0  # seconds for the table to start
USUAL_GAP = 1.2
# Each line, and the seconds of quiet after it. Every challenged call is a double, and so a lie: see `shake`.
Script = Sequence[tuple[str, float]]
ROUND: Script = (
    ("forty-two", USUAL_GAP),  # Ada
    ("Two pints of bitter and a packet of crisps, please.", USUAL_GAP),
    ("I have sixty-one", USUAL_GAP),  # Bram
    ("sixty-one", USUAL_GAP),  # Bram again, louder
    ("double six", USUAL_GAP),  # Cora
    ("Dishonesty!", 3.5),  # Dov: Cora is out
    ("double six", USUAL_GAP),  # a jeer
    ("She had fifty three last time, and nobody believed her.", USUAL_GAP),
    ("fifty-four", USUAL_GAP),  # Dov
    ("I fold", 2.0),  # Edda
    ("I fold", USUAL_GAP),  # Finn
    ("Go on then.", USUAL_GAP),
    ("double five", USUAL_GAP),  # Ada
    ("Dishonesty!", 5.0),  # Bram: Ada is out
    ("sixty-three", USUAL_GAP),  # Bram
    ("Your turn.", USUAL_GAP),
    ("I fold", 2.0),  # Dov: Bram wins
    ("Next round.", USUAL_GAP),
)
KEYED = "4 2, 6 1, 6 6, Dishonesty, 5 4, Out, Out, 5 5, Dishonesty, 6 3, Out, Out"  # the same round


def record(script: Script, path: Path) -> float:
    """Writes the script as a sound file, over a faint hiss, and gives its length in seconds."""
    with natural_voice() as say:
        lines = [np.pad(say(words) / 2, (0, round(gap * RATE))) for words, gap in script]
    sound = np.pad(np.concatenate(lines), (round(LEAD_IN * RATE), 0))
    sound += np.random.default_rng(0).standard_normal(len(sound), np.float32) / 5000
    path.write_bytes(as_wav(sound.astype(np.float32), RATE))
    return len(sound) / RATE


def shake(table: Served) -> None:
    while len(set(table.post("/api/demo/shake").accepted()["dice"])) == 1:
        pass


def play(table: Served, seconds: float) -> Iterator[View]:
    """Each new view, until the time is up. The cup is lifted whenever the box has heard "Dishonesty!"."""
    end, seq, is_up = time.monotonic() + seconds, -1, False
    shake(table)
    while time.monotonic() < end:
        view, lifted = table.view, table.get("/api/status").accepted()["lifted"]
        if view["seq"] != seq:
            seq = view["seq"]
            if is_up and not lifted:
                shake(table)
                is_up = False
            yield view
        if lifted and not is_up:
            table.post("/api/demo/lift").accepted()
            is_up = True
        time.sleep(0.2)


@contextmanager
def spoken_table(
    script: Script, players: Sequence[str], game: str = "dishonest_dice"
) -> Iterator[tuple[Served, float]]:
    """A table with a game begun, which is hearing the script, and the script's seconds."""
    with TemporaryDirectory() as scratch:
        seconds = record(script, path := Path(scratch, "round.wav"))
        (data := Path(scratch, "data")).mkdir()
        with closing(BareTable(data)) as bare:  # beforehand, since the recording does not wait
            bare.play({"do": "start", "game": game, "players": list(players), "wager": WAGER})
        with served("demo", "--microphone", str(path), data=data) as table:
            yield table, seconds


def main() -> None:
    with spoken_table(ROUND, PLAYERS) as (table, seconds):
        winners = []
        for view in play(table, seconds):
            print(view["news"])
            winners += [view["winner"]] if view["winner"] else []
        if winners != ["Bram"] or table.view["round"] != 2:
            raise SystemExit(f"Bram should have won, and round 2 begun. The winners were {winners}.")
    print(f"Bram wins, with no press. Keyed, this round takes {len(KEYED.split())} presses.")


if __name__ == "__main__":
    main()
