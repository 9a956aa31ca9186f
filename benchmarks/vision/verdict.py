"""From starting the demo to its first board, and from "Dishonesty" going down to the verdict on a phone.

The dice are at rest before the press. Each time includes the request that works the mock pin, and the commit.
"""

import time

from benchmarks.client import messages
from benchmarks.harness.figures import spread
from benchmarks.served import Served, served

STARTS, CHALLENGES = 5, 30
AT_REST = 1.5  # seconds, which also outlasts the box's deafness after a verdict


def challenge(table: Served) -> float:
    if table.view["phase"] == "over":
        table.do("next_round")
    dice = table.post("/api/demo/shake").accepted()["dice"]
    table.do("call", said="53")
    table.post("/api/demo/lift").accepted()
    with table.stream("/live/board") as phone:
        seq = next(messages(phone))["seq"]
        time.sleep(AT_REST)
        pressed_at = time.monotonic()
        table.post("/api/demo/finger", {"button": "dishonesty", "down": True}).accepted()
        next(message for message in messages(phone) if message["seq"] == seq + 2)
        took = time.monotonic() - pressed_at
    table.post("/api/demo/finger", {"button": "dishonesty", "down": False}).accepted()
    assert sorted(table.view["verdict"]["dice"]) == sorted(dice)
    return took


def ready_in() -> float:
    with served("demo") as table:
        return table.ready_in


def main() -> None:
    print("Ready:", spread([ready_in() for _ in range(STARTS)]))
    with served("demo") as table:
        table.start()
        print("Press to verdict:", spread([challenge(table) for _ in range(CHALLENGES)]))
        print(f"Most memory: {table.megabytes():.0f} MB")


if __name__ == "__main__":
    main()
