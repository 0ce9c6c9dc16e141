"""Time, peak memory and the ratio to a peer, for everything that users call.

Usage: python benchmarks/run.py [peers commands reports calls workbench reading] [EXPORT ...]

Inputs are generated. Any database exports that are named join those of `reports` and `workbench`.

A ratio is the peer's time over ours, so above 1 we are faster. Needs: pip install -e ".[bench]"
"""

import os
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

os.environ["TQDM_DISABLE"] = "1"

import igraph as ig
import nbformat
import networkx as nx
import numpy as np
import reading
from measuring import corpus, measure, versus, write_selection
from scipy import sparse

import cdwork as cd
from cdwork.evidence.comparison import applicable, attempt
from cdwork.evidence.scores import nmi

SOURCE_003 = """
import sys, itertools, numpy, pandas, networkx
counts = pandas.read_excel(sys.argv[1], index_col=0, engine="openpyxl").to_numpy(float, copy=True)
numpy.fill_diagonal(counts, 0)
list(itertools.islice(networkx.community.girvan_newman(networkx.from_numpy_array(counts)), 2))
"""
THEMES_AND_FIGURE = """
import sys, cdwork as cd
cd.plot.network(cd.detect(cd.network(cd.read(sys.argv[1])))).savefig(sys.argv[2])
"""
GROUPS = ("peers", "commands", "reports", "calls", "workbench", "reading")
READ = "import sys, cdwork; cdwork.read(sys.argv[1])"
EXPORTS = [Path(name).resolve() for name in sys.argv[1:] if name not in GROUPS]
ONE_LINE = "import pandas, networkx, matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"


def as_igraph(net):
    edges = sparse.triu(net.weights, format="csr").tocoo()
    return ig.Graph(len(net.words), np.c_[edges.row, edges.col], edge_attrs={"weight": edges.data.tolist()})


def reweighted(net):
    edges = net.edges()
    weights = np.random.default_rng(0).uniform(1, 5, len(edges))
    return cd.Network.from_edges(net.words, edges[["source", "target"]].to_numpy(), weights)


def peers(folder):
    import networkit as nk

    for method in applicable(cd.network(nx.karate_club_graph())):  # compile the kernels
        cd.detect(nx.karate_club_graph(), method)
    graphs = {
        "pruned, 300 words": cd.network(corpus(300, 3000)),
        "500 nodes": reweighted(cd.lfr(n=500, mean_degree=10)[0]),
    }
    for name, net in graphs.items():
        graph = as_igraph(net)
        versus(
            f"girvan_newman, {name}, {net.edge_count:,} edges",
            partial(cd.detect, net, "girvan_newman"),
            "igraph",
            lambda graph=graph: graph.community_edge_betweenness(weights="weight").as_clustering(),
            quality=(lambda part: part.modularity, lambda found, graph=graph: graph.modularity(found, "weight")),
        )

    net = cd.network(corpus(100, 5000), measure="count", prune=None)
    complete = net.to_networkx()

    def weakest(graph):
        scores = nx.edge_betweenness_centrality(graph)
        return max(scores, key=lambda edge: scores[edge] / graph.edges[edge]["weight"])

    def two_levels():
        levels = nx.community.girvan_newman(complete, weakest)
        return next(levels), next(levels)

    label = f"girvan_newman, two levels, {net.edge_count:,} edges"
    versus(label, partial(cd.detect, net, "girvan_newman", k=3), "networkx", two_levels)

    for settings in (
        {"n": 102_000, "mean_degree": 20, "max_degree": 50, "min_size": 20},
        {"n": 204_000, "mean_degree": 10, "max_degree": 50},
        {"n": 102_000, "mean_degree": 20, "max_degree": 200, "min_size": 50, "max_size": 1000},
    ):
        net, truth = cd.lfr(**settings)
        ends, known = net.edges()[["source", "target"]].to_numpy(np.uint64).T.copy(), np.array(list(truth.values()))
        graph = nk.GraphFromCoo(tuple(ends), n=len(known))
        versus(
            f"lpa, {len(known):,} nodes, {net.edge_count:,} edges",
            partial(cd.detect, net, "lpa"),
            "NetworKit",
            lambda graph=graph: nk.community.PLP(graph).run().getPartition(),
            repeats=5,
            quality=(
                lambda part, known=known: nmi(known, part.membership),
                lambda found, known=known: nmi(known, np.array(found.getVector())),
            ),
        )

    net = reweighted(cd.lfr(n=10_200, mean_degree=20, max_degree=50, min_size=20)[0])
    graph = as_igraph(net)
    direct = {
        "leiden": lambda: graph.community_leiden("modularity", "weight", n_iterations=2),
        "louvain": lambda: graph.community_multilevel("weight"),
        "greedy": lambda: graph.community_fastgreedy("weight").as_clustering(),
        "walktrap": lambda: graph.community_walktrap("weight").as_clustering(),
        "infomap": lambda: graph.community_infomap("weight"),
    }
    for method, call in direct.items():
        label, repeats = f"{method}, {net.edge_count:,} edges", 7 if method.startswith("l") else 1
        versus(label, partial(cd.detect, net, method), "igraph", lambda call=call: (random.seed(0), call()), repeats)


def python(*arguments, **environment):
    line = [sys.executable, *map(str, arguments)]
    return partial(subprocess.run, line, check=True, capture_output=True, env=os.environ | environment)


def commands(folder):
    pandas = python("-c", "import pandas")
    versus("import cdwork", python("-c", "import cdwork"), "import pandas", pandas, 5)
    versus("cdwork --help", python("-m", "cdwork", "--help"), "import pandas", pandas, 5)

    dense = cd.save(corpus(100, 1000), folder / "dense.xlsx")[0]
    ours = python("-c", THEMES_AND_FIGURE, dense, folder / "figure.png")
    ours()
    versus("file to themes and a figure", ours, "pandas and networkx", python("-c", SOURCE_003, dense))


def reports(folder):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_LINE)]), folder / "line.ipynb")
    line = python("-m", "papermill", folder / "line.ipynb", folder / "out.ipynb", "-k", "python3", "-l", "python")
    report = partial(python, "-m", "cdwork", "report", "-o", folder / "report")
    inputs = {"the sample": [], **{path.name: [path] for path in EXPORTS}}
    for words, documents in ((100, 1000), (300, 10_000), (2000, 100_000)):
        path = write_selection(corpus(words, documents, seed=1), folder / f"{words}.csv")
        inputs[f"{words:,} words, {documents:,} documents"] = [path]
    for name, given in inputs.items():
        versus(f"report, {name}", report(*given), "one-line notebook", line, 1 if given == [path] else 3)
    versus("reading the last, in a new process", python("-c", READ, path), "one-line notebook", line, 2)
    fresh = report(NUMBA_CACHE_DIR=str(folder / "numba"), MPLCONFIGDIR=str(folder / "fonts"))
    versus("first report, with empty caches", fresh, "a later one", report())


def workbench(folder):
    """From a choice to the page's new contents, and the calls on time, groups and revisions beneath it."""
    os.chdir(folder)  # where its studies go
    for path in (*cd.sample("papers"), *EXPORTS):
        page = cd.app()
        page.act(partial(page.session.begin, [str(path)]), page.errors)
        part = page.session.part
        first, second, *_ = (words[0] for words in part.communities.values())
        changes = {
            "drop a word": partial(page.session.drop, part.network.words[-1]),
            "undo": page.session.undo,
            "name a theme": partial(page.session.revise, names={first: "name"}),
            "merge two themes": partial(page.session.revise, merge=[[first, second]]),
            "split a theme": partial(page.session.revise, split=[first]),
            "set k": partial(page.session.find, k=4),
        }
        jobs = {name: partial(page.act, change, page.errors) for name, change in changes.items()}
        jobs |= {name: partial(getattr(cd, name), part) for name in ("trends", "bursts", "evolution", "leaders")}
        jobs |= {name: partial(getattr(cd, name), part, by="source") for name in ("crosstab", "distinctive")}
        jobs["context"] = partial(cd.context, part, first)
        print(f"{path.name}, {part.network.document_count:,} documents")
        for name, job in jobs.items():
            print(f"  {name:<28}{measure(job)[0]:8.3f} s {page.errors.value}", flush=True)


def calls(folder):
    for words, documents in ((100, 1000), (100, 1000), (300, 10_000), (2000, 100_000)):
        warming = not (folder / "matrix.xlsx").exists()  # the first round pays for imports and compiling

        def timed(label, job, warming=warming):
            seconds, megabytes, result = measure(job)
            if not warming:
                print(f"  {label:<28}{seconds:8.3f} s {megabytes:6.0f} MB", flush=True)
            return result

        print("" if warming else f"{words:,} words, {documents:,} documents")
        data = timed(
            "read selection csv", partial(cd.read, write_selection(corpus(words, documents), folder / "in.csv"))
        )
        cd.save(cd.matrix(data, top=300), folder / "matrix.xlsx")
        timed("read co-word xlsx (to 300)", partial(cd.read, folder / "matrix.xlsx"))
        net = timed("network", partial(cd.network, data))
        parts = {method: timed(method, partial(attempt, net, method, 0)) for method in applicable(net)}
        part, few = next(iter(parts.values())), words > 300
        timed("lpa_seeded", partial(cd.detect, net, "lpa_seeded", labels={net.words[0]: 1, net.words[1]: 2}))
        timed(f"stability{' (10 runs)' * few}", partial(cd.stability, part, **{"runs": 10} if few else {}))
        timed(f"significance{' (10 runs)' * few}", partial(cd.significance, part, **{"shuffles": 10} if few else {}))
        timed(f"sweep{' (1 measure)' * few}", partial(cd.sweep, data, **{"measures": ["excess"]} if few else {}))
        timed("themes", partial(cd.themes, part, confidence=False))
        for name in (
            "documents",
            "bridges",
            "strategic",
            "summary",
            "centrality",
            "frequencies",
            "matrix",
            "mds",
            "view",
        ):
            timed(name, partial(getattr(cd, name), part))
        drawn = dict.fromkeys(("network", "cloud", "pruning", "heatmap", "dendrogram", "mds", "strategic"), part)
        drawn |= {"levels": parts["greedy"], "stages": parts["tscda"]}
        drawn |= dict.fromkeys(("embedding", "memberships", "losses"), parts["dsne"])
        for name, shown in drawn.items():
            timed(
                f"plot.{name}", lambda name=name, shown=shown: cd.save(getattr(cd.plot, name)(shown), folder / "a.png")
            )
        for ending in ("xlsx", "txt", "csv", "gexf", "graphml", "net"):
            written = timed(f"save {ending}", partial(cd.save, part, folder / f"out.{ending}"))
            if ending not in ("xlsx", "txt"):
                timed(f"read {ending}", partial(cd.read, written[-(ending == "csv")]))


def readers(folder):
    for part in (reading.xlsx, reading.documents, reading.tagged, reading.matrices, reading.refusals):
        part(folder, 1)


if __name__ == "__main__":
    jobs = dict(zip(GROUPS, (peers, commands, reports, calls, workbench, readers), strict=True))
    if not all(path.exists() for path in EXPORTS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for name in [name for name in sys.argv[1:] if name in GROUPS] or GROUPS:
            jobs[name](Path(scratch))
