"""How the counter does on a folder of photos with a labels.jsonl of `file`, `count` and perhaps `source`."""

import argparse
import json
import sys
from pathlib import Path

from benchmarks.vision.counter_hough import hough_circles
from benchmarks.vision.counter_tally import CountTally, add_options
from companion.vision import pictures
from companion.vision.counter import Counter
from training.coins.trials import count_outcome


def main(arguments: list[str] | None = None) -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    add_options(parser)
    options = parser.parse_args(arguments)
    labels = options.folder / "labels.jsonl"
    if not labels.is_file():
        return f"There is no labels.jsonl in {options.folder}."
    counter, tally = Counter(options.models), CountTally()
    for label in map(json.loads, labels.read_text().splitlines()):
        try:
            picture = pictures.load(options.folder / label["file"])
        except pictures.PictureError as error:
            return f"{label['file']}: {error}"
        count = counter.count(picture)
        tally.add(label.get("source", "photos"), label["count"], count, hough_circles(picture))
        if (outcome := count_outcome(label["count"], count)) != "right":
            said = f"{count.number} ({count.trouble or 'sure'})"
            print(f"{outcome}: {label['file']} shows {label['count']}, counted as {said}")
    print(tally.table())
    return tally.failure(options)


if __name__ == "__main__":
    sys.exit(main())
