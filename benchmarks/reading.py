"""Time and peak memory of reading, on generated files. Linux or macOS.

Usage: python benchmarks/reading.py [--scale 0.1] [xlsx documents tagged matrices refusals]

Each measurement runs in a process of its own, and leaves the imports out of the time.
"""

import argparse
import resource
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

import cdwork as cd
import cdwork.readers

RNG = np.random.default_rng(0)


def read(path: Path) -> str:
    return f"{len(cd.read(path).words):,} words"


def read_with_pandas(path: Path) -> str:
    return f"{pd.read_excel(path, engine='openpyxl', index_col=0).shape[1]:,} words"


def themes(path: Path) -> str:
    return f"{cd.documents(cd.detect(cd.network(cd.read(path))))['community'].nunique()} themes"


def refuse(path: Path) -> str:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    try:
        cd.read(path)
    except cd.InputError as error:
        return str(error)[:60]
    raise AssertionError(f"{path.name} was not refused")


def timed(job: Callable[[Path], str], path: Path) -> tuple[float, float, str]:
    start = time.perf_counter()
    result = job(path)
    seconds = time.perf_counter() - start
    if sys.platform == "linux":  # where ru_maxrss would carry over the parent's peak
        peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / 1e9, result


def measure(label: str, job: Callable[[Path], str], path: Path) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        seconds, peak, result = pool.submit(timed, job, path).result()
    print(f"{label:<46}{seconds:7.2f} s {peak:6.2f} GB  {result}", flush=True)
    return seconds


def xlsx(folder: Path, scale: float) -> None:
    rows, path = int(5000 * scale), folder / "selection.xlsx"
    counts = pd.DataFrame(RNG.poisson(0.1, (rows, 300))).add_prefix("词").rename_axis("序号")
    counts.to_excel(path, engine="openpyxl")
    ours = measure(f"xlsx, {rows:,} x 300", read, path)
    theirs = measure("the same with pandas and openpyxl", read_with_pandas, path)
    print(f"  {theirs / ours:.1f} times faster (target: 5 or more)")


def write_records(path: Path, size: int, heading: str, joint: str) -> None:
    """Six words a record: four from one of ten topics, and two from a long tail."""
    topical = RNG.integers(10, size=(size, 1)) * 100 + RNG.zipf(1.3, (size, 4)) % 100
    records = np.c_[topical, 1000 + RNG.integers(max(size // 3, 1), size=(size, 2))]
    names = [chr(0x4E00 + n % 3000) + chr(0x6000 + n // 3000) for n in range(records.max() + 1)]
    with path.open("w", encoding="utf-8") as file:
        file.write(f"序号,{heading}\n")
        file.writelines(f"{n},{joint.join(names[w] for w in row)}\n" for n, row in enumerate(records.tolist()))


def documents(folder: Path, scale: float) -> None:
    path, most = folder / "records.csv", int(1_000_000 * scale)
    for label, heading, joint in (("raw texts", "正文", "的问题。"), ("keyword records", "关键词", ";")):
        seconds = []
        for size in (most // 10, most):
            write_records(path, size, heading, joint)
            seconds.append(measure(f"{size:,} {label}", read, path))
        print(f"  ten times the documents take {seconds[1] / seconds[0]:.1f} times as long (target: 12 or less)")
        measure(f"{most:,} {label} to themes", themes, path)
    print("  (target for a million: 60 s and 4 GB)")


def tagged(folder: Path, scale: float) -> None:
    """Records of about 1 kB, with a dozen fields each."""
    size, path, abstract = int(100_000 * scale), folder / "records.txt", "An abstract of a few lines. " * 25
    formats = {
        "RefWorks": "RT Journal Article\nSR 1\nA1 作者{a};作者{b};\nAD 第{a}大学;\nT1 题名{n}\nJF 学报{b}\n"
        "YR {year}\nIS 4\nOP 1-9\nK1 {words}\nAB {abstract}\nDS CNKI\n\n",
        "Web of Science": "PT J\nAU Doe{a}, A\n   Roe{b}, B\nTI Title {n}\nSO Journal {b}\nDE {words}\n"
        "AB {abstract}\nC1 [Doe, A] Univ {a}, Town, UK.\nPD MAR\nPY {year}\nDI 10.1000/{n}\nER\n\n",
        "BibTeX": "@article{{key{n},\n author = {{Doe{a}, A and Roe{b}, B}},\n title = {{Title {n}}},\n"
        " year = {{{year}}},\n journal = {{Journal {b}}},\n doi = {{10.1000/{n}}},\n"
        " abstract = {{{abstract}}},\n keywords = {{{words}}}\n}}\n",
    }
    for name, record in formats.items():
        with path.open("w", encoding="utf-8") as file:
            for n, (a, b, *words) in enumerate(RNG.integers(5000, size=(size, 7)).tolist()):
                listed = "; ".join(f"word {word}" for word in words)
                file.write(record.format(n=n, a=a, b=b, year=2000 + n % 20, words=listed, abstract=abstract))
        measure(f"{size:,} {name} records", read, path)
    print("  (target for 100,000: 10 s)")


def matrices(folder: Path, scale: float) -> None:
    path, rows, words = folder / "matrix.csv", int(100_000 * scale), int(5000 * scale**0.5)
    with path.open("w", encoding="utf-8") as file:
        file.write(",".join(["序号", *(f"词{n}" for n in range(2000))]) + "\n")
        file.writelines(f"{n},{','.join(map(str, RNG.poisson(0.02, 2000).tolist()))}\n" for n in range(rows))
    measure(f"selection matrix, csv, {rows:,} x 2,000", read, path)
    upper, names = np.triu(RNG.poisson(2, (words, words)), 1), [f"词{n}" for n in range(words)]
    pd.DataFrame(upper + upper.T, names, names).to_csv(path)
    measure(f"co-word matrix, csv, {words:,} words", read, path)


def refusals(folder: Path, scale: float) -> None:
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["CA1048576"] = 1
    book.save(folder / "stray.xlsx")
    with (
        zipfile.ZipFile(folder / "vast.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
        packed.open("vast.csv", "w", force_zip64=True) as member,
    ):
        for _ in range(210):
            member.write(b"0," * 5_000_000)
    names = [f"词{n}" for n in range(20_000)]
    pd.DataFrame(1, names[:200], names).to_csv(folder / "wide.csv")
    for name in ("stray.xlsx", "vast.zip", "wide.csv"):
        measure(f"refusing {name} under a 2 GB cap", refuse, folder / name)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (xlsx, documents, tagged, matrices, refusals)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--scale", type=float, default=1, help="a share of the full sizes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.parts:
            parts[name](Path(scratch), arguments.scale)
