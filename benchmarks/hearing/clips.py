"""Labelled clips: real ones from a folder, or synthetic ones."""

import json
from pathlib import Path

from benchmarks.hearing.voices import Clip, synthetic_clips
from companion.hearing import RATE, Floats, from_pcm
from companion.hearing.recordings import load_recording

LONG_TALK = 2 * RATE


def load_clips(folder: Path | None) -> list[Clip]:
    """A folder's labels.jsonl has a line a clip: its `file`, and `said` ("53", or null for talk)."""
    if folder is None:
        return list(synthetic_clips())
    clips = []
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        sound = from_pcm(load_recording(folder / label["file"]))
        clips.append(Clip(sound, label["said"], label.get("words", ""), speaker=label.get("speaker", "")))
    return clips


def crowd_of(clips: list[Clip]) -> list[Floats]:
    """The longer talk, for the people in the background."""
    return [clip.sound for clip in clips if clip.meaning is None and len(clip.sound) > LONG_TALK]
