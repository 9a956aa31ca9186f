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
    export_net(Trainer(FINDER, work).average, models / "finder.onnx", (64, 64), free_size=True)
    export_net(Trainer(FACES, work).average, models / "faces.onnx", (FACE_PATCH.side,) * 2)
    export_net(
        Trainer(SECOND_OPINION, work).average,
        models / "second_opinion.onnx",
        (SECOND_OPINION_PATCH.side,) * 2,
    )
    _halve(models / "second_opinion.onnx")


def export_net(net: torch.nn.Module, path: Path, shape: tuple[int, int], free_size: bool = False) -> None:
    """Write one net, for pictures of this height and width or, with `free_size`, for any."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            net,
            (torch.zeros(1, 3, *shape),),
            path,
            input_names=["pixels"],
            dynamic_axes={"pixels": {2: "height", 3: "width"} if free_size else {}},
            opset_version=OPSET,
            dynamo=False,  # the newer exporter starts at opset 18
        )


def average_with(start: Path, models: Path, *names: str) -> None:
    """Move each of these exported nets halfway back to the one in the folder that it began from.

    A short run unsettles what a net knew. The average keeps that, and most of what it has learnt.
    """
    for name in names:
        old, new = (onnx.load(folder / f"{name}.onnx") for folder in (start, models))
        for before, after in zip(_weights(old), _weights(new), strict=True):
            mean = (onnx.numpy_helper.to_array(before) + onnx.numpy_helper.to_array(after)) / 2
            after.CopyFrom(onnx.numpy_helper.from_array(mean, after.name))
        onnx.save(new, models / f"{name}.onnx")


def _weights(model: onnx.ModelProto) -> list[onnx.TensorProto]:
    tensors = {each.name: each for each in model.graph.initializer}
    return [tensors[name] for node in model.graph.node if node.op_type == "Conv" for name in node.input[1:]]


def _halve(path: Path) -> None:
    """Store the filters in 16 bits. OpenCV widens them as it loads; stricter runtimes would want a Cast."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if len(tensor.dims) == 4:
            halved = onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(halved, tensor.name))
    onnx.save(model, path)
