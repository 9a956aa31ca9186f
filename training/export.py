"""From checkpoints to the ONNX files that OpenCV runs."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch

from companion.vision.reader.patches import FACE_PATCH, SECOND_OPINION_PATCH
from training.courses import FACES, FINDER, SECOND_OPINION
from training.fit import Trainer

OPSET = 13


def export(work: Path, models: Path) -> None:
    """Write the running average of each of the dice reader's nets into the folder `models`."""
    models.mkdir(parents=True, exist_ok=True)
    export_net(Trainer(FINDER, work).average, models / "finder.onnx", 64, free_size=True)
    export_net(Trainer(FACES, work).average, models / "faces.onnx", FACE_PATCH.side)
    export_net(
        Trainer(SECOND_OPINION, work).average, models / "second_opinion.onnx", SECOND_OPINION_PATCH.side
    )
    _halve(models / "second_opinion.onnx")


def export_net(net: torch.nn.Module, path: Path, side: int, free_size: bool = False) -> None:
    """Write one net, for square pictures of this side or, with `free_size`, for any."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            net,
            (torch.zeros(1, 3, side, side),),
            path,
            input_names=["pixels"],
            dynamic_axes={"pixels": {2: "height", 3: "width"} if free_size else {}},
            opset_version=OPSET,
            dynamo=False,  # the newer exporter starts at opset 18
        )


def _halve(path: Path) -> None:
    """Store the filters in 16 bits. OpenCV widens them as it loads; stricter runtimes would want a Cast."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if len(tensor.dims) == 4:
            halved = onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(halved, tensor.name))
    onnx.save(model, path)
