"""Filtering documents, ticking words away, and accepting or declining synonyms."""

from functools import partial
from typing import Any

import ipywidgets as w
import pandas as pd

import cdwork as cd
from cdwork.messages import InputError, Text, said
from cdwork.model import Corpus
from cdwork.model.steps import dropped_words
from cdwork.text.privacy import masked
from cdwork.workbench.controls import Page, Tab, heading, offer, row, styled

TICKED, SUGGESTED = 45, 3
TESTS = {
    "is": Text("is", "等于"),
    "not": Text("is not", "不等于"),
    "has": Text("has", "含有"),
    "lacks": Text("lacks", "不含"),
    "from": Text("is from", "不小于"),
    "to": Text("is up to", "不大于"),
}


class WordsPanel(Tab):
    title = Text("Cleaning", "清洗")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        filtering, dropping, merging = self.errors(), self.errors(), self.errors()
        self.column = self.on_change(w.Dropdown(), lambda _: None, filtering)
        self.test = w.Dropdown(options=[(said(label), test) for test, label in TESTS.items()])
        self.value = w.Combobox(placeholder=said(Text("value", "取值")))
        self.search = w.Text(
            placeholder=said(Text("Find other words, then press Enter", "查找其他词，按回车确认")),
            continuous_update=False,
        )
        self.on_change(self.search, lambda _: None, dropping)
        self.boxes = [w.Checkbox(indent=False) for _ in range(TICKED)]
        for number, box in enumerate(self.boxes):
            self.on_change(box, partial(self._tick, number), dropping)
        self.words: list[str] = []
        self.pairs: list[tuple[str, str]] = []
        self.suggestions = [
            row(
                w.Label(),
                self.button(Text("Merge", "合并"), partial(self._accept, number), merging),
                self.button(Text("Decline", "不合并"), partial(self._decline, number), merging),
            )
            for number in range(SUGGESTED)
        ]
        self.variant, self.kept = (
            w.Text(placeholder=said(each)) for each in (Text("word", "原词"), Text("becomes", "替换为"))
        )
        self._suggested: tuple[Any, dict[str, str]] = None, {}
        self.children = [
            heading(Text("Keep only the documents whose…", "只保留符合条件的文档")),
            row(self.column, self.test, self.value, self.button(Text("Filter", "筛选"), self._filter, filtering)),
            filtering,
            heading(Text("Untick the words that say nothing", "取消勾选没有意义的词")),
            self.search,
            dropping,
            styled(w.Box(self.boxes), "cd-words"),
            heading(Text("Synonyms", "同义词")),
            *self.suggestions,
            row(self.variant, self.kept, self.button(Text("Merge", "合并"), self._merge_typed, merging)),
            merging,
        ]

    def show(self) -> None:
        corpus = self.session.read if isinstance(self.session.read, Corpus) else None
        table = pd.DataFrame() if corpus is None or corpus.record_table is None else corpus.record_table
        texts = [(Text("text", "正文"), "text")] if corpus is not None and corpus.texts else []
        offer(self.column, [*((name, name) for name in table.columns if name != "text"), *texts], self.column.value)
        values = table[self.column.value].dropna().value_counts().index if self.column.value in table else []
        self.value.options = [masked(str(each)) for each in values] if len(values) <= 50 else []
        self._show_words(corpus)
        self._show_synonyms()

    def _show_words(self, corpus: Corpus | None) -> None:
        """The list is of the words as read, so that none moves when another is unticked."""
        sought, self.words = self.search.value.strip().casefold(), []
        dropped = set() if corpus is None else set(dropped_words(self.session.steps))
        if corpus is not None:
            ranked = (corpus.words[each] for each in corpus.commonest(None if sought else TICKED))
            self.words = [word for word in ranked if sought in word.casefold()][:TICKED]
        for number, box in enumerate(self.boxes):
            box.layout.display = None if number < len(self.words) else "none"
            if number < len(self.words):
                box.description = box.tooltip = self.words[number]
                box.value = self.words[number] not in dropped

    def _show_synonyms(self) -> None:
        edited = self.session.edited
        if self._suggested[0] is not edited:
            self._suggested = edited, cd.synonyms(edited)["replacement"].to_dict() if isinstance(edited, Corpus) else {}
        declined = () if self.session.study is None else self.session.study.state.declined
        self.pairs = [pair for pair in self._suggested[1].items() if pair[0] not in declined]
        for number, line in enumerate(self.suggestions):
            line.layout.display = None if number < len(self.pairs) else "none"
            line.children[0].value = line.children[0].tooltip = (
                " → ".join(self.pairs[number]) if number < len(self.pairs) else ""
            )

    def _filter(self) -> None:
        if self.column.value is None:
            raise InputError("These files have no columns to filter by.", "这些文件中没有可用于筛选的列。")
        self.session.edit(where={self.column.value: {self.test.value: self.value.value}})

    def _tick(self, number: int, kept: bool) -> None:
        (self.session.restore if kept else self.session.drop)(self.words[number])

    def _merge(self, word: str, replacement: str) -> None:
        self.session.edit(synonyms={word: replacement})

    def _accept(self, number: int) -> None:
        self._merge(*self.pairs[number])

    def _decline(self, number: int) -> None:
        study = self.session.need_study()
        study.change(declined=[*study.state.declined, self.pairs[number][0]])

    def _merge_typed(self) -> None:
        word = self.variant.value.strip()
        if word not in getattr(self.session.edited, "words", ()):
            raise InputError(f"There is no word {word!r} to merge.", f"没有 {word!r} 这个词。")
        self._merge(word, self.kept.value.strip())
        self.variant.value = self.kept.value = ""
