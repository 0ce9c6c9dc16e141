"""The steps of a report of version 2, with its themes kept."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cdwork.edit.theme_references import in_full
from cdwork.messages import InputError, Text, counted, joined, listing
from cdwork.methods.detection import default_method
from cdwork.methods.registry import DOCUMENT_METHOD, WORD_METHOD
from cdwork.model import Network, Step
from cdwork.model.kept_themes import fingerprint, in_both
from cdwork.model.keys import packed
from cdwork.model.partition import theme_id
from cdwork.readers import folders
from cdwork.settings import Settings
from cdwork.steps.plan import plan, with_options
from cdwork.steps.version2.exclusions import former_ids, with_keys
from cdwork.steps.version2.tables import ReportedThemes, reported_themes
from cdwork.topics.topic_model import model_of
from cdwork.workspace import manifest
from cdwork.workspace.saved_options import options_of_report

# How that release learnt themes from documents, for the methods paragraph.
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


def reported_steps(folder: Path, input: Any) -> list[Step] | None:
    """The steps of the report in this folder, or None unless it is of version 2, of this input, and whole."""
    options = options_of_report(folder)
    if not is_version2(options) or (reported := reported_themes(folder)) is None:
        return None
    digests = {digest for _, digest in manifest.inputs(folder)}
    for source in _sources(input, digests):
        with suppress(InputError):
            steps, net = with_keys(plan(Settings.of({**options, "input": source})))
            if {digest for _, digest in net.source.files} == digests:
                return _with_themes(steps, net, reported)
    return None


def _sources(input: Any, digests: set[str]) -> Iterator[Any]:
    """The input, and then only the files of it that the report read, since more may have been added."""
    yield input
    with suppress(InputError):
        paths = folders.as_paths(input)
        files = [file for path in paths for file in (folders.files_under(path) if path.is_dir() else [path])]
        yield [str(file) for file in files if manifest.checksum(file) in digests]


def _with_themes(steps: list[Step], net: Network, reported: ReportedThemes) -> list[Step] | None:
    """The report's merges, splits and moves are already in its themes, so only its names stay steps of their own."""
    finding = next(step for step in steps if step.call == "detect")
    if (kept := _kept(net, finding.options["method"], reported)) is None:
        return None
    revisions = [in_full(step.options) for step in steps if step.call == "revise"]
    namings = [(theme, name) for options in revisions for theme, name in options.pop("names", {}).items()]
    last_typed = {name: theme for theme, name in namings if name in reported.words}
    superseded = [{"names": {theme: name}} for theme, name in namings if last_typed.get(name) != theme]
    kept["account"] = in_both(_account(len(reported.words), revisions))
    kept["reshaped"] = any(revisions)
    if kept["method"] == default_method(net):
        finding = with_options(finding, {"method": None})
    finding = replace(finding, kept=kept, typed={"made": [*filter(None, revisions), *superseded]})
    names = [_naming(name, typed, reported.words[name]) for name, typed in last_typed.items()]
    return [*(step for step in steps if step.call in ("read", "edit", "network")), finding, *names]


def _kept(net: Network, method: str, reported: ReportedThemes) -> dict[str, Any] | None:
    learnt = method == DOCUMENT_METHOD and net.document_count is not None and model_of(net).suffices
    themes: dict[str, dict[str, Any]] = {theme_id(*words): {"words": words} for words in reported.words.values()}
    kept = {
        "format": 2,
        "data": fingerprint(net),
        "size": [net.document_count, len((net.whole or net).words)],
        "method": method,
        "ran_as": WORD_METHOD if method == DOCUMENT_METHOD and not learnt else None,
        "own_steps": list(map(in_both, LEARNT_BY)) if learnt else [],
        "details": not learnt,
        "themes": themes,
        "alone": reported.alone,
    }
    if net.document_count is None:
        return kept
    corpus = net.need_documents()
    if (labels := reported.labels_of(former_ids(corpus))) is None:
        return None
    for label, theme in zip(reported.words, themes.values(), strict=True):
        theme["documents"] = packed(corpus.document_keys[labels == label])
    return kept | {"unplaced": packed(corpus.document_keys[~np.isin(labels, list(reported.words))])}


def _naming(name: str, typed: Any, words: list[str]) -> Step:
    return Step("revise", {"names": {words[0]: name}}, {"ids": {words[0]: theme_id(*words)}}, {"names": {typed: name}})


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
