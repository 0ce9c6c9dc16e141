"""Compiles array-only kernels once per install, and shares their work among threads."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from cdwork._util.libraries import compiled

numba = compiled("numba")
T = TypeVar("T")
# A float times a condition compiles to a branch, three times as slow when it cannot be predicted.
ONE_IF = np.array([0.0, 1.0])
_limiting = threading.RLock()  # a limit on threads holds for the whole process


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use and cache on disk. A kernel releases the GIL, so threads run it side by side."""
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:  # no cache folder is writable
        return numba.njit(nogil=True, error_model="numpy")(function)


def threads() -> int:
    """How many threads to use. NUMBA_NUM_THREADS overrides the number of cores."""
    return numba.config.NUMBA_NUM_THREADS


def in_threads(work: Callable[[Any], T], jobs: Iterable[Any], most: int = 64) -> Iterator[T]:
    """The results of `work` on each job, in order. Few jobs are taken ahead, since each may be a whole corpus."""
    started: deque[Future[T]] = deque()
    workers = min(threads(), most)
    with ThreadPoolExecutor(workers) as pool:
        for job in jobs:
            started.append(pool.submit(copy_context().run, work, job))  # which holds the language
            if len(started) > workers:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()


@contextmanager
def one_thread() -> Iterator[None]:
    """Multiply matrices on one thread, since sums that are split among more round differently."""
    with _limiting, _pools().limit(limits=1, user_api="blas"):
        yield


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()


def csr_parts(matrix: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A sparse matrix's row starts, columns and values, always of one type, so a kernel compiles once.

    Positions are unsigned, which spares numba's check for negative indices.
    """
    starts, columns = (part.astype(np.int32, copy=False).view(np.uint32) for part in (matrix.indptr, matrix.indices))
    values = matrix.data.astype(float, copy=False).view()
    for part in (starts, columns, values):
        part.setflags(write=False)
    return starts, columns, values
