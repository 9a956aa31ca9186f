"""How the reader does on a folder of photos with a labels.jsonl of `file`, `faces` and perhaps `source`."""

import argparse
import json
import sys
from pathlib import Path

import cv2

from benchmarks.vision.reader_tally import OutcomeTable, add_pass_marks
from companion.vision.reader import MODELS, Reader
from training.scoring import outcome


def score(folder: Path, reader: Reader) -> OutcomeTable:
    tally = OutcomeTable()
    for line in (folder / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        picture = cv2.imread(str(folder / label["file"]))
        if picture is None:
            sys.exit(f"{folder / label['file']} is missing or is not a picture.")
        reading = reader.read(picture)
        tally.count(label.get("source", "photos"), label["faces"], reading)
        if (result := outcome(label["faces"], reading)) != "right":
            seen = sorted(die.face for die in reading.dice)
            print(f"{result}: {label['file']} shows {label['faces']}, read as {seen}")
    return tally


def main(arguments: list[str] | None = None) -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", type=Path, default=MODELS)
    add_pass_marks(parser)
    options = parser.parse_args(arguments)
    if not (options.folder / "labels.jsonl").is_file():
        return f"There is no labels.jsonl in {options.folder}."
    tally = score(options.folder, Reader(options.models))
    print(tally.table())
    return tally.failure(options)


if __name__ == "__main__":
    sys.exit(main())
