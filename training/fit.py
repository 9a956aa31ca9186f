"""The training loop. It saves as it goes, and carries on from where it stopped."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from companion.vision.reader.patches import normalised
from training.muon import NATIVE_BFLOAT16, Optimiser
from training.render.chance import Array, Chance
from training.replay import Replay, Sample
from training.schedules import Schedule

SAVE_EVERY, REPORT_EVERY = 50, 500
REFRESH_EVERY = 100  # fresh samples


Sources = TypeVar("Sources")


@dataclass(frozen=True)
class Course(Generic[Sources]):
    """How one net is trained, on samples made from some `Sources`."""

    name: str  # of its checkpoint and its exported file
    net: Callable[[], nn.Module]
    sample: Callable[[Sources, Chance], Sample]
    losses: Callable[[Tensor, Tensor], Tensor]
    batch: int
    fresh: int  # of each batch; the rest are replayed
    kept: int
    exam: int  # held-out samples, to watch progress by
    refresh: Callable[[Sources, Chance], None] | None = None  # adds sprites, so that none is learnt by heart


def pace(step: int, steps: int) -> float:
    """Warm up, hold, then fall in a straight line to nothing."""
    return min((step + 1) / min(150, steps / 10), 1, (1 - step / steps) / 0.6)


class Trainer:
    """A net, the running average of its weights (which is what ships), and how far it has come."""

    def __init__(self, course: Course[Any], work: Path, seed: int = 0) -> None:
        torch.manual_seed(seed)
        self.course, self._path = course, work / f"{course.name}.pt"
        self.net = self.course.net().to(memory_format=torch.channels_last)
        self.average = copy.deepcopy(self.net).eval()
        self._optimiser, self.step = Optimiser(self.net), 0
        if self._path.exists():
            saved = torch.load(self._path)
            self.net.load_state_dict(saved["net"])
            self.average.load_state_dict(saved["average"])
            self._optimiser.restore(saved["optimiser"])
            self.step = saved["step"]

    def learn(self, pictures: Array, targets: Array, rate: float) -> list[float]:
        """Take one step on a batch, and give each sample's loss."""
        losses = self.course.losses(_answers(self.net, pictures), torch.from_numpy(targets))
        self.net.zero_grad()
        losses.mean().backward()
        self._optimiser.step(rate)
        self.step += 1
        if self.step % 5 == 0:
            self._update_average(max(0.02, 25 / (self.step + 25)))
        return list(losses.tolist())

    def start_from(self, weights: dict[str, Tensor]) -> None:
        """Take these weights in place of random ones. Layers that they do not name stay as they are."""
        for net in (self.net, self.average):
            net.load_state_dict(weights, strict=False)
        self.save()

    def _update_average(self, share: float) -> None:
        for mean, now in zip(self.average.state_dict().values(), self.net.state_dict().values(), strict=True):
            if mean.is_floating_point():
                mean.lerp_(now, share)

    def examine(self, samples: list[Sample]) -> float:
        """The mean loss on samples that it does not learn from."""
        total = 0.0
        for start in range(0, len(samples), 50):
            part = samples[start : start + 50]
            with torch.no_grad():
                answers = _answers(self.average, np.stack([normalised(each.pixels) for each in part]))
            total += self.course.losses(
                answers, torch.from_numpy(np.stack([each.target() for each in part]))
            ).sum()
        return float(total / len(samples))

    def save(self) -> None:
        state = {"net": self.net.state_dict(), "average": self.average.state_dict(), "step": self.step}
        torch.save({**state, "optimiser": self._optimiser.state()}, self._path.with_suffix(".part"))
        self._path.with_suffix(".part").replace(self._path)


def _answers(net: nn.Module, pictures: Array) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, NATIVE_BFLOAT16):
        return net(torch.from_numpy(pictures).float().contiguous(memory_format=torch.channels_last)).float()


def fit(
    course: Course[Sources],
    work: Path,
    sources: Sources,
    held_out: Sources,
    until: int,
    schedule: Schedule,
    seed: int,
) -> None:
    """Train one net up to step `until` of its schedule."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    trainer = Trainer(course, work, seed)
    chance, exam_chance = Chance(f"{seed} {course.name} {trainer.step}"), Chance("exam")
    replay, exam = (
        Replay(course.kept, chance),
        [course.sample(held_out, exam_chance) for _ in range(course.exam)],
    )
    for _ in range(10 * course.batch):
        replay.add(course.sample(sources, chance))
    while trainer.step < until:
        if trainer.step % REPORT_EVERY == 0:
            _report(trainer, schedule, exam)
        slots = [replay.add(course.sample(sources, chance)) for _ in range(course.fresh)]
        slots += replay.pick(course.batch - course.fresh)
        rate = schedule.rate * pace(trainer.step, schedule.steps)
        replay.grade(slots, trainer.learn(*replay.batch(slots), rate))
        if course.refresh and chance.odds(course.fresh / REFRESH_EVERY):
            course.refresh(sources, chance)
        if trainer.step % SAVE_EVERY == 0 or trainer.step == until:
            trainer.save()
    _report(trainer, schedule, exam)


def _report(trainer: Trainer, schedule: Schedule, exam: list[Sample]) -> None:
    progress = f"step {trainer.step} of {schedule.steps}, held-out loss {trainer.examine(exam):.4f}"
    print(
        f"{time.strftime('%H:%M:%S')} {trainer.course.name}: {progress}, {time.process_time():.0f} s of CPU",
        flush=True,
    )
