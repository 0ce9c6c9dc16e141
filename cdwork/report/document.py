"""`Report`: a partition's sections, to show in a notebook and to save as a folder."""

import os
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from cdwork import workspace
from cdwork._util.garbage import older_objects_spared
from cdwork.messages import Text, said, speaking
from cdwork.methods.registry import METHODS
from cdwork.options import declared
from cdwork.plot.outlines import outlined
from cdwork.report import contents
from cdwork.report.blocks import Block, numbered
from cdwork.report.folder import CHAPTER, PAGE, own_file, publish_report
from cdwork.report.render import notebook
from cdwork.report.results import Results
from cdwork.report.sections import CHAPTERS
from cdwork.settings import OPTIONS, Settings
from cdwork.steps.plan import shorthand
from cdwork.steps.run import run
from cdwork.workspace import input_places
from cdwork.workspace.notebook_watch import refuse_after_failed_cell
from cdwork.workspace.safe_writing import destination, staging
from cdwork.workspace.study import Study


class Report:
    """A report on a partition. Each method shows some of its sections, and `save` writes them all to a folder.

    Given a path, a corpus or a network, it takes the steps that remain; given nothing, it reads the workspace's
    data/raw, or else the sample. A `Study` has its own folder and options.
    The options are those of `cdwork.Settings`, and any of the method's own.

    Attributes
    ----------
    partition, folder
        What it reports on, and where it saves.
    settings, options
        The settings that give it from its files, and those among them that are not the defaults.
    """

    def __init__(self, input: Any = None, **options: Any) -> None:
        if isinstance(input, Study):
            input, options = run(input), input.settings.reporting | options
        asked = _settings(input, options)
        with speaking(asked.lang):
            self.partition = run(asked)
            repeating = shorthand(self.partition.steps)
            # The method is named even if it was the default, which a later release may change.
            method = {} if "steps" in repeating else {"method": self.partition.method}
            self.settings = Settings.of(repeating | method | asked.reporting)
            self._results = Results(self.partition, self.settings)
        self.folder = workspace.output_folder(asked.output_dir)
        self._chapters: dict[str, list[Block]] = {}

    @property
    def options(self) -> dict[str, Any]:
        return {name: value for name, value in self.settings.changed().items() if name not in ("input", "output_dir")}

    def findings(self) -> None:
        """The themes with their documents, their change over time and between groups, and who publishes."""
        self._show("findings")

    def data(self) -> None:
        """What was read, and the network before and after pruning."""
        self._show("data")

    def evidence(self) -> None:
        """Significance, stability, and the effect of the settings."""
        self._show("evidence")

    def comparison(self) -> None:
        """Every method's scores, their agreement, and the interactive view."""
        self._show("comparison")

    def appendices(self) -> None:
        """Co-word tables, each method's figures, a methods paragraph, and the options and versions."""
        self._show("appendices")

    def save(self) -> None:
        """Write the web page, the Word file, tables, figures, graphs and options, in place of any earlier ones."""
        refuse_after_failed_cell()
        read = self.partition.network.source.files
        with speaking(self.settings.lang), staging(self.folder) as stage:
            (stage / "figures").mkdir()
            blocks = list(chain.from_iterable(map(self._blocks, CHAPTERS)))
            with older_objects_spared():
                files = contents.files(self._results, blocks)
            for name, data in files.items():
                (stage / name).write_bytes(data)
            notes = publish_report(stage, self.folder, read)
        input_places.remember(self.settings, read)
        # The notebook keeps what is printed, and a whole path often holds its owner's name.
        folder = destination(self.folder)
        where = (
            workspace.shown(folder)
            if folder.is_absolute()
            else Path(os.path.relpath(folder, workspace.root())).as_posix()
        )
        draft = own_file(self.folder, CHAPTER).name
        saved = Text(
            f"Saved in {where}. Open {PAGE} there, or {draft} for a draft chapter.",
            f"结果已保存到 {where}。请打开其中的 {PAGE}；{draft} 是论文章节的初稿。",
        )
        for note in filter(None, (self._results.on_sample, *self.partition.unsettled, saved, *notes)):
            print(said(note, self._results.lang))

    def _ipython_display_(self) -> None:
        self.findings()

    def _show(self, chapter: str) -> None:
        refuse_after_failed_cell()
        notebook.show(self._blocks(chapter), self._results.lang)

    def _blocks(self, chapter: str) -> list[Block]:
        """The chapters before this one are made first, since its tables and figures are numbered on from theirs."""
        for name, sections in CHAPTERS.items():
            if name not in self._chapters:
                with speaking(self.settings.lang), outlined(), older_objects_spared():
                    blocks = [block for section in sections for block in section(self._results)]
                self._chapters[name] = numbered(blocks, chain.from_iterable(self._chapters.values()))
            if name == chapter:
                break
        return self._chapters[chapter]


def _settings(input: Any, options: dict[str, Any]) -> Settings:
    """A method's own options may be given beside the others."""
    theirs = {"weighted", *(name for method in METHODS.values() for name in declared(method.run))} - OPTIONS.keys()
    own = {name: value for name in theirs & options.keys() if (value := options.pop(name)) is not None}
    settings = Settings.of({**options, "input": input})
    return replace(settings, method_options={**own, **(settings.method_options or {})})
