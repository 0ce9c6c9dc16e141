"""Each document's theme from raw text, beside NMF, k-means and LDA, on corpora whose topics are known.

Usage: python benchmarks/texts.py [--scorer score_texts.py] [--nltk-data FOLDER] [--vectors]

The scorer holds the peers and the score, and its corpora lie beside it in data/texts. Given NLTK's data folder,
this also builds six corpora that played no part in choosing the method. --vectors needs the extra of that name.
"""

import argparse
import runpy
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score
from themes import nltk_texts

import cdwork as cd

SCORER = Path(__file__).resolve().parents[2] / "shared" / "score_texts.py"
MODELS = {"en": "all-MiniLM-L6-v2", "zh": "paraphrase-multilingual-MiniLM-L12-v2"}
MOST = 400  # documents of each topic


def write_held_out(nltk_data: Path, folder: Path) -> Path:
    for name, documents in nltk_texts(nltk_data):
        table = pd.DataFrame(documents, columns=["label", "text"]).sample(frac=1, random_state=0)
        rows = [f"{label}\t{' '.join(text.split())}\n" for label, text in table.groupby("label").head(MOST).to_numpy()]
        (folder / f"{name}.tsv").write_text("label\ttext\n" + "".join(rows), "utf-8")
    return folder


def with_vectors(folder: Path) -> pd.DataFrame:
    rows = {}
    for path in sorted(folder.glob("*.tsv")):
        table = pd.read_csv(path, sep="\t", quoting=3, dtype=str, keep_default_na=False).drop_duplicates("text")
        net = cd.network(cd.read(table.rename(columns={"text": "keywords"} if "keywords" in path.stem else {})))
        truth, model = net.whole.records["label"], f"sentence-transformers/{MODELS[net.lang]}"
        parts = {"vectors": cd.detect(net, vectors=model), "told k": cd.detect(net, vectors=model, k=truth.nunique())}
        found = {name: cd.documents(part)["community"].fillna(0) for name, part in parts.items()}
        rows[path.stem] = {name: adjusted_mutual_info_score(truth, labels) for name, labels in found.items()}
    return pd.DataFrame(rows).T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scorer", type=Path, default=SCORER)
    parser.add_argument("--nltk-data", type=Path)
    parser.add_argument("--vectors", action="store_true")
    args = parser.parse_args()
    if not args.scorer.is_file():
        parser.error(f"the scorer {args.scorer} is missing")
    with tempfile.TemporaryDirectory() as scratch:
        suites = {"Corpora that the method was chosen on": args.scorer.parent / "data" / "texts"}
        if args.nltk_data:
            suites["Held-out corpora"] = write_held_out(args.nltk_data, Path(scratch))
        for title, folder in suites.items():
            if args.vectors:
                table = with_vectors(folder)
            else:
                found = runpy.run_path(str(args.scorer))["scores"](folder)
                table = found.pivot(index="corpus", columns="recipe", values="ami")
                print(f"\n{found.groupby('recipe')[['themes', 'no theme', 'seconds']].mean().round(3).to_string()}")
            table.loc["mean"] = table.mean()
            print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


if __name__ == "__main__":
    main()
