"""Choosing a column to compare, and making and opening the report."""

import contextlib
import io
from pathlib import Path
from typing import Any
from urllib.parse import quote

import ipywidgets as w
import psutil

import cdwork as cd
from cdwork.analysis.groups.group_by import comparable
from cdwork.messages import InputError, Text, said
from cdwork.report.folder import CHAPTER, PAGE, own_file
from cdwork.settings import Settings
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
        self.lang = self.option("lang", w.Dropdown(description=said(Text("Language", "报告语言"))), choosing)
        self.compare = w.Checkbox(description=said(Text("Run the other methods too", "同时运行其他方法")), indent=False)
        self.on_change(self.compare, lambda value: self.session.choose(compare=value), choosing)
        self.grey = w.Checkbox(description=said(Text("Greyscale, for printing", "黑白图，便于打印")), indent=False)
        self.on_change(self.grey, lambda value: self.session.choose(greyscale=value), choosing)
        make = w.Button(description=said(Text("Make the report", "生成报告")), button_style="primary")
        make.on_click(lambda _: page.act(self._make, making, MAKING))
        self.made: tuple[Any, str] = None, ""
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
        options, part = self.session.options, self.session.part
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
        self.link.value = self.made[1] if self.made[0] in (None, self._state()) else stale

    def _state(self) -> tuple[Any, ...]:
        """The files' checksums count too, since a file can change under the same options."""
        return self.session.options, self.session.read and self.session.read.source.files

    def _compare(self, column: str) -> None:
        if column and self.session.part is not None:
            cd.crosstab(self.session.part, by=column)  # to refuse a column that makes no groups
        self.session.choose(by=column)

    def _make(self) -> None:
        self.session.refresh()
        if self.session.part is None or self.session.fault:
            raise InputError(self.session.fault or Text("Pick a file first.", "请先选择文件。"))
        report = cd.Report(self.session.part, **Settings.of(self.session.options).reporting)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            report.save()
        names = {PAGE: Text("Open the report", "打开报告"), CHAPTER: Text("Download the Word file", "下载 Word 初稿")}
        addresses = {text(title): _address(own_file(report.folder, name)) for name, title in names.items()}
        link = "<br>".join(f'<a href="{to}" target="_blank">{title}</a>' for title, to in addresses.items() if to)
        self.made = self._state(), f"{link}<p>{text(printed.getvalue())}</p>"


def _address(path: Path) -> str | None:
    """Where the server that started this kernel serves a file, if it does."""
    from jupyter_server.serverapp import list_running_servers

    ancestors = {parent.pid for parent in psutil.Process().parents()}
    for server in list_running_servers():
        if server["pid"] in ancestors and path.resolve().is_relative_to(root := Path(server["root_dir"]).resolve()):
            return f"{server['base_url']}files/{quote(path.resolve().relative_to(root).as_posix())}"
    return None
