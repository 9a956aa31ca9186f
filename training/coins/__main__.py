"""Train the coin counter: python -m training.coins PACKAGES COINS DICE WORK. Run it again to carry on."""

import argparse
import sys
from pathlib import Path

import cv2

from companion.vision.counter.detector import PieceDetector
from companion.vision.counter.outline import RADII, TURNS
from training.coins.calibrate import calibrate_counter
from training.coins.outlines import Outlines
from training.coins.scenes import SIDE
from training.coins.sources import gather_coins
from training.render.chance import Chance
from training.schedules import Schedule

FROM_SCRATCH, FROM_A_MODEL = Schedule(21_000), Schedule(1500, 0.25)
OUTLINES = Schedule(7000)  # this small net always begins from nothing
ROUNDS, HELD_OUT_ROUNDS = 600, 100  # of drawn pieces, before training starts
TRIALS_EACH = 30


def train(options: argparse.Namespace) -> None:
    """Train, export, and set the thresholds."""
    from training.coins.net import OUTLINE, PIECES  # these need torch, and --help should not
    from training.export import average_with, export_net
    from training.fit import Trainer, fit
    from training.pretrained import exported_weights

    def shortened(usual: int) -> int:
        return max(2, round(usual * options.length))

    sources, held_out = gather_coins(options.packages, options.coins, options.dice)
    sources.render(Chance(f"{options.seed} sources"), shortened(ROUNDS))
    held_out.render(Chance(f"{options.seed} held out"), shortened(HELD_OUT_ROUNDS))
    usual = FROM_A_MODEL if options.start else FROM_SCRATCH
    models, schedule = options.work / "models", usual._replace(steps=shortened(usual.steps))
    models.mkdir(parents=True, exist_ok=True)
    if options.start and (trainer := Trainer(PIECES, options.work)).step == 0:
        trainer.start_from(exported_weights(options.start / "pieces.onnx", PIECES, sources))
    fit(PIECES, options.work, sources, held_out, schedule.steps, schedule, options.seed)
    export_net(Trainer(PIECES, options.work).average, models / "pieces.onnx", (SIDE, SIDE), free_size=True)
    rims, held_out_rims = (
        Outlines(each, PieceDetector(models / "pieces.onnx")) for each in (sources, held_out)
    )
    schedule = OUTLINES._replace(steps=shortened(OUTLINES.steps))
    fit(OUTLINE, options.work, rims, held_out_rims, schedule.steps, schedule, options.seed)
    export_net(Trainer(OUTLINE, options.work).average, models / "outline.onnx", (2 * len(RADII), len(TURNS)))
    if options.start:
        average_with(options.start, models, PIECES.name)
    calibrate_counter(held_out, models, shortened(TRIALS_EACH))
    print(f"The model is in {models}.")


def main(arguments: list[str] | None = None) -> str | None:
    parser = argparse.ArgumentParser("python -m training.coins", description=__doc__)
    parser.add_argument("packages", type=Path, help="the unpacked Debian packages, as for the dice reader")
    parser.add_argument("coins", type=Path, help="a folder of photos of coins, with boxes in labels.jsonl")
    parser.add_argument("dice", type=Path, help="the dice reader's folder of photos")
    parser.add_argument("work", type=Path, help="where the checkpoint and the new model go")
    parser.add_argument("--start", type=Path, metavar="MODELS", help="train this folder's model further")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--length", type=float, default=1, help="of the run, as a share of the usual")
    cv2.setNumThreads(1)
    try:
        train(parser.parse_args(arguments))
    except FileNotFoundError as error:
        return str(error)
    except ModuleNotFoundError as error:
        return f"Training needs {error.name}: install training/requirements.txt."
    return None


if __name__ == "__main__":
    sys.exit(main())
