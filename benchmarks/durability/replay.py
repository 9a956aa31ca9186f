"""How the memory of `companion replay` grows with the length of one game."""

import argparse
import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.served import COMPANION
from companion.cli import LARGEST_REPLAY

START = {"do": "start", "game": "dishonest_dice", "players": ["A", "B"], "wager": {"amount": 1, "unit": "g"}}
TWO_MOVES = '{"do":"fold"}\n{"do":"next_round"}\n'
SHORT = 2000


def most_megabytes(moves: int) -> float:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "game.jsonl")
        path.write_text(f"{json.dumps(START)}\n{TWO_MOVES * (moves // 2)}")
        with subprocess.Popen([*COMPANION, "replay", path], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    count = parser.parse_args().count
    short, long = most_megabytes(SHORT), most_megabytes(count)
    per_move, most_moves = (long - short) / (count - SHORT), 2 * LARGEST_REPLAY // len(TWO_MOVES)
    largest = short + per_move * most_moves
    print(f"{SHORT:,} moves: {short:.1f} MB. {count:,} moves: {long:.1f} MB")
    print(f"At that rate the largest file, of {most_moves:,} moves, takes {largest:.0f} MB")


if __name__ == "__main__":
    main()
