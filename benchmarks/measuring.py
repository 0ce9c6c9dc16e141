"""Times a job and watches its memory. The benchmarks share this, and its generated corpora."""

import gc
import threading
import time
from contextlib import suppress

import numpy as np
import pandas as pd
import psutil
from scipy import sparse

import cdwork as cd


def memory():
    """The bytes that this process and its children hold."""
    total, own = 0, psutil.Process()
    for process in (own, *own.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def measure(job, repeats=1):
    """The job's best time in seconds, the most memory that it added in MB, and its result."""
    gc.collect()
    done, start = threading.Event(), memory()
    seen, best = [start], np.inf

    def watch():
        while not done.wait(0.1):
            seen.append(memory())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        for _ in range(repeats):
            began = time.perf_counter()
            result = job()
            best = min(best, time.perf_counter() - began)
    finally:
        done.set()
        watcher.join()
    return best, (max(*seen, memory()) - start) / 1e6, result


def versus(label, ours, peer, theirs, repeats=1, quality=None):
    """Print our time and memory beside a peer's time. `quality` has a function for each side's result."""
    seconds, megabytes, result = measure(ours, repeats)
    other, _, answer = measure(theirs, repeats)
    scores = f"  {quality[0](result):.4f} against {quality[1](answer):.4f}" if quality else ""
    print(
        f"{label:<50}{seconds:8.3f} s {megabytes:6.0f} MB  {peer} {other:.3f} s, ratio {other / seconds:.2f}{scores}",
        flush=True,
    )


def corpus(words, documents, seed=0):
    """Documents of unequal length on overlapping topics, with Zipf frequencies and words common to all."""
    random = np.random.default_rng(seed)
    topics = max(4, round(words**0.5 / 2))
    base = 1 / np.arange(10, words + 10)
    rates = base * (1 + 2 * topics * (random.integers(topics + 2, size=words) == np.arange(topics)[:, None]))
    lengths = 1 + random.negative_binomial(4, 4 / (4 + 20 + words / 60), documents)
    rows = np.repeat(np.arange(documents), lengths)
    topic, columns = random.integers(topics, size=documents)[rows], np.empty(len(rows), dtype=int)
    for each, rate in enumerate(rates):
        columns[topic == each] = random.choice(words, np.count_nonzero(topic == each), p=rate / rate.sum())
    counts = sparse.csr_array((np.ones(len(rows), dtype=np.int32), (rows, columns)), (documents, words))
    return cd.Corpus(tuple(chr(0x4E00 + i) + chr(0x5E00 + i % 97) for i in range(words)), counts)


def write_selection(data, path):
    """The corpus as a selection matrix, in blocks so that a large one is never dense."""
    with path.open("w", encoding="utf-8", newline="") as file:
        for start in range(0, data.documents.shape[0], 5000):
            block = data.documents[start : start + 5000].toarray()
            numbers = pd.RangeIndex(start + 1, start + 1 + len(block), name="序号")
            pd.DataFrame(block, numbers, data.words).to_csv(file, header=not start)
    return path
