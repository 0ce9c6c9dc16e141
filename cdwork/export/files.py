"""`save`: picks the format from the file's ending."""

import io
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd
from matplotlib.figure import Figure

from cdwork import workspace
from cdwork.analysis.all_tables import tables
from cdwork.analysis.matrices import matrix
from cdwork.export import graphs, sheets
from cdwork.export.headings import sheet_name
from cdwork.messages import InputError, Lang, language
from cdwork.model import Corpus, Network, Partition
from cdwork.options import checked
from cdwork.plot.explorer import View, view
from cdwork.workspace.safe_writing import publish, staging

Savable: TypeAlias = Partition | Network | Corpus | pd.DataFrame | pd.Series | Figure | View

IMAGES = (".png", ".pdf", ".svg")


@checked
def save(result: Savable, path: str | PathLike[str], *, lang: Lang | None = None) -> list[Path]:
    """Write a result in the format that the path's ending names.

    Files appear whole or not at all. They never replace the input that a corpus, network or partition came from.

    Parameters
    ----------
    result : Partition, Network, Corpus, DataFrame, Series, Figure or View
        What to save.
    path : str or path
        The file to write. Its ending must suit the result:

        ======================  ======================================================================
        partition or network    .xlsx, .gexf, .graphml, .net (Pajek), .txt (VOSviewer's map, with a
                                -network.txt), .csv (words, with an -edges.csv)
        partition               also .html (the view); its .net comes with a .clu
        corpus                  .xlsx or .csv: its co-word matrix
        table                   .xlsx or .csv
        figure                  .png, .pdf or .svg
        view                    .html
        ======================  ======================================================================
    lang : {"zh", "en"}, optional
        The language of the headings in a partition's or network's workbook, by default the system's.
        It is also that of a partition's view, by default that of the words.

    Returns
    -------
    list of Path
        The files that were written.

    Examples
    --------
    >>> import tempfile, networkx as nx, cdwork as cd
    >>> part = cd.detect(nx.barbell_graph(3, 0), "leiden")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     [path.name for path in cd.save(part, f"{folder}/themes.csv")]
    ['themes.csv', 'themes-edges.csv']
    """
    path = workspace.output_file(path)
    origin = result.network if isinstance(result, Partition) else result
    inputs = origin.source.files if isinstance(origin, Corpus | Network) else ()
    with staging(path.parent) as stage:
        files = contents(result, path.name, lang)
        for name, data in files.items():
            (stage / name).write_bytes(data)
        publish(stage, path.parent, inputs=inputs)
    return [path.with_name(name) for name in files]


def contents(result: Savable, name: str, lang: Lang | None = None) -> dict[str, bytes]:
    """The bytes of each file that saving under this name gives."""
    stem, suffix = Path(name).stem, Path(name).suffix.lower()
    if isinstance(result, Partition) and suffix == ".html":
        result = view(result, lang=lang)
    if isinstance(result, Corpus):
        result = matrix(result)
    if isinstance(result, pd.DataFrame | pd.Series):
        _expect(name, (".xlsx", ".csv"))
        table = pd.DataFrame(result)
        return {
            name: sheets.csv(table) if suffix == ".csv" else sheets.workbook({sheet_name("table", language()): table})
        }
    if isinstance(result, View):
        _expect(name, (".html",))
        return {name: result.page.encode()}
    if hasattr(result, "savefig"):
        _expect(name, IMAGES)
        image = io.BytesIO()
        result.savefig(image, format=suffix[1:])
        return {name: image.getvalue()}
    if not isinstance(result, Partition | Network):
        raise InputError(
            f"A {type(result).__name__} cannot be saved. Save a partition, network, table or figure.",
            f"无法保存 {type(result).__name__} 类型的对象。可以保存的是划分结果、网络、表格或图。",
        )

    part, net = (result, result.network) if isinstance(result, Partition) else (None, result)
    _expect(name, (".xlsx", *graphs.WRITERS, *([".html"] if part else [])))
    if suffix == ".xlsx":
        alone = {"edges": graphs.edge_table(net), "words": graphs.word_table(net)}
        return {name: sheets.results_workbook(tables(part) if part else alone, language())}
    return {stem + ending if ending else name: data for ending, data in graphs.WRITERS[suffix](net, part).items()}


def _expect(name: str, endings: tuple[str, ...]) -> None:
    if Path(name).suffix.lower() not in endings:
        raise InputError(
            f"Cannot save this as {name}. End the name with one of: {', '.join(endings)}.",
            f"无法保存为 {name}。文件名应以下列扩展名之一结尾：{'、'.join(endings)}。",
        )
