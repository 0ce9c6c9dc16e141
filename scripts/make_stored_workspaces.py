"""Writes tests/version1/workspace.zip and tests/version2/workspace.zip, each by the commit that released its format.

Run it in a clone that has those commits. The data are cdwork's own samples. The sample matrix, the figures and the
pages are left out for their size.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMITS = {"version1": "b2cba24", "version2": "0df66fe"}
STORED = {".yaml", ".json", ".csv", ".xlsx"}


def cdwork(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "cdwork", *arguments], check=True)


def version1() -> None:
    """A file of options, and the report that it gave."""
    import cdwork as cd

    shutil.copyfile(cd.sample()[1], "data/raw/选词矩阵.xlsx")
    options = {"input": "data/raw/选词矩阵.xlsx", "drop": ["东西"], "synonyms": {"宾馆": "酒店"}, "top": 60}
    options |= {"measure": "ochiai", "level": 8, "method": "walktrap", "method_options": {"steps": 3}, "seed": 2}
    options |= {"runs": 0, "shuffles": 0, "compare": False}
    Path("mine.yaml").write_text(json.dumps(options, ensure_ascii=False), "utf-8")
    cdwork("report", "-f", "mine.yaml")


def version2() -> None:
    """The workbench's choices for papers, with a report and one name that came after it; and those for a matrix."""
    import cdwork as cd
    from cdwork.workbench.session import Session

    shutil.copyfile(cd.sample()[1], "data/raw/选词矩阵.xlsx")
    shutil.copyfile(cd.sample("papers")[0], "data/raw/文献.csv")
    matrix = Session(Path("matrix.yaml"))
    matrix.use(["data/raw/选词矩阵.xlsx"])
    matrix.revise(names={"酒店": "作者"})
    matrix.revise(names={"作者": "书评"})  # the theme of that word, and not the theme of that name
    matrix.revise(merge=[["孩子", "作者"]], split=["酒店"])

    papers = Session(Path("options.yaml"))
    papers.use(["data/raw/文献.csv"])
    papers.choose(where={"year": {"from": "2014"}}, drop=["对策"], synonyms={"微课": "慕课"}, declined=["翻转"])
    papers.choose(k=5, by="期刊类别", runs=0, shuffles=0, compare=False)
    table = cd.documents(papers.part)
    papers.choose(leave_out={"教师": table.index[table["community"] == papers.part.labels["教师发展"]].tolist()})
    first, second, third, *_ = papers.part.communities.values()
    papers.revise(names={first[0]: "旧名"})
    papers.revise(names={first[0]: "甲", second[0]: "乙"})
    papers.revise(merge=[[second[0], third[0]]])
    papers.revise(move={first[-1]: second[0]})
    cd.Report(papers.part, by="期刊类别", lang="zh", runs=0, shuffles=0, compare=False).save()
    papers.revise(names={next(words[0] for name, words in papers.part.communities.items() if name == 3): "丙"})

    expected = {
        "papers": cd.documents(papers.part)["community"].fillna("").astype(str).to_dict(),
        "matrix": matrix.part.labels.astype(str).to_dict(),
    }
    Path("expected.json").write_text(json.dumps(expected, ensure_ascii=False), "utf-8")


def main() -> None:
    for version, commit in COMMITS.items():
        with tempfile.TemporaryDirectory() as folder:
            release, home = Path(folder, "release"), Path(folder, "home")
            source = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(source)) as files:
                files.extractall(release, filter="data")
            environment = os.environ | {"PYTHONPATH": str(release), "LANGUAGE": "zh"}
            subprocess.run([sys.executable, "-m", "cdwork", "new", home], env=environment, cwd=folder, check=True)
            subprocess.run([sys.executable, __file__, version], env=environment, cwd=home, check=True)
            with zipfile.ZipFile(ROOT / "tests" / version / "workspace.zip", "w", zipfile.ZIP_DEFLATED) as archive:
                for path in sorted(home.rglob("*")):
                    if path.suffix in STORED and "samples" not in path.parts and path.name != "选词矩阵.xlsx":
                        archive.write(path, path.relative_to(home))


if __name__ == "__main__":
    {"version1": version1, "version2": version2}[sys.argv[1]]() if sys.argv[1:] else main()
