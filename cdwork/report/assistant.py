"""Runs a generator in a second process, so that a report uses a second core.

Not multiprocessing: that imports the caller's script again on Windows, and outlives a parent that is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Queue
from typing import Any

import psutil

from cdwork.messages import InputError


class Assistant:
    """Starts `work(*arguments)` at once. `next` then gives the items that it yields."""

    def __init__(self, work: Callable[..., Iterator[Any]], *arguments: Any) -> None:
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}
        home = str(Path(__file__).parents[2])
        start = f"import sys; sys.path.append({home!a}); from {__name__} import serve; serve()"
        line = [sys.executable, "-P", "-c", start]
        # Away from the caller's folder, which Windows could not remove while this process used it.
        pipe = subprocess.PIPE
        process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment, cwd=home)
        weakref.finalize(self, process.kill)  # once nobody is left to ask
        self._answers: Queue[Any] = Queue()
        job = pickle.dumps((os.getpid(), work, arguments))
        threading.Thread(target=_talk, args=(process, job, self._answers), daemon=True).start()

    def __next__(self) -> Any:
        answer = self._answers.get()
        if isinstance(answer, Exception):
            self._answers.put(answer)  # so that asking again does not wait for ever
            raise answer
        return answer


def _talk(process: Any, job: bytes, answers: Queue[Any]) -> None:
    try:
        with suppress(OSError, EOFError, pickle.UnpicklingError), process:
            process.stdin.write(job)
            process.stdin.flush()
            while True:
                answers.put(pickle.load(process.stdout))
    finally:
        answers.put(InputError("The process that runs the other methods died, perhaps for lack of memory."))


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # interrupting one cell must not spoil the later ones
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    parent, work, arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    items = work(*arguments)
    while True:
        try:
            answer = next(items)
        except Exception as error:
            answer = error
        pickle.dump(answer, answers)
        answers.flush()
        if isinstance(answer, Exception):
            os._exit(0)


def _end_with(parent: int) -> None:
    with suppress(psutil.Error):
        while psutil.Process(parent).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
