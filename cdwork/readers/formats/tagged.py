"""Reads the text exports in which a tag starts each field: RefWorks, EndNote, RIS, MEDLINE and their kin."""

import re
from collections import Counter
from dataclasses import dataclass
from unicodedata import normalize

from cdwork.readers.records import WEB_OF_SCIENCE, Records, Tags
from cdwork.text import headings
from cdwork.text.cleaning import HAN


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
        r" *([A-Z][A-Z\d]) {1,2}[-–](?: |$)",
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
    "CSSCI": Dialect(r"[【〖]([^】〗\n]{1,12})[】〗]", "来源篇名", lists="参考文献"),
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
    columns = _columns(RULE.sub("", text) if dialect.tags is None else text, dialect)
    for label in _keyword_tags(dialect, list(columns)).intersection(columns):
        both = [_keywords(cell, label) for cell in columns[label]]
        columns[label] = [own for own, _ in both]
        if any(english for _, english in both):
            columns[f"{label} (English)"] = [english for _, english in both]
    if dialect.opening == "PMID":
        ids = zip(*(columns[tag] for tag in ("PMID", "LID", "AID") if tag in columns), strict=True)
        columns["DOI"] = ["".join(re.findall(r"(?<!\S)(\S+)\s+\[doi\]", " ".join(row))[:1]) for row in ids]
    formats = tuple(form for form, known in DIALECTS.items() if known is dialect)
    return Records(name, columns, tagged=True, formats=formats).with_fields(dialect.tags)


def _columns(text: str, dialect: Dialect) -> dict[str, list[str]]:
    """Each tag's value in each record. The values of a tag that comes again are given a line each."""
    text = normalize("NFC", text).replace("\xa0", " ")
    if dialect.opening == "%0":
        text = text.replace(" %A ", "\n%A ")  # CNKI has put all the authors on one line
    pieces = re.split(f"\n{dialect.tag}", f"\n{text}", flags=re.MULTILINE)
    tags, values = pieces[1::2], pieces[2::2]
    labels = {tag: re.sub(r"(?<=[^\x00-\x7f])\s+", "", tag) for tag in dict.fromkeys(tags)}  # CSSCI pads 关 键 词
    lists = _keyword_tags(dialect, list(labels.values())) if dialect.lists is None else dialect.lists.split()
    size, row = tags.count(dialect.opening), -1
    columns = {label: [""] * size for label in labels.values()}
    for tag, value in zip(tags, map(str.strip, values), strict=True):
        if tag == dialect.opening:
            row += 1
        elif row < 0:
            continue
        label = labels[tag]
        if "\n" in value:
            lines = [*map(str.strip, value.split("\n")), ""]
            # A blank line ends a list.
            value = "\n".join(lines[: lines.index("")]) if label in lists else " ".join(filter(None, lines))
        cells = columns[label]
        cells[row] = f"{cells[row]}\n{value}" if cells[row] else value
    return {label: cells for label, cells in columns.items() if label not in FRAME}


def _keyword_tags(dialect: Dialect, labels: list[str]) -> set[str]:
    if dialect.tags is None:
        return {labels[position] for position in headings.headed(labels, "keywords")}
    return {*dialect.tags["keywords"].split(), *dialect.tags.get("index", "").split()}


def _keywords(cell: str, tag: str) -> tuple[str, str]:
    """A record's keywords, and apart from them the same in English, which CNKI and Wanfang add on the next line."""
    lines = [line.removeprefix("*") for line in cell.split("\n")]  # PubMed stars the main ones
    if tag == "MH":
        lines = [line.partition("/")[0] for line in lines]  # a MeSH heading, without its qualifiers
    chinese = [] if cell.isascii() else [line for line in lines if HAN.search(line)]
    # Where each line is one keyword, a Latin one is no translation.
    if chinese and (any(map(SEVERAL.search, chinese)) or ";" in cell.rstrip(";")):
        return "\n".join(chinese), "\n".join(line for line in lines if line not in chinese)
    return "\n".join(lines), ""
