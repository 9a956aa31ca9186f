"""Momentum with orthogonalised steps (Keller Jordan's Muon) for filters, and AdamW for the rest.

PyTorch's own Muon takes no convolutions and works in bfloat16, which most processors only emulate.
"""

from typing import Any

import torch
from torch import Tensor, nn

FILTER_RATE, OTHER_RATE = 0.008, 0.002
DECAY, MOMENTUM = 0.025, 0.93
NATIVE_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Optimiser:
    """Muon for a net's inner filters, and AdamW for its first filter, its last layer and everything else."""

    def __init__(self, net: nn.Module) -> None:
        weights = list(net.parameters())
        self._filters = [weight for weight in weights[1:-2] if weight.ndim == 4 and weight.requires_grad]
        others = [weight for weight in weights if not any(weight is each for each in self._filters)]
        self._momenta = [torch.zeros_like(weight) for weight in self._filters]
        self._adam = torch.optim.AdamW(others, OTHER_RATE, (0.9, 0.99), weight_decay=0.01)

    def step(self, pace: float) -> None:
        """Follow the gradients, at `pace` times the full rate."""
        self._adam.param_groups[0]["lr"] = OTHER_RATE * pace
        self._adam.step()
        with torch.no_grad():
            for weight, momentum in zip(self._filters, self._momenta, strict=True):
                momentum.lerp_(weight.grad, 1 - MOMENTUM)
                heading = _orthogonal(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
                weight.mul_(1 - FILTER_RATE * pace * DECAY).sub_(
                    heading.view(weight.shape), alpha=FILTER_RATE * pace
                )

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps that bring every singular value near one.

    They are taken on the small Gram matrix, and applied to the wide one only once.
    """
    matrix = matrix / (matrix.norm() + 1e-9)
    gram, identity = matrix @ matrix.T, torch.eye(len(matrix))
    product = _newton_schulz(gram, identity)
    factor = product
    for _ in range(3):
        gram = factor @ gram @ factor
        factor = _newton_schulz(gram, identity)
        product = factor @ product
    return product @ matrix


def _newton_schulz(gram: Tensor, identity: Tensor) -> Tensor:
    return 3.4445 * identity - 4.775 * gram + 2.0315 * gram @ gram
