"""`app`: lays the panels out, and keeps what they show true to the session."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from os import PathLike
from typing import Any

import ipywidgets as w

from cdwork import workspace
from cdwork.messages import NOTHING, InputError, Lang, Text, counted, joined, language, said, speaking
from cdwork.options import checked
from cdwork.workbench import result_tabs
from cdwork.workbench.controls import Tab, row, styled, text
from cdwork.workbench.data_panel import DataPanel
from cdwork.workbench.python_code import code_of
from cdwork.workbench.report_panel import ReportPanel
from cdwork.workbench.session import Session
from cdwork.workbench.steps_panel import StepsPanel
from cdwork.workbench.study_panel import StudyPanel
from cdwork.workbench.themes_panel import ThemesPanel
from cdwork.workbench.words_panel import WordsPanel
from cdwork.workspace.saved_options import OPTIONS_FILE

WORKING = Text("Working…", "正在计算……")
START = Text("Pick or upload a file on the left, or try a sample.", "请在左侧选择或上传文件，也可以先试试示例。")
RESULTS = Text("Network", "网络"), Text("Documents", "文档"), Text("Python", "Python 代码")


@checked
def app(
    options: str | PathLike[str] | None = None, *, study: str | None = None, lang: Lang | None = None
) -> "Workbench":
    """The workbench: a page for JupyterLab on which to go from files to a report with no code.

    Each choice is saved in the open study as it is made.

    Parameters
    ----------
    options
        A file of options to open as a study. The workspace's options.yaml is opened so once, unasked.
    study
        The name of the study to open. By default it is the one that was last open.
    lang
        "zh" or "en". By default it follows the system.

    Returns
    -------
    Workbench
        Jupyter shows it.

    Examples
    --------
    >>> app(lang="zh").lang
    'zh'
    """
    file = workspace.root() / OPTIONS_FILE if options is None else workspace.output_file(options)
    session = Session()
    return Workbench(session, partial(session.start, file, study, asked=options is not None))


class Workbench:
    def __init__(self, session: Session, start: Callable[[], None]) -> None:
        self.session, self.start, self.lang = session, start, language()
        self._acting, self._started, self._network = True, False, result_tabs.NetworkFrame()
        self.themes = ThemesPanel(self)
        self.panels: list[Tab] = [
            DataPanel(self),
            WordsPanel(self),
            self.themes,
            ReportPanel(self),
            StepsPanel(self),
            StudyPanel(self),
        ]
        self.left = w.Tab(
            [w.VBox(each.children) for each in self.panels], titles=[said(each.title) for each in self.panels]
        )
        self.results = [w.HTML() for _ in RESULTS]
        self.right = w.Tab(self.results, titles=list(map(said, RESULTS)))
        self.status, self.errors = styled(w.HTML(), "cd-status"), styled(w.HTML(), "cd-error")
        self._last_errors = self.errors
        self.undo = self._button(Text("Undo", "撤销"), session.undo)
        rearrange = self._button(Text("Rearrange", "重新布局"), self._network.rearrange)
        style = w.HTML(f"<style>{(files(__package__) / 'style.css').read_text('utf-8')}</style>")
        body = styled(w.HBox([styled(self.left, "cd-left"), styled(self.right, "cd-right")]), "cd-body")
        self.page = w.VBox([style, styled(row(self.status, rearrange, self.undo), "cd-top"), self.errors, body])
        # The last two classes stop JupyterLab from reading a word such as $a_$ as mathematics.
        styled(self.page, "cd-workbench", "tex2jax_ignore", "mathjax_ignore")
        for tabs in (self.left, self.right):
            tabs.observe(lambda _: self.act(lambda: None, self.errors), "selected_index")
        self._acting = False

    def _ipython_display_(self) -> None:
        """The page appears first, so that it can show its progress while the saved choices are worked out."""
        from IPython.display import display

        display(self.page)
        self.act(self.session.refresh if self._started else self.start, self.errors)
        self._started = True

    def _button(self, label: Text, action: Callable[[], Any]) -> w.Button:
        made = w.Button(description=said(label))
        made.on_click(lambda _: self.act(action, self.errors))
        return made

    def act(self, action: Callable[[], Any], errors: w.HTML, doing: Text = WORKING) -> None:
        """Do what a control asks, and put any fault in its `errors`. Meanwhile the results are dimmed, as stale."""
        if self._acting:  # setting a control's value from here calls it too
            return
        self._acting, self._last_errors.value = True, ""
        self._last_errors = errors
        with speaking(self.lang):
            self.page.add_class("cd-busy")
            self.status.value = f"<progress></progress> {text(doing)}"
            try:
                self._attempt(action, errors)
                self._attempt(self._show, self.errors)
            finally:
                self._acting = False
                self.page.remove_class("cd-busy")

    def _attempt(self, action: Callable[[], Any], errors: w.HTML) -> None:
        """JupyterLab would put a widget's traceback in a log that nobody sees."""
        try:
            action()
        except InputError as error:
            errors.value = text(error.text)
        except KeyboardInterrupt:
            errors.value = text(Text("Interrupted.", "已中断。"))
        except Exception as error:
            fault = f"{type(error).__name__}: {error}"
            errors.value = text(Text(f"An unexpected error: {fault}", f"发生意外错误（{fault}）"))

    def _show(self) -> None:
        """Only the tabs in front are brought up to date, and the themes, on which the documents depend."""
        part, front = self.session.part, self.right.selected_index
        study = self.session.study
        self.status.value, self.undo.disabled = text(self._summary()), study is None or len(study.file.states()) < 2
        results = dict.fromkeys(range(len(RESULTS)), "")
        try:
            for panel in {self.themes, self.panels[self.left.selected_index]}:
                panel.show()
            if part is None:
                results[front] = f'<p class="cd-empty">{text(self.session.fault or START)}</p>'
            elif front == 2:
                results[front] = f"<pre>{text(code_of(self.session.need_study(), part))}</pre>"
            else:
                results[front] = (
                    result_tabs.typical_documents(part, self.themes.chosen) if front else self._network.of(part)
                )
        finally:
            for number, markup in results.items():
                self.results[number].value = markup

    def _summary(self) -> Text:
        part, session = self.session.part, self.session
        if part is None:
            return joined([Text("No result yet.", "暂无结果。"), session.note or ""])
        net, unit = part.network, part.network.source.unit
        among = (
            Text(f"{net.document_count:,} {unit}s · ", f"{net.document_count:,} 篇{unit.zh} · ")
            if net.document_count
            else NOTHING
        )
        found = Text(
            f"{session.need_study().name} · {among}{counted(part.theme_count, 'theme')} · {part.title}.",
            f"{session.need_study().name} · {among.zh}{part.theme_count:,} 个主题 · {part.title.zh}。",
        )
        partly = Text(
            "⚠ A name or a revision needs seeing to, under Themes.", "⚠ 有名称或调整需要处理，请查看“主题”页。"
        )
        return joined([found, partly if part.unsettled else "", session.note or ""])
