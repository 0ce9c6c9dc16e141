"""`Report`: what the report notebook calls, a section at a time."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cdwork import workspace
from cdwork.export import sheets
from cdwork.export.graphs import edge_table
from cdwork.export.saving import contents
from cdwork.graph.build import network
from cdwork.messages import InputError, Lang, Text, unknown
from cdwork.methods.detection import detect
from cdwork.methods.registry import METHODS
from cdwork.options import Whole, checked, declared
from cdwork.publishing import staging
from cdwork.readers import read
from cdwork.report import appendices, evidence, findings
from cdwork.report.folder import publish_report
from cdwork.report.study import Study
from cdwork.report.writer import Writer

MOST_SHEET_ROWS = 100_000  # more documents or edges go only in a csv, which is far quicker to write
GRAPH_FILES = ("network.gexf", "network.graphml", "network.net", "vosviewer-map.txt")


class Report:
    """Reads the input and finds its themes. Each method then shows a section, and `save` writes the files.

    With no `input` it takes the workspace's data/raw, or else the sample. Other options go to whichever of
    `read`, `network` and the method takes them; None stands for the default.

    Parameters
    ----------
    runs, shuffles
        The repeats of the stability check and the significance test; 0 skips one. By default they are
        fewer for large inputs, and the report says so.
    compare
        Whether to run the other methods too.
    """

    @checked
    def __init__(
        self,
        input: Any = None,
        *,
        output_dir: Any = None,
        lang: Lang | None = None,
        method: str | None = None,
        method_options: Mapping[str, Any] | None = None,
        seed: Whole = 0,
        runs: Whole | None = None,
        shuffles: Whole | None = None,
        compare: bool = True,
        **options: Any,
    ) -> None:
        if method and (not isinstance(method, str) or method not in METHODS):
            raise unknown("method", method, METHODS)
        if not isinstance(method_options or {}, Mapping):
            raise InputError(f'method_options must be a mapping such as {{"steps": 5}}, not {method_options!r}.')
        self.folder = Path(str(output_dir)).expanduser() if output_dir else workspace.default_output()
        # prune=None means unpruned, as it does in `network`.
        given = {name: value for name, value in options.items() if not _is_blank(value) or name == "prune"}
        recorded = {**given, "seed": seed}
        building = {name: given.pop(name) for name in declared(network) if name in given}
        reading = {name: given.pop(name) for name in declared(read) if name in given}
        if isinstance(input, int | float):  # papermill turns a name such as 2024 into a number
            input = str(input)
        source = (
            (workspace.own_files() or workspace.sample())
            if input is None or (isinstance(input, str | list) and not input)
            else input
        )
        net = network(read(source, **reading), **building)
        self.partition = detect(net, method or None, **{"seed": seed, **given, **(method_options or {})})
        self._out = Writer(lang or net.lang)
        self._study = Study(self.partition, runs, shuffles, compare, self._out.lang)
        others = {"method_options": method_options, "runs": runs, "shuffles": shuffles, "compare": compare}
        self.options = {
            "method": self.partition.method,
            **recorded,
            "lang": self._out.lang,
            **{name: value for name, value in others.items() if value not in (None, {})},
        }

    def findings(self) -> None:
        """The themes, their figure, their typical documents and the words that bridge them."""
        findings.findings(self._study, self._out)

    def data(self) -> None:
        """What was read, and the network before and after pruning."""
        findings.data(self._study, self._out)

    def evidence(self) -> None:
        """Significance, stability, and the effect of the settings."""
        evidence.evidence(self._study, self._out)

    def comparison(self) -> None:
        """Every method's scores, their agreement, and the interactive view."""
        evidence.comparison(self._study, self._out)
        evidence.exploration(self._study, self._out)

    def appendices(self) -> None:
        """Co-word tables, each method's figures, a methods paragraph, and the options and versions."""
        appendices.coword_tables(self._study, self._out)
        appendices.each_method(self._study, self._out)
        appendices.write_up(self._study, self._out, self.options)

    def save(self) -> None:
        """Write the tables, the graph files, and the figures shown so far."""
        with staging(self.folder) as stage:
            (stage / "figures").mkdir()
            for name, data in self._files().items():
                (stage / name).write_bytes(data)
            notes = publish_report(stage, self.folder, self.partition.network.source.files)
        # The notebook keeps what is printed, and a whole path often holds its owner's name.
        where = self.folder.name if self.folder.is_absolute() else self.folder
        for note in (Text(f"Saved in {where}", f"结果已保存到 {where}"), *notes):
            print(note.to(self._out.lang))

    def _files(self) -> dict[str, bytes]:
        part, tables = self.partition, self._study.tables | self._out.sheets
        files = self._out.files | {
            "communities.csv": sheets.csv(tables["communities"]),
            "edges.csv": sheets.csv(edge_table(part.network)),
        }
        if len(tables["edges"]) > MOST_SHEET_ROWS:
            del tables["edges"]
        if len(tables.get("documents", ())) > MOST_SHEET_ROWS:
            files["documents.csv"] = sheets.csv(tables.pop("documents"))
        files["results.xlsx"] = sheets.workbook(tables)
        for name in GRAPH_FILES:
            files |= contents(part, name)
        files["vosviewer-network.txt"] = files.pop("vosviewer-map-network.txt")
        return files


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value)
