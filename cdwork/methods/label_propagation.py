"""Label propagation: each word takes the label with the most weight among its neighbours."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork._util.jit import ONE_IF, csr_parts, in_threads, kernel
from cdwork.messages import InputError, Text
from cdwork.methods.registry import METHODS, Found, Graph, method
from cdwork.methods.works import Work
from cdwork.model import entry_rows
from cdwork.options import Count, NonNegative

Update = Literal["asynchronous", "synchronous", "semi-synchronous"]
TIED = 1 - 1e-12  # totals that differ only by rounding are tied
CONSENSUS_ROUNDS = 10
GOLDEN, HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)  # for multiplicative hashing
RAGHAVAN = Work(
    "Raghavan, U. N.; Albert, R.; Kumara, S.",
    2007,
    "Near linear time algorithm to detect community structures in large-scale networks",
    "Physical Review E",
    76,
    3,
    "036106",
)
TIES_KEPT = Text("once only ties were left to flip, a word kept its label", "只剩平局时，各词保留原有的标签")
BY_DIRECTION = Text("a neighbour's vote was weighted by its arc's direction", "按边的方向为邻居的投票加权")


@method(
    Text("Label propagation", "标签传播算法"),
    Text(
        "Each word keeps taking the label that weighs most among its neighbours, until none changes.",
        "每个词反复采用邻居中权重最大的标签，直到不再变化。",
    ),
    RAGHAVAN,
)
def lpa(
    graph: Graph,
    seed: int,
    *,
    update: Update = "asynchronous",
    max_sweeps: Count = 100,
    runs: Count = 1,
    trace: bool = False,
) -> Found:
    """More than one of `runs` gives their consensus. `trace` keeps each sweep's labels."""
    return _find(graph, graph.adjacency.data, seed, update, max_sweeps, runs, trace)


@method(
    Text("Directed label propagation", "有向标签传播算法"),
    Text(
        "Label propagation in which the arcs that leave a word count more than those that arrive.",
        "在标签传播中，出边的投票权重高于入边。",
    ),
    RAGHAVAN,
    basis=METHODS["lpa"].title,
)
def lpa_directed(
    graph: Graph,
    seed: int,
    *,
    alpha: NonNegative = 1.0,
    beta: NonNegative = 0.5,
    update: Update = "asynchronous",
    max_sweeps: Count = 100,
    runs: Count = 1,
    trace: bool = False,
) -> Found:
    """Word j's vote at word i is alpha·w(i→j) + beta·w(j→i)."""
    if alpha == beta == 0:
        raise InputError(
            "alpha and beta cannot both be 0: no word would have a vote.",
            "alpha 和 beta 不能同时为 0，否则没有任何词参与投票。",
        )
    pattern = graph.adjacency
    votes = alpha * graph.arcs + beta * graph.arcs.T
    aligned = votes[entry_rows(pattern), pattern.indices] if pattern.nnz else pattern.data
    found = _find(graph, aligned, seed, update, max_sweeps, runs, trace)
    return replace(found, own_steps=[BY_DIRECTION, *found.own_steps])


def _find(graph: Graph, votes: np.ndarray, seed: int, update: Update, max_sweeps: int, runs: int, trace: bool) -> Found:
    """`votes` has a value for each entry of the adjacency matrix."""
    pattern, seeds = graph.adjacency, np.random.SeedSequence(seed)

    def run(own_seed: np.random.SeedSequence) -> tuple[list[np.ndarray], int, str]:
        return _propagate(pattern, votes, np.random.default_rng(own_seed), update, max_sweeps, trace)

    # Consensus (Lancichinetti and Fortunato 2012): weigh each edge by the share of runs that keep it
    # inside a community, drop those under a half, and run again until the runs agree.
    for _ in range(CONSENSUS_ROUNDS if runs > 1 else 0):
        rows, together = entry_rows(pattern), np.zeros(pattern.nnz)
        for history, _, _ in in_threads(run, seeds.spawn(runs)):
            together += history[-1][rows] == history[-1][pattern.indices]
        votes = np.where(2 * together > runs, votes * together / runs, 0)
        if (together[votes > 0] == runs).all():
            break
    history, sweeps, status = run(seeds)

    details = {"status": status, "converged": status == "converged", "sweeps": sweeps}
    if trace:
        held = np.asarray(graph.words, dtype=object)[np.column_stack(history)]
        details["trace"] = pd.DataFrame(held, index=graph.words, dtype=object).rename_axis(columns="sweep")
    notes = [ENDINGS[status]] if status in ENDINGS else []
    return Found(history[-1].astype(np.int64), details, notes, own_steps=[TIES_KEPT])


ENDINGS = {
    "oscillating": Text(
        "The labels oscillate and never settle; this is the last sweep. Asynchronous updates avoid this.",
        "标签来回震荡，无法收敛；这里给出的是最后一轮的结果。异步更新可以避免震荡。",
    ),
    "stopped": Text(
        "The labels had not settled after max_sweeps sweeps; this is the last one.",
        "达到 max_sweeps 规定的轮数时标签仍未收敛；这里给出的是最后一轮的结果。",
    ),
}


def _propagate(
    pattern: sparse.csr_array,
    votes: np.ndarray,
    random: np.random.Generator,
    update: Update,
    max_sweeps: int,
    trace: bool,
) -> tuple[list[np.ndarray], int, str]:
    """One run: the labels (of every sweep, if `trace`), the number of sweeps, and how it ended."""
    n, together = pattern.shape[0], update == "synchronous"
    starts, neighbours, votes = csr_parts(sparse.csr_array((votes, pattern.indices, pattern.indptr), pattern.shape))
    all_equal = votes.size == 0 or votes.min() == votes.max()
    stride = 0 if all_equal else 1  # with 0, every vote is read from the first, which spares fetching them
    labels, awake, totals = np.arange(n, dtype=np.uint32), np.ones(n, dtype=bool), np.zeros(n)
    # Words of one colour are never neighbours, so taking them in turn is the same as taking them at once.
    colours = _colours(starts, neighbours, random.permutation(n)) if update == "semi-synchronous" else None
    history, seen, status = [labels.copy()], set(), "stopped"
    salt, loyal, sweeps = random.integers(2**32), together, 0
    while sweeps < max_sweeps:
        nodes = _shuffled(np.flatnonzero(awake), random)
        if colours is not None:
            nodes = nodes[np.argsort(colours[nodes], kind="stable")]
        track = not together and sweeps > 0  # in the first sweep nearly every word changes
        heard = labels.copy() if together else labels
        changed, outvoted = _sweep(
            starts, neighbours, votes, stride, nodes, heard, labels, awake, track, loyal, salt, totals
        )  # fmt: skip
        sweeps += 1
        history += [labels.copy()] if trace else []
        if not changed or not awake.any():
            status = "converged"
            break
        if together:  # its ties are fixed, so a state that comes back will keep coming back
            if labels.tobytes() in seen:
                status = "oscillating"
                break
            seen.add(labels.tobytes())
        else:
            # Once only ties are left to flip, each word keeps a tied label, and the run comes to rest.
            salt, loyal = random.integers(2**32), loyal or not outvoted or 2 * sweeps > max_sweeps
    return history if trace else [labels], sweeps, status


def _shuffled(nodes: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A random order. Very many nodes are shuffled in short runs, which memory serves several times faster."""
    run = min(1 + len(nodes) // 4096, 32)
    places = (random.permutation(-(-len(nodes) // run))[:, None] * run + np.arange(run)).ravel()
    return nodes[places[places < len(nodes)]]


@kernel
def _sweep(
    starts: np.ndarray,
    neighbours: np.ndarray,
    votes: np.ndarray,
    stride: int,
    nodes: np.ndarray,
    heard: np.ndarray,
    labels: np.ndarray,
    awake: np.ndarray,
    track: bool,
    loyal: bool,
    salt: int,
    totals: np.ndarray,
) -> tuple[int, int]:
    """Give each node in turn a majority label of those `heard`. Counts the changes, and the forced ones.

    With `track`, a node sleeps until a neighbour moves to a label other than its own (Traag and Šubelj 2023).
    """
    changed, outvoted = 0, 0
    for node in nodes:
        first, last, own = starts[node], starts[node + 1], heard[node]
        awake[node] = not track
        if track:  # most nodes soon hold over half the votes, which is quicker to see than to tally
            lead = 0.0
            for position in range(first, last):
                agrees = ONE_IF[np.uint8(heard[neighbours[position]] == own)]
                lead += votes[np.uint32(position * stride)] * (agrees - 0.5)
            if lead > 0:
                continue
        most = 0.0
        for position in range(first, last):
            label = heard[neighbours[position]]
            totals[label] += votes[np.uint32(position * stride)]
            most = max(most, totals[label])
        content = totals[own] >= TIED * most
        best_ticket = np.uint64(0)
        for position in range(first, last):  # the leading labels draw lots, and the totals go back to 0
            label = heard[neighbours[position]]
            leads = np.uint64(totals[label] >= TIED * most)  # as a factor, since a branch here cannot be predicted
            best_ticket = max(best_ticket, _ticket(node + salt, label) * leads)
            totals[label] = 0.0
        label = np.uint32(best_ticket)
        if most == 0 or (content and loyal):
            continue
        if label != own:
            labels[node] = label
            changed += 1
            outvoted += 0 if content else 1
            if track:
                for position in range(first, last):
                    awake[neighbours[position]] |= labels[neighbours[position]] != label
    return changed, outvoted


@kernel
def _ticket(draw: int, label: np.uint32) -> np.uint64:
    """A label's lot in one draw: a hash of both, far quicker than a generator, with the label as its lower half."""
    mixed = (np.uint64(draw) * GOLDEN ^ label) * GOLDEN
    lot = (mixed ^ mixed >> HALF) * GOLDEN >> HALF
    return lot << HALF | label


@kernel
def _colours(starts: np.ndarray, neighbours: np.ndarray, order: np.ndarray) -> np.ndarray:
    """Greedy colouring: each node takes the lowest colour that no neighbour has."""
    colours, barred_for = np.full(len(order), len(order)), np.full(len(order) + 1, -1)
    for node in order:
        for position in range(starts[node], starts[node + 1]):
            barred_for[colours[neighbours[position]]] = node
        colour = 0
        while barred_for[colour] == node:
            colour += 1
        colours[node] = colour
    return colours
