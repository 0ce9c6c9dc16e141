"""Score cdwork's themes, and those of other tools' recipes, against the labels in any tables.

Usage: python benchmarks/score.py TABLE ... --label COLUMN [--text COLUMN | --keywords COLUMN]

A table is csv, tsv (with no quoting) or xlsx, and has a row for each document. With neither --text nor --keywords,
every other column counts one word. Each score is adjusted mutual information: 0 is chance, and 1 is perfect.
LDA needs the extra `bench`, and --vectors the extra `vectors`.
"""

import argparse
import csv
import random
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import igraph
import numpy as np
import pandas as pd
import rjieba
import stopwordsiso
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, TruncatedSVD
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

import cdwork as cd
from cdwork.text.cleaning import HAN

Kind = Literal["text", "keywords"]
Division = tuple[str, np.ndarray]  # a recipe's name, and each word's theme
VOCABULARIES = (100, 300)  # how many of the commonest words a matrix is scored with
RUNS = 10  # of each recipe that is random
CLEAR_SHARE, FEWEST_CLEAR_WORDS = 0.5, 20
NO_THEME = -1
STOP_WORDS = ENGLISH_STOP_WORDS.union(stopwordsiso.stopwords("zh"))


def word_score(counts: pd.DataFrame, labels: pd.Series, themes: np.ndarray) -> float:
    """Agreement on the clear words: those whose rate under one label is at least that under all the others together."""
    rates = counts.gt(0).groupby(labels).mean()
    clear = (rates.max() >= CLEAR_SHARE * rates.sum()).to_numpy()
    if clear.sum() < FEWEST_CLEAR_WORDS:
        return np.nan
    return adjusted_mutual_info_score(rates.idxmax()[clear], themes[clear])


def document_score(counts: pd.DataFrame, labels: pd.Series, themes: np.ndarray) -> float:
    """Agreement when each document that has words takes the theme with the most tf-idf, over the root of its size."""
    held = counts.gt(0)
    by_theme = (np.log1p(counts) * -np.log(held.mean())).T.groupby(themes)
    weights = by_theme.sum().div(np.sqrt(by_theme.size()), axis=0)
    has_words = held.any(axis=1)
    return adjusted_mutual_info_score(labels[has_words], weights.idxmax()[has_words])


def cdwork_divisions(counts: pd.DataFrame) -> Iterator[Division]:
    def themes(part: cd.Partition) -> np.ndarray:
        """A column that reading took for a record, and not for a word, is a theme by itself."""
        found = part.labels.reindex(counts.columns).to_numpy(float)
        return np.where(np.isnan(found), -1 - np.arange(len(found)), found).astype(int)

    held = counts.gt(0).astype(int)
    selection = cd.network(cd.read(counts.rename_axis("序号"), kind="selection"))
    yield "cdwork, selection matrix", themes(cd.detect(selection))
    yield "cdwork, co-word matrix alone", themes(cd.detect(cd.network(cd.read(held.T @ held, kind="coword"))))
    yield "cdwork's network with leiden", themes(cd.detect(selection, "leiden"))


def weighted_graph(weights: np.ndarray, edges: int | None = None) -> igraph.Graph:
    """The pairs of positive weight; or just that many `edges`, with any that tie with the weakest."""
    pairs = np.transpose(np.triu_indices_from(weights, 1))
    values = weights[*pairs.T]
    kept = values > 0
    if edges is not None and edges < len(values):
        kept &= values >= np.partition(values, -edges)[-edges]
    return igraph.Graph(len(weights), pairs[kept].tolist(), edge_attrs={"weight": values[kept].tolist()})


def peer_divisions(counts: pd.DataFrame) -> Iterator[Division]:
    """Each tool's default weighting and algorithm, run on igraph."""

    def cut(tree: igraph.VertexDendrogram) -> np.ndarray:
        return np.array(tree.as_clustering().membership)

    held = counts.gt(0).to_numpy(float)
    frequency = held.sum(axis=0)
    together = held.T @ held - np.diag(frequency)
    totals = np.maximum(together.sum(axis=1), 1)  # a word that meets no other would divide by 0
    by_count = weighted_graph(together)
    by_frequencies = weighted_graph(together / np.outer(frequency, frequency))
    by_totals = weighted_graph(together * together.sum() / np.outer(totals, totals))
    random.seed(0)  # igraph draws from this generator
    for _ in range(RUNS):
        tries = (by_totals.community_leiden("CPM", "weight", n_iterations=4) for _ in range(10))
        yield "VOSviewer", np.array(max(tries, key=lambda found: found.quality).membership)
        yield "Gephi: Louvain on counts", np.array(by_count.community_multilevel("weight").membership)
        yield "bibliometrix: Louvain", np.array(by_frequencies.community_multilevel("weight").membership)
    yield "bibliometrix: Walktrap", cut(by_frequencies.community_walktrap("weight"))
    by_covariance = weighted_graph(counts.cov().to_numpy(), edges=2 * counts.shape[1])
    yield "covariance, top 2n edges, Girvan-Newman", cut(by_covariance.community_edge_betweenness())
    ochiai_tree = hierarchy.average(pdist(held.T, "cosine"))
    yield "Ochiai, average linkage, 8 clusters", hierarchy.fcluster(ochiai_tree, 8, "maxclust")
    by_jaccard = weighted_graph(together / (np.add.outer(frequency, frequency) - together), edges=60)
    yield "KH Coder", cut(by_jaccard.community_fastgreedy("weight"))


def score_counts(counts: pd.DataFrame, labels: pd.Series, peers: bool = True) -> pd.DataFrame:
    """A row for each size of vocabulary and each recipe, with the mean of its runs."""
    frequency = counts.gt(0).sum()
    ranked = frequency[frequency > 0].sort_values(ascending=False, kind="stable").index
    rows = []
    for size in sorted({min(size, len(ranked)) for size in VOCABULARIES}):
        chosen = counts[ranked[:size]]
        for recipe, themes in (*cdwork_divisions(chosen), *(peer_divisions(chosen) if peers else ())):
            rows.append((size, recipe, word_score(chosen, labels, themes), document_score(chosen, labels, themes)))
    runs = pd.DataFrame(rows, columns=["size", "recipe", "words", "documents"])
    return runs.groupby(["size", "recipe"], sort=False).mean()


def cdwork_themes(cells: pd.Series, kind: Kind, k: int | None, vectors: str | None) -> np.ndarray:
    ids = pd.Index([f"d{row}" for row in range(len(cells))])
    corpus = cd.read(pd.DataFrame({"序号": ids, kind: cells.to_numpy()}))  # the heading is the only hint
    options = {name: value for name, value in (("k", k), ("vectors", vectors)) if value is not None}
    themes = cd.documents(cd.detect(cd.network(corpus), **options))["community"]
    return themes.reindex(ids).fillna(NO_THEME).to_numpy(int)


def peer_words(cell: str, kind: Kind) -> list[str]:
    """The usual preparation for a topic model, which owes nothing to cdwork's."""
    if kind == "keywords":
        return [keyword.strip() for keyword in re.split("[;；]", cell) if keyword.strip()]
    cut = rjieba.cut if HAN.search(cell) else re.compile(r"\w+").findall
    lettered = (piece for piece in cut(cell.lower()) if any(letter.isalpha() for letter in piece))
    return [piece for piece in lettered if len(piece) >= 2 and piece not in STOP_WORDS]


def peer_themes(
    fit: Callable[[sparse.csr_matrix, int], np.ndarray], cells: pd.Series, kind: Kind, k: int
) -> np.ndarray:
    counts = CountVectorizer(analyzer=partial(peer_words, kind=kind), min_df=2).fit_transform(cells)
    with_words = np.flatnonzero(np.diff(counts.indptr))
    themes = np.full(len(cells), NO_THEME)
    themes[with_words] = fit(counts[with_words], k)
    return themes


def tf_idf(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts)


def fit_nmf(counts: sparse.csr_matrix, k: int) -> np.ndarray:
    factoriser = NMF(n_components=k, init="nndsvd", max_iter=500, random_state=0)
    return np.argmax(factoriser.fit_transform(tf_idf(counts)), axis=1)


def fit_kmeans(counts: sparse.csr_matrix, k: int) -> np.ndarray:
    latent = TruncatedSVD(n_components=min(100, *counts.shape), random_state=0).fit_transform(tf_idf(counts))
    return KMeans(n_clusters=k, n_init=3, random_state=0).fit(normalize(latent)).labels_


def fit_lda(counts: sparse.csr_matrix, k: int) -> np.ndarray:
    from tomotopy import LDAModel

    sampler = LDAModel(k=k, seed=0)
    for document in counts:
        sampler.add_doc([str(word) for word in document.indices.repeat(document.data)])
    sampler.train(500, workers=1)
    return np.argmax([document.get_topic_dist() for document in sampler.docs], axis=1)


def score_texts(
    cells: pd.Series, labels: pd.Series, kind: Kind, peers: bool = True, vectors: str | None = None
) -> pd.DataFrame:
    """A row for each recipe. Copies count once, and the documents with no theme form one class."""
    first_copies = ~cells.duplicated()
    cells, labels = cells[first_copies], labels[first_copies]
    k = labels.nunique()
    recipes = {
        "cdwork": partial(cdwork_themes, cells, kind, None, vectors),
        "cdwork, told k": partial(cdwork_themes, cells, kind, k, vectors),
    }
    if peers:
        models = {"NMF": fit_nmf, "k-means": fit_kmeans} | ({"LDA": fit_lda} if find_spec("tomotopy") else {})
        recipes |= {name: partial(peer_themes, fit, cells, kind, k) for name, fit in models.items()}
    recipes["cdwork"]()  # so that loading libraries and compiling are not timed
    rows = []
    for recipe, run in recipes.items():
        with threadpool_limits(1):
            started = time.process_time()
            themes = run()
            seconds = time.process_time() - started
        score, found = adjusted_mutual_info_score(labels, themes), len(set(themes) - {NO_THEME})
        rows.append((recipe, score, found, np.mean(themes == NO_THEME), seconds))
    return pd.DataFrame(rows, columns=["recipe", "documents", "themes", "no theme", "seconds"]).set_index("recipe")


def read_table(path: Path) -> pd.DataFrame:
    """Every cell as text, so that NA stays a word or a label."""
    if path.suffix == ".xlsx":
        return pd.read_excel(path, dtype=str, keep_default_na=False).rename(columns=str)
    dialect = {"sep": "\t", "quoting": csv.QUOTE_NONE} if ".tsv" in path.suffixes else {}
    return pd.read_csv(path, dtype=str, keep_default_na=False, **dialect)


def score_table(path: Path, args: argparse.Namespace) -> pd.DataFrame:
    table, column = read_table(path), args.text or args.keywords
    for name in filter(None, (args.label, column)):
        if name not in table:
            raise ValueError(f"there is no column {name} among {', '.join(table.columns[:10])}")
    table = table[table[args.label] != ""]
    labels = table.pop(args.label)
    if column is None:
        return score_counts(table.replace("", "0").astype(float), labels, args.peers)
    return score_texts(table[column], labels, "text" if args.text else "keywords", args.peers, args.vectors)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("--label", required=True, help="the column of true topics; rows with none are left out")
    words = parser.add_mutually_exclusive_group()
    words.add_argument("--text", help="the column of raw Chinese or English")
    words.add_argument("--keywords", help="the column of keywords, with semicolons between them")
    parser.add_argument("--vectors", metavar="MODEL", help="a sentence-transformers model for cdwork to use")
    parser.add_argument("--no-peers", dest="peers", action="store_false", help="score cdwork alone")
    args = parser.parse_args(arguments)
    if args.vectors and not (args.text or args.keywords):
        parser.error("--vectors needs --text or --keywords")
    scores = []
    for path in args.tables:
        try:
            scores.append(score_table(path, args))
        except (OSError, ValueError, cd.InputError) as error:
            parser.error(f"{path}: {error}")
        print(f"{path}\n{scores[-1].round(3).to_string()}\n", flush=True)
    means = pd.concat(scores).groupby("recipe", sort=False).mean()
    print(f"Mean\n{means.round(3).to_string()}")


if __name__ == "__main__":
    main()
