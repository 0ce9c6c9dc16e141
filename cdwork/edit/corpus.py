"""`edit`: reads the user's word lists, and applies them and the other choices to a corpus."""

from dataclasses import replace
from typing import Any

from cdwork.edit.conditions import keep_where
from cdwork.edit.documents import without_documents
from cdwork.edit.words import drop_and_merge
from cdwork.messages import InputError
from cdwork.model import Corpus
from cdwork.options import Count, checked
from cdwork.readers.wordlists import Synonyms, files_among, synonym_map, word_list
from cdwork.settings import Words


@checked
def edit(
    corpus: Corpus,
    *,
    where: dict[str, Any] | None = None,
    leave_out: Any = None,
    drop: Words | None = None,
    synonyms: Synonyms | None = None,
    min_frequency: Count | None = None,
    top: Count | None = None,
) -> Corpus:
    """A corpus with documents chosen, words dropped, synonyms merged and the commonest words kept, in that order.

    Parameters
    ----------
    where
        Conditions on the columns of `corpus.records`, all of which a document must meet: ``{"评价": "差评"}``,
        ``{"year": "2010-2018"}``, ``{"title": {"has": "扶贫"}}``. The tests are is, not, from, to, has and
        lacks. The name "text" stands for a document's title and text together.
    leave_out
        The ids of documents to remove, as `cdwork.documents` gives them; or such lists under the reason for each.
    drop
        Words to remove: a list, one string with commas or spaces between them, or a file.
    synonyms
        ``{"宾馆": "酒店"}``, ``{"酒店": ["宾馆", "饭店"]}``, or a file or table of two columns: a word, then the
        word that replaces it. Dropping the word that replaces others drops them too.
    min_frequency, top
        Keep only the words in this many documents or more; only this many of the commonest. Either gives the
        classic co-word analysis, of just those words.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["inn; bed", "hotel; inn; view"]}))
    >>> merged = edit(corpus, synonyms={"inn": "hotel"}, drop="view")
    >>> dict(zip(merged.words, merged.frequency.tolist()))
    {'bed': 1.0, 'hotel': 2.0}
    """
    if not isinstance(corpus, Corpus):
        name = getattr(getattr(corpus, "source", None), "name", type(corpus).__name__)
        raise InputError(
            f"where, drop, synonyms, min_frequency and top apply to a corpus of words, and {name} is not one.",
            f"where、drop、synonyms、min_frequency 和 top 只适用于由词组成的语料，而 {name} 不是。",
        )
    corpus = corpus.whole or corpus
    if where is not None:
        corpus = keep_where(corpus, where).edited(where=where)
    if leave_out is not None:
        corpus = without_documents(corpus, leave_out)
    if drop is not None or synonyms is not None:
        corpus = _drop_and_merge(corpus, drop, synonyms)
    if min_frequency is not None:
        corpus = corpus.frequent(min_frequency)
    return corpus if top is None else corpus.top(top)


def _drop_and_merge(corpus: Corpus, drop: Words | None, synonyms: Synonyms | None) -> Corpus:
    replacements = {} if synonyms is None else synonym_map(synonyms)
    dropped = [] if drop is None else word_list("drop", drop, corpus)
    dropped += [word for word, kept in replacements.items() if not kept]  # as a thesaurus says it
    merged = {word: kept for word, kept in replacements.items() if kept}
    source = replace(corpus.source, word_files=corpus.source.word_files + files_among(drop, synonyms))
    return drop_and_merge(replace(corpus, source=source), dropped, merged).edited(drop=dropped, synonyms=merged)
