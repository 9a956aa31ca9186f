"""Simulated reveals of real photos: a drawn cup is lifted off each, in a trembling, compressed video.

    ./run bench reveals_photos FOLDER [--seed 0] [--count N]     each two-dice photo in its labels.jsonl
    ./run bench reveals_photos PHOTO --video FILE.mp4 [--lift-at 10]     a video to give to --camera

The cup goes up, the dice lie for a second or two, and a hand scoops them away. Nothing is keyed.
The reader says where the cups must stand, and the table under the dice is painted in.
"""

import argparse
import json
import math
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from benchmarks.vision import reveals_film as props
from benchmarks.vision.reveals_film import Actor, Film
from benchmarks.vision.reveals_lens import Lens
from benchmarks.vision.reveals_play import READING_TAKES, UNKEYED, RevealCase, RevealOutcome, play, report
from companion.sensors import Question
from companion.vision import boxes, pictures
from companion.vision.reader.shared import Read, load_reader
from companion.vision.reading import Box, Picture
from hardware.cameras.files import VideoFile
from training.render.chance import Chance

_SIDE, _FRAMES_A_SECOND = 1280, 12
_AFTER_THE_LIFT = 4.5  # seconds of film
_SHADOW = 0.4  # die widths around a die that go with it


def film_of(photo: Picture, read: Read, chance: Chance, lifted_at: float, worst: bool = False) -> Film:
    """Raises ValueError if the reader finds nothing to put a cup over."""
    zoom = _SIDE / max(photo.shape)
    size = 2 * round(photo.shape[1] * zoom / 2), 2 * round(photo.shape[0] * zoom / 2)
    photo = cv2.resize(photo, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    dice = [die.box for die in sorted(read(photo).dice, key=lambda die: -die.confidence)[:2]]
    if not dice:
        raise ValueError("The reader sees no dice in the photo.")
    film = Film(_without(photo, dice), Lens.drawn(chance, lifted_at + 1, worst))
    film.lens.wobble.thumps.append(lifted_at + chance.uniform(-0.5, 0.5))
    scooped_at = lifted_at + chance.uniform(1.6, 2.6)
    for box in dice:
        patch = boxes.inside(boxes.grown(box, _SHADOW), photo)
        sprite = cv2.cvtColor(boxes.cut_out(photo, patch), cv2.COLOR_BGR2BGRA)
        film.actors.append(Actor(sprite, [(0, boxes.centre(patch))], 1, (-math.inf, scooped_at)))
        film.reach(boxes.centre(box), scooped_at - 0.1, scooped_at + 0.1, boxes.side(box), tone=0)
    _lift_a_cup(film, dice, lifted_at)
    return film


def _without(photo: Picture, dice: list[Box]) -> Picture:
    mask = np.zeros(photo.shape[:2], np.uint8)
    for box in dice:
        boxes.cut_out(mask, boxes.grown(box, _SHADOW - 0.1))[:] = 255
    return cv2.inpaint(photo, mask, 3, cv2.INPAINT_TELEA)


def _lift_a_cup(film: Film, dice: list[Box], at: float) -> None:
    """One that is wide enough for both dice, however far apart they lie."""
    both, width = boxes.around(dice), boxes.side(dice[0])
    spot, span = boxes.centre(both), math.dist(both[:2], both[2:])
    cup_scale = max(width, span / 4)
    cup = Actor(props.sized(props.cup(), cup_scale), [(0, spot)], layer=2)
    cup.go(at, 0.4, film.beyond(spot, cup_scale))
    film.actors.append(cup)
    film.reach(spot, at - 0.2, at, width, tone=0)


def write_video(film: Film, seconds: float, path: Path) -> None:
    video = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*"mp4v"), _FRAMES_A_SECOND, film.table.shape[1::-1]
    )
    if not video.isOpened():
        raise ValueError(f"{path} cannot be written as an MPEG-4 video.")
    for number in range(round(seconds * _FRAMES_A_SECOND)):
        video.write(film.picture(number / _FRAMES_A_SECOND))
    video.release()


def play_photo(photo: Picture, faces: list[int], name: str, seed: int, read: Read) -> RevealOutcome:
    chance = Chance(f"{seed} {name}")
    lifted_at, worst = chance.uniform(2, 2.5), chance.odds(0.3)
    pressed_at = lifted_at + chance.uniform(-1, 1)
    question = Question(pressed_at, pressed_at - UNKEYED, estimated=True)
    plot = "every fault at its worst" if worst else "some faults"
    case = RevealCase(
        name, plot, question, tuple(sorted(faces, reverse=True)), lifted_at, chance.choice(READING_TAKES)
    )
    try:
        film = film_of(photo, read, chance, lifted_at, worst)
    except ValueError:  # it still counts, as a reveal that is not settled
        film = Film(photo, Lens.drawn(chance, lifted_at))
    film.lens.quality = 0  # the video's own compression takes its place
    with tempfile.TemporaryDirectory() as folder:
        write_video(film, lifted_at + _AFTER_THE_LIFT, path := Path(folder) / "reveal.mp4")
        return play(case, lambda clock: VideoFile(path, clock.now), read)


def _play_folder(folder: Path, seed: int, count: int | None, read: Read) -> str | None:
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    pairs = [label for label in labels if len(label["faces"]) == 2][:count]
    if not pairs:
        return f"{folder} has no photo of two dice."
    return report(
        [play_photo(pictures.load(folder / p["file"]), p["faces"], p["file"], seed, read) for p in pairs]
    )


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, help="only the first so many photos")
    parser.add_argument("--video", type=Path, help="write this, with every fault at its worst")
    parser.add_argument("--lift-at", type=float, default=10, help="seconds into that video")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    try:
        if options.video is None:
            return _play_folder(options.path, options.seed, options.count, load_reader())
        photo, chance = pictures.load(options.path), Chance(options.seed)
        film = film_of(photo, load_reader(), chance, options.lift_at, worst=True)
        write_video(film, options.lift_at + _AFTER_THE_LIFT, options.video)
    except (OSError, ValueError) as error:
        return str(error)
    return None


if __name__ == "__main__":
    sys.exit(main())
