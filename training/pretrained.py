"""Weights to start from: an earlier model's, or else ImageNet's for the second opinion."""

from pathlib import Path

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

from companion.vision.reader.patches import normalised
from training.fit import Course, Sources
from training.render.chance import Chance

BACKBONE = "timm/resnet18.a1_in1k"
SHRINK = 3  # its filters are too large for the optimiser's steps to move; batch norm undoes any scaling
FILTER_NORM = 1.5  # about where training leaves a filter, so that a learning rate means what it did


def imagenet_weights() -> dict[str, Tensor]:
    """ResNet-18's weights, changed to take blue, green and red in that order."""
    weights: dict[str, Tensor] = load_file(hf_hub_download(BACKBONE, "model.safetensors"))
    for name in [name for name in weights if name.startswith(("layer2", "layer3"))]:
        if weights[name].ndim == 4 or name.endswith("running_mean"):
            weights[name] = weights[name] / SHRINK
        elif name.endswith("running_var"):
            weights[name] = weights[name] / SHRINK**2
    return weights | {"conv1.weight": weights["conv1.weight"].flip(1)}


def exported_weights(model: Path, course: Course[Sources], sources: Sources) -> dict[str, Tensor]:
    """The weights of an exported net, in a form that can be trained further.

    Export folds each batch norm into its filters. They are unfolded here with the statistics of a batch of
    samples, which leaves the net's answers as they were.
    """
    net, chance = course.net().eval().requires_grad_(False), Chance("unfold")
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d)]
    norms = [layer for layer in net.modules() if isinstance(layer, nn.BatchNorm2d)]
    *inner, (last_filters, last_biases) = _convolutions(model)
    for layer, norm, (filters, biases) in zip(layers[:-1], norms, inner, strict=True):
        gains = filters.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_NORM
        layer.weight.copy_(filters / gains[:, None, None, None])
        norm.weight.copy_(gains)
        norm.bias.copy_(biases)
        norm.register_forward_pre_hook(_adopt_statistics)
    layers[-1].weight.copy_(last_filters)
    layers[-1].bias.copy_(last_biases)
    batch = [normalised(course.sample(sources, chance).pixels) for _ in range(4 * course.batch)]
    net(torch.from_numpy(np.stack(batch)))
    return dict(net.state_dict())


def _convolutions(model: Path) -> list[tuple[Tensor, Tensor]]:
    graph = onnx.load(model).graph
    arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)).float() for each in graph.initializer}
    return [(arrays[node.input[1]], arrays[node.input[2]]) for node in graph.node if node.op_type == "Conv"]


def _adopt_statistics(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    variances, means = torch.var_mean(inputs[0], (0, 2, 3))
    norm.running_mean.copy_(means)
    norm.running_var.copy_(variances)
    norm.bias.add_(norm.weight * means)
    norm.weight.mul_((variances + norm.eps).sqrt())
