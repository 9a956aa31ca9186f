"""Train the dice reader: python -m training PACKAGES PHOTOS WORK. Run it again to carry on after a stop."""

import argparse
import sys
from pathlib import Path

import cv2

from training.calibrate import calibrate
from training.mine import mine, mine_lookalikes
from training.render.chance import Chance
from training.schedules import FROM_A_MODEL, FROM_SCRATCH, ROUNDS
from training.source_images import SourceImages, add_source_arguments, gather

SETS, HELD_OUT_SETS = 1200, 150  # of three dice each
TRIALS_EACH = 40
LOOKALIKE_TABLES = 300


def retrain(options: argparse.Namespace) -> None:
    """Train in rounds, export, and set the thresholds."""
    from training.courses import COURSES  # these need torch, and --help should not
    from training.export import average_with, export
    from training.fit import Trainer, fit

    work, models = options.work, options.work / "models"
    sources, held_out = gather(options.packages, options.photos, options.clutter)
    schedules = {
        name: schedule._replace(steps=max(len(ROUNDS), round(schedule.steps * options.length)))
        for name, schedule in (FROM_A_MODEL if options.start else FROM_SCRATCH).items()
    }
    for shares in ROUNDS[-1:] if options.start else ROUNDS:
        goals = {course: round(shares[course.name] * schedules[course.name].steps) for course in COURSES}
        if all(Trainer(course, work).step >= goal for course, goal in goals.items()):
            continue
        if not sources.sets:
            _prepare(options, sources, held_out)
        export(work, models)
        if options.start or shares is not ROUNDS[0]:  # a new finder's alarms are not worth keeping
            mine(sources, models)
        if shares is ROUNDS[-1]:
            tables = max(1, round(LOOKALIKE_TABLES * options.length))
            mine_lookalikes(sources, models, tables, Chance(f"{options.seed} look-alikes"))
        for course, goal in goals.items():
            if Trainer(course, work).step < goal:
                fit(course, work, sources, held_out, goal, schedules[course.name], options.seed)
    export(work, models)
    if options.start:
        average_with(options.start, models, *(course.name for course in COURSES))
    calibrate(held_out, models, max(1, round(TRIALS_EACH * options.length)))
    print(f"The model is in {models}.")


def _prepare(options: argparse.Namespace, sources: SourceImages, held_out: SourceImages) -> None:
    """Render the first sprites, and give each net that has not begun the weights that it starts from."""
    from training.courses import COURSES, SECOND_OPINION
    from training.fit import Trainer
    from training.pretrained import exported_weights, imagenet_weights

    sources.render(Chance(f"{options.seed} sources"), max(10, round(SETS * options.length)))
    held_out.render(Chance(f"{options.seed} held out"), max(10, round(HELD_OUT_SETS * options.length)))
    options.work.mkdir(parents=True, exist_ok=True)
    for course in COURSES:
        trainer = Trainer(course, options.work, options.seed)
        if trainer.step == 0 and options.start:
            trainer.start_from(exported_weights(options.start / f"{course.name}.onnx", course, sources))
        elif trainer.step == 0 and course is SECOND_OPINION:
            trainer.start_from(imagenet_weights())


def main(arguments: list[str] | None = None) -> str | None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    add_source_arguments(parser)
    parser.add_argument("work", type=Path, help="where checkpoints and the new model go")
    parser.add_argument("--start", type=Path, metavar="MODELS", help="train this folder's model further")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--length", type=float, default=1, help="of the run, as a share of the usual")
    cv2.setNumThreads(1)
    try:
        retrain(parser.parse_args(arguments))
    except FileNotFoundError as error:
        return str(error)
    except ModuleNotFoundError as error:
        return f"Training needs {error.name}: install training/requirements.txt."
    return None


if __name__ == "__main__":
    sys.exit(main())
