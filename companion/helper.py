"""Helper processes, for models and decoders: there they cannot hold up the game or crash it.

A helper's memory goes when it ends. Each message, either way, is its length on a line and then its bytes.
"""

import ctypes
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar

TIMEOUT_SECONDS = 60  # loading a model from a slow card takes a good part of this
# No pool of threads for numpy, and large blocks go back to the system as soon as they are freed.
_LEAN = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_MMAP_THRESHOLD_": "1000000"}

Answering = Callable[[bytes], bytes]
T = TypeVar("T")


class HelperError(Exception):
    """The helper crashed, hung or was stopped."""


class Helper:
    """Runs `python -m module`, which calls `answer_questions` and is first sent `setup`."""

    def __init__(self, module: str, setup: bytes = b"") -> None:
        self._module, self._setup = module, setup
        self._process: subprocess.Popen[bytes] | None = None
        self._one_question = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def ask(self, question: bytes) -> bytes:
        """Starts the process if it is not running. Raises HelperError."""
        with self._one_question:
            running = self._process
            process = self._process = running or self._start()
            assert process.stdin and process.stdout
            deadline = threading.Timer(TIMEOUT_SECONDS, process.kill)
            deadline.daemon = True
            deadline.start()
            try:
                for message in [question] if running else [self._setup, question]:
                    _send(process.stdin, message)
                return _receive(process.stdout)
            except (OSError, EOFError, ValueError) as error:
                self.stop()
                raise HelperError from error
            finally:
                deadline.cancel()

    def stop(self) -> None:
        """Any thread may call it, also while another waits for an answer."""
        process, self._process = self._process, None
        if process:
            with suppress(BrokenPipeError), process:  # which closes its pipes, and waits for it
                process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        """In a session of its own, so that Ctrl-C reaches only the table, which then stops it."""
        return subprocess.Popen(
            [sys.executable, "-P", "-m", self._module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _LEAN,
            start_new_session=True,
        )


def run_apart(work: Callable[[bytes], T], data: bytes) -> T:
    """Gives `work(data)` from a helper of its own. Raises the ValueError that it raised, or HelperError."""
    helper = Helper("companion.helper", pickle.dumps(work))
    try:
        result: T | ValueError = pickle.loads(helper.ask(data))
    finally:
        helper.stop()
    if isinstance(result, ValueError):
        raise result
    return result


def answer_questions(load: Callable[[bytes], Answering]) -> None:
    """The helper's side, below the table in priority. `load` is given the setup. It ends with its parent."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # some libraries print their complaints on standard output
    if sys.platform != "win32":
        os.nice(5)
    with suppress(EOFError, BrokenPipeError), answers:
        answer = load(_receive(sys.stdin.buffer))
        while True:
            _send(answers, answer(_receive(sys.stdin.buffer)))
            with suppress(AttributeError, TypeError):  # only glibc has this, and keeps so much that is free
                ctypes.CDLL(None).malloc_trim(0)


def _load_work(pickled: bytes) -> Answering:
    work = pickle.loads(pickled)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # a decoder's complaints: the caller names the cause
    os.dup2(2, 1)

    def answer(data: bytes) -> bytes:
        try:
            return pickle.dumps(work(data))
        except ValueError as refusal:
            return pickle.dumps(refusal)

    return answer


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(b"%d\n" % len(message))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    length = pipe.readline()
    if not length or len(message := pipe.read(int(length))) < int(length):
        raise EOFError
    return message


if __name__ == "__main__":
    answer_questions(_load_work)
