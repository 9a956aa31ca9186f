"""The three networks, and what each is asked to learn. The time that a reading may take sets their size."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.crops import HIDDEN, NUMERAL

ANSWERS = 11  # a die with pips, six faces, the offset across and down, the log size, a die with numerals
MISS = 1.5  # a die that is no lead is lost for good, while a false lead only costs a look
BARE_TABLE = 0.12  # focal loss alone lets wood grain stay faintly warm, and a real picture is mostly table


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):  # type: ignore[misc, unused-ignore]
    """One convolution whose output is added to its input."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = conv(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


class FinderNet(nn.Module):  # type: ignore[misc, unused-ignore]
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
    """The quick look that every lead gets. It gives `ANSWERS` numbers for each patch."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 40, 2), Residual(40)),
            *(conv(40, 72, 2), Residual(72), Residual(72)),
            *(conv(72, 96, 2), nn.Conv2d(96, 160, 3, bias=False), nn.BatchNorm2d(160), nn.ReLU()),
        )
        self.head = nn.Conv2d(160, ANSWERS, 1)

    def forward(self, patches: Tensor) -> Tensor:
        return self.head(self.body(patches)).flatten(1)


class ResNetBlock(nn.Module):  # type: ignore[misc, unused-ignore]
    """ResNet's basic block. Its parts have the names that the pretrained weights use."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = nn.Identity() if stride == 1 else conv(inputs, outputs, stride, kernel=1)[:2]

    def forward(self, features: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu_()))
        return (change + self.downsample(features)).relu_()


class SecondOpinionNet(nn.Module):  # type: ignore[misc, unused-ignore]
    """ResNet-18 up to its third stage, with a head that gives the same answers as the face net.

    The first stage is frozen: it keeps what real photos taught it, and a step takes half the time.
    """

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = conv(3, 64, 2, kernel=7)
        self.layer1 = nn.Sequential(ResNetBlock(64, 64), ResNetBlock(64, 64))
        self.layer2 = nn.Sequential(ResNetBlock(64, 128, 2), ResNetBlock(128, 128))
        self.layer3 = nn.Sequential(ResNetBlock(128, 256, 2), ResNetBlock(256, 256))
        self.neck = nn.Sequential(
            conv(256, 48, kernel=1), nn.Conv2d(48, 128, 4, bias=False), nn.BatchNorm2d(128), nn.ReLU()
        )
        self.head = nn.Conv2d(128, ANSWERS, 1)
        for frozen in (self.conv1, self.bn1, self.layer1):
            frozen.requires_grad_(False).eval()

    def forward(self, patches: Tensor) -> Tensor:
        edges = functional.max_pool2d(self.bn1(self.conv1(patches)).relu_(), 3, 2, 1)
        return self.head(self.neck(self.layer3(self.layer2(self.layer1(edges))))).flatten(1)


def finder_losses(maps: Tensor, target: Tensor) -> Tensor:
    """One loss for each scene: focal loss on the heat, and the box's error in proportion to its size."""
    heat, counted, boxed = target[:, 0], target[:, 1], target[:, 2]
    logits, centre = maps[:, 0], (heat > 0.999).float()
    belief = logits.sigmoid()
    missed = -MISS * functional.logsigmoid(logits) * (1 - belief) * centre
    bare = torch.where(heat == 0, BARE_TABLE, 0)
    imagined = -functional.logsigmoid(-logits) * (belief**2 + bare) * (1 - heat) ** 4 * counted
    errors = (maps[:, 1:] - target[:, 3:]).abs()
    box = (errors[:, :2].sum(1) * 0.6 * (-target[:, 5] / 2).exp() + 1.5 * errors[:, 2]) * boxed
    return (missed + imagined + 0.4 * box).sum((1, 2)) / 3


def face_losses(answers: Tensor, target: Tensor) -> Tensor:
    """One loss for each patch. A hidden face is taught as six equal chances, so that it is never sure."""
    face = target[:, 0].long()
    shown = functional.one_hot(face, NUMERAL + 1)[:, 1 : HIDDEN + 1].float()
    die, numeral = shown.sum(1), (face == NUMERAL).float()
    wanted = shown[:, :6] * 0.994 + shown[:, 6:] * 0.994 / 6 + 0.001
    misread = (wanted * (wanted.log() - answers[:, 1:7].log_softmax(1))).sum(1) * die
    miscounted = functional.binary_cross_entropy_with_logits(answers[:, 0], die, reduction="none")
    misplaced = torch.abs(answers[:, 7:10] - target[:, 2:]).sum(1) * target[:, 1]
    mistaken = functional.binary_cross_entropy_with_logits(answers[:, 10], numeral, reduction="none")
    return misread + 1.5 * miscounted + 0.7 * mistaken + misplaced
