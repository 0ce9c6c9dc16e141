"""Puts other corpora through the steps that made a partition of a network."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from cdwork._util.jit import in_threads
from cdwork.graph.build import rebuild
from cdwork.messages import InputError, Text, progress
from cdwork.methods.families.family import options_for_now, unrepeatable
from cdwork.methods.registry import FAMILIES, METHODS, WORD_METHOD
from cdwork.model import Corpus, Network, Partition

Draws = Callable[[Network, np.random.Generator], Iterator[Corpus | Network]]
MOST_THREADS = 2  # igraph holds Python's lock, so more would take memory and save no time


def replays(part: Partition, draws: Draws, count: int, seed: int, label: Text) -> Iterator[Partition]:
    """The partition that the same options give on each of `count` draws.

    A threshold or a k that suited the real data can be out of reach in a draw. That draw is left out.
    """
    net, refusals = part.network, []
    options = {name: _rows_sorted(value, net.order) for name, value in options_for_now(part).items()}

    def replay(data: Corpus | Network) -> Partition | None:
        try:
            return found_again(part, rebuild(net, data), options)
        except InputError as refusal:
            refusals.append(refusal.text)
            return None

    # Other methods have threads of their own, or are a user's and may share a random generator.
    each: Any = partial(in_threads, most=MOST_THREADS) if part.method == WORD_METHOD else map
    with progress(islice(draws(net, np.random.default_rng(seed)), count), label=label, total=count) as steps:
        yield from filter(None, each(replay, steps))
    if len(refusals) == count:
        raise unrepeatable(label, refusals[0])


def found_again(part: Partition, net: Network, options: Mapping[str, Any]) -> Partition:
    return FAMILIES[METHODS[part.method].family].find(net, part.method, options, part.seed)


def _rows_sorted(option: Any, order: np.ndarray) -> Any:
    """An option that is a matrix has a row for each word, and must follow the words."""
    if np.ndim(option) != 2 or np.shape(option)[0] != len(order):
        return option
    return sparse.csr_array(option)[order] if sparse.issparse(option) else np.asarray(option)[order]
