"""Feed `cd.read` damaged files. Each must give a result or an InputError, and quickly.

Usage: python scripts/fuzz.py SECONDS [FILE_OR_FOLDER ...] [--seed 0] [--out FOLDER]

The starts of the named files join the built-in samples. The first input that shows each fault is kept under --out,
as is the current one, in case a library ends the process. POSIX only.
"""

import argparse
import io
import random
import re
import shutil
import signal
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import docx
import pandas as pd

import cdwork as cd

SLOW = 2  # CPU seconds
SAMPLE_BYTES, LONG_RUN = 3000, 60_000
TEXTS = {
    "coword.csv": ",经济,社会,文化\n经济,9,3,1\n社会,3,8,2\n文化,1,2,7\n",
    "选词矩阵.csv": "序号,正文,房间,早餐,合计\n1,房间干净,1,0,1\n2,房间和早餐都好,1,2,3\n3,早餐一般,0,1,1\n",
    "词频.csv": "标签词,词频,文档频率\n房间,9,5\n早餐,4,3\n",
    "papers.csv": "题名,作者,单位,发表时间,关键词\n甲,张三;李四,甲大学 北京,2019年3月,经济;社会\n"
    '乙,"Doe A., Roe B.","[Doe, A] Univ Z, UK",5 Mar 2019,cities;city;TCP/IP\n丙,王五[1],乙所,3/5/2019,经济/文化\n',
    "reviews.txt": "回复@小明:房间很干净[doge]，服务也好。\nThe room was clean. © 2019 Z Ltd.\n早餐一般，位置方便。\n",
    "segmented.txt": "房间 干净 服务\n早餐 位置 房间\n\n服务 早餐\n",
    "synonyms.csv": "原词,替换为\n社会,经济\n文化,社会\n",
    "edges.tsv": "# Directed graph\nsource\ttarget\tweight\na\tb\t1,5\nb\tc\t2\n",
    "graph.net": '*Vertices 3\n1 "a b"\n2 c\n*Edges\n1 2 3\n*Arcslist\n2 1 3\n*Matrix\n0 1 0\n1 0 2\n0 2 0\n',
    "graph.gml": 'graph [\nnode [ id 1 label "a&amp;b" ]\nnode [ id 2 ]\nedge [ source 1 target 2 value 3 ]\n]\n',
    "graph.graphml": '<?xml version="1.0"?>\n<graphml><key id="w" attr.name="weight"/><graph>\n<node id="a"/>\n'
    '<node id="b"/>\n<edge source="a" target="b"><data key="w">2</data></edge>\n</graph></graphml>',
    "graph.gexf": '<gexf><graph>\n<node id="1" label="a"/>\n<node id="2"/>\n<edge source="1" target="2" weight="2"/>\n'
    "</graph></gexf>",
    "papers.bib": '@article{a,\ntitle = {{Dry} f\\"{i}elds},\nauthor = {Doe, A and Roe, B},\nyear = 2019,\n'
    "keywords = {soil; drought}\n}\n",
    "papers.ris": "TY  - JOUR\nTI  - Fields\nAU  - Doe, A\nAD  - Univ Z\nDA  - 2019/3/5\nKW  - soil\nrain\nER  - \n",
    "papers.nbib": "PMID- 1\nTI  - Dry fields\nDP  - 2019 Mar\nLID - 10.1000/a [doi]\nOT  - soil\nOT  - *rain\n",
    "refworks.txt": "RT Journal Article\nA1 张三;李四\nAD 甲大学\nT1 甲\nYR 2019\nK1 经济;社会\neconomy;society\n",
    "notefirst.txt": "<Bibliographies><Bibliography>\n<PrimaryTitle>甲</PrimaryTitle>\n<Year>2019</Year>\n"
    "<Keyword>经济</Keyword>\n<Keyword>社会</Keyword>\n</Bibliography></Bibliographies>",
    "cnki.xls": "<table>\n<tr><td>Title-题名</td><td>Keyword-关键词</td></tr>\n<tr><td>甲</td><td>经济;;社会</td></tr>",
}
PIECES = [
    *(piece.encode() for piece in " \t\n\r\0,;|\"'<>[]{}()\\/%#*@=:.-&_01aA中，；。\u3000\ufeff\x1f\x85²٣ſİ十"),
    *b"nan inf -1 1e308 1e-320 9999999 99999999999999999999 0000 2019-13-45 NA id source year [1] <a> &#0;".split(),
    *(piece.encode() for piece in ("序号", "合计", "关键词", "正文", "% ", "a [ ", "<tr ", "\\x{", "\n\n", " \n")),
    b"\xff\xfe",
]
OPTIONS = [
    *({"kind": kind} for kind in ("coword", "similarity", "selection", "transposed", "matched", "segmented")),
    *({"kind": kind} for kind in ("keywords", "text", "lines", "edges")),
    *({"column": column} for column in ("authors", "institutions", "title")),
    *({"separator": mark} for mark in ",; "),
    {"directed": True},
    {"encoding": "utf-8"},
]
WORD_LISTS = ("drop", "synonyms", "stop_words", "user_words")


class TooSlow(BaseException):
    """Not an Exception, so that no handler on the way can swallow it."""


def samples(paths: list[Path]) -> Iterator[tuple[str, bytes]]:
    yield from ((name, text.encode()) for name, text in TEXTS.items())
    book, document, both = io.BytesIO(), docx.Document(), io.BytesIO()
    pd.read_csv(io.StringIO(TEXTS["选词矩阵.csv"])).to_excel(book, index=False)
    yield "book.xlsx", book.getvalue()
    document.add_paragraph(TEXTS["reviews.txt"])
    document.add_table(2, 2).cell(0, 0).text = "关键词"
    document.save(saved := io.BytesIO())
    yield "essay.docx", saved.getvalue()
    with zipfile.ZipFile(both, "w") as packed:
        for name in ("选词矩阵.csv", "词频.csv"):
            packed.writestr(zipfile.ZipInfo(name), TEXTS[name])
    yield "export.zip", both.getvalue()
    for path in sorted(file for given in paths for file in (given, *given.rglob("*")) if file.is_file()):
        data = path.read_bytes()
        is_text = not data.startswith((b"PK", b"\xd0\xcf"))
        yield path.name, data[:SAMPLE_BYTES].rpartition(b"\n")[0] if is_text and len(data) > SAMPLE_BYTES else data


def damaged(data: bytes, rng: random.Random) -> bytes:
    """One change to the data, or mostly to a file inside it if it is a zip."""
    if data.startswith(b"PK") and rng.random() < 0.8:
        return repacked(data, lambda member: damaged(member, rng), rng)
    parts = re.split(rng.choice([rb"(\n)", rb"([\n,;\t])", rb"(\d+)", rb"([\s,;<>\"={}])"]), data)
    here, there, piece = rng.randrange(len(parts)), rng.randrange(len(parts)), rng.choice(PIECES)
    changes = {"delete": 3, "replace": 5, "insert": 4, "copy": 3, "cut": 1, "everywhere": 2, "byte": 1, "run": 0.5}
    match rng.options(list(changes), list(changes.values()))[0]:
        case "delete":
            del parts[here : here + rng.choice([1, 2, 10])]
        case "replace":
            parts[here] = piece
        case "insert":
            parts.insert(here, piece)
        case "copy":
            parts.insert(here, b"".join(parts[there : there + rng.choice([1, 2, 10])]))
        case "cut":
            del parts[here:]
        case "everywhere":
            parts = [piece[:3] if part == parts[here] else part for part in parts]
        case "byte":
            at = rng.randrange(len(data) + 1)
            parts = [data[:at], rng.randbytes(1), data[at + 1 :]]
        case "run":  # which shows up deep nesting, and patterns that take quadratic time
            unit = rng.choice([piece, piece + rng.choice(PIECES), parts[there][:20] or piece])
            parts.insert(here, unit * (rng.choice([100, LONG_RUN]) // len(unit)))
    return b"".join(parts)


def repacked(data: bytes, change: Callable[[bytes], bytes], rng: random.Random) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        names = old.namelist()
        chosen = rng.choice([*names, *(name for name in names * 5 if re.search(r"(sheet1|document)\.xml$", name))])
        for name in names:
            new.writestr(zipfile.ZipInfo(name), change(old.read(name)) if name == chosen else old.read(name))
    return out.getvalue()


def fault(source: Path, options: dict[str, Any]) -> str | None:
    """What went wrong in reading, and at which of cdwork's lines."""
    signal.setitimer(signal.ITIMER_PROF, SLOW)
    try:
        repr(cd.read(source, **options))
    except cd.InputError:
        pass
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in a Rust library is no Exception
        ours = [step for step in traceback.extract_tb(error.__traceback__) if "cdwork" in Path(step.filename).parts]
        return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def give_up(*_: object) -> None:
    raise TooSlow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("seconds", type=float)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    out = args.out or Path(tempfile.mkdtemp(prefix="fuzz-"))
    (current := out / "current").mkdir(parents=True, exist_ok=True)
    for name in ("papers.csv", "reviews.txt"):
        (out / name).write_text(TEXTS[name], "utf-8")
        cd.read(out / name)  # the first reading loads libraries, which would pass for slowness
    seeds, rng, faults, tried = list(samples(args.paths)), random.Random(args.seed), Counter[str](), 0
    signal.signal(signal.SIGPROF, give_up)
    warnings.simplefilter("error")
    end = time.monotonic() + args.seconds
    while time.monotonic() < end:
        name, data = rng.choice(seeds)
        for _ in range(1 if data.startswith(b"PK") else rng.choice([1, 1, 2, 4, 8])):
            data = damaged(data, rng)
        (path := current / name).write_bytes(data)
        source, options = path, rng.choice(OPTIONS) if rng.random() < 0.3 else {}
        if rng.random() < 0.1:
            source, options = out / "reviews.txt", {rng.choice(WORD_LISTS): str(path)}
        tried += 1
        if found := fault(source, options):
            faults[found] += 1
            if faults[found] == 1:
                print(found, shutil.copy(path, out / f"{tried}-{name}"), options, flush=True)
        path.unlink()
    print(f"{tried:,} inputs, {faults.total():,} failures at {len(faults):,} places")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
