"""Retrain the reader: python -m training PACKAGES PHOTOS WORK. Run it again to carry on after a stop."""

import argparse
import sys
from pathlib import Path

from training.calibrate import calibrate
from training.mine import mine
from training.render.chance import Chance
from training.source_images import PACKAGES, SourceImages, gather

STEPS = {"finder": 52_000, "faces": 53_000}
ROUNDS = (0.1, 0.3, 0.6, 1.0)  # of the steps; false alarms are mined between rounds
SETS, HELD_OUT_SETS = 4200, 600  # of three dice each
TRIALS_EACH = 60


def retrain(options: argparse.Namespace) -> None:
    from training.export import export  # these need torch, and --help should not
    from training.fit import Pupil, fit

    work, models = options.work, options.work / "models"
    stock, held_out = _stocks(options)
    for share in ROUNDS:
        for name, full in STEPS.items():
            steps = max(len(ROUNDS), round(full * options.length))
            if Pupil(name, work).step < round(share * steps):
                fit(name, work, stock, held_out, round(share * steps), steps, options.seed)
        export(work, models)
        if share < 1:
            mine(stock, models)
    calibrate(held_out, models, max(1, round(TRIALS_EACH * options.length)))
    print(f"The model is in {models}. Copy its three files to companion/vision/reader/models to use it.")


def _stocks(options: argparse.Namespace) -> tuple[SourceImages, SourceImages]:
    stock, held_out = gather(options.packages, options.photos)
    stock.render(Chance(f"{options.seed} stock"), max(10, round(SETS * options.length)))
    held_out.render(Chance(f"{options.seed} held out"), max(10, round(HELD_OUT_SETS * options.length)))
    options.work.mkdir(parents=True, exist_ok=True)
    return stock, held_out


def main(arguments: list[str] | None = None) -> str | None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument(
        "packages", type=Path, help=f"a folder with each unpacked in its own: {' '.join(PACKAGES)}"
    )
    parser.add_argument("photos", type=Path, help="a folder of real photos, with their boxes in labels.jsonl")
    parser.add_argument("work", type=Path, help="where checkpoints and the new model go")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--length", type=float, default=1, help="of the run, as a share of the usual")
    try:
        retrain(parser.parse_args(arguments))
    except FileNotFoundError as error:
        return str(error)
    except ModuleNotFoundError as error:
        return f"Training needs {error.name}: install training/requirements.txt."
    return None


if __name__ == "__main__":
    sys.exit(main())
