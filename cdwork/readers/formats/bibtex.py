"""Reads BibTeX, as Scopus, Web of Science and reference managers write it."""

import logging
import re
from itertools import count

from cdwork._util.garbage import collection_paused
from cdwork.messages import InputError
from cdwork.readers.records import Records
from cdwork.text.cleaning import word

KEY = re.compile(
    r"^([ \t]*@(?!string|comment|preamble)\w+[ \t]*\{)(?:[^\n=]*,)?(?=\s*[\w-][\w -]*=)", re.MULTILINE | re.IGNORECASE
)
TAGS = {
    "title": "title",
    "year": "year",
    "date": "date month",
    "authors": "author",
    "institutions": "affiliations affiliation institution school",
    "source": "journal journaltitle booktitle",
    "doi": "doi",
    "abstract": "abstract",
    "keywords": "keywords keyword",
    "index": "keywords-plus",
}
# What Scopus calls keywords are those of its indexers.
SCOPUS_TAGS = TAGS | {"keywords": "author_keywords", "index": "keywords"}
LINE_LISTS = ("affiliation", "cited-references")  # Web of Science gives each item a line
ESCAPED = re.compile(r"\\([&%$#_])|[{}]")


@collection_paused()  # the parser makes an object of every field
def bibtex_records(name: str, text: str) -> Records:
    import bibtexparser
    from bibtexparser.model import Entry, ParsingFailedBlock

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # its warnings become our refusal
    # Exports give keys that repeat, hold commas or are left out, and none is of use here.
    numbers = count()
    library, rows = bibtexparser.parse_string(KEY.sub(lambda found: f"{found[1]}{next(numbers)},", text)), []
    for block in library.blocks:
        # An entry that repeats a field, as Scopus does for each funder, counts as failed but is whole.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        line = (block.start_line or 0) + 1
        if entry is None:
            raise InputError(
                f"{name}, line {line}: this BibTeX entry is cut off or has an unclosed brace.",
                f"{name} 第 {line} 行：这条 BibTeX 记录不完整，或有未闭合的花括号。",
            )
        if not isinstance(entry, Entry):
            continue
        try:
            rows.append({each.key.lower(): _plain(each.key.lower(), str(each.value)) for each in entry.fields})
        except RecursionError:
            raise InputError(
                f"{name}, line {line}: the LaTeX in this BibTeX entry is nested too deeply.",
                f"{name} 第 {line} 行：这条 BibTeX 记录中的 LaTeX 命令嵌套过深。",
            ) from None
    scopus = any("author_keywords" in row or row.get("source") == "Scopus" for row in rows)
    return Records.of_rows(name, "BibTeX", rows, SCOPUS_TAGS if scopus else TAGS)


def _plain(key: str, value: str) -> str:
    """A value without LaTeX's braces and escapes, or the line breaks that only wrap it."""
    if value.startswith('"') and value.endswith('"'):
        value = value[1:-1]
    if "\\" in value and re.search(r"\\[^&%$#_]", value) and key not in ("url", "doi", "file"):
        from pylatexenc.latex2text import LatexNodes2Text

        # Exports leave these two bare, where LaTeX would take them for a comment and a table's column.
        value = LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)[%&]", r"\\\g<0>", value))
    if "\\" in value or "{" in value:
        value = ESCAPED.sub(r"\1", value)
    if "\n" in value:
        value = re.sub(r"(?<!\s)\s*\n\s*", "\n" if key in LINE_LISTS else " ", value)
    return word(value.replace(" and ", "; ") if key == "author" else value)
