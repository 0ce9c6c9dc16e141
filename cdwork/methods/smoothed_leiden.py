"""The default method for matrices: Leiden on a smoothed word network, corrected from the counts and the documents."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from cdwork._util.jit import csr_parts, kernel
from cdwork.graph.measures import activities
from cdwork.graph.pruning import neighbours
from cdwork.graph.quality import modularity, tally
from cdwork.messages import Text
from cdwork.methods.exact_number import exactly, real_themes
from cdwork.methods.igraph_methods import best_leiden, leiden
from cdwork.methods.registry import METHODS, Found, Graph, as_igraph, method
from cdwork.model import Corpus, entry_rows, reordered, with_values, without_diagonal
from cdwork.options import Count, Positive

# docs/themes.md says how these were chosen.
HEAVIEST = 0.05  # the share of all the weight that one edge may hold
DETOUR = 3  # what the paths through a shared neighbour weigh, beside the direct edge
REACH = 40  # the smoothed edges that each word keeps
SHARPENING = 0.6  # how fast the resolution rises with the modularity
FAINT = 1 / 3  # of the median cohesion
DISCOUNT = 2 / 3  # for a theme's size: at 0 large themes take the common words, and at 1 small ones do
STARTS, ROUNDS = 2, 4  # of Leiden, and of k-means
PLAIN = Text(
    "Smoothing does not suit this network, so plain Leiden was used.",
    "平滑步骤不适用于此网络，因此使用了普通的 Leiden 算法。",
)
SMOOTHED = Text(
    "words were first linked through shared neighbours too, and the resolution raised to make up for it",
    "先把有共同邻居的词也连接起来，并相应调高分辨率",
)
MERGED = Text("any faint theme was merged into a neighbour", "将松散的主题并入相邻主题")
EXACT = Text(
    "the resolution was raised and themes were merged until their number was the one set",
    "通过调高分辨率和合并主题，使主题数等于设定值",
)
FOLLOWED = Text(
    "each word then went to the theme whose documents use it most", "再把每个词归入其文档最常使用该词的主题"
)

_smoothings: WeakKeyDictionary[Graph, dict[int, tuple[sparse.csr_array, Any, float]]] = WeakKeyDictionary()


@method(
    Text("Smoothed Leiden", "平滑 Leiden 算法"),
    Text(
        "Runs Leiden with words also linked through shared neighbours, merges faint themes into others "
        "and, given documents, moves each word to the theme whose documents use it most.",
        "把有共同邻居的词也连接起来再运行 Leiden 算法，将松散的主题并入其他主题；"
        "若有文档数据，再把每个词归入其文档最常使用该词的主题。",
    ),
    METHODS["leiden"].reference,
    basis=METHODS["leiden"].title,
)
def smoothed_leiden(graph: Graph, seed: int, *, k: Count | None = None, resolution: Positive = 1.0) -> Found:
    """A higher `resolution` gives more and smaller themes, and `k` exactly that many of two or more words.

    The extra steps suit co-word counts, so a graph that has none, or whose edges all weigh the same,
    gets plain Leiden.
    """
    corpus, weights = graph.unsorted_corpus, graph.adjacency
    if corpus is None or not weights.nnz or weights.data.min() == weights.data.max():
        return _plain(graph, seed, resolution, k)
    smoothed, linked, clarity = _smoothed(graph, seed)
    if clarity < 0.01:  # smoothing has erased every border, as it can with unpruned counts
        return _plain(graph, seed, resolution, k)

    def detect(factor: float) -> np.ndarray:
        # Smoothing blurs the borders. A higher resolution restores clear ones, but would shatter faint ones.
        sharpened = factor * resolution * (1 + SHARPENING * clarity)
        return best_leiden(linked, seed, sharpened, iterations=2, starts=STARTS)

    labels = merge_faint(detect(1), smoothed, reordered(corpus.cooccurrence, graph.order))
    steps = [SMOOTHED, MERGED]
    if k is not None and real_themes(labels) != k:
        labels, steps = exactly(k, smoothed, detect), [SMOOTHED, EXACT]
    if corpus.documents is not None:
        followed = follow_documents(labels, weights, tfidf(corpus, graph.order))
        if k is None or (real_themes(followed) == k and len(set(followed)) == len(set(labels))):
            labels, steps = followed, [*steps, FOLLOWED]
    return Found(labels, own_steps=steps)


def _smoothed(graph: Graph, seed: int) -> tuple[sparse.csr_array, Any, float]:
    """The smoothed weights, their igraph graph and its best modularity, which serve every resolution."""
    known = _smoothings.setdefault(graph, {})
    if seed not in known:
        smoothed = smooth(graph.adjacency)
        linked = as_igraph(smoothed)
        known[seed] = smoothed, linked, modularity(smoothed, best_leiden(linked, seed, 1, iterations=1, starts=1))
    return known[seed]


def _plain(graph: Graph, seed: int, resolution: float, k: int | None) -> Found:
    def detect(factor: float) -> np.ndarray:
        return leiden(graph, seed, resolution=resolution * factor).labels

    labels, steps = (detect(1), []) if k is None else (exactly(k, graph.adjacency, detect), [EXACT])
    return Found(labels, {"ran_as": "leiden"}, [PLAIN], own_steps=steps)


def smooth(weights: sparse.csr_array) -> sparse.csr_array:
    """Add the paths of two steps to the edges. A set phrase has few of them, and a theme has many."""

    def strongest(matrix: sparse.csr_array) -> sparse.csr_array:
        return with_values(matrix, matrix.data * neighbours(matrix, False, REACH))

    weights = strongest(weights)
    # Among few words one pair can outweigh all the others, and hide every border but its own.
    ceiling = max(HEAVIEST * weights.data.sum() / 2, 4 * np.median(weights.data))
    weights = with_values(weights, np.minimum(weights.data, ceiling))
    onward = with_values(weights, DETOUR * weights.data / weights.sum(axis=1)[entry_rows(weights)])
    return strongest(without_diagonal(weights + weights @ onward))


def merge_faint(labels: np.ndarray, weights: sparse.csr_array, counts: sparse.csr_array) -> np.ndarray:
    """Merge each faint theme, the faintest first, into the neighbour that costs the least modularity.

    A theme's cohesion is the share of its co-occurrences that stay inside it, less the share by chance.
    """
    fitted, rows = activities(counts.sum(axis=1)), entry_rows(weights)
    while True:
        crossing = labels[rows] != labels[weights.indices]
        bordering = np.bincount(labels[rows[crossing]], minlength=labels.max() + 1) > 0
        if bordering.sum() <= 2:
            return labels
        inside, volume = tally(counts, labels)
        by_chance = np.bincount(labels, fitted) ** 2 - np.bincount(labels, fitted**2)
        # A theme that fills most of the corpus has little room above chance, and is judged by that room.
        cohesion = (inside - by_chance) / np.maximum(
            np.where(2 * by_chance > volume, volume - by_chance, volume), 1e-300
        )
        faintest = np.where(bordering, cohesion, np.inf).argmin()
        if cohesion[faintest] >= FAINT * np.median(cohesion[labels[bordering[labels]]]):
            return labels
        leaving = crossing & (labels[rows] == faintest)
        links = np.bincount(labels[weights.indices[leaving]], weights.data[leaving], len(volume))
        strength = np.bincount(labels[rows], weights.data, len(volume))
        gain = np.where(links > 0, links - strength[faintest] * strength / strength.sum(), -np.inf)
        labels = np.where(labels == faintest, gain.argmax(), labels)


def tfidf(corpus: Corpus, order: np.ndarray) -> sparse.csr_array:
    """Each word's weight in each document, with the words in this order."""
    documents = corpus.need_documents()
    rarity = np.log(documents.shape[0] / np.maximum(np.asarray(corpus.frequency), 1))
    values = _exact(np.log1p(documents.data) * rarity[documents.indices], 10)
    columns = np.argsort(order).astype(documents.indices.dtype)[documents.indices]
    return sparse.csr_array((values, columns, documents.indptr), shape=documents.shape)


def follow_documents(labels: np.ndarray, weights: sparse.csr_array, documents: sparse.csr_array) -> np.ndarray:
    """Group the documents by k-means on cosines, starting from the themes, and let the words follow.

    A word joins only a theme that it has an edge to, so the network still bounds the answer.
    """
    rows = entry_rows(weights)
    themes = np.unique(labels[rows[labels[rows] != labels[weights.indices]]])
    if not len(themes):
        return labels
    member = labels[:, None] == themes
    usage = member.astype(float)
    for _ in range(ROUNDS):
        centres = _exact(usage / np.maximum(np.linalg.norm(usage, axis=0), 1e-300), 20)
        usage = np.zeros(centres.shape)
        _use_by_closest(*csr_parts(documents), centres, np.empty(len(themes)), usage)
    pull = usage / np.maximum(usage.sum(axis=0), 1e-300) ** DISCOUNT
    pull *= member.any(axis=1, keepdims=True) & (member | (weights @ member > 0))
    return np.where(pull.max(axis=1) > (pull * member).max(axis=1), themes[pull.argmax(axis=1)], labels)


@kernel
def _use_by_closest(
    starts: np.ndarray,
    words: np.ndarray,
    values: np.ndarray,
    centres: np.ndarray,
    scores: np.ndarray,
    usage: np.ndarray,
) -> None:
    """Add each document's words to the `usage` of the theme whose centre is closest, if any shares a word with it."""
    for document in range(len(starts) - 1):
        entries = range(starts[document], starts[document + 1])
        for theme in range(len(scores)):
            scores[theme] = 0
        for entry in entries:
            word, value = words[entry], values[entry]
            for theme in range(len(scores)):
                scores[theme] += value * centres[word, theme]
        closest = 0
        for theme in range(len(scores)):
            closest = theme if scores[theme] > scores[closest] else closest
        if scores[closest] > 0:
            for entry in entries:
                usage[words[entry], closest] += values[entry]


def _exact(values: np.ndarray, bits: int) -> np.ndarray:
    """Rounded to binary fractions, whose sums are exact and so cannot depend on the file's order."""
    return np.round(values * 2**bits) / 2**bits
