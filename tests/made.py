"""Small, seeded inputs that several test files share."""

import html
import os
import re
import subprocess
import sys

import nbformat
import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

import cdwork as cd

AWKWARD = ["经济", "R&D", "it's", '5"屏', "a,b", "=1+1", "#N/A", "007", "<b>x</b>", "</script>", "C*", "$a_$", "_词"]


def counts(words=30, documents=400, topics=3, seed=0):
    """Word counts in which word i belongs to topic i % topics."""
    random = np.random.default_rng(seed)
    own = np.arange(words) % topics == random.integers(topics, size=documents)[:, None]
    return random.poisson(np.where(own, 0.6, 0.06) * random.uniform(0.5, 1.5, words) * min(1, (30 / words) ** 0.5))


def corpus(words=30, names=(), texts=False, **options):
    values = counts(words, **options)
    names = (*names, *(f"词{i}" for i in range(len(names), words)))
    joined = [" ".join(np.array(names)[row > 0]) for row in values] if texts else None
    return cd.Corpus(names, sparse.csr_array(values), texts=joined)


def selection_file(path, words=30, names=(), **options):
    made = corpus(words, names, texts=True, **options)
    table = pd.DataFrame(made.documents.toarray(), columns=made.words)
    table.insert(0, "正文", made.texts)
    table.index = pd.RangeIndex(1, len(table) + 1, name="序号")
    table.to_csv(path)
    return path


def keyword_table(shares=(1, 1, 1, 1), documents=600, seed=0, adverts=0, strays=0):
    """Keywords from a long-tailed vocabulary for each topic, and each document's topic; then any adverts and strays."""
    random = np.random.default_rng(seed)
    topics = random.choice(len(shares), documents, p=np.divide(shares, sum(shares)))
    cells = [[f"t{topic}w{n}" for n in random.zipf(1.3, 5) % 150] + [f"all{random.integers(5)}"] for topic in topics]
    cells += [[*(f"advert{n}" for n in range(9)), f"shop{n}"] for n in range(adverts)]
    cells += [[f"x{n}y{m}" for m in range(3)] for n in range(strays)]
    return pd.DataFrame({"keywords": ["; ".join(cell) for cell in cells]}), np.r_[topics, [-2] * adverts, [-1] * strays]


def random_graph(seed, n=None, p=None, directed=False):
    random = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(n or int(random.integers(4, 30)), p or random.uniform(0.08, 0.5), seed, directed)
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = float(random.uniform(0.2, 5))
    return graph


def groups(part):
    return {frozenset(words) for words in part.communities.values()}


def weights(graph):
    graph = graph.to_networkx() if isinstance(graph, cd.Network) else graph
    key = tuple if graph.is_directed() else frozenset
    return {key((u, v)): weight for u, v, weight in graph.edges(data="weight", default=1)}


def command(*arguments, cwd=None, module="cdwork", **environment):
    line = [sys.executable, "-m", module, *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
    return subprocess.run(line, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", errors="replace")


def snapshot(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


QUICK = {"runs": 5, "shuffles": 19, "compare": False}


def text_of(markup):
    """What a reader sees of some HTML."""
    return html.unescape(re.sub("<[^>]*>", " ", re.sub("<style>.*?</style>", "", markup, flags=re.DOTALL)))


def page_text(folder):
    return " ".join(text_of((folder / "report.html").read_text("utf-8")).split())


def set_parameters(path, *lines, **values):
    """Type at the end of a notebook's parameters cell."""
    notebook = nbformat.read(path, 4)
    cell = next(cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ()))
    cell.source += "".join(f"\n{line}" for line in (*(f"{name} = {value!r}" for name, value in values.items()), *lines))
    nbformat.write(notebook, path)
