"""The peak memory of `companion read` on each picture file, counting the process that unpacks it."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path


def measure(file: Path) -> tuple[float, float, str]:
    """The larger process's peak in megabytes, the seconds of processor time, and what came of the file."""
    command = [str(Path(sys.executable).with_name("companion")), "read", "--json", str(file)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        _, _, usage = os.wait4(process.pid, 0)
        record = json.loads(process.communicate()[0])
    outcome = record.get("error") or f"{len(record['dice'])} dice"
    return usage.ru_maxrss * 1024 / 10**6, usage.ru_utime + usage.ru_stime, outcome


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--most", type=float, default=250, metavar="MB", help="fail above this")
    options = parser.parse_args()
    peaks = []
    for file in options.files:
        peak, seconds, outcome = measure(file)
        print(f"{file.name:24}{peak:5.0f} MB{seconds:6.1f} s  {outcome}")
        peaks.append(peak)
    return f"A picture took more than {options.most:g} MB." if max(peaks) > options.most else None


if __name__ == "__main__":
    sys.exit(main())
