import subprocess

from benchmarks.served import COMPANION


def run(*words, **options):
    """The real `companion` command, which never ends in a traceback."""
    done = subprocess.run(
        [*COMPANION, *map(str, words)], capture_output=True, text=True, timeout=120, **options
    )
    assert "Traceback" not in done.stderr
    return done
