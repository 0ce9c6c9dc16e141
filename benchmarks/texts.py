"""Write six labelled corpora from NLTK's data, on which none of cdwork's settings was chosen, as tables for score.py.

Usage: python benchmarks/texts.py NLTK_DATA FOLDER

NLTK_DATA holds reuters, wordnet, senseval, shakespeare and brown, unzipped, under corpora. Each corpus gives a tsv
with the columns `label` and `text`, and a csv of word counts with the column `#topic`.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

MOST_TEXTS, MOST_ROWS = 400, 600  # of each topic, in the tsv and in the csv
WORDS = 300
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


def drawn(documents: Labelled, most: int) -> pd.DataFrame:
    table = pd.DataFrame(documents, columns=["label", "text"]).sample(frac=1, random_state=0)
    return table.groupby("label").head(most)


def text_table(documents: Labelled) -> str:
    rows = (f"{label}\t{' '.join(text.split())}\n" for label, text in drawn(documents, MOST_TEXTS).to_numpy())
    return "label\ttext\n" + "".join(rows)


def count_table(documents: Labelled) -> pd.DataFrame:
    """The counts of the words that are in most documents, and the topic."""
    table = drawn(documents, MOST_ROWS)
    counter = CountVectorizer(stop_words="english", token_pattern="[a-z]{3,}")
    counts = counter.fit_transform(table["text"])
    leading = np.argsort(-np.bincount(counts.indices), kind="stable")[:WORDS]
    words = pd.DataFrame(counts[:, leading].toarray(), columns=counter.get_feature_names_out()[leading])
    return words.assign(**{"#topic": table["label"].to_numpy()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for name, documents in nltk_texts(args.nltk_data):
        (args.folder / f"{name}.tsv").write_text(text_table(documents), "utf-8")
        count_table(documents).to_csv(args.folder / f"{name}.csv", index=False)


if __name__ == "__main__":
    main()
