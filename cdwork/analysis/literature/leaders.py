"""Who publishes: the leading authors, institutions and sources, and who writes with whom."""

import math
import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from cdwork.analysis.groups.group_by import documents_behind
from cdwork.messages import InputError, Text
from cdwork.model import Corpus, Network, Partition, Step
from cdwork.options import Count, checked
from cdwork.readers.read_options import KINDS
from cdwork.text.names import JOINT
from cdwork.text.privacy import masked

Role = Literal["authors", "institutions", "source"]

PRICE = 0.749
ROLES: dict[Role, Text] = {
    "authors": Text("authors", "作者"),
    "institutions": Text("institutions", "机构"),
    "source": Text("sources", "来源"),
}
NOBODY = re.compile(
    r"佚名|不详|本[刊报].*|编辑部|课题组|\[?anonymous\]?|\[no author name available\]|et al\.?|\*+", re.IGNORECASE
)
COUNTING = Text("Counting authors", "统计作者")


@dataclass(frozen=True, eq=False)
class Leaders:
    """The table of `leaders`, and Price's threshold. The counts are of all the names, listed or not."""

    table: pd.DataFrame
    threshold: float
    name_count: int
    core_count: int


@checked
def leaders(part: Partition, *, of: Role = "authors", top: Count | None = 20) -> pd.DataFrame:
    """List the authors, institutions or sources with the most documents.

    A document counts once for each of its names.

    Parameters
    ----------
    part : Partition
        The themes of documents that have records.
    of : {"authors", "institutions", "source"}, default "authors"
        Which names to count.
    top : int or None, default 20
        How many names to list. None lists them all.

    Returns
    -------
    pandas.DataFrame
        A row for each name, the one with the most documents first.

        - `name`, `documents`: the name, and how many documents have it.
        - `core`: whether it reaches Price's threshold [1]_, which is 0.749 × √(the highest count).
        - `theme`, `share`: its main theme, and the share of its documents that are in that theme.

        ``attrs`` holds that `threshold`, and how many `names` and `core` names there are in all.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> papers = {"keywords": ["tea; cup", "tea; pot", "cup; pot"], "authors": ["Li; Wang", "Li; Zhao", "Li; Wang"]}
    >>> part = cd.detect(cd.read(pd.DataFrame(papers)), "leiden")
    >>> cd.leaders(part)[["name", "documents", "core"]].to_numpy().tolist()
    [['Li', 3, True], ['Wang', 2, True], ['Zhao', 1, False]]

    References
    ----------
    .. [1] Price, D. J. de S. (1963). Little science, big science. New York: Columbia University Press.
    """
    return find_leaders(part, of=of, top=top).table


def find_leaders(part: Partition, *, of: Role, top: int | None) -> Leaders:
    names = _names(documents_behind(part, COUNTING), of)
    order, counts = names.commonest(top), np.asarray(names.frequency).astype(int)
    threshold, themes = PRICE * math.sqrt(counts.max()), part.document_themes
    member = sparse.csr_array((themes > 0, (np.arange(len(themes)), themes)), (len(themes), len(part.sizes) + 1), int)
    spread = (names.present[:, order].T @ member).toarray()
    table = pd.DataFrame(
        {
            "name": [names.words[each] for each in order],
            "documents": counts[order],
            "core": counts[order] >= threshold,
            "theme": pd.Series([None, *part.communities], dtype=object)[spread.argmax(axis=1)].array,
            "share": spread.max(axis=1) / counts[order],
        }
    )
    core_count = int((counts >= threshold).sum())
    table.attrs = {"threshold": threshold, "names": len(counts), "core": core_count}
    return Leaders(table, threshold, len(counts), core_count)


@checked
def coauthors(data: Corpus | Network | Partition, *, of: Literal["authors", "institutions"] = "authors") -> Corpus:
    """Make a corpus whose words are the documents' authors or institutions.

    Parameters
    ----------
    data : Corpus, Network or Partition
        Its documents must have records.
    of : {"authors", "institutions"}, default "authors"
        Which names to take.

    Returns
    -------
    Corpus
        The same documents. Give it to `cdwork.network` and `cdwork.detect` to find who writes with whom.

    Examples
    --------
    >>> import pandas as pd, cdwork as cd
    >>> papers = {"keywords": ["tea; cup", "tea; pot", "cup; pot"], "authors": ["Li; Wang", "Li; Zhao", "Li; Wang"]}
    >>> names = cd.coauthors(cd.read(pd.DataFrame(papers)))
    >>> cd.matrix(names).loc["Li"].to_dict()
    {'Li': 3, 'Wang': 2, 'Zhao': 1}
    """
    return _names(documents_behind(data, COUNTING), of)


def has_names(corpus: Corpus, role: str) -> bool:
    """A filter may have left only records that name nobody."""
    column = None if corpus.record_table is None else corpus.record_table.get(role)
    if column is None or column.dtype != object:
        return False
    return any(not NOBODY.fullmatch(masked(name)) for cell in column.dropna() for name in cell.split(JOINT))


def _names(corpus: Corpus, role: Role) -> Corpus:
    cells = corpus.record_table[role].dropna() if corpus.record_table is not None and has_names(corpus, role) else ()
    listed = pd.Series(cells, dtype=object)
    listed = listed if role == "source" else listed.str.split(JOINT).explode()
    # As in reading, names that differ only in case are one. They keep their commonest spelling.
    spellings = listed.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    kept = {name.casefold(): name for name in reversed(spellings) if not NOBODY.fullmatch(masked(name))}
    if not kept:
        raise InputError(
            f"{corpus.source.name} names no {ROLES[role]}.", f"{corpus.source.name} 中没有{ROLES[role].zh}信息。"
        )
    codes = pd.Index(list(kept)).get_indexer(listed.str.casefold())
    entries = np.ones((codes >= 0).sum()), (listed.index.to_numpy()[codes >= 0], codes[codes >= 0])
    counts = sparse.csr_array(entries, (len(corpus.document_index), len(kept)))
    stated = Text(f"The {ROLES[role]} were taken in place of words.", f"以{ROLES[role].zh}代替词作为网络的节点。")
    source = replace(corpus.source, kind=KINDS["names"], layout="names", notes=(stated,))
    names = replace(corpus, words=tuple(map(masked, kept.values())), documents=counts, chosen=False, source=source)
    return names.after(Step("python", account=stated))
