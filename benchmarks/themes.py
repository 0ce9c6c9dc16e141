"""The default themes beside other tools' recipes, on corpora whose topics are known.

Usage: python benchmarks/themes.py [--scorer score_themes.py] [--nltk-data FOLDER] [--each]

The scorer holds the recipes and the scores, and its corpora lie beside it in data/themes. Given NLTK's data
folder, this also builds six corpora whose documents played no part in choosing the default.
"""

import argparse
import re
import runpy
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

import cdwork as cd

SCORER = Path(__file__).resolve().parents[2] / "shared" / "score_themes.py"
Labelled = list[tuple[str, str]]  # each document's topic and text


def nltk_texts(folder: Path) -> Iterator[tuple[str, Labelled]]:
    def text(name: str | Path) -> str:
        return (folder / "corpora" / name).read_text("latin-1")

    def glosses(part: str, topics: str) -> Labelled:
        entries = re.findall(r"^\d{8} (\d\d) .*?\|(.*)", text(f"wordnet/data.{part}"), re.MULTILINE)
        return [entry for entry in entries if entry[0] in topics.split()]

    stories = [line.split() for line in text("reuters/cats.txt").splitlines() if len(line.split()) == 2]
    minor = dict(Counter(topic for _, topic in stories).most_common()[18:28])
    yield "Reuters, minor topics", [(t, text(f"reuters/{name}")) for name, t in stories if t in minor]
    yield "WordNet verbs", glosses("verb", "29 32 33 34 37 38 39 40")
    yield "WordNet nouns", glosses("noun", "06 11 12 14 17 18 19 23")
    senses = re.findall(r'senseid="(\w+)".*?<context>(.*?)</context>', text("senseval/line.pos"), re.DOTALL)
    yield "Senseval, senses of line", [(sense, re.sub("<.*?>", " ", words)) for sense, words in senses]
    speeches = []
    for play in sorted((folder / "corpora" / "shakespeare").glob("*.xml")):
        lines = re.findall("<LINE>(.*?)</LINE>", re.sub("<STAGEDIR>.*?</STAGEDIR>", "", text(play)))
        speeches += [(play.stem, " ".join(lines[i : i + 25])) for i in range(0, len(lines), 25)]
    yield "Shakespeare's plays", speeches
    passages = []
    for name, genre in map(str.split, text("brown/cats.txt").splitlines()):
        if genre in ("editorial", "reviews", "mystery", "adventure", "lore"):
            nouns = re.findall(r"(\w+)/n[np]", text(f"brown/{name}"))
            passages += [(genre, " ".join(nouns[i : i + 100])) for i in range(0, len(nouns), 100)]
    yield "Brown, other genres", passages


def tabulate(documents: Labelled, most: int = 600) -> pd.DataFrame:
    """The scorer's layout: the topic, then the 300 words in most documents. A topic gives `most` at most."""
    table = pd.DataFrame(documents, columns=["topic", "text"]).sample(frac=1, random_state=0)
    table = table.groupby("topic").head(most)
    counter = CountVectorizer(stop_words="english", token_pattern="[a-z]{3,}")
    counts = counter.fit_transform(table["text"])
    leading = np.argsort(-np.bincount(counts.indices), kind="stable")[:300]
    words = pd.DataFrame(counts[:, leading].toarray(), columns=counter.get_feature_names_out()[leading])
    return words.assign(**{"#topic": table["topic"].to_numpy()})


def compare(corpora: dict[str, pd.DataFrame], scorer: dict[str, Any]) -> pd.DataFrame:
    """A row for each corpus, number of words and recipe."""
    rows = []
    for name, table in corpora.items():
        topics = pd.factorize(table["#topic"])[0]
        for size in (100, 300):
            counts = table.drop(columns="#topic").iloc[:, :size]
            corpus = cd.Corpus(tuple(counts.columns), sparse.csr_array(counts.to_numpy(float)))
            plain = ("cdwork: method='leiden'", cd.detect(cd.network(corpus), "leiden").membership)
            for recipe, labels in (*scorer["peers"](counts), plain, *scorer["ours"](counts)):
                scores = scorer["score"](counts.to_numpy(), topics, labels)
                rows.append({"corpus": name, "size": size, "recipe": recipe, **scores})
    return pd.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scorer", type=Path, default=SCORER)
    parser.add_argument("--nltk-data", type=Path)
    parser.add_argument("--each", action="store_true", help="also print each corpus's scores")
    args = parser.parse_args()
    if not args.scorer.is_file():
        parser.error(f"the scorer {args.scorer} is missing")
    scorer = runpy.run_path(str(args.scorer))
    files = sorted(args.scorer.parent.glob("data/themes/*.csv.gz"))
    suites = {"Corpora that the default was chosen on": {path.name: pd.read_csv(path) for path in files}}
    if args.nltk_data:
        suites["Held-out corpora"] = {name: tabulate(texts) for name, texts in nltk_texts(args.nltk_data)}
    for title, corpora in suites.items():
        scores = compare(corpora, scorer)
        for keys in (["recipe"], ["corpus", "recipe"])[: 1 + args.each]:
            means = scores.groupby(keys, sort=False)[["words", "docs", "dense"]].mean()
            print(f"\n{title}\n{means.round(3).to_string()}")


if __name__ == "__main__":
    main()
