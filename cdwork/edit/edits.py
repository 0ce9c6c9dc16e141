"""`edit`: chooses the documents and words of a corpus, or of a partition, whose themes then stay as they are."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from cdwork.edit.conditions import keep_where
from cdwork.edit.documents import without_documents
from cdwork.edit.reshaping import with_corpus
from cdwork.edit.words import edited_words
from cdwork.graph import build
from cdwork.messages import InputError, Text
from cdwork.methods.numbering import after, arranged
from cdwork.model import Corpus, Partition, Step
from cdwork.model.kept_themes import keeping, word_numbers
from cdwork.options import Count, checked
from cdwork.readers.wordlists import Synonyms
from cdwork.settings import Words

Edited = TypeVar("Edited", Corpus, Partition)
DocumentIds: TypeAlias = Iterable[str | int] | Mapping[str, Iterable[str | int]] | str | int


@checked
def edit(
    corpus: Edited,
    *,
    where: Mapping[str, Any] | None = None,
    leave_out: DocumentIds | None = None,
    drop: Words | None = None,
    synonyms: Synonyms | None = None,
    min_frequency: Count | None = None,
    top: Count | None = None,
    network: Mapping[str, Any] | None = None,
) -> Edited:
    """Choose documents, drop words, merge synonyms and keep the commonest words, in that order.

    Parameters
    ----------
    corpus
        A corpus, or a partition. A partition keeps its themes: no document changes theme, and no theme its name.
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
    network
        For a partition, the `measure`, `prune` and `level` with which to build its network again.

    Returns
    -------
    Corpus or Partition
        Whichever it was given.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> corpus = cd.read(pd.DataFrame({"keywords": ["inn; bed", "hotel; inn; view"]}))
    >>> merged = edit(corpus, synonyms={"inn": "hotel"}, drop="view")
    >>> dict(zip(merged.words, merged.frequency.tolist()))
    {'bed': 1.0, 'hotel': 2.0}
    >>> part = cd.revise(cd.detect(cd.read(cd.sample())), names={"酒店": "住宿"})
    >>> edit(part, drop="酒店").labels["房间"]
    '住宿'
    """
    data: Any = corpus
    if where is not None:
        data = _with(data, keep_where(_whole(data), where))
    if leave_out is not None:
        data = _with(data, without_documents(_whole(data), leave_out))
    if drop is not None or synonyms is not None:
        data = _with(data, *edited_words(_whole(data), drop, synonyms))
    if min_frequency is not None:
        data = _with(data, _whole(data).frequent(min_frequency))
    if top is not None:
        data = _with(data, _whole(data).top(top))
    if network is None:
        return data if data is not corpus or isinstance(data, Partition) else _whole(data)
    if not isinstance(data, Partition) or not isinstance(network, Mapping) or {"top", "min_frequency"} & network.keys():
        raise InputError(
            'The option network needs a partition, and a mapping such as {"measure": "ochiai", "level": 10}.',
            'network 选项只适用于划分结果，且应写成 {"measure": "ochiai", "level": 10} 的形式。',
        )
    data = _built_again(keeping(data), network)
    return data


def _whole(data: Any) -> Corpus:
    """The corpus that an edit acts on, with all its words."""
    corpus = data.whole or data if isinstance(data, Corpus) else None
    if isinstance(data, Partition):
        data, corpus = data.network, data.network.whole
    if corpus is None:
        name = getattr(getattr(data, "source", None), "name", type(data).__name__)
        raise InputError(
            f"where, drop, synonyms, min_frequency and top apply to a corpus of words, and {name} is not one.",
            f"where、drop、synonyms、min_frequency 和 top 只适用于由词组成的语料，而 {name} 不是。",
        )
    return corpus.keyed()


def _with(data: Any, corpus: Corpus, merges: Mapping[str, str] | None = None) -> Any:
    """The edited corpus or, if a partition was edited, that partition on it."""
    if not isinstance(data, Partition):
        return corpus
    if not (steps := corpus.steps[len(_whole(data).steps) :]):
        return data
    part = keeping(data)
    words = dict(zip(map(str, part.network.words), word_numbers(part).tolist(), strict=True))
    for variant, kept in sorted((merges or {}).items()):
        if variant in words and kept not in words:
            words[kept] = words.pop(variant)
    return after(part, with_corpus(part, corpus, words), *steps)


def _built_again(part: Partition, options: Mapping[str, Any]) -> Partition:
    net = part.network
    while net.corpus is None and net.parent is not None:
        net = net.parent
    built = replace(build.network(net.corpus or net, **options), topic_model=net.topic_model)
    account = Text("The network was built again with other settings.", "改用其他设置重新构建了网络。")
    changed = arranged(replace(part, network=built), part.themes, word_numbers(part), part.fixed_documents)
    return after(part, changed, Step("edit", {"network": options}, account=account))
