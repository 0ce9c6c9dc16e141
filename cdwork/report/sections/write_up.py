"""Appendices C and D: a methods paragraph, and how to make the report again."""

import json
import platform
import re
from collections.abc import Iterator
from importlib.metadata import version

import pandas as pd

from cdwork import __version__
from cdwork.export.headings import HEADINGS
from cdwork.messages import Text
from cdwork.methods.registry import method_name
from cdwork.report.blocks import Block, Heading, Paragraph, Piece, Sentence, Span, prose
from cdwork.report.options_file import how_to_repeat, written
from cdwork.report.results import Results
from cdwork.report.sections.tables import table
from cdwork.text.privacy import masked

LIBRARIES = ("numpy", "scipy", "pandas", "igraph", "numba", "matplotlib")
MOST_SHOWN = 300  # characters of an option, which can be a list of thousands of words
CITATION = re.compile(r"(\[\d+\](?!\.\w+))", re.ASCII)  # but not in a file's name, as data[1].txt


def methods_paragraph(results: Results) -> Iterator[Block]:
    yield Heading(2, "write-up", Text("Appendix C: A methods paragraph", "附录 C 研究方法的写法"))
    yield prose(
        Text(
            "Written from the steps taken, to adapt for a paper. Add where, when and with what search you collected "
            "the data, which cdwork cannot know.",
            "以下文字根据实际执行的步骤生成，可修改后用于论文。数据的采集平台、时间和检索式无法从文件中得知，请自行补充。",
        ),
        style="note",
    )
    yield prose(results.write_up.paragraph, style="quote")
    yield from references(results)


def references(results: Results) -> Iterator[Block]:
    for line, work in results.write_up.references.items():
        before, italic, after = line.rpartition(work.italic) if work.italic else (line, "", "")
        yield prose(Sentence(en=[before, Span(italic, "italic"), after], zh=[line]), style="reference")


def with_raised_citations(paragraph: str) -> Paragraph:
    """A paragraph of the write-up. A Chinese thesis sets the numbers of the works that it cites as superscripts."""
    parts = enumerate(CITATION.split(paragraph))
    chinese: list[Piece] = [Span(part, "superscript") if place % 2 else part for place, part in parts]
    return prose(Sentence(en=[paragraph], zh=chinese))


def repeating(results: Results) -> Iterator[Block]:
    yield Heading(2, "repeat", Text("Appendix D: Making this report again", "附录 D 复现信息"))
    yield prose(how_to_repeat(results.settings))
    yield table(particulars(results), Text("The options, versions and files", "所用的选项、软件版本和文件"))


def particulars(results: Results) -> pd.DataFrame:
    """Each file is given by its name and checksum, never by its path on this computer."""
    source, options = results.net.source, written(results.settings)
    changed = {
        name: options[name] for name in results.settings.changed() if name not in ("input", "method", "output_dir")
    }
    for number, step in enumerate(changed.pop("steps", ()), 1):
        call = next(iter(step))
        changed[f"{number}. {call}"] = step[call]
    shown = {name: masked(json.dumps(value, ensure_ascii=False)) for name, value in changed.items()}
    versions = {
        "cdwork": __version__,
        "Python": platform.python_version(),
        **{name: version(name) for name in LIBRARIES},
    }
    rows = [
        (HEADINGS["method"], method_name(results.part)),
        *((name, text[:MOST_SHOWN] + (" …" if len(text) > MOST_SHOWN else "")) for name, text in shown.items()),
        (Text("Versions", "软件版本"), ", ".join(f"{name} {number}" for name, number in versions.items())),
        *((masked(name), f"SHA-256 {digest}") for name, digest in (*source.word_files, *source.files)),
    ]
    return pd.DataFrame(rows, columns=["item", "value"], dtype=object).set_index("item")
