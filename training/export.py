"""From checkpoints to the ONNX files that OpenCV runs."""

import warnings
from pathlib import Path

import torch

from companion.vision.reader.patches import PATCH
from training.fit import Pupil

OPSET = 13


def export(work: Path, models: Path) -> None:
    models.mkdir(parents=True, exist_ok=True)
    for name, side, free in (("finder", 64, {2: "height", 3: "width"}), ("faces", PATCH, {})):
        if not (work / f"{name}.pt").exists():
            raise FileNotFoundError(f"There is no {name}.pt in {work}: train it first.")
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            torch.onnx.export(
                Pupil(name, work).average,
                (torch.zeros(1, 3, side, side),),
                models / f"{name}.onnx",
                input_names=["pixels"],
                dynamic_axes={"pixels": free},
                opset_version=OPSET,
                dynamo=False,  # the newer exporter starts at opset 18
            )
