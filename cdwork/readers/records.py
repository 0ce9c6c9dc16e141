"""Documents as a file gives them, before any word is counted: a row for each, and what its columns mean."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Self

from cdwork.messages import Text
from cdwork.text import headings, names
from cdwork.text.cleaning import MISSING, spread
from cdwork.text.dates import NAMED_MONTH, when

Tags = Mapping[str, str]  # for each field, the tags that can hold it, with spaces between and the best first
WEB_OF_SCIENCE: Tags = {
    "title": "TI",
    "year": "PY EA",
    "date": "PD",
    "authors": "AF AU",
    "institutions": "C3 C1",
    "source": "SO",
    "doi": "DI",
    "abstract": "AB",
    "keywords": "DE",
    "index": "ID",
}
WORD_FIELDS = ("matched", "segmented", "keywords", "index", "text", "abstract")
TIDY = {"authors": names.authors, "institutions": names.institutions, "doi": names.doi}
FULL_DATE = re.compile(r"\d{4}([-/.]\d\d?[-/.]\d|年\d\d?月)[\d\s:.日TZ]*")
OTHER_DATE = re.compile(
    "导出|采集|抓取|爬取|注册|出生|生日|更新|访问|birth|export|access|added|modified|update|crawl", re.IGNORECASE
)


@dataclass
class Records:
    """
    Attributes
    ----------
    columns
        Each column's cells, under the file's own heading or tag.
    fields, origins
        The cells of each field of `text.headings.FIELDS` that the file has, and the columns that they came from.
    tagged
        Whether the format fixes what each column means, so that nothing is left to guess.
    headed
        Whether the headings are the file's own.
    formats
        The names of the export formats that they came in.
    """

    name: str
    columns: dict[str, list[str]]
    fields: dict[str, list[str]] = field(default_factory=dict)
    origins: dict[str, list[str]] = field(default_factory=dict)
    notes: list[Text] = field(default_factory=list)
    tagged: bool = False
    headed: bool = True
    formats: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    @classmethod
    def of_rows(cls, name: str, form: str, rows: Sequence[Mapping[str, str]], tags: Tags | None = None) -> Self:
        """From a format that labels each value of each record."""
        labels = dict.fromkeys(label for row in rows for label in row)
        records = cls(
            name, {label: [row.get(label, "") for row in rows] for label in labels}, tagged=True, formats=(form,)
        )
        return records.with_fields(tags)

    def with_fields(self, tags: Tags | None = None) -> Self:
        """Find the fields: by these tags, or else by the headings."""
        labels = list(self.columns)
        if tags is None and is_web_of_science(labels):
            tags, self.tagged = WEB_OF_SCIENCE, True
        for name in headings.FIELDS:
            if tags is None:
                found = [labels[position] for position in headings.headed(labels, name)]
            else:
                found = [tag for tag in tags.get(name, "").split() if tag in self.columns]
            fits = _is_filled if self.tagged else partial(_fits, name)
            self.assign(name, [label for label in found if fits(self.columns[label])])
        if tags is None and not self.fields.keys() & {"year", "date"}:
            self.assign("date", [label for label in labels if _is_dated(label, self.columns[label])][:1])
        return self

    def assign(self, name: str, labels: list[str]) -> None:
        """Make a field of these columns. Each fills the blanks of those before it, unless they hold the words."""
        if not labels:
            return
        self.origins[name] = labels
        cells = filled(self.columns[labels[0]])
        fallbacks = [] if name in WORD_FIELDS and not self.tagged else labels[1:]
        for label in fallbacks:
            cells = [first or second for first, second in zip(cells, filled(self.columns[label]), strict=True)]
        self.fields[name] = list(map(cache(TIDY[name]), cells)) if name in TIDY else cells

    @property
    def are_papers(self) -> bool:
        """Whether these are a bibliography's records, and not reviews or posts, which may have a title too."""
        held = self.fields.keys()
        cited = {"title", "keywords"} <= held and held & {"year", "authors", "institutions", "source"}
        return bool(self.formats or held & {"doi"} or ((cited or "abstract" in held) and "text" not in held))

    def note(self, en: str, zh: str) -> None:
        self.notes.append(Text(en, zh))


def is_web_of_science(labels: Iterable[str]) -> bool:
    """Whether a table is headed by Web of Science's tags, as its own are and bibliometrix's."""
    known = {"PT", "AU", "TI", "SO", "AB", "PY", "DE"}.intersection(labels)
    return len(known) > 1 or "DE" in known


def filled(cells: list[str]) -> list[str]:
    """The cells, with a blank for each that only says that it has no value."""
    return cells if MISSING.isdisjoint(cells) else ["" if cell in MISSING else cell for cell in cells]


def unused(label: str, taken: Iterable[str]) -> str:
    """The label, with a number added if it is taken."""
    taken, number, free = set(taken), 1, label
    while free in taken:
        number += 1
        free = f"{label} ({number})"
    return free


def _is_filled(cells: list[str]) -> bool:
    return any(cell and cell not in MISSING for cell in cells)


def _fits(name: str, cells: list[str]) -> bool:
    """Whether a column holds what its heading promises: 评论 can be a count, and 时间 a duration."""
    if name == "id":
        return any(cells)
    sample = spread(filled(cells), 50)
    if name in ("year", "date"):
        return 2 * sum(bool(when(cell).year or NAMED_MONTH.match(cell)) for cell in sample) >= max(len(sample), 1)
    return 2 * sum(not re.fullmatch(r"[\d.,+\-]+[万kK]?\+?", cell) for cell in sample) > len(sample)


def _is_dated(label: str, cells: list[str]) -> bool:
    dated = sum(map(bool, map(FULL_DATE.fullmatch, cells))) if any(map(FULL_DATE.match, cells[:1000])) else 0
    return 2 * dated > len(cells) and not OTHER_DATE.search(label)
