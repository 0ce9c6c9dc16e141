"""A published work, and how a list of references sets it in APA 7 or in GB/T 7714-2015."""

import re
from typing import Literal, NamedTuple

from cdwork.messages import Lang


class Work(NamedTuple):
    """`authors` are parted by semicolons, each as "Surname, A. B." or a whole Chinese name.

    `kind` is GB/T 7714's letter for a journal article, a conference paper, a book or a report. `venue` is the
    journal or the proceedings, and `publisher` is "Place: Name". A work with no year is a whole reference as
    someone typed it, in `title`.
    """

    authors: str
    year: int
    title: str
    venue: str = ""
    volume: int | None = None
    issue: int | None = None
    pages: str = ""
    kind: Literal["J", "C", "M", "R"] = "J"
    publisher: str = ""

    @property
    def names(self) -> list[str]:
        return self.authors.split("; ")

    @property
    def in_text(self) -> str:
        """APA's citation, without its brackets."""
        if not self.year:
            return ", ".join([re.split(r",| \(", self.title)[0], *re.findall(r"\d{4}", self.title)[:1]])
        surnames = [name.split(",")[0] for name in self.names]
        return f"{' & '.join(surnames) if len(surnames) < 3 else f'{surnames[0]} et al.'}, {self.year}"

    @property
    def italic(self) -> str:
        """What APA sets in italics."""
        return ", ".join(map(str, filter(None, (self.venue or self.title, self.volume)))) if self.year else ""

    def set_in(self, lang: Lang) -> str:
        if not self.year:
            return self.title
        return self._gbt() if lang == "zh" else self._apa()

    def _apa(self) -> str:
        *first, last = self.names
        names = f"{', '.join(first)}, & {last}" if first else last
        issue = f"({self.issue})" if self.issue else ""
        source = ", ".join(filter(None, (self.italic + issue, self.pages.replace("-", "–")))) if self.venue else ""
        publisher = "" if self.venue else self.publisher.split(": ")[-1]
        return f"{names.removesuffix('.')}. ({self.year}). {self.title}. {source or publisher}."

    def _gbt(self) -> str:
        names = [" ".join(re.sub(r"[.,]|(?<=\.)-", " ", name).upper().split()) for name in self.names]
        start = f"{', '.join(names[:3])}{', et al' if len(names) > 3 else ''}. {self.title}[{self.kind}]"
        pages = f": {self.pages}" if self.pages else ""
        if self.kind == "J":
            number = (f", {self.volume}" if self.volume else "") + (f"({self.issue})" if self.issue else "")
            return f"{start}. {self.venue}, {self.year}{number}{pages}."
        return f"{start}{f'//{self.venue}' if self.venue else ''}. {self.publisher}, {self.year}{pages}."
