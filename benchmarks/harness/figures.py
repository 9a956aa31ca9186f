"""How the benchmarks sum up their timings."""

import math
import statistics
import time
from collections.abc import Callable, Sequence


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def spread(seconds: Sequence[float]) -> str:
    tail = f"99th percentile {1000 * percentile(seconds, 99):.1f}, " if len(seconds) >= 100 else ""
    worst = f"worst {1000 * max(seconds):.1f} of {len(seconds)}"
    return f"median {1000 * statistics.median(seconds):.1f} ms, {tail}{worst}"


def timed(job: Callable[[], object]) -> float:
    began = time.monotonic()
    job()
    return time.monotonic() - began
