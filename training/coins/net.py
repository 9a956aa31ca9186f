"""The counter's networks, and what each is asked to learn. The time that a count may take sets their size."""

from torch import Tensor, nn
from torch.nn import functional

from companion.vision.counter.outline import RADII, TURNS
from training.coins.outlines import Outlines
from training.coins.scenes import random_coin_scene
from training.fit import Course
from training.nets import Residual, conv

OUTPUTS = 6


class PieceNet(nn.Module):  # type: ignore[misc, unused-ignore]
    """For each cell of 4 × 4 pixels: the logits of a piece and of a heap, and the piece's box.

    The box is its log width, its log height, and the offset of its centre across and down.
    """

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            conv(3, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 64, 2), Residual(64)
        )
        self.wide = nn.Sequential(
            conv(64, 96, 2), Residual(96), Residual(96), Residual(96), conv(96, 64, kernel=1)
        )
        self.head = nn.Sequential(Residual(64), conv(64, 64), nn.Conv2d(64, 4 * OUTPUTS, 1))
        nn.init.constant_(self.head[-1].bias[:8], -3)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        merged = near + functional.interpolate(self.wide(near), scale_factor=2.0)
        return functional.pixel_shuffle(self.head(merged), 2)


class OutlineNet(nn.Module):  # type: ignore[misc, unused-ignore]
    """For a rim over the usual one, the logit of a heap. It pools around the rim, so bearings are alike."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(6, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 48, 2), Residual(48)),
            *(nn.Conv2d(48, 96, 3, padding=(0, 1), bias=False), nn.BatchNorm2d(96), nn.ReLU()),
            *(nn.MaxPool2d((1, 7)), conv(96, 48, kernel=1), nn.Conv2d(48, 1, 1)),
        )

    def forward(self, rims: Tensor) -> Tensor:
        return self.body(rims.reshape(-1, 6, len(RADII), len(TURNS))).flatten(1)


def outline_losses(answers: Tensor, target: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(answers[:, 0], target[:, 0], reduction="none")


def piece_losses(maps: Tensor, target: Tensor) -> Tensor:
    """One loss for each scene. Every piece weighs the same, whatever its size."""
    piece, heap = maps[:, 0], maps[:, 1]
    missed = functional.softplus(-piece) * target[:, 0]
    imagined = functional.softplus(piece) * target[:, 1] * (0.06 + 0.2 * piece.detach().sigmoid())
    heaped = 2 * functional.softplus(-heap) * target[:, 2] + functional.softplus(heap) * target[:, 3]
    errors = (maps[:, 2:] - target[:, 4:8]).abs()
    box = (errors[:, :2].sum(1) + 2 * (errors[:, 2:] * (-target[:, 4:6]).exp()).sum(1)) * target[:, 8]
    return (missed + imagined + 0.8 * heaped + 0.5 * box).sum((1, 2)) / 6


PIECES = Course(
    "pieces",
    PieceNet,
    random_coin_scene,
    piece_losses,
    batch=16,
    fresh=5,
    kept=5000,
    exam=150,
    refresh=lambda sources, chance: sources.render(chance, 1),
)
OUTLINE = Course(
    "outline", OutlineNet, Outlines.sample, outline_losses, batch=128, fresh=24, kept=100_000, exam=1500
)
