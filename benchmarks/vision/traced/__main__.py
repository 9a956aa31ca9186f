"""Write the reporting sets for `reader_photos` and `counter_photos`, into OUT/dice and OUT/coins."""

import argparse
import itertools
import json
import shutil
import sys
from pathlib import Path
from random import Random

import cv2

from benchmarks.vision.traced import coins, dice
from benchmarks.vision.traced.studio import photographed


def main() -> str | None:
    parser = argparse.ArgumentParser("python -m benchmarks.vision.traced", description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--each", type=int, default=6, help="pictures of each kind")
    parser.add_argument("--seed", default="report")
    options = parser.parse_args()
    if not shutil.which("povray"):
        return "This needs POV-Ray: install Debian's povray."
    for name, kinds, compose in (("dice", dice.KINDS, dice.throw), ("coins", coins.KINDS, coins.spill)):
        (folder := options.out / name).mkdir(parents=True, exist_ok=True)
        with (folder / "labels.jsonl").open("w") as labels:
            for kind, number in itertools.product(kinds, range(options.each)):
                random, file = (
                    Random(f"{options.seed} {kind} {number}"),
                    f"{kind.replace(' ', '-')}-{number}.jpg",
                )
                scene = compose(kind, random)
                cv2.imwrite(str(folder / file), photographed(scene, random))
                print(json.dumps({"file": file, "source": kind, **scene.label}), file=labels, flush=True)
    return None


if __name__ == "__main__":
    sys.exit(main())
