"""The step "assign": documents that came after the themes join them, and the step says how well they fit."""

from dataclasses import replace

import numpy as np

from cdwork.messages import NOTHING, Text, counted, joined
from cdwork.methods.numbering import after
from cdwork.model import Assignment, Partition, Step
from cdwork.model.kept_themes import UNKNOWN, document_numbers, in_both
from cdwork.model.keys import packed

POOR_FIT = 0.6  # of the other documents' mean typicality


def with_newcomers_placed(part: Partition) -> Partition:
    if part.newcomers is None or not part.newcomers.any():
        return part
    corpus, new = part.network.need_documents(), part.newcomers
    found = part.family.assign(part, corpus, part.document_themes, new)
    keys, numbers = corpus.document_keys[new], found.theme[new]
    fit = float(found.typicality[new].mean() / max(found.typicality[~new].mean(), 1e-9))
    account = _account(found, new, fit, corpus.source.unit)
    kept = {
        "account": in_both(account),
        "fit": round(fit, 3),
        "size": int(new.sum()),
        "themes": {theme.id: {"documents": packed(keys[numbers == n])} for n, theme in enumerate(part.themes, 1)},
        "unplaced": packed(keys[numbers == 0]),
    }
    placed = replace(part, fixed_documents=found.theme, newcomers=None)
    return after(part, placed, Step("assign", kept=kept, account=account))


def placed_as_kept(part: Partition, step: Step) -> Partition:
    """The newcomers that this step knows go where it put them. Any others wait for a later one."""
    if part.newcomers is None or step.kept is None:
        return with_newcomers_placed(part)
    corpus, numbers = part.network.need_documents(), {theme.id: n for n, theme in enumerate(part.themes, 1)}
    found = document_numbers(corpus.document_keys, step.kept, numbers)
    if not (known := part.newcomers & (found != UNKNOWN)).any():
        return part
    size, unit = int(known.sum()), corpus.source.unit
    remaining = Text(f"Of those {unit}s, {size:,} are in the present data.", f"其中 {size:,} 篇仍在现有的数据中。")
    account = joined([Text(*step.kept["account"]), remaining if size < step.kept["size"] else NOTHING])
    placed = replace(
        part, fixed_documents=np.where(known, found, part.document_themes), newcomers=part.newcomers & ~known
    )
    return after(part, placed, replace(step, account=account))


def _account(found: Assignment, new: np.ndarray, fit: float, unit: Text) -> Text:
    size, fitting, usual = int(new.sum()), found.theme[new] > 0, (found.theme[~new] > 0).mean()
    return Text(
        f"We added {counted(size, unit)} to the existing themes, without finding those again. Of the added, "
        f"{fitting.sum():,} ({fitting.mean():.0%}) fitted a theme, against {usual:.0%} of the earlier {unit}s, and "
        f"their mean typicality was {fit:.0%} of the earlier ones'.",
        f"在不重新划分的前提下，把新增的 {size:,} 篇{unit.zh}归入已有主题：其中 {fitting.sum():,} 篇"
        f"（{fitting.mean():.0%}）找到了契合的主题，原有{unit.zh}的这一比例为 {usual:.0%}；"
        f"新增{unit.zh}的平均典型度是原有{unit.zh}的 {fit:.0%}。",
    )
