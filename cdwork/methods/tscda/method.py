"""TSCDA: influential seeds form backbone communities, which then attract the other nodes."""

from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.messages import Text, progress
from cdwork.methods.community_tables import community_table
from cdwork.methods.paths import edge_betweenness, links
from cdwork.methods.registry import Found, Graph, TooLarge, method
from cdwork.methods.tscda.attraction import attraction, expand, settle
from cdwork.methods.tscda.influence import find_seeds, gravity, symmetric
from cdwork.methods.tscda.medoids import Distances, k_medoids
from cdwork.methods.tscda.merging import merge, one_hot
from cdwork.methods.works import Work
from cdwork.options import Count, Share

MOST_STEPS = 300_000_000  # searches times (nodes + edges)


class Form(NamedTuple):
    """Where the default departs from the article. docs/tscda.md measures each departure."""

    bridges_weaken: bool  # divide by betweenness, where the article multiplies by the count of paths
    quick_medoids: bool  # try three candidates a group for three rounds, not all until none moves
    merge_whole: bool  # merge the groups with their hinterland, not the seeds alone
    settles: bool  # let nodes change group before and after merging; needs merge_whole
    by_evidence: bool  # choose the level by description length, not modularity


FORMS = {"improved": Form(True, True, True, True, True), "article": Form(False, False, False, False, False)}
DEPARTURES = (
    Text("influence was divided by edge betweenness", "影响力除以边介数"),
    Text(
        "groups were expanded before merging, and words could move between them", "先扩张后合并，并允许词在各组之间移动"
    ),
    Text("the level with the shortest description was kept", "按最短描述长度选择层级"),
)


@method(
    Text("TSCDA", "TSCDA 二阶段种子扩张算法"),
    Text(
        "Groups the influential words into backbones, then adds each other word to the one that attracts it most.",
        "先把高影响力的种子词聚成骨干社区，再把其余的词并入对其吸引力最大的社区。",
    ),
    Work("佟帅; 陈德运; 杨海陆", 2021, "多点种子预划分的二阶段社区发现算法", "哈尔滨理工大学学报", 26, 4, "78-86"),
    cost=10,
)
def tscda(
    graph: Graph,
    seed: int,
    *,
    k: Count | None = None,
    beta: Share = 0.4,
    seed_rule: Literal["any", "all"] = "any",
    form: Literal["improved", "article"] = "improved",
) -> Found:
    """`k` is the number of groups before merging, by default 4√n. A seed scores as high as "any" or "all" of
    its neighbours. A word overlaps the communities that attract it above `beta`.
    """
    from scipy.sparse.csgraph import connected_components

    n, (ends, strengths), steps = graph.n, graph.edges, FORMS[form]
    alone = np.flatnonzero(np.diff(graph.adjacency.indptr) == 0)
    pieces, piece = connected_components(graph.adjacency, directed=False)
    pieces -= len(alone)
    wanted = k or int(4 * np.sqrt(n - len(alone))) + pieces - 1
    searches = max(min(wanted, n), pieces) if steps.quick_medoids else n
    if len(ends) and searches * (n + len(ends)) > MOST_STEPS:
        raise TooLarge(
            f"TSCDA would search {n:,} words and {len(ends):,} edges from {searches:,} starting points, and "
            f"starts × (words + edges) may be at most {MOST_STEPS:,}. Prune the network, or use leiden.",
            f"TSCDA 需要从 {searches:,} 个起点搜索 {n:,} 个词和 {len(ends):,} 条边，"
            f"而起点数 × (词数 + 边数) 不能超过 {MOST_STEPS:,}。请剪枝，或改用 leiden。",
        )
    random, paths, notes = np.random.default_rng(seed), links(n, ends), []

    # Algorithm 1: influence and seeds. Weights average 1, so that their unit does not matter.
    if len(ends):
        strengths = np.maximum(strengths / strengths.max(), 1e-30)
        strengths /= strengths.mean()
    sources = np.flatnonzero(paths.stop > paths.start)
    share = min(MOST_STEPS / max(len(sources) * (n + len(ends)), 1), 1)
    if share < 1:
        sources = random.choice(sources, int(share * len(sources)) + 1, replace=False)
        notes.append(
            Text(
                f"The network is large, so betweenness was estimated from {len(sources):,} random words.",
                f"网络较大，边介数由随机抽取的 {len(sources):,} 个词估计。",
            )
        )
    flow = edge_betweenness(
        paths, progress(sources, label=Text("TSCDA betweenness", "TSCDA 边介数")), not steps.bridges_weaken
    )
    flow = np.maximum(flow, 1) / share  # a sample can miss an edge altogether
    influence = symmetric(n, ends, strengths * gravity(paths, ends) * (1 / flow if steps.bridges_weaken else flow))
    scores = influence.sum(axis=1)
    seeds = find_seeds(influence, scores, seed_rule)

    # Algorithm 2: the backbone. Every component needs a medoid, and starts with its best seed.
    backbone = np.full(n, -1)
    if seeds.any():
        weights = symmetric(n, ends, strengths)
        ranked = np.flatnonzero(seeds)[np.argsort(-scores[seeds], kind="stable")]
        firsts = ranked[np.unique(piece[ranked], return_index=True)[1]]
        count = int(np.clip(wanted, pieces, len(ranked)))
        if k not in (None, count):
            notes.append(
                Text(
                    f"k={k} became {count}: there are {len(ranked):,} seeds in {pieces:,} separate components.",
                    f"k={k} 已调整为 {count}：共有 {len(ranked):,} 个种子词，分布在 {pieces:,} 个连通分量中。",
                )
            )
        candidates, rounds = (3, 3) if steps.quick_medoids else (None, 100)
        backbone[ranked] = k_medoids(Distances(paths, weights), ranked, firsts, count, candidates, rounds, random)
        backbone = np.where(seeds, merged(weights, influence, backbone, steps), -1)
        backbone[seeds] = np.unique(backbone[seeds], return_inverse=True)[1]

    # Algorithm 3: expansion.
    labels = expand(influence, backbone)
    labels[alone] = labels.max() + 1 + np.arange(len(alone))
    # A word with no edge belongs wholly to its own community.
    loops = sparse.csr_array((np.ones(len(alone)), (alone, alone)), shape=(n, n))
    memberships = attraction(influence + loops, labels)
    details = {
        "scores": pd.Series(scores, graph.words, name="score"),
        "seeds": pd.Series(seeds, graph.words, name="seed"),
        "backbone": community_table(one_hot(labels).multiply(seeds[:, None]).astype(bool), graph.words),
        "memberships": community_table(memberships, graph.words),
        "overlaps": overlaps(memberships, beta, graph.words),
    }
    return Found(labels, details, notes, own_steps=DEPARTURES if form == "improved" else ())


def merged(weights: sparse.csr_array, influence: sparse.csr_array, groups: np.ndarray, steps: Form) -> np.ndarray:
    """The seeds' groups, merged into backbone communities."""
    if steps.merge_whole:
        groups = expand(influence, groups)
    if not (steps.merge_whole and steps.settles):
        return merge(weights, groups, steps.by_evidence)
    return settle(influence, merge(weights, settle(influence, groups), steps.by_evidence))


def overlaps(memberships: sparse.csr_array, beta: float, words: pd.Index) -> pd.DataFrame:
    """For each word that several communities attract above `beta`, a row for each of them."""
    cells = memberships.tocoo()
    above = cells.data > beta + 1e-12
    kept = above & (np.bincount(cells.row[above], minlength=len(words))[cells.row] > 1)
    return pd.DataFrame({"word": words[cells.row[kept]], "community": cells.col[kept], "attraction": cells.data[kept]})
