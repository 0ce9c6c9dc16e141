"""Opens the options and reports of format version 2, which knew a theme by one word and a document by its row.

Their themes are taken from the report's tables, since a later release may find others. Where no report has them, a
name waits to be placed.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cdwork.edit.documents import by_reason
from cdwork.edit.theme_references import ThemeFinder, in_full
from cdwork.messages import InputError, Text, counted, joined, listing
from cdwork.methods.registry import DOCUMENT_METHOD, WORD_METHOD
from cdwork.model import Corpus, Network, Partition, Step
from cdwork.model.kept_themes import fingerprint, in_both, keeping
from cdwork.model.keys import is_packed, packed
from cdwork.model.partition import theme_id
from cdwork.readers import folders
from cdwork.settings import Settings
from cdwork.steps.continuation import choices, continued
from cdwork.steps.plan import plan
from cdwork.steps.runner import taken
from cdwork.steps.version2_tables import ReportedThemes, reported_themes
from cdwork.topics.topic_model import model_of
from cdwork.workspace import manifest
from cdwork.workspace.saved_options import options_of_report

NUMBERED = re.compile(r" \(\d+\)$")  # what now tells apart the documents that share an id
LEARNT_BY = (
    Text(
        "each document was described by the tf-idf of its words and of their parts",
        "以词及其组成部分的 TF-IDF 权重表示每篇文档",
    ),
    Text(
        "starting from the spectral groups, each document was moved in turn to the theme whose other documents it "
        "fits best, and left without one if it fitted none",
        "从谱聚类所得的分组出发，反复把每篇文档调整到与其最契合的主题，与各主题均不契合的不予归类",
    ),
)


def is_version2(options: Mapping[str, Any]) -> bool:
    """Whether cdwork wrote these options, before it had steps. It listed every option."""
    return {"edits", "revisions", "method_options", "time_unit"} <= options.keys() and "steps" not in options


def upgraded(options: Mapping[str, Any], reports: Iterable[Path]) -> list[Step]:
    """The steps that these flat options stood for, with the themes of the first of these reports that has them."""
    asked = plan(Settings.of(options))
    earlier = next(filter(None, (reported_steps(folder, options.get("input")) for folder in reports)), None)
    if earlier is None and not any(step.call == "revise" or "leave_out" in step.options for step in asked):
        return asked
    asked = _with_keys(asked)[0]
    if earlier is None:
        return _revised_by_word(asked, sure=not is_version2(options))
    steps = continued(earlier, asked)
    # A later revision spoke of the report's themes only if nothing else had changed by then.
    changed = {choice for choice in choices(earlier) ^ choices(asked) if choice[0] == "edit"}
    found_again = [step.kept for step in steps if step.call == "detect"][-1] is None
    return _revised_by_word(steps, sure=not changed and not found_again)


def reported_steps(folder: Path, input: Any) -> list[Step] | None:
    """The steps of the report in this folder, with its themes kept; or None, if that report is not of this input."""
    options = options_of_report(folder)
    if not is_version2(options) or (themes := reported_themes(folder)) is None:
        return None
    digests = {digest for _, digest in manifest.inputs(folder)}
    for source in _sources(input, digests):
        with suppress(InputError):
            steps, net = _with_keys(plan(Settings.of({**options, "input": source})))
            if {digest for _, digest in net.source.files} == digests:
                return _with_themes(steps, net, themes)
    return None


def _sources(input: Any, digests: set[str]) -> Iterator[Any]:
    """The input, and then only the files of it that the report read, since more may have been added."""
    yield input
    with suppress(InputError):
        paths = folders.as_paths(input)
        files = [file for path in paths for file in (folders.files_under(path) if path.is_dir() else [path])]
        yield [str(file) for file in files if manifest.checksum(file) in digests]


def _with_keys(steps: Sequence[Step]) -> tuple[list[Step], Network]:
    """The steps with each document that is left out known by its key, and the network that they build."""
    data: Any = None
    done = []
    for step in steps:
        if step.call == "edit" and "leave_out" in step.options and isinstance(data, Corpus):
            others = {name: value for name, value in step.options.items() if name != "leave_out"}
            first = [Step("edit", {"where": others.pop("where")})] if "where" in others else []
            data = taken(data, first[0]) if first else data
            typed = by_reason(step.options["leave_out"])
            keys = {why: _keys(data, ids) for why, ids in typed.items()}
            rest = [
                Step("edit", {"leave_out": keys}, typed={"leave_out": typed}),
                *([Step("edit", others)] if others else []),
            ]
            for each in rest:
                data = taken(data, each)
            done += [*first, *rest]
            continue
        data = taken(data, step) if step.call in ("read", "edit", "network") else data
        done.append(step)
    return done, data


def _keys(corpus: Corpus, ids: Any) -> Any:
    """An id stood for every document that had it. One that no document has is left for `edit` to refuse."""
    if is_packed(ids):
        return ids
    own, wanted = _shared_ids(corpus), set(map(str, ids))
    return packed(corpus.document_keys[own.isin(wanted)]) if wanted <= set(own) else ids


def _shared_ids(corpus: Corpus) -> pd.Index:
    return corpus.document_index.astype(str).str.replace(NUMBERED, "", regex=True)


def _with_themes(steps: list[Step], net: Network, reported: ReportedThemes) -> list[Step] | None:
    """The report's merges, splits and moves are already in its themes, so only its names stay steps of their own."""
    ids = {label: theme_id(*words) for label, words in reported.words.items()}
    themes: dict[str, dict[str, Any]] = {ids[label]: {"words": words} for label, words in reported.words.items()}
    finding = next(step for step in steps if step.call == "detect")
    method = finding.options["method"]
    learnt = net.document_count is not None and method == DOCUMENT_METHOD and model_of(net).suffices
    kept: dict[str, Any] = {
        "format": 2,
        "method": method,
        "themes": themes,
        "alone": reported.alone,
        "data": fingerprint(net),
    }
    kept["size"] = [net.document_count, len((net.whole or net).words)]
    kept["ran_as"] = WORD_METHOD if method == DOCUMENT_METHOD and not learnt else None
    kept["details"] = not learnt
    kept["own_steps"] = list(map(in_both, LEARNT_BY)) if learnt else []
    if net.document_count is not None:
        corpus = net.need_documents()
        labels = reported.labels_of(_shared_ids(corpus))
        if labels is None:
            return None
        for label, identity in ids.items():
            themes[identity]["documents"] = packed(corpus.document_keys[labels == label])
        kept["unplaced"] = packed(corpus.document_keys[~np.isin(labels, list(ids))])
    revisions = [in_full(step.options) for step in steps if step.call == "revise"]
    typed = {name: theme for options in revisions for theme, name in options.get("names", {}).items()}
    named = [label for label in ids if label in typed]
    made = [{kind: value for kind, value in options.items() if kind != "names"} for options in revisions]
    made += [
        {"names": {theme: name}}
        for options in revisions
        for theme, name in options.get("names", {}).items()
        if name not in named or typed[name] != theme
    ]
    kept |= {"account": in_both(_account(len(ids), made)), "reshaped": any(each.keys() - {"names"} for each in made)}
    naming = [
        Step("revise", {"names": {word: name}}, {"ids": {word: ids[name]}}, {"names": {typed[name]: name}})
        for name in named
        for word in reported.words[name][:1]
    ]
    before = [step for step in steps if step.call in ("read", "edit", "network")]
    return [*before, replace(finding, kept=kept, typed={"made": list(filter(None, made))}), *naming]


def _account(count: int, revisions: list[dict[str, Any]]) -> Text:
    told = []
    for options in revisions:
        for words in options.get("merge", ()):
            told.append(
                Text(f"merged the themes of {listing(words)}", f"合并了{listing(words, separator='、')}所在的主题")
            )
        told += [Text(f"split the theme of {word}", f"拆分了{word}所在的主题") for word in options.get("split", ())]
        for word, theme in options.get("move", {}).items():
            told.append(Text(f"moved “{word}” to the theme of {theme}", f"把“{word}”移入{theme}所在的主题"))
    if not (steps := joined(told, Text("; ", "；"))):
        return Text(f"This gave {counted(count, 'theme')}.", f"共得到 {count:,} 个主题。")
    return Text(
        f"By our own judgement we then {steps}. That left {counted(count, 'theme')}.",
        f"随后依据研究者的判断{steps.zh}，共得到 {count:,} 个主题。",
    )


def _revised_by_word(steps: Sequence[Step], sure: bool) -> list[Step]:
    """Take the revisions that no report has, where their words are `sure` to mean the themes that they meant.

    They are sure too for themes of chosen words, which are found as they always were.
    """
    data: Any = None
    for step in steps:
        if step.call != "revise" or step.kept is not None:
            data = taken(data, step)
            continue
        of_chosen_words = data.network.whole is data.network.corpus and data.network.topic_model is None
        edited = any(each.call == "edit" for each in data.later_steps)
        for single in _singly(step.options):
            with suppress(InputError):
                if sure or (of_chosen_words and not edited):
                    data = taken(data, Step("revise", _words_first(data, single)))
                    continue
            data = taken(data, Step("revise", single, {"ids": dict.fromkeys(_references(single), "")}))
    return list(keeping(data).steps)


def _singly(options: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for kind, value in in_full(options).items():
        yield from (
            ({kind: dict([item])} for item in value.items())
            if isinstance(value, dict)
            else ({kind: [item]} for item in value)
        )


def _references(single: Mapping[str, Any]) -> list[str]:
    ((kind, value),) = single.items()
    return list(map(str, value[0] if kind == "merge" else value.values() if kind == "move" else value))


def _words_first(part: Partition, single: Mapping[str, Any]) -> dict[str, Any]:
    """In version 2 a word won over a theme of that name."""
    finder = ThemeFinder(part)

    def meant(typed: Any) -> Any:
        if typed in finder.by_name and typed in finder.positions and part.in_theme[finder.positions[typed]]:
            return part.themes[part.membership[finder.positions[typed]] - 1].id
        return typed

    ((kind, value),) = single.items()
    if kind == "names":
        return {kind: {meant(theme): name for theme, name in value.items()}}
    if kind == "move":
        return {kind: {word: meant(theme) for word, theme in value.items()}}
    return {kind: [list(map(meant, value[0]))] if kind == "merge" else list(map(meant, value))}
