"""A whole game of Twelve Coins through `demo --microphone PATH`, with talk in between: what is pressed.

The voice is synthetic and the coins are drawn. The only thing done by hand is to tip out the cups.
"""

import time

from benchmarks.hearing.hearing_round import Script, spoken_table

PLAYERS = ("Anna", "Daniel", "Sarah")
ANSWER, EYES_SHUT, COUNTING = 2.5, 3.0, 12.0  # seconds
GAME: Script = (
    ("I look", ANSWER),  # Anna
    ("Two pints of bitter and a packet of crisps, please.", ANSWER),
    ("Robbery!", EYES_SHUT),  # Daniel
    ("Thief!", 5.0),
    ("Sarah", ANSWER),  # who cried
    ("Anna", ANSWER),  # who was robbed
    ("Fourteen", ANSWER),
    ("No", ANSWER),  # nobody else
    ("Robbery!", EYES_SHUT),  # Sarah
    ("Peeker!", 5.0),
    ("Daniel", ANSWER),
    ("The blindfold", ANSWER),
    ("Yes", ANSWER),
    ("My brother used to play this every Friday night.", ANSWER),
    ("I call thirty-four", ANSWER),  # Anna
    ("Nobody", ANSWER),
    ("I swap", ANSWER),  # Daniel
    ("Go on then.", ANSWER),
    ("I call twenty-three", ANSWER),  # Sarah
    ("I contest", ANSWER),
    ("Anna", ANSWER),
    ("No", COUNTING),
    ("Yes", ANSWER),  # to the camera's counts
)
CUPS = {"Sarah": 20, "Anna": 37}


def main() -> None:
    with spoken_table(GAME, PLAYERS, "twelve_coins") as (table, seconds):
        table.post("/api/demo/tray", {"on": False}).accepted()  # a place for each seat
        end, seq = time.monotonic() + seconds, -1
        while time.monotonic() < end and not (view := table.view)["winner"]:
            if view["seq"] != seq:
                seq = view["seq"]
                print(view["news"], flush=True)
                for name, coins in CUPS.items() if view["phase"] == "revealing" else ():
                    table.post("/api/demo/coins", {"count": coins, "player": name}).accepted()
            time.sleep(0.3)
        if view["winner"] != "Anna":
            raise SystemExit(f"Anna should have won, but the game stands at: {view['news']}")
    print(f"{view['news']}\nAnna wins, with no press.")


if __name__ == "__main__":
    main()
