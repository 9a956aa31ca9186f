"""Picture files in, one plain record each out, for `companion count`."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from companion.vision.counter.coin_counter import MODELS, Counter
from companion.vision.counter.count import CountTrouble
from companion.vision.files import Record, describe_files
from companion.vision.pictures import Mark, Photo

ADVICE = {
    CountTrouble.HEAP: "spread them out",
    CountTrouble.EDGE: "move them in from the edge",
    CountTrouble.UNCLEAR: "spread them out, and clear other things away",
    CountTrouble.DARK: "the picture is too dark",
}


def count_files(files: Iterable[str], annotated: Path | None, models: Path | None = None) -> Iterator[Record]:
    """A record of the pieces in each file. One that is not sure names its `trouble`."""
    return describe_files(files, annotated, partial(_count, Counter(models or MODELS)), "count")


def count_in_words(record: Record) -> str:
    """One of `count_files`' records as a line for people."""
    line = f"{record['file']}: {record['count']} {'piece' if record['count'] == 1 else 'pieces'}"
    return line if record["sure"] else f"{line} (not sure: {ADVICE[record['trouble']]})"


def _count(counter: Counter, photo: Photo) -> tuple[Record, list[Mark]]:
    count = counter.count(photo.picture)
    pieces = [{"box": list(photo.full_size(piece.box))} for piece in count.pieces]
    record: Record = {"count": count.number, "pieces": pieces, "sure": count.sure}
    if count.trouble:
        record["trouble"] = count.trouble.value
    marks = [
        Mark(each.box, "?" if each.trouble else "", not each.trouble) for each in count.pieces + count.doubts
    ]
    return record, marks
