"""Choosing a column to compare, and making and opening the report."""

import contextlib
import io
from typing import Any

import ipywidgets as w

import cdwork as cd
from cdwork.analysis.groups.group_by import comparable
from cdwork.messages import InputError, Text, said
from cdwork.report.folder import CHAPTER, PAGE, own_file
from cdwork.workbench.addresses import address
from cdwork.workbench.controls import AUTOMATIC, Page, Tab, offer, styled, text

WHAT = Text(
    "The report tests the themes against chance and for stability, which the view here does not.",
    "报告会检验这些主题是否显著、是否稳定；工作台中显示的结果尚未经过检验。",
)
MAKING = Text("Making the report: testing the themes and drawing the figures…", "正在生成报告：检验主题并绘图……")


class ReportPanel(Tab):
    title = Text("Report", "报告")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        choosing, making = self.errors(), self.errors()
        self.by = self.on_change(w.Dropdown(description=said(Text("Compare by", "分组比较"))), self._compare, choosing)
        self.lang = w.Dropdown(description=said(Text("Language", "报告语言")))
        self.on_change(self.lang, lambda value: self._choose(lang=value), choosing)
        self.compare = w.Checkbox(description=said(Text("Run the other methods too", "同时运行其他方法")), indent=False)
        self.on_change(self.compare, lambda value: self._choose(compare=value), choosing)
        self.grey = w.Checkbox(description=said(Text("Greyscale, for printing", "黑白图，便于打印")), indent=False)
        self.on_change(self.grey, lambda value: self._choose(greyscale=value), choosing)
        make = w.Button(description=said(Text("Make the report", "生成报告")), button_style="primary")
        make.on_click(lambda _: page.act(self._make, making, MAKING))
        self.made: dict[str, tuple[Any, str]] = {}
        self.link = styled(w.HTML(), "cd-link")
        self.children = [
            self.by,
            self.lang,
            self.compare,
            self.grey,
            choosing,
            styled(w.HTML(text(WHAT)), "cd-hint"),
            make,
            making,
            self.link,
        ]

    def show(self) -> None:
        study, part = self.session.study, self.session.part
        options = {} if study is None else study.state.report
        corpus = None if part is None else part.network.whole
        table = None if corpus is None else corpus.record_table
        likely = [] if corpus is None else comparable(corpus)
        columns = dict.fromkeys(
            [*likely, *([] if table is None else table.columns), *filter(None, [options.get("by")])]
        )
        offer(self.by, [(Text("nothing", "不比较"), ""), *zip(columns, columns, strict=True)], options.get("by"))
        offer(self.lang, [(AUTOMATIC, ""), ("中文", "zh"), ("English", "en")], options.get("lang"))
        self.compare.value, self.grey.value = options.get("compare", True), options.get("greyscale", False)
        stale = text(Text("The choices have changed since the last report.", "上次生成报告后，选项已有改动。"))
        state, link = self.made.get(getattr(study, "name", ""), (None, ""))
        self.link.value = link if state is None or state == self._state() else stale

    def _choose(self, **options: Any) -> None:
        self.session.need_study().change(report=options)

    def _state(self) -> tuple[Any, ...]:
        """The files' checksums count too, since a file can change under the same options."""
        state, read = self.session.need_study().state, self.session.read
        return state.steps, state.report, read and read.source.files

    def _compare(self, column: str) -> None:
        if column and self.session.part is not None:
            cd.crosstab(self.session.part, by=column)  # to refuse a column that makes no groups
        self._choose(by=column)

    def _make(self) -> None:
        self.session.refresh()
        if self.session.part is None:
            raise InputError(self.session.fault or Text("Pick a file first.", "请先选择文件。"))
        study = self.session.need_study()
        report = cd.Report(self.session.part, **study.settings.reporting)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            report.save()
        names = {PAGE: Text("Open the report", "打开报告"), CHAPTER: Text("Download the Word file", "下载 Word 初稿")}
        addresses = {text(title): address(own_file(report.folder, name)) for name, title in names.items()}
        link = "<br>".join(f'<a href="{to}" target="_blank">{title}</a>' for title, to in addresses.items() if to)
        self.made[study.name] = self._state(), f"{link}<p>{text(printed.getvalue())}</p>"
