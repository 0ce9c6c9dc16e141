"""The documents that version 2 left out by their ids, as keys."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import pandas as pd

from cdwork.edit.documents import by_reason
from cdwork.model import Corpus, Network, Step
from cdwork.model.keys import is_packed, packed
from cdwork.steps.runner import taken

NUMBERED = re.compile(r" \(\d+\)$")  # what now tells apart the documents that share an id


def with_keys(steps: Sequence[Step], earlier: Sequence[Step] = ()) -> tuple[list[Step], Network]:
    """The steps with keys in place of ids, and the network that they build.

    Ids that `earlier` steps had too mean what they meant there, though rows may have shifted since.
    """
    known = {
        (why, str(ids)): step.options["leave_out"][why]
        for step in earlier
        if step.call == "edit"
        for why, ids in step.typed.get("leave_out", {}).items()
    }
    data: Any = None
    done = []
    for step in chain.from_iterable(map(_exclusion_apart, steps)):
        if step.call == "edit" and "leave_out" in step.options:
            typed = by_reason(step.options["leave_out"])
            keys = {why: known.get((why, str(ids))) or _keys(data, ids) for why, ids in typed.items()}
            step = Step("edit", {"leave_out": keys}, typed={"leave_out": typed})
        if step.call in ("read", "edit", "network"):
            data = taken(data, step)
        done.append(step)
    return done, data


def _exclusion_apart(step: Step) -> Iterator[Step]:
    """An edit's filter, then its exclusion, then the rest."""
    if step.call != "edit" or "leave_out" not in step.options:
        yield step
        return
    rest = dict(step.options)
    yield from [Step("edit", {name: rest.pop(name)}) for name in ("where", "leave_out") if name in rest]
    if rest:
        yield replace(step, options=rest)


def _keys(corpus: Corpus, ids: Any) -> Any:
    """An id stood for every document that had it. One that no document has is left for `edit` to refuse."""
    if is_packed(ids) or not isinstance(corpus, Corpus) or corpus.documents is None:
        return ids
    own, wanted = former_ids(corpus), set(map(str, ids))
    return packed(corpus.document_keys[own.isin(wanted)]) if wanted <= set(own) else ids


def former_ids(corpus: Corpus) -> pd.Index:
    return corpus.document_index.astype(str).str.replace(NUMBERED, "", regex=True)
