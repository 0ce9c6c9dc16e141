"""Places the words of a partition, in points: a disc for each community, with no two labels overlapping."""

from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from cdwork.methods.igraph_methods import seeded
from cdwork.methods.registry import as_igraph, prepared
from cdwork.model import Partition
from cdwork.plot.canvas import em_width, label

ALL_LABELLED, SOME_LABELLED = 300, 150  # a network larger than the first labels only the second
MOST_DISCS = 80  # smaller communities go in rows below, with the lone words
LINE, GAP, ROOM = 1.25, 14.0, 2.1  # a label's height in ems; points between discs; disc area over label area


@dataclass(frozen=True)
class Layout:
    """For each word, in the network's order: its place, node radius and font size (0 for no label)."""

    xy: np.ndarray
    radius: np.ndarray
    font: np.ndarray
    half: np.ndarray  # half the width and height of node and label together


_layouts: WeakKeyDictionary[Partition, Layout] = WeakKeyDictionary()


def layout(part: Partition) -> Layout:
    """The one layout of a partition, which figures, the view and exported graphs all use."""
    if part not in _layouts:
        order = part.network.order
        _layouts[part] = Layout(*(values[np.argsort(order)] for values in _arrange(part)))
    return _layouts[part]


def importance(part: Partition) -> np.ndarray:
    """What a node's area shows: the word's frequency, or its strength if that is unknown."""
    net = part.network
    if net.frequency is not None:
        return net.frequency
    return (net.undirected if net.corpus is None else net.corpus.cooccurrence).sum(axis=1).round(9)


def _arrange(part: Partition) -> tuple[np.ndarray, ...]:
    graph = prepared(part.network)
    member, weight = part.membership[graph.order], importance(part)[graph.order]
    scale = np.sqrt(weight / weight.max()) if weight.any() else np.full(graph.n, 0.5)
    shown = np.ones(graph.n, dtype=bool)
    if graph.n > ALL_LABELLED:
        # Each theme gets labels in proportion to its size, for its most frequent words.
        ranked = np.lexsort((-weight, member))
        place = np.arange(graph.n) - np.searchsorted(member[ranked], member[ranked])
        shown[ranked[np.argsort((place + 1) / np.bincount(member)[member[ranked]], kind="stable")[SOME_LABELLED:]]] = (
            False
        )
    zoom = float(np.clip((100 / graph.n) ** 0.25, 0.5, 1.25))
    radius = np.maximum(15 * zoom * scale, 1.5 * zoom)
    font = np.where(shown, np.round(2 * max(zoom, 1) * (7 + 3 * scale)) / 2, 0)
    width = np.array([em_width(label(word)) if on else 0 for word, on in zip(graph.words, shown, strict=True)])
    half = np.maximum(np.c_[width * font, LINE * font] / 2, radius[:, None]) + 1.2
    area = np.where(shown, 4 * ROOM * half.prod(axis=1), min(90, 200_000 / graph.n))

    sizes = np.bincount(member)
    groups = np.split(np.argsort(member, kind="stable"), np.cumsum(sizes)[:-1])
    groups = groups[1:] + [np.array([node]) for node in groups[0]]
    discs = groups[: min(int((sizes[1:] > 1).sum()), MOST_DISCS)]
    reach = np.array([np.sqrt(area[nodes].sum() / np.pi) for nodes in discs])
    inside = np.flatnonzero((member > 0) & (member <= len(discs)))
    belongs = sparse.csr_array((np.ones(len(inside)), (inside, member[inside] - 1)), (graph.n, len(discs)))
    ties = graph.adjacency @ belongs
    centres = _pack(reach, (belongs.T @ ties).toarray())

    xy = np.zeros((graph.n, 2))
    for number, nodes in enumerate(groups):
        if len(nodes) > 1:
            points = _fill(graph.adjacency[nodes][:, nodes], area[nodes])
            if number < len(discs):
                points = _face(points, ties[nodes] @ (centres - centres[number]))
            first = np.flatnonzero(shown[nodes])[np.argsort(-weight[nodes][shown[nodes]], kind="stable")]
            points[first] = untangle(points[first], half[nodes][first])
            xy[nodes] = points - ((points + half[nodes]).max(axis=0) + (points - half[nodes]).min(axis=0)) / 2
    if len(discs) > 1:  # labels may have outgrown the planned discs
        reach = np.array([np.hypot(*(np.abs(xy[nodes]) + half[nodes]).T).max() for nodes in discs])
        apart = np.hypot(*(centres[:, None] - centres).T) + np.diag(np.full(len(discs), np.inf))
        centres *= max(1, ((reach[:, None] + reach) / apart).max())
    for nodes, centre in zip(discs, centres, strict=True):
        xy[nodes] += centre
    _shelve(xy, np.where(shown[:, None], half, np.sqrt(area)[:, None] / 2), discs, groups[len(discs) :])
    return xy, radius, font, half


def _fill(weights: sparse.csr_array, area: np.ndarray) -> np.ndarray:
    """A force layout of one community, spread out evenly over a disc."""
    graph = as_igraph(weights.sorted_indices())
    ties = np.array(graph.es["weight"] if weights.nnz else [])
    pull = np.sqrt(ties / ties.mean()).round(6).clip(1e-3).tolist() if weights.nnz else None
    with seeded(0):
        points = np.array(graph.layout_fruchterman_reingold(pull, niter=200 if len(area) < 500 else 60).coords)
    points -= np.median(points, axis=0)
    outward = np.argsort(np.hypot(*points.T), kind="stable")
    distance = np.empty(len(area))
    distance[outward] = np.sqrt((np.cumsum(area[outward]) - area[outward] / 2) / np.pi)
    # Half-way to equal angles keeps neighbours together and leaves no empty sector.
    angle = np.arctan2(points[:, 1], points[:, 0])
    angle = (angle + 2 * np.pi * ((np.argsort(np.argsort(angle)) + 0.5) / len(area) - 0.5)) / 2
    return distance[:, None] * np.c_[np.cos(angle), np.sin(angle)]


def _face(points: np.ndarray, toward: np.ndarray) -> np.ndarray:
    """Turn a community so that words with outside edges face the communities that those lead to."""
    turned = points @ np.array([1, 1j])
    turned = turned * np.exp(1j * np.angle((toward @ np.array([1, 1j]) * turned.conj()).sum()))
    return np.c_[turned.real, turned.imag]


def _pack(reach: np.ndarray, ties: np.ndarray) -> np.ndarray:
    """Centres for discs: each in turn touches an earlier one, near the middle and near those it is tied to."""
    centres = np.zeros((len(reach), 2))
    turn = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    for new in range(1, len(reach)):
        clear = reach[:new] + reach[new] + GAP
        spots = (centres[:new, None] + clear[:, None, None] * np.c_[np.cos(turn), np.sin(turn)]).reshape(-1, 2)
        apart = np.linalg.norm(spots[:, None] - centres[:new], axis=2)
        middle = np.average(centres[:new], axis=0, weights=reach[:new] ** 2)
        cost = np.hypot(*((spots - middle) * (1, 1.25)).T)  # a page is wider than a figure should be tall
        cost += 0.4 * apart @ ties[new, :new] / (ties[new, :new].sum() or 1)
        centres[new] = spots[np.where((apart > clear - 1e-6).all(axis=1), cost.round(6), np.inf).argmin()]
    return centres


def _shelve(xy: np.ndarray, half: np.ndarray, discs: list[np.ndarray], rest: list[np.ndarray]) -> None:
    """Set the remaining groups in rows below the discs."""
    placed = np.concatenate(discs) if discs else None
    low = np.zeros(2) if placed is None else (xy - half)[placed].min(axis=0)
    span = 0 if placed is None else (xy + half)[placed, 0].max() - low[0]
    boxes = [2 * (np.abs(xy[nodes]) + half[nodes]).max(axis=0) + 3 for nodes in rest]
    span = max(span, 1.3 * np.sqrt(sum(box.prod() for box in boxes)))
    x, y, row = 0.0, low[1] - GAP, 0.0
    for nodes, (width, height) in zip(rest, boxes, strict=True):
        if x and x + width > span:
            x, y, row = 0.0, y - row, 0.0
        xy[nodes] += low[0] + x + width / 2, y - height / 2
        x, row = x + width, max(row, height)


@cache
def spiral(count: int) -> np.ndarray:
    step = np.arange(count)
    return 1.6 * np.sqrt(step)[:, None] * np.c_[np.cos(step * 2.399963), np.sin(step * 2.399963)]


def untangle(wanted: np.ndarray, half: np.ndarray, fixed: int = 0, bounds: np.ndarray | None = None) -> np.ndarray:
    """Move each box in turn to the nearest place where it overlaps no earlier one.

    The first `fixed` boxes stay. Boxes keep within `bounds` (low and high corner) while there is room.
    """
    placed = wanted.astype(float)
    for box in range(fixed, len(wanted)):
        start, stop = 0, 64
        while True:
            spots = wanted[box] + spiral(stop)[start:]
            reach = half[:box] + half[box]
            near = (np.abs(placed[:box] - wanted[box]) < reach + 1.6 * np.sqrt(stop)).all(axis=1)
            others, reach = placed[:box][near], reach[near]
            clash = np.abs(spots[:, :1] - others[:, 0]) < reach[:, 0]
            free = ~(clash & (np.abs(spots[:, 1:] - others[:, 1]) < reach[:, 1])).any(axis=1)
            if bounds is not None and stop < 100_000:
                free &= ((spots - half[box] >= bounds[0]) & (spots + half[box] <= bounds[1])).all(axis=1)
            if free.any():
                placed[box] = spots[free.argmax()]
                break
            start, stop = stop, 2 * stop
    return placed
