"""Files that hold just writing: Word documents, and text that shows no sign of being anything else."""

import io
import re
from collections import Counter
from dataclasses import dataclass

from cdwork.messages import InputError, Text
from cdwork.readers.formats.files import File, archive
from cdwork.readers.formats.tables import Grid
from cdwork.text.cleaning import word

MARKUP = {
    "HTML": r"<(?:!doctype html|html|head|body|meta|div|p|span|h\d)\b",
    "XML": r"<\?xml|<[a-z][\w:-]*(?:\s[^<>]*)?>(?=[\s\S]*</)",
    "JSON": r"""\[?\s*\{\s*["']|\[\s*[\["]\s*["\d]|\[\s*\n""",
    "RTF": r"\{\\rtf",
    "LaTeX": r"(?:%.*\n\s*)*\\documentclass",
}
CITATION = r"\[[A-Z](?:/OL)?\]\s*[.．/]|\(\d{4}[a-z]?\)\. |\bdoi: ?10\.|PMID: ?\d"  # GB/T 7714, APA and PubMed
# What most of a file consists of when it is a list of one of these.
LINES = {
    Text("a list of references", "参考文献列表"): rf".{{0,400}}(?:{CITATION}).{{0,300}}$",
    Text("a chat log or subtitles", "聊天记录或字幕"): (
        r"(?:.{0,30}\b\d{4}[-/]\d\d?[-/]\d\d? \d\d?:\d\d[^,。\n]{0,50}|[\d:,.]+ --> .*)\n.*"
    ),
}
FIELD = re.compile(
    r"^\W{0,2}(题名|篇名|标题|作者|关键词|摘要|title|authors?|(?:author )?keywords|abstract|doi|pmid|source)"
    r"\s?[:：】=]",
    re.IGNORECASE | re.MULTILINE,
)
TAG = re.compile(r"^(%\S |[A-Z][A-Z\d]{1,3} |[^\W\d][\w -]{0,24}[:：]|【[^】\n]{1,12}】)", re.MULTILINE)
AS_PROSE = Text("If it really is prose, give kind='text'.", "如果它确实是普通文章，请设置 kind='text'。")
AS_RECORDS = Text(
    f"Export it as RIS, RefWorks, EndNote or a table with a row for each document. {AS_PROSE}",
    f"请导出为 RIS、RefWorks、EndNote 格式，或每篇文档一行的表格。{AS_PROSE.zh}",
)


@dataclass
class Prose:
    """A file's lines or paragraphs. Whether it is one document or many depends on the files beside it."""

    file: File
    lines: list[str]


def refuse_markup(name: str, start: str) -> None:
    for form, pattern in MARKUP.items():
        if re.match(pattern, start.lstrip(), re.IGNORECASE):
            raise InputError(
                f"{name} is {form}, which cdwork does not read. Save it as xlsx, csv or plain text; export "
                f"references as RIS or RefWorks. {AS_PROSE}",
                f"{name} 是 {form} 格式，cdwork 无法读取。请另存为 xlsx、csv 或纯文本；"
                f"题录请导出为 RIS 或 RefWorks 格式。{AS_PROSE.zh}",
            )


def refuse_lists(name: str, text: str) -> None:
    for form, line in LINES.items():
        if sum(map(len, re.findall(f"^{line}", text, re.MULTILINE))) > 0.6 * len(text):
            raise InputError(f"{name} seems to be {form}. {AS_RECORDS}", f"{name} 似乎是{form.zh}。{AS_RECORDS.zh}")


def refuse_records(prose: Prose) -> None:
    """Cut up as prose, records would give themes of their own tags and authors' names."""
    name, text = prose.file.name, "\n".join(filter(None, prose.lines))
    if tags := _record_tags(text):
        shown = ", ".join(tags[:5])
        raise InputError(
            f"{name} seems to be records in a format that cdwork does not know ({shown}). {AS_RECORDS}",
            f"{name} 似乎是 cdwork 不认识的题录格式（{shown}）。{AS_RECORDS.zh}",
        )
    refuse_lists(name, text)


def _record_tags(text: str) -> list[str]:
    """The tags that start the lines of a file of records. The speakers of an interview are not such tags."""
    fields = Counter(map(str.lower, FIELD.findall(text)))
    if len(repeated := [name for name, uses in fields.items() if uses > 1]) > 1:
        return repeated
    lines = text.count("\n") + 1
    tags = {tag.strip(): uses for tag, uses in Counter(TAG.findall(text)).items() if uses > 1}
    if 4 * sum(tags.values()) <= lines:
        return []
    # Each record has the same few tags, so three or more of them come equally often.
    for records, many in Counter(tags.values()).items():
        if many > 2 and 20 * records * many > lines:
            return [tag for tag, uses in tags.items() if uses == records]
    return []


def is_word_file(file: File) -> bool:
    with archive(file) as packed:
        return any(name.startswith("word/") for name in packed.namelist())


def word_file(file: File, alone: bool) -> Prose | Grid:
    """A Word file's paragraphs, those in its tables too. If it comes `alone` and is mostly one table, that table."""
    import docx
    from docx.opc.exceptions import OpcError
    from docx.text.paragraph import Paragraph

    try:
        with archive(file):
            document = docx.Document(io.BytesIO(file.data))
        lines = [word(Paragraph(each, document).text) for each in document.element.body.xpath(".//w:p")]
        tables = [[[cell.text for cell in row.cells] for row in table.rows] for table in document.tables if alone]
    # python-docx validates nothing, so a missing element or attribute shows as one of the last two.
    except (OpcError, KeyError, ValueError, SyntaxError, AttributeError, TypeError):
        raise InputError(
            f"{file.name} is not a sound Word file. Open it in Word and save it as docx.",
            f"{file.name} 不是完好的 Word 文件。请用 Word 打开后另存为 docx。",
        ) from None
    rows = max(tables, key=_size, default=[])
    if len(rows) > 1 and 2 * _size(rows) > _size([lines]):
        return Grid(file.name, lambda: enumerate(rows, 1))
    return Prose(file, [line for line in lines if line])


def _size(rows: list[list[str]]) -> int:
    return sum(len(cell) for row in rows for cell in row)
