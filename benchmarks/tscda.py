"""TSCDA on labelled graphs, the article's LFR experiments, and what each departure gains.

Usage: python benchmarks/tscda.py [DATA] [--only real lfr k departures held_out] [--speed]
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

import cdwork as cd
from cdwork.evidence.scores import against, nmi
from cdwork.methods.tscda.method import FORMS

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SMALL, LARGE = ["karate", "football", "dolphins", "polbooks"], ["email-Eu-core", "lastfm_asia"]
SEEDS = range(5)
MOST_GROWN = 100  # nodes in a local method's community: the largest that is planted
Case = tuple[cd.Network, np.ndarray]  # the known labels are whole numbers, and -1 where there is none


def real_graph(data: Path, name: str) -> Case:
    if name == "karate":
        club = nx.karate_club_graph()
        edges, labels = nx.to_pandas_edgelist(club), pd.Series(dict(club.nodes(data="club")))
    else:
        edges = pd.read_table(data / "graphs" / name / "edges.tsv")
        labels = pd.read_table(data / "graphs" / name / "labels.tsv", index_col="node").label
    graph = nx.empty_graph(labels.index.tolist())
    graph.add_edges_from(zip(edges.source, edges.target, strict=True))
    return cd.network(graph), pd.factorize(labels)[0]


def lfr_graphs(**options: float) -> list[Case]:
    """By default the article's setting: 1,000 nodes, degree 5 to at most 25, communities of 10 to 100."""
    # Seeds from 100 were not used in choosing the defaults.
    made = (cd.lfr(seed=100 + seed, **options) for seed in SEEDS)
    return [(net, np.array([*truth.values()])) for net, truth in made]


def word_networks(data: Path) -> Iterator[Case]:
    """Each corpus at 100 and 300 words. A word's label is the topic in which it is clearly commonest."""
    for path in sorted((data / "themes").glob("*.csv.gz")):
        table = pd.read_csv(path)
        rates = (table.drop(columns="#topic") > 0).groupby(table["#topic"]).mean()
        truth = np.where((rates / rates.sum()).max() >= 0.5, rates.to_numpy().argmax(axis=0), -1)
        for size in (100, 300):
            counts = table[rates.columns[:size]]
            if (truth[:size] >= 0).sum() >= 20:
                corpus = cd.Corpus(tuple(counts.columns), sparse.csr_array(counts.to_numpy(dtype=float)))
                yield cd.network(corpus), truth[:size]


def generated_graphs() -> dict[str, list[Case]]:
    def planted(sizes: list[int], inside: float, between: float) -> list[Case]:
        graphs = (nx.random_partition_graph(sizes, inside, between, seed=100 + seed) for seed in SEEDS)
        return [(cd.network(graph), np.repeat(range(len(sizes)), sizes)) for graph in graphs]

    return {
        "LFR, degree 5, μ 0.3": lfr_graphs(mu=0.3),
        "LFR, degree 20, μ 0.6": lfr_graphs(mu=0.6, mean_degree=20, max_degree=50),
        "LFR, hubs to 200, μ 0.4": lfr_graphs(mu=0.4, mean_degree=12, max_degree=200, max_size=250),
        "planted, 5 x 40": planted([40] * 5, 0.25, 0.04),
        "planted, 120 to 15": planted([120, 60, 30, 15], 0.4, 0.02),
    }


def mean_nmi(cases: list[Case], method: str, **options: object) -> float:
    scores = []
    for seed, (net, truth) in enumerate(cases):
        found = cd.detect(net, method, seed=seed, **options).membership
        scores.append(nmi(truth[truth >= 0], found[truth >= 0]))
    return float(np.mean(scores))


def clauset(graph: nx.Graph, source: int) -> set[int]:
    return nx.community.greedy_source_expansion(graph, source=source, cutoff=MOST_GROWN)


def edge_counts(graph: nx.Graph, group: set[int]) -> tuple[int, int, int]:
    """The edges inside a group, those that leave it, and the members that they leave from."""
    leaving = [sum(other not in group for other in graph[node]) for node in group]
    inside = (sum(len(graph[node]) for node in group) - sum(leaving)) // 2
    return inside, sum(leaving), sum(map(bool, leaving))


def lwp(graph: nx.Graph, source: int) -> set[int]:
    """Luo, Wang and Promislow: add, then delete, any node that raises M, the edges inside over those that leave."""

    def m(group: set[int]) -> float:
        inside, leaving, _ = edge_counts(graph, group)
        return inside / leaving if leaving else np.inf

    group, before = {source}, set()
    while group != before:
        before = group
        for node in sorted(nx.node_boundary(graph, group), key=lambda node: (graph.degree[node], node)):
            if len(group) < MOST_GROWN and m(group | {node}) > m(group):
                group = group | {node}
        for node in sorted(group):
            if m(rest := group - {node}) > m(group) and rest and nx.is_connected(graph.subgraph(rest)):
                group = rest
    return group if source in group and m(group) > 1 else {source}


def chen(graph: nx.Graph, source: int) -> set[int]:
    """Chen, Zaïane and Goebel: raise L, a member's mean edges inside over a boundary member's mean edges out."""

    def means(group: set[int]) -> tuple[float, float]:
        inside, leaving, boundary = edge_counts(graph, group)
        return 2 * inside / max(len(group), 1), leaving / max(boundary, 1)

    def score(group: set[int]) -> float:
        inward, outward = means(group)
        return inward / outward if outward else np.inf

    def belongs(node: int) -> bool:
        (inward, outward), (inward_without, outward_without) = means(group), means(group - {node})
        return inward > inward_without and outward <= outward_without

    group, outliers = {source}, set()
    while len(group) < MOST_GROWN and (shell := nx.node_boundary(graph, group) - outliers):
        best = max(sorted(shell), key=lambda node: score(group | {node}))
        if score(group | {best}) <= score(group):
            break
        (group if means(group | {best})[0] > means(group)[0] else outliers).add(best)
    kept = set(filter(belongs, group))
    return kept if source in kept else {source}


def grown_in_turn(net: cd.Network, grow: Callable[[nx.Graph, int], set[int]]) -> np.ndarray:
    """A partition from local expansion, started again and again at the best-connected node left."""
    graph, labels = net.to_networkx(), np.full(len(net.words), -1)
    for node in sorted(graph, key=graph.degree, reverse=True):
        if labels[node] < 0:
            grown = np.array([*grow(graph, node)])
            labels[grown[labels[grown] < 0]] = node
    return labels


def real(data: Path) -> pd.DataFrame:
    runs = {
        "tscda": ("tscda", {}),
        "seed_rule=all": ("tscda", {"seed_rule": "all"}),
        "form=article": ("tscda", {"form": "article"}),
        "form=article, seed_rule=all": ("tscda", {"form": "article", "seed_rule": "all"}),
        "leiden": ("leiden", {}),
    }
    cases = {name: [real_graph(data, name)] * len(SEEDS) for name in SMALL + LARGE}
    table = pd.DataFrame(
        {name: {run: mean_nmi(case, m, **o) for run, (m, o) in runs.items()} for name, case in cases.items()}
    )
    table.insert(len(SMALL), "mean of four", table[SMALL].mean(axis=1))
    return table


def lfr(data: Path) -> pd.DataFrame:
    rows = []
    for mu in np.arange(1, 9) / 10:
        for seed, (net, truth) in enumerate(lfr_graphs(mu=mu)):
            found = {method: cd.detect(net, method, seed=seed).membership for method in ("tscda", "leiden", "lpa")}
            found["article"] = cd.detect(net, "tscda", seed=seed, form="article").membership
            found |= {grow.__name__: grown_in_turn(net, grow) for grow in (clauset, lwp, chen)}
            scores = {name: against(truth, labels) for name, labels in found.items()}
            rows += [(mu, name, score["nmi"], score["f_score"]) for name, score in scores.items()]
    table = pd.DataFrame(rows, columns=["μ", "method", "NMI", "F"])
    return table.pivot_table(index="μ", columns="method", sort=False)


def k(data: Path) -> pd.DataFrame:
    cases = {mu: lfr_graphs(mu=mu) for mu in (0.1, 0.3, 0.5, 0.8)}
    counts = 3, 10, 30, 63, 126, 250, 500
    return pd.DataFrame({n: {mu: mean_nmi(case, "tscda", k=n) for mu, case in cases.items()} for n in counts})


def departures(data: Path) -> pd.DataFrame:
    """The default with each departure undone in turn."""
    cases = {
        "four small": [real_graph(data, name) for name in SMALL for _ in SEEDS],
        "email-Eu-core": [real_graph(data, "email-Eu-core")] * len(SEEDS),
        "LFR, degree 5, μ 0.3": lfr_graphs(mu=0.3),
        "LFR, degree 20, μ 0.6": lfr_graphs(mu=0.6, mean_degree=20, max_degree=50),
        "word networks": list(word_networks(data)),
    }
    default, rows = FORMS["improved"], {}
    for undone in (None, *default._fields):
        with mock.patch.dict(FORMS, improved=default._replace(**{undone: False}) if undone else default):
            rows[undone or "default"] = {name: mean_nmi(case, "tscda") for name, case in cases.items()}
    return pd.DataFrame(rows).T


def held_out(data: Path, method: str = "tscda") -> pd.DataFrame:
    cases = {**generated_graphs(), "word networks": list(word_networks(data))}
    return pd.DataFrame({m: {name: mean_nmi(case, m) for name, case in cases.items()} for m in (method, "leiden")})


def cost(net: cd.Network, method: str, **options: object) -> dict[str, float]:
    """Seconds for a run, and the peak memory of a second one."""
    start = time.perf_counter()
    cd.detect(net, method, **options)
    seconds = time.perf_counter() - start
    tracemalloc.start()
    cd.detect(net, method, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"nodes": len(net.words), "edges": net.edge_count, "seconds": seconds, "peak MB": peak / 1e6}


def speed(data: Path) -> pd.DataFrame:
    cd.detect(nx.karate_club_graph(), "tscda")  # compiles
    sizes = (1000, 5), (1000, 20), (10_000, 5), (30_000, 5)
    nets = (cd.lfr(n=n, mean_degree=degree, max_degree=5 * degree)[0] for n, degree in sizes)
    return pd.DataFrame(cost(net, "tscda") for net in nets)


def main(description: str | None, parts: list, timing: object) -> None:
    names = [part.__name__ for part in parts]
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--speed", action="store_true", help="print time and memory instead")
    args = parser.parse_args()
    if not args.data.is_dir():
        parser.error(f"the data folder {args.data} is missing")
    for part in [timing] if args.speed else [part for part in parts if part.__name__ in args.only]:
        print(f"\n{part.__name__}\n{part(args.data).round(3).to_string()}", flush=True)


if __name__ == "__main__":
    main(__doc__, [real, lfr, k, departures, held_out], speed)
