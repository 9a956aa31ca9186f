"""Challenges on end, with phones coming and going: do memory, threads or files grow?

The camera looks in each. It needs half a second of stillness, so in three of four the keys get there first.
"""

import argparse
import time

import psutil

from benchmarks.served import Served, served

REPORTS = 10
GLANCE = 0.1
LEFT_TO_THE_CAMERA = 4  # one in this many


def challenge(table: Served, patient: bool) -> bool:
    """Whether the camera settled it. The cup goes up after the press, with a phone watching."""
    if table.view["phase"] == "over":
        table.do("next_round")
    dice = table.post("/api/demo/shake").accepted()["dice"]
    with table.stream("/live/board"):
        table.do("call", said="53")
        table.do("challenge")
        table.post("/api/demo/lift").accepted()
        while (reveal := table.get("/api/status").json["reveal"]) and patient and not reveal["trouble"]:
            time.sleep(GLANCE)
    if reveal:
        table.send("reveal", dice=dice)
    view = table.view
    assert sorted(view["verdict"]["dice"]) == sorted(dice), f"{dice} were judged as {view['verdict']}"
    if view["evidence"]["picture"]:
        assert table.get(f"/evidence/{view['evidence']['picture']}").status == 200
    return bool(view["evidence"]["by"] == "camera")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="a thousand take about three minutes")
    each = max(1, parser.parse_args().count // REPORTS)
    with served("demo") as table:
        table.start()
        process, by_camera = psutil.Process(table.process.pid), 0
        for report in range(1, REPORTS + 1):
            by_camera += sum(challenge(table, n % LEFT_TO_THE_CAMERA == 0) for n in range(each))
            time.sleep(2)  # for the last phones' streams to be closed
            print(
                f"{report * each:6} challenges, {by_camera:6} by camera: {table.megabytes('VmRSS'):.0f} MB, "
                f"{process.num_threads()} threads, {process.num_fds()} open files",
                flush=True,
            )
        print(f"Most memory: {table.megabytes():.0f} MB")


if __name__ == "__main__":
    main()
