"""Makes one set of records from many files: the downloads of a search, or a document in each file."""

from collections.abc import Sequence
from itertools import chain
from pathlib import PurePath

from cdwork.messages import Text, listing
from cdwork.readers.formats.prose import Prose
from cdwork.readers.records import WORD_FIELDS, Records, unused


def stackable(parts: Sequence[Records]) -> bool:
    """Whether these are more of the same documents, rather than other tables about the same ones."""
    if len({frozenset(part.columns) for part in parts}) == 1:
        return not _are_sentiment_tables(parts)
    if all(
        part.fields.keys() & {"keywords", "abstract", "title"}
        and not part.fields.keys() & {"text", "segmented", "matched"}
        for part in parts
    ):
        return True
    same_words = len({frozenset(part.fields.keys() & WORD_FIELDS) for part in parts}) == 1
    numbered = all(part.origins.get("id") == ["序号"] for part in parts)
    return same_words and bool(parts[0].fields.keys() & WORD_FIELDS) and not numbered


def _are_sentiment_tables(parts: Sequence[Records]) -> bool:
    return all(any(table in part.name for part in parts) for table in ("正文情感", "句子情感"))


def stacked(name: str, parts: Sequence[Records]) -> Records:
    """The records one after another, with a column that says which file each came from."""

    def end_to_end(tables: list[dict[str, list[str]]]) -> dict[str, list[str]]:
        return {
            label: [
                *chain.from_iterable(
                    table.get(label) or [""] * len(part) for table, part in zip(tables, parts, strict=True)
                )
            ]
            for label in dict.fromkeys(chain.from_iterable(tables))
        }

    columns, fields = end_to_end([part.columns for part in parts]), end_to_end([part.fields for part in parts])
    columns[unused("file", columns)] = [part.name for part in parts for _ in range(len(part))]
    if len(set(fields.get("id", ()))) < sum(map(len, parts)):  # each file counts from 1 again
        fields.pop("id", None)
    origins = {
        field: [*dict.fromkeys(chain.from_iterable(part.origins.get(field, ()) for part in parts))] for field in fields
    }
    files = listing((part.name for part in parts), 5)
    notes = [
        Text(f"Joined the records of {len(parts):,} files: {files}.", f"已合并 {len(parts):,} 个文件的记录：{files}。")
    ]
    notes += [note for part in parts for note in credited(part.name, part.notes)]
    tagged, headed = any(part.tagged for part in parts), all(part.headed for part in parts)
    formats = tuple(dict.fromkeys(chain.from_iterable(part.formats for part in parts)))
    return Records(name, columns, fields, origins, notes, tagged, headed, formats)


def credited(name: str, notes: Sequence[Text]) -> list[Text]:
    return [Text(f"{name}: {note}", f"{name}：{note.zh}") for note in notes]


def file_records(name: str, parts: Sequence[Prose]) -> Records:
    """A document for each file, titled by the file's name. Subfolders often stand for groups, so they are kept."""
    columns = {
        "title": [PurePath(part.file.name).stem for part in parts],
        "text": ["\n".join(filter(None, part.lines)) for part in parts],
    }
    if len({part.file.folder for part in parts}) > 1:
        columns["folder"] = [part.file.folder for part in parts]
    records = Records(name, columns, tagged=True, headed=False)
    for field in ("title", "text"):
        records.assign(field, [field])
    records.note(
        f"Each of the {len(parts):,} files is one document. If each line is one, give kind='lines'.",
        f"{len(parts):,} 个文件各为一篇文档；如果每行是一篇文档，请设置 kind='lines'。",
    )
    return records
