"""How firmly each word and theme holds when the data are resampled."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from cdwork.graph.overlap import matches
from cdwork.messages import NOTHING, InputError, Text, listing
from cdwork.methods.numbering import each_assigned
from cdwork.methods.registry import method_used
from cdwork.model import Partition, Result
from cdwork.options import Count, Whole, checked

STABLE = 0.6  # the confidence under which a theme is tentative
COUNTS_ALONE = Text(
    "There are no documents, so the co-word counts were redrawn instead. This is the weaker check, and "
    "tends to overstate confidence.",
    "没有文档数据，因此改为对共现次数重新抽样。这是较弱的检验，往往会高估置信度。",
)
FOR_THE_FULL_CHECK = Text(
    "Add GooSeeker's selection matrix (选词矩阵) for the full one.", "加入 GooSeeker 的选词矩阵即可进行完整检验。"
)
UNAIDED = Text(
    "The resamples are of the data as they now stand, and do not repeat the revisions. So a kept theme is stable only "
    "if the method finds it there unaided.",
    "重抽样基于最终的数据，且不重复人工调整，因此保留下来的主题只有在算法能自行得到它时才算稳定。",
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
    membership
        The community that each word had, which shows whose stability this is.
    """

    confidence: pd.Series
    themes: pd.Series
    membership: pd.Series
    runs: int
    notes: tuple[Text, ...] = ()
    advice: Text = NOTHING

    @property
    def stable(self) -> np.ndarray:
        """Whether each community's confidence, to the two places that tables show, is enough to rely on."""
        return self.themes.round(2).to_numpy() >= STABLE

    def _summary(self) -> list[str]:
        unsure = listing(self.confidence[self.confidence < 0.5].sort_values(kind="stable").index)
        mean, each = self.confidence.mean(), listing(f"{name}: {value:.2f}" for name, value in self.themes.items())
        return [
            Text(
                f"Stability over {self.runs:,} resamples: mean confidence {mean:.2f}",
                f"稳定性（重抽样 {self.runs:,} 次）：平均置信度 {mean:.2f}",
            ),
            Text(f"Themes: {each}", f"各主题：{each}"),
            Text(f"Words under 0.5: {unsure or 'none'}", f"置信度低于 0.5 的词：{unsure or '无'}"),
            *self.notes,
            *filter(None, [self.advice]),
        ]


@checked
def stability(part: Partition, *, runs: Count = 100, seed: Whole = 0) -> Stability:
    """Resample the documents, then find the themes again with the same options.

    Parameters
    ----------
    part
        The partition to check. Without documents, its co-word counts or edge weights are redrawn instead.
    runs
        How many resamples to take.
    seed
        The random seed.

    Returns
    -------
    Stability
        `confidence` has a number from 0 to 1 for each word, and `themes` one for each community.

    Examples
    --------
    >>> import networkx as nx, cdwork as cd
    >>> stability(cd.detect(nx.caveman_graph(2, 12)), runs=5).themes.tolist()
    [1.0, 1.0]
    """
    net, notes, advice = part.network, [], NOTHING
    if net.corpus is None:
        notes.append(WEIGHTS_ALONE)
    elif net.document_count is None:
        notes.append(COUNTS_ALONE)
        advice = FOR_THE_FULL_CHECK
    own = each_assigned(part.membership[net.order]) - 1
    others = part.family.resample(part, runs, seed)
    found = [_match(own, each_assigned(other) - 1) for other in others]
    stayed, overlap = (np.mean(values, axis=0) for values in zip(*found, strict=True))
    names = _names(part)
    return Stability(
        pd.Series(stayed[np.argsort(net.order)] * (part.membership > 0), index=net.index, name="confidence"),
        pd.Series(overlap[: len(names)], index=names, name="confidence"),
        pd.Series(part.membership, net.index),
        len(found),
        (*notes, *filter(None, [scope_of(part)])),
        advice,
    )


def scope_of(part: Partition) -> Text:
    """What the resamples are of, where that is not simply what gave the partition."""
    return UNAIDED if any("names" not in step.options and not step.skipped for step in part.later_steps) else NOTHING


def _match(own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each word lies in its community's closest match, and each community's overlap with that."""
    ours, theirs, overlap = matches(own, other)
    best = np.unique(ours, return_index=True)[1]
    return other == theirs[best][own], overlap[best]


def _names(part: Partition) -> pd.Index:
    return pd.Index(part.names or range(1, len(part.sizes) + 1), name="community")


Confidence: TypeAlias = Stability | pd.Series | Mapping | bool | None


def confidence_of(part: Partition, given: Confidence) -> Stability | None:
    """What the option `confidence` stands for, wherever it is taken.

    It is the partition's `stability`; True, to run one; False or None, for none; or a number from 0 to 1 for each
    word, whose mean is then a theme's confidence.
    """
    if given is None or isinstance(given, bool | np.bool_):
        return stability(part, runs=100 if method_used(part).cost < 50 else 20) if given else None
    index, membership = part.network.index, pd.Series(part.membership, part.network.index)
    if isinstance(given, Stability):
        if not given.membership.reindex(index).equals(membership):
            raise InputError(
                "This stability is of another partition. Run cdwork.stability on this one.",
                "这个稳定性结果属于另一个划分结果。请对当前结果运行 cdwork.stability。",
            )
        return replace(given, confidence=given.confidence.reindex(index))
    words = pd.Series(dict(given) if isinstance(given, pd.Series | Mapping) else {}, dtype=object)
    words = pd.to_numeric(words.reindex(index), errors="coerce").astype(float).rename("confidence")
    if not words.between(0, 1).all():
        raise InputError(
            "confidence must be a result of cdwork.stability, True, False, or a number from 0 to 1 for every word.",
            "confidence 应为 cdwork.stability 的结果、True、False，或者为每个词给出一个 0 到 1 之间的数。",
        )
    themes = words.groupby(part.membership).mean().drop(0, errors="ignore").set_axis(_names(part))
    return Stability(words, themes, membership, runs=0)
