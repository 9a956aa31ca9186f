"""`companion read`: picture files in, one plain record each out."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from companion.vision import pictures
from companion.vision.reader import Reader


def read_files(files: Iterable[str], annotated: Path | None) -> Iterator[dict[str, Any]]:
    reader = Reader()
    for file in files:
        try:
            yield {"file": file} | _read(reader, Path(file), annotated)
        except pictures.PictureError as error:
            yield {"file": file, "error": str(error)}


def in_words(line: dict[str, Any]) -> str:
    faces = " ".join(str(face) for face in sorted((die["face"] for die in line["dice"]), reverse=True))
    return f"{line['file']}: {faces or 'no dice'}{' (not sure)' * (bool(faces) and not line['sure'])}"


def _read(reader: Reader, file: Path, annotated: Path | None) -> dict[str, Any]:
    photo = pictures.load_photo(file)
    began = time.perf_counter()
    reading = reader.read(photo.picture)
    ms = (time.perf_counter() - began) * 1000
    if annotated:
        annotated.mkdir(parents=True, exist_ok=True)
        marked = pictures.jpeg(pictures.annotate(photo.picture, reading.dice))
        _unused(annotated, file.stem).write_bytes(marked)
    dice = [
        {"face": die.face, "confidence": round(die.confidence, 4), "box": list(photo.full_size(die.box))}
        for die in reading.dice
    ]
    return {"dice": dice, "sure": reading.sure, "ms": round(ms, 2)}


def _unused(folder: Path, stem: str) -> Path:
    """Pictures from different folders may share a name, and nothing is ever overwritten."""
    path, number = folder / f"{stem}.read.jpg", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}.read-{number}.jpg"
    return path
