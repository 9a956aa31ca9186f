"""Picture files in, one plain record each out, for `companion read` and `companion count`."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from companion.vision import pictures
from companion.vision.pictures import Mark, Photo
from companion.vision.reader import MODELS, Reader

Record = dict[str, Any]
Examine = Callable[[Photo], tuple[Record, list[Mark]]]


def describe_files(
    files: Iterable[str], annotated: Path | None, examine: Examine, suffix: str
) -> Iterator[Record]:
    """For each file, its name with either an `error`, or what `examine` says of it and the `ms` that took.

    If a folder is given as `annotated`, each picture is saved there with its marks, as NAME.`suffix`.jpg.
    """
    for file in files:
        try:
            photo = pictures.load_photo(file)
        except pictures.PictureError as error:
            yield {"file": file, "error": str(error)}
            continue
        began = time.perf_counter()
        record, marks = examine(photo)
        ms = (time.perf_counter() - began) * 1000
        if annotated:
            annotated.mkdir(parents=True, exist_ok=True)
            marked = pictures.jpeg(pictures.draw_marks(photo.picture, marks))
            _unused(annotated, f"{Path(file).stem}.{suffix}").write_bytes(marked)
        yield {"file": file, **record, "ms": round(ms, 2)}


def read_files(files: Iterable[str], annotated: Path | None, models: Path | None = None) -> Iterator[Record]:
    """A record of the dice in each file. Raises `ModelError` if the folder `models` holds no model."""
    return describe_files(files, annotated, partial(_read, Reader(models or MODELS)), "read")


def in_words(record: Record) -> str:
    """One of `read_files`' records as a line for people."""
    faces = " ".join(str(face) for face in sorted((die["face"] for die in record["dice"]), reverse=True))
    notes = ["not sure"] if faces and not record["sure"] else []
    if "numeral_dice" in record:
        notes.append("dice with numerals are not read")
    return f"{record['file']}: {faces or 'no dice'}" + (f" ({'; '.join(notes)})" if notes else "")


def _read(reader: Reader, photo: Photo) -> tuple[Record, list[Mark]]:
    reading = reader.read(photo.picture)
    dice = [
        {"face": die.face, "confidence": round(die.confidence, 4), "box": list(photo.full_size(die.box))}
        for die in reading.dice
    ]
    record: Record = {"dice": dice, "sure": reading.sure}
    if reading.numeral_dice:
        record["numeral_dice"] = [list(photo.full_size(box)) for box in reading.numeral_dice]
    return record, [pictures.die_mark(die) for die in reading.dice]


def _unused(folder: Path, stem: str) -> Path:
    """Pictures from different folders may share a name, and nothing is ever overwritten."""
    path, number = folder / f"{stem}.jpg", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.jpg"
    return path
