"""The two kinds of markup that CNKI exports: an HTML table under the name .xls, and NoteFirst's XML."""

import re
from html import unescape
from xml.etree import ElementTree

from cdwork.messages import InputError
from cdwork.readers.formats.tables import Grid
from cdwork.readers.records import Records
from cdwork.text.cleaning import word

ROW = re.compile(r"<tr\b[^<>]*>", re.IGNORECASE)
CELL = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
TAG = re.compile("</?[a-zA-Z][^<>]*>")
NO_CHARACTER = re.compile(r"&#\d{20,};?")  # html.unescape fails on a number of thousands of digits


def is_html_table(start: str) -> bool:
    after_table = "".join(re.split(r"<table\b", start, maxsplit=1, flags=re.IGNORECASE)[1:])
    return bool(re.match(r"\s*<", start) and re.search(r"<tr\b", after_table, re.IGNORECASE))


def html_table(name: str, text: str) -> Grid:
    text = NO_CHARACTER.sub("\ufffd", text)
    rows = [[unescape(TAG.sub("", cell)) for cell in CELL.split(row)[1:]] for row in ROW.split(text)[1:]]
    return Grid(name, lambda: enumerate(rows, 1))


def is_notefirst(start: str) -> bool:
    return bool(re.match(r"\s*<", start)) and "<Bibliographies" in start


def notefirst_records(name: str, text: str) -> Records:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(
            f"{name} cannot be read as a NoteFirst export: {error}. Download it again.",
            f"无法把 {name} 作为 NoteFirst 导出文件读取：{error}。请重新下载。",
        ) from None
    return Records.of_rows(name, "NoteFirst", [_values(record) for record in root.iter("Bibliography")])


def _values(record: ElementTree.Element) -> dict[str, str]:
    """Each innermost element's text. One that comes in two languages is taken in the first that is filled."""
    row: dict[str, str] = {}
    for element in record.iter():
        if len(element) or not (value := word(element.text or "")):
            continue
        label = {"FullName": "Author", "PrimaryTitle": "Title"}.get(element.tag, element.tag)
        if label not in row:
            row[label] = value
        elif label in ("Author", "Organization"):
            row[label] += f"\n{value}"
        elif element.get("Lang") == "en":
            row[f"{label} (English)"] = value
        elif label == "Keyword":
            row[label] += f"\n{value}"
    return row
