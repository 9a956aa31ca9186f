"""The training loop. It saves as it goes, and carries on from where it stopped."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from companion.vision.reader.patches import normalised
from training.crops import random_crop
from training.muon import Optimiser
from training.nets import FaceNet, Finder, face_losses, finder_losses
from training.render.chance import Array, Chance
from training.render.dice import random_set
from training.render.lookalikes import random_lookalike
from training.replay import Replay, Sample
from training.scenes import random_scene
from training.source_images import SourceImages

SAVE_EVERY, REPORT_EVERY = 50, 1000
MOST_SETS = 12_000


@dataclass(frozen=True)
class Course:
    net: Callable[[], nn.Module]
    sample: Callable[[SourceImages, Chance], Sample]
    losses: Callable[[Tensor, Tensor], Tensor]
    batch: int
    fresh: int  # of each batch; the rest are replayed
    kept: int
    exam: int  # held-out samples, to watch progress by


COURSES = {
    "finder": Course(Finder, random_scene, finder_losses, batch=24, fresh=4, kept=6000, exam=200),
    "faces": Course(FaceNet, random_crop, face_losses, batch=96, fresh=28, kept=40_000, exam=2000),
}


def pace(step: int, steps: int) -> float:
    """Warm up, hold, then fall in a straight line to nothing."""
    return min((step + 1) / 150, 1, (1 - step / steps) / 0.6)


class Pupil:
    """A net, the running average of its weights (which is what ships), and how far it has come."""

    def __init__(self, name: str, work: Path, seed: int = 0) -> None:
        torch.manual_seed(seed)
        self.course, self._path = COURSES[name], work / f"{name}.pt"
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
        losses = self.course.losses(self.net(_tensor(pictures)), torch.from_numpy(targets))
        self.net.zero_grad()
        losses.mean().backward()
        self._optimiser.step(rate)
        self.step += 1
        if self.step % 5 == 0:
            self._update_average(max(0.02, 25 / (self.step + 25)))
        return list(losses.tolist())

    def _update_average(self, share: float) -> None:
        for mean, now in zip(self.average.state_dict().values(), self.net.state_dict().values(), strict=True):
            if mean.is_floating_point():
                mean.lerp_(now, share)

    def examine(self, samples: list[Sample]) -> float:
        total = 0.0
        for start in range(0, len(samples), 50):
            part = samples[start : start + 50]
            with torch.no_grad():
                answers = self.average(_tensor(np.stack([normalised(each.pixels) for each in part])))
            total += self.course.losses(
                answers, torch.from_numpy(np.stack([each.target() for each in part]))
            ).sum()
        return float(total / len(samples))

    def save(self) -> None:
        state = {"net": self.net.state_dict(), "average": self.average.state_dict(), "step": self.step}
        torch.save({**state, "optimiser": self._optimiser.state()}, self._path.with_suffix(".part"))
        self._path.with_suffix(".part").replace(self._path)


def _tensor(pictures: Array) -> Tensor:
    return torch.from_numpy(pictures).float().contiguous(memory_format=torch.channels_last)


def fit(
    name: str, work: Path, stock: SourceImages, held_out: SourceImages, until: int, steps: int, seed: int
) -> None:
    """Train one net up to step `until` of a course of `steps`."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    pupil = Pupil(name, work, seed)
    course, chance, examiner = pupil.course, Chance(f"{seed} {name} {pupil.step}"), Chance("exam")
    replay, exam = (
        Replay(course.kept, chance),
        [course.sample(held_out, examiner) for _ in range(course.exam)],
    )
    for _ in range(10 * course.batch):
        replay.add(course.sample(stock, chance))
    while pupil.step < until:
        slots = [replay.add(course.sample(stock, chance)) for _ in range(course.fresh)]
        slots += replay.pick(course.batch - course.fresh)
        replay.grade(slots, pupil.learn(*replay.batch(slots), pace(pupil.step, steps)))
        if name == "faces" and pupil.step % 4 == 0:
            _restock(stock, chance)
        if pupil.step % SAVE_EVERY == 0 or pupil.step == until:
            pupil.save()
        if pupil.step % REPORT_EVERY == 0:
            report = f"step {pupil.step} of {steps}, held-out loss {pupil.examine(exam):.4f}"
            print(
                f"{time.strftime('%H:%M:%S')} {name}: {report}, {time.process_time():.0f} s of CPU",
                flush=True,
            )


def _restock(stock: SourceImages, chance: Chance) -> None:
    """New sprites keep coming, so that the face net cannot learn them by heart."""
    stock.sets.append(random_set(chance, 3))
    stock.lookalikes.append(random_lookalike(chance))
    del stock.sets[:-MOST_SETS], stock.lookalikes[:-MOST_SETS]
