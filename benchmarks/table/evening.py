"""An evening of both games through the demo, by buttons, voice and phones in turn, with each result checked.

The table is drawn and the voice synthetic. The server, the camera service and the recogniser are real.
"""

import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from typing import Any

from benchmarks.client import Client
from benchmarks.served import Served, served
from companion.games.dishonest_dice.scores import LADDER, Score, spoken

NAMES = ["Ada", "Bram", "Cora", "Dov"]
ROUNDS, PATIENCE, PAUSE = 2, 25.0, 1.5


class Evening:
    """Four players, each with a phone."""

    def __init__(self, table: Served) -> None:
        self.table, self.tally = table, Counter[str]()
        self._phones: dict[str, Client] = {}
        self._devices = cycle(("buttons", "voice", "phone", "voice"))

    def seat_everyone(self) -> None:
        self.table.start(players=NAMES, on_tab=True)
        for name in NAMES:
            self._phones[name] = self.table.phone()
            self._phones[name].post("/join/seat", {"seat": name}).accepted()
        self.table.press("1", seconds=1.3)
        for name in NAMES:
            self._until(lambda now, name=name: now["roll_call"] == name)
            self._cup("lift", name)
        self._until(lambda now: now["roll_call"] is None)

    def play_dice(self) -> None:
        while self.table.view["phase"] != "over":
            dice = {name: self._cup("shake", name)["dice"] for name in NAMES}
            time.sleep(PAUSE)
            caller = self.table.view["turn"]
            held = Score.of(tuple(dice[caller]))
            said = str(held if self.tally["verdicts"] % 2 or held == LADDER[-1] else LADDER[-1])
            self._move(caller, list(said), spoken(said), do="call", said=said)
            self._until(lambda now, said=said: now["to_beat"] == said)
            time.sleep(2 * PAUSE)
            self._move(self.table.view["turn"], ["dishonesty"], "Dishonesty!", do="challenge")
            self._until(lambda now: now["reveal"] or now["lifted"])
            self._cup("lift", caller)
            verdict = self._until(lambda now: now["verdict"])["verdict"]
            assert (verdict["caller"], verdict["called"]) == (caller, said), verdict
            assert Score.of(tuple(verdict["dice"])) == held, verdict
            self.tally["verdicts"] += 1
            time.sleep(4 * PAUSE)

    def play_coins(self) -> None:
        table = self.table
        table.start("twelve_coins", players=NAMES)
        self._say("Robbery!")
        self._until(lambda now: now["takes_cries"])
        self._phones["Bram"].do("thief")
        self._phones["Bram"].do("settle", by="Bram", stolen={"Cora": 6}, court=0)
        time.sleep(2 * PAUSE)
        self._say("I call twenty-three")
        self._until(lambda now: now["phase"] == "claim")
        self._phones["Cora"].do("contest", player="Cora")
        table.press("4", "out")
        cups = {"Bram": 19, "Cora": 22, "Dov": 14}
        for name, count in cups.items():
            self._cup("coins", name, count=count)
        self._until(lambda now: now["reveal"]["guess"] == list(cups.values()))
        time.sleep(PAUSE)
        assert {cup["player"]: cup["coins"] for cup in table.press("dishonesty")["cups"]} == cups
        self._phones["Cora"].do("skip")
        assert table.do("show", player="Cora", coins=table.view["target"])["winner"] == "Cora"
        self.tally["games of Twelve Coins"] += 1

    def _move(self, player: str, keys: list[str], words: str, **command: Any) -> None:
        device = next(self._devices)
        self.tally[f"dice moves by {device}"] += 1
        if device == "buttons":
            self.table.press(*keys)
        elif device == "voice":
            self._say(words)
        else:
            self._phones[player].do(**command)
            next(self._devices)  # so that no device keeps to calls, or to challenges

    def _say(self, words: str) -> None:
        assert self.table.post("/api/demo/say", {"words": words}).status == 200

    def _cup(self, what: str, player: str, **fields: int) -> dict[str, Any]:
        return self.table.post(f"/api/demo/{what}", {"player": player, **fields}).accepted()

    def _until(self, is_so: Callable[..., object]) -> dict[str, Any]:
        end = time.monotonic() + PATIENCE
        while not is_so(now := self.table.view | self.table.get("/api/status").accepted()):
            assert time.monotonic() < end, (
                f"The table is stuck at {now['prompt']}: {now['flash']} {now['reveal']}"
            )
            time.sleep(0.1)
        return now


def main() -> None:
    with served("demo") as table:
        evening = Evening(table)
        evening.seat_everyone()
        for number in range(ROUNDS):
            if number:
                table.press("out")
            evening.play_dice()
        evening.play_coins()
    print("All right:", ", ".join(f"{count} {what}" for what, count in evening.tally.items()))


if __name__ == "__main__":
    main()
