"""Reads the text exports in which a tag starts each field: RefWorks, EndNote, RIS, MEDLINE and their kin."""

import re
from collections import Counter
from dataclasses import dataclass

from cdwork.readers.records import WEB_OF_SCIENCE, Records, Tags
from cdwork.text import headings
from cdwork.text.cleaning import HAN, word


@dataclass(frozen=True)
class Dialect:
    """
    Attributes
    ----------
    tag, opening
        The pattern for the start of a field, whose one group is the tag; and the tag that starts a record.
    sign
        A pattern for another line that the format has, since prose too can start a line with RT.
    tags
        Which tags hold which field. None if the tags are words, which are read as headings are.
    lists
        The tags whose further lines are further items, rather than a long line wrapped. Keywords are by default.
    """

    tag: str
    opening: str
    sign: str = ""
    tags: Tags | None = None
    lists: str | None = None


REFWORKS_TAGS = (
    r"RT|SR|ID|A[1-6]|T[1-3]|J[FO]|YR|FD|VO|vo|IS|[SO]P|K1|A[BDNV]|NO|P[BP]|SN|L[AKL]|C[LNR]|S[FLT]|O[LT]|D[OBS]"
    r"|IP|RD|ED|U[L\d]\d?|W[TVP]|PMC?ID"
)
DIALECTS = {
    "RefWorks": Dialect(
        rf"({REFWORKS_TAGS})(?:[ \t]|$)",
        "RT",
        r"(T1|K1|A1)\s",
        {"title": "T1", "year": "YR", "date": "FD", "authors": "A1", "institutions": "AD", "source": "JF JO T2 PB"}
        | {"doi": "DO", "abstract": "AB", "keywords": "K1"},
    ),
    "EndNote": Dialect(
        r" *(%\S)(?:[ \t]|$)",
        "%0",
        r" *%[TKA]\s",
        {"title": "%T", "year": "%D", "date": "%8", "authors": "%A", "institutions": "%+", "source": "%J %B %I"}
        | {"doi": "%R", "abstract": "%X", "keywords": "%K"},
    ),
    "RIS": Dialect(
        r" *([A-Z][A-Z\d]) {1,2}-(?: |$)",
        "TY",
        r" *(TI|T1|AU|A1|KW|ER) {1,2}-",
        {"title": "TI T1", "year": "PY Y1", "date": "DA Y1", "authors": "AU A1", "institutions": "AD"}
        | {"source": "JF T2 JO JA J2", "doi": "DO", "abstract": "AB N2", "keywords": "KW"},
    ),
    "Web of Science": Dialect(
        r"([A-Z][A-Z\d])(?: |$)", "PT", r"(AU|TI|DE) (?! ?-)", WEB_OF_SCIENCE, "AU AF BA BF BE CA C1 CR"
    ),
    "MEDLINE": Dialect(
        r"(?=.{4}- )([A-Z]+) *- ",
        "PMID",
        r"(OWN|TI|DP|AB) +- ",
        {"title": "TI BTI", "date": "DP", "authors": "FAU AU", "institutions": "AD", "source": "JT TA"}
        | {"doi": "DOI", "abstract": "AB", "keywords": "OT", "index": "MH"},
        "",
    ),
    "NoteExpress": Dialect(r" *\{([^{}\n]{1,40})\}:", "Reference Type"),
    "CSSCI": Dialect(r"【([^】\n]{1,12})】", "来源篇名", lists="参考文献"),
    "CNKI": Dialect(r"([A-Za-z]+-[^\s:：]{1,12})[:：]", "SrcDatabase-来源库"),
}
# The custom exports of CNKI and Wanfang, and many scrapers, write whichever fields the user chose.
LABELS = (DIALECTS["CSSCI"].tag, r"([^\W\d][\w-]{0,24}(?: \w+){0,2})[:：](?!//)")
FRAME = ("FN", "VR", "ER", "EF")  # tags that only mark where records and files start and end
RULE = re.compile(r"^[-=_*]{5,}\s*$", re.MULTILINE)
SEVERAL = re.compile(r"[;；,， ].")


def dialect_of(start: str) -> Dialect | None:
    """The format that a file's first lines show."""
    for dialect in DIALECTS.values():
        if dialect.opening in _tags(dialect.tag, start) and re.search(f"^{dialect.sign}", start, re.MULTILINE):
            return dialect
    lines = sum(bool(line.strip()) for line in RULE.sub("", start).splitlines())
    for pattern in LABELS:
        labels = _tags(pattern, start)
        repeated = [label for label, uses in Counter(labels).items() if uses > 1]
        fields = set(map(headings.field_of, repeated)) - {None}
        # Lines with no label must belong to the label above them, and not be articles under a few lines of heading.
        accounted = "text" in fields or len(labels) > (0.6 if "keywords" in fields else 0.9) * lines
        if accounted and len(repeated) > 1 and fields & {"title", "text"}:
            return Dialect(pattern, repeated[0])
    return None


def _tags(pattern: str, text: str) -> list[str]:
    return re.findall(f"^{pattern}", text, re.MULTILINE)


def tagged_records(name: str, text: str, dialect: Dialect) -> Records:
    _, *pieces = re.split(f"^{dialect.tag}", text, flags=re.MULTILINE)
    labels = {tag: re.sub(r"(?<=[^\x00-\x7f])\s+", "", tag) for tag in set(pieces[::2])}  # CSSCI pads 关 键 词
    keywords = _keyword_tags(dialect, list(labels.values()))
    lists = keywords if dialect.lists is None else set(dialect.lists.split())
    rows: list[dict[str, str]] = []
    for tag, value in zip(map(labels.__getitem__, pieces[::2]), pieces[1::2], strict=True):
        if tag == dialect.opening:
            rows.append({})
        if not rows or tag in FRAME:
            continue
        value = word(value)
        if "\n" in value:
            value = _items(value) if tag in lists else " ".join(RULE.sub("", value).split())
        row = rows[-1]
        row[tag] = f"{row[tag]}\n{value}" if row.get(tag) else value
    for row in rows:
        _tidy(row, keywords, dialect)
    return Records.of_rows(name, rows, dialect.tags)


def _keyword_tags(dialect: Dialect, labels: list[str]) -> set[str]:
    if dialect.tags is None:
        return {labels[position] for position in headings.headed(labels, "keywords")}
    return {*dialect.tags["keywords"].split(), *dialect.tags.get("index", "").split()}


def _items(value: str) -> str:
    """The lines of a list, which a blank line or a rule ends."""
    return "\n".join(map(str.strip, re.split(r"\n(?:\s*\n|[-=_*]{5})", value)[0].split("\n")))


def _tidy(row: dict[str, str], keywords: set[str], dialect: Dialect) -> None:
    for tag in keywords.intersection(row):
        lines = [line.removeprefix("*") for line in row[tag].split("\n")]  # PubMed stars the main ones
        if tag == "MH":
            lines = [line.partition("/")[0] for line in lines]  # a MeSH heading, without its qualifiers
        chinese = [line for line in lines if HAN.search(line)] if len(lines) > 1 else []
        # CNKI and Wanfang give the list again in English. Where each line is one keyword, a Latin one is no repeat.
        listed = any(map(SEVERAL.search, chinese)) or ";" in row[tag].rstrip(";")
        if listed and 0 < len(chinese) < len(lines):
            row[f"{tag} (English)"] = "\n".join(line for line in lines if line not in chinese)
            lines = chinese
        row[tag] = "\n".join(lines)
    if dialect.opening == "PMID" and (doi := re.search(r"(\S+)\s+\[doi\]", f"{row.get('LID')} {row.get('AID')}")):
        row["DOI"] = doi[1]
