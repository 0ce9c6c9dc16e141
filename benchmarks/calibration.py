"""Whether p-values keep their promise on noise, and whether confidence foretells a replication.

Usage: python benchmarks/calibration.py [--corpora 200] [--themes FOLDER] [significance changes confidence]
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from changes import changes
from scipy import sparse

import cdwork as cd
from cdwork.graph.measures import activities

THEMES = Path(__file__).resolve().parents[2] / "shared" / "data" / "themes"
SHUFFLES = 19  # the fewest that can give p = 0.05
Random = np.random.Generator


def rates(random: Random, length: float, *, documents: int = 400, words: int = 50) -> np.ndarray:
    """Expected counts with no structure: Zipf frequencies times log-normal document lengths."""
    shares = 1 / (np.arange(words) + 3)
    return np.outer(length * random.lognormal(-0.32, 0.8, documents), shares / shares.sum())


def corpus(counts: np.ndarray) -> cd.Corpus:
    return cd.Corpus(tuple(f"w{i}" for i in range(counts.shape[1])), sparse.csr_array(counts.astype(float)))


def themed(random: Random, length: float, words: int, lift: float) -> cd.Corpus:
    """Four themes, in which each word is `lift` times as likely in its own."""
    expected = rates(random, length, words=words)
    own = random.integers(4, size=(len(expected), 1)) == np.arange(words) % 4
    return corpus(random.poisson(expected * np.where(own, lift, 1) / ((lift + 3) / 4)))


def p_value(data: cd.Corpus, random: Random, method: str | None = None, **options: object) -> float:
    part = cd.detect(cd.network(data, **options), method)
    return cd.significance(part, shuffles=SHUFFLES, seed=int(random.integers(2**32))).p_value


def plain(random: Random, length: float, **options: object) -> float:
    return p_value(corpus(random.poisson(rates(random, length))), random, **options)


def saturated(random: Random) -> float:
    chances = rates(random, 25)
    return p_value(corpus(random.random(chances.shape) < chances), random)


def text(
    random: Random, length: float, words: int, lift: float = 1, method: str | None = None, **options: int
) -> float:
    """Keywords or text, whose words nobody has chosen. Four themes, unless `lift` is 1."""
    return p_value(replace(themed(random, length, words, lift), chosen=False), random, method, **options)


def planted(random: Random, lift: float) -> float:
    return p_value(themed(random, 15, 50, lift), random)


def poisson_pairs(random: Random) -> float:
    """The obvious null for a co-word matrix alone, which cdwork does not offer."""
    data = corpus(random.poisson(rates(random, 40)))
    fitted = activities(data.cooccurrence.sum(axis=1))
    drawn = np.triu(random.poisson(np.outer(fitted, fitted), (SHUFFLES, len(fitted), len(fitted))), 1)
    tables = [data.cooccurrence, *(sparse.csr_array(table + table.T, dtype=float) for table in drawn)]
    found = np.array([cd.detect(cd.Corpus(data.words, pair_counts=table)).modularity for table in tables])
    return float(np.mean(found >= found[0]))


CASES: dict[str, Callable[[Random], float]] = {
    "noise, 4 words a document": lambda random: plain(random, 4),
    "noise, 15 words a document": lambda random: plain(random, 15),
    "noise, 40 words a document": lambda random: plain(random, 40),
    "noise, 0/1, common words in every long document": saturated,
    "noise, measure='covariance'": lambda random: plain(random, 15, measure="covariance"),
    "noise, the 50 most frequent of 500 words": lambda random: text(random, 40, 500, top=50),
    "noise as text, 40 of 2,000 words": lambda random: text(random, 40, 2000),
    "four themes, words twice as likely in their own": lambda random: planted(random, 2),
    "noise, Poisson null for counts alone (not offered)": poisson_pairs,
    "four themes, words 3 times as likely in their own": lambda random: planted(random, 3),
    "noise as keywords, 4 of 2,000 words": lambda random: text(random, 4, 2000),
    "noise as text, 40 of 50 words": lambda random: text(random, 40, 50),
    "noise as text, method='leiden'": lambda random: text(random, 15, 500, method="leiden"),
    "four themes as text, words 3 times as likely": lambda random: text(random, 40, 2000, 3),
}


def significance(corpora: int) -> None:
    print(f"{'Share of corpora with':52} p <= 0.05  p <= 0.5")
    for number, (name, case) in enumerate(CASES.items()):
        found = np.array([case(np.random.default_rng([number, seed])) for seed in range(corpora)])
        print(f"{name:52} {np.mean(found <= 0.05):9.3f} {np.mean(found <= 0.5):9.3f}", flush=True)


def confidence(folder: Path) -> None:
    """Take confidence from half of the documents, and see whether the other half keeps each word's theme."""
    tables = []
    for path in sorted(folder.glob("*.csv.gz")):
        counts = pd.read_csv(path).drop(columns="#topic").sample(frac=1, random_state=0).to_numpy()
        for size in (100, 300):
            first, second = corpus(counts[::2, :size]), corpus(counts[1::2, :size])
            for kind in ("selection matrix", "co-word matrix"):
                if kind == "co-word matrix":
                    first, second = (cd.Corpus(c.words, pair_counts=c.cooccurrence) for c in (first, second))
                part, again = cd.detect(first), cd.detect(second)
                shared = pd.crosstab(part.labels, again.labels)
                match = (shared / (np.add.outer(part.sizes, again.sizes) - shared)).idxmax(axis=1)
                found = {"confidence": cd.stability(part).confidence, "input": kind}
                found["replicated"] = part.labels.map(match) == again.labels
                tables.append(pd.DataFrame(found)[part.sizes[part.membership - 1] > 1])
    table = pd.concat(tables, ignore_index=True)
    bands = pd.cut(table["confidence"], [0, 0.5, 0.7, 0.9, 1.01], right=False)
    print(table.groupby(["input", bands], observed=True)["replicated"].agg(["size", "mean"]).round(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checks", nargs="*", default=["significance", "changes", "confidence"])
    parser.add_argument("--corpora", type=int, default=200, help="how many to generate for each case")
    parser.add_argument("--themes", type=Path, default=THEMES, help="the real corpora, for confidence")
    args = parser.parse_args()
    if "significance" in args.checks:
        significance(args.corpora)
    if "changes" in args.checks:
        changes(args.corpora, args.themes.parent)
    if "confidence" in args.checks:
        if not args.themes.is_dir():
            parser.error(f"confidence needs the corpora in {args.themes}")
        confidence(args.themes)


if __name__ == "__main__":
    main()
