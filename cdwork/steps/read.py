"""`read`: the step that opens an input, and the edits that its options stand for."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import pandas as pd

from cdwork.edit.edits import DocumentIds, edit
from cdwork.messages import InputError
from cdwork.model import Corpus, Network
from cdwork.options import Count, checked
from cdwork.readers.folders import PathLike
from cdwork.readers.read_options import Kind
from cdwork.readers.sources import read_source
from cdwork.readers.wordlists import Synonyms
from cdwork.settings import OPTIONS, Words

Input: TypeAlias = PathLike | Iterable[PathLike] | pd.DataFrame | None


@checked
def read(
    source: Input = None,
    *,
    kind: Kind = "auto",
    sheet: str | int | None = None,
    column: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    word_separator: str | None = None,
    directed: bool | None = None,
    pos: Words | None = None,
    stop_words: Words | None = None,
    user_words: Words | None = None,
    duplicates: Literal["drop", "keep"] = "drop",
    where: dict[str, Any] | None = None,
    leave_out: DocumentIds | None = None,
    drop: Words | None = None,
    synonyms: Synonyms | None = None,
    min_frequency: Count | None = None,
    top: Count | None = None,
    edits: list[dict[str, Any]] | None = None,
) -> Corpus | Network:
    """Read words or a graph, recognising the layout by its content.

    Parameters
    ----------
    source
        A file or a DataFrame; or a folder, zip or list of one export's tables, a search's downloads, or documents.
        A path may start from the workspace or its data/raw. None reads data/raw, or else the sample.
    kind
        The layout, in place of a guess: coword, similarity, selection, transposed, matched, segmented,
        keywords, text, lines or edges.
    sheet, column
        The sheet (its name, or its number from 1), and the heading, tag or field that gives the words.
    encoding, separator, word_separator
        A text file's encoding, what stands between its cells, and what stands between a document's words.
    directed
        Whether an edge list, a graph file or a square matrix runs from source (row) to target (column).
    pos
        For raw Chinese text, the parts of speech to keep, as jieba's tags: "n,v,a,j,l,i,b,eng" by default, or "all".
    stop_words, user_words
        More words to leave out of keywords or text, and words to keep whole in raw text. Each is a list,
        one string with commas between the words, or a file.
    duplicates
        Whether to drop or keep the records that repeat another's DOI, its title, year and first author, or its
        raw text. Rows of a matrix and of segmented text always stay.
    where, leave_out, drop, synonyms, min_frequency, top
        As in `cdwork.edit`.
    edits
        The options of further calls of `cdwork.edit`, to make in order.

    Returns
    -------
    Corpus or Network
        A network only for a graph. Its `source` says what the input was taken to be and what was set aside.

    Examples
    --------
    >>> corpus = read(pd.DataFrame({"关键词": ["经济;社会", "经济;文化;社会"]}))
    >>> corpus.words, corpus.cooccurrence.toarray()[0].tolist()
    (('经济', '社会', '文化'), [0.0, 2.0, 1.0])
    """
    data: Any = read_source(
        source,
        kind=None if kind == "auto" else kind,
        sheet=sheet,
        column=column,
        encoding=encoding,
        separator=separator,
        word_separator=word_separator,
        directed=directed,
        pos=pos,
        stop_words=stop_words,
        user_words=user_words,
        duplicates=None if duplicates == "drop" else duplicates,
    )
    first = {
        "where": where or None,
        "leave_out": leave_out,
        "drop": drop,
        "synonyms": synonyms,
        "min_frequency": min_frequency,
        "top": top,
    }
    for options in [first, *further_edits(edits)]:
        if any(value is not None for value in options.values()):
            data = edit(data, **options)
    return data


def further_edits(edits: Any) -> list[dict[str, Any]]:
    if not (isinstance(edits, list | None) and all(isinstance(step, dict) for step in edits or ())):
        example = OPTIONS["edits"].example
        raise InputError(f"edits must be a list such as {example}.", f"edits 应写成 {example} 的形式。")
    return edits or []
