"""The two networks, and what each is asked to learn. The time that a reading may take sets their size."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.crops import HIDDEN

BARE_TABLE = 0.12  # focal loss alone lets wood grain stay faintly warm, and a real picture is mostly table


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = conv(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


class Finder(nn.Module):  # type: ignore[misc, unused-ignore]
    """For each cell of 8 × 8 pixels: the logit of a die's centre, its offset in cells, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(conv(3, 8, 2), conv(8, 24, 2), conv(24, 32, 2), Residual(32))
        self.wide = nn.Sequential(conv(32, 56, 2), Residual(56), Residual(56), conv(56, 32, kernel=1))
        self.head = nn.Sequential(conv(32, 32), nn.Conv2d(32, 4, 1))
        nn.init.constant_(self.head[1].bias[:1], -4)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.head(near + functional.interpolate(self.wide(near), scale_factor=2.0))


class FaceNet(nn.Module):  # type: ignore[misc, unused-ignore]
    """For each patch: the logit of a die, six logits for its face, and its offset and log size."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 40, 2), Residual(40)),
            *(conv(40, 72, 2), Residual(72), Residual(72)),
            *(conv(72, 96, 2), nn.Conv2d(96, 160, 3, bias=False), nn.BatchNorm2d(160), nn.ReLU()),
        )
        self.head = nn.Conv2d(160, 10, 1)

    def forward(self, patches: Tensor) -> Tensor:
        return self.head(self.body(patches)).flatten(1)


def finder_losses(maps: Tensor, target: Tensor) -> Tensor:
    """One loss for each scene: focal loss on the heat, and the box's error in proportion to its size."""
    heat, counted, boxed = target[:, 0], target[:, 1], target[:, 2]
    logits, centre = maps[:, 0], (heat > 0.999).float()
    belief = logits.sigmoid()
    missed = -functional.logsigmoid(logits) * (1 - belief) * centre
    bare = BARE_TABLE * (heat == 0)
    imagined = -functional.logsigmoid(-logits) * (belief**2 + bare) * (1 - heat) ** 4 * counted
    errors = (maps[:, 1:] - target[:, 3:]).abs()
    box = (errors[:, :2].sum(1) * 0.6 * (-target[:, 5] / 2).exp() + 1.5 * errors[:, 2]) * boxed
    return (missed + imagined + 0.4 * box).sum((1, 2)) / 3


def face_losses(answers: Tensor, target: Tensor) -> Tensor:
    """One loss for each patch. A hidden face is taught as six equal chances, so that it is never sure."""
    face = target[:, 0].long()
    die = (face > 0).float()
    shown = functional.one_hot(face, HIDDEN + 1)[:, 1:].float()
    wanted = shown[:, :6] * 0.994 + shown[:, 6:] * 0.994 / 6 + 0.001
    misread = (wanted * (wanted.log() - answers[:, 1:7].log_softmax(1))).sum(1) * die
    miscounted = functional.binary_cross_entropy_with_logits(answers[:, 0], die, reduction="none")
    misplaced = torch.abs(answers[:, 7:] - target[:, 2:]).sum(1) * target[:, 1]
    return misread + 1.5 * miscounted + misplaced
