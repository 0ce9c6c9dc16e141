"""How firmly each word and theme holds when the data are resampled."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.evidence.resampling import Draws, replays, resampled_counts, resampled_documents, resampled_word_themes
from cdwork.messages import Text, listing
from cdwork.methods.detection import each_assigned
from cdwork.model import Partition, Result
from cdwork.options import Count, Whole, checked

COUNTS_ALONE = Text(
    "There are no documents, so the co-word counts were redrawn instead. This is the weaker check, and "
    "tends to overstate confidence. Add GooSeeker's selection matrix (选词矩阵) for the full one.",
    "没有文档数据，因此改为对共现次数重新抽样。这是较弱的检验，往往会高估置信度；"
    "加入 GooSeeker 的选词矩阵即可进行完整检验。",
)
WEIGHTS_ALONE = Text(
    "A graph has no documents, so its edge weights were varied at random instead. This is the weaker check.",
    "图数据没有文档，因此改为随机扰动边的权重。这是较弱的检验。",
)


@dataclass(frozen=True, eq=False, repr=False)
class Stability(Result):
    """How well a partition survives resampling.

    Attributes
    ----------
    confidence
        For each word, the share of runs in which it stayed with its community.
    themes
        For each community, its mean Jaccard overlap with its closest match in a run (Hennig 2007).
    """

    confidence: pd.Series
    themes: pd.Series
    runs: int
    notes: tuple[Text, ...] = ()

    def _summary(self) -> list[str]:
        unsure = self.confidence[self.confidence < 0.5].sort_values(kind="stable").index
        return [
            f"Stability over {self.runs:,} resamples: mean confidence {self.confidence.mean():.2f}",
            "Themes: " + listing(f"{name}: {value:.2f}" for name, value in self.themes.items()),
            f"Words under 0.5: {listing(unsure) or 'none'}",
            *self.notes,
        ]


@checked
def stability(part: Partition, *, runs: Count = 100, seed: Whole = 0) -> Stability:
    """Resample the documents, then find the themes again with the same options, `runs` times."""
    net = part.network
    draws: Draws = resampled_documents
    notes: tuple[Text, ...] = ()
    if net.document_count is None:
        draws, notes = resampled_counts, (WEIGHTS_ALONE if net.corpus is None else COUNTS_ALONE,)
    own = each_assigned(part.membership[net.order]) - 1
    if part.from_documents:
        others: Iterable[np.ndarray] = resampled_word_themes(part, runs, seed)
    else:
        others = (run.membership for run in replays(part, draws, runs, seed, "Stability"))
    found = [_match(own, each_assigned(other) - 1) for other in others]
    stayed, overlap = (np.mean(values, axis=0) for values in zip(*found, strict=True))
    names = pd.Index(part.names or range(1, len(part.sizes) + 1), name="community")
    return Stability(
        pd.Series(stayed[np.argsort(net.order)] * (part.membership > 0), index=net.index, name="confidence"),
        pd.Series(overlap[: len(names)], index=names, name="confidence"),
        len(found),
        notes,
    )


def _match(own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each word lies in its community's closest match, and each community's overlap with that."""
    shared = sparse.csr_array((np.ones(len(own)), (own, other))).tocoo()
    jaccard = shared.data / (np.bincount(own)[shared.row] + np.bincount(other)[shared.col] - shared.data)
    ranked = np.lexsort((-jaccard, shared.row))
    best = ranked[np.searchsorted(shared.row, np.arange(own.max() + 1))]
    return other == shared.col[best][own], jaccard[best]
