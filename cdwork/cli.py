"""The `cdwork` command. Heavy libraries load only inside the commands, so that help is quick."""

import os
import signal
import sys
from pathlib import Path
from typing import Any

import click

from cdwork import __version__, workspace
from cdwork.messages import InputError

PATH = click.Path(path_type=Path)


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):  # a GBK console cannot show every word
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
        try:
            return super().invoke(context)
        except InputError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
def main() -> None:
    """Find the themes in a co-word matrix. Start with: cdwork report FILE"""


@main.command()
@click.argument("inputs", nargs=-1, type=PATH, metavar="[INPUT]...")
@click.option("-o", "--output", "output_dir", type=PATH, help="The report's folder.  [default: report]")
@click.option("--lang", type=click.Choice(["zh", "en"]), help="By default, the language of the words.")
@click.option("--method", help="How to find themes; `cdwork methods` lists the choices.")
@click.option("--measure", help="How to weigh pairs; `cdwork methods` lists the choices.")
@click.option("--prune", help="How to prune; `cdwork methods` lists the choices.")
@click.option("--level", type=float, help="The pruning rule's setting.")
@click.option("--top", type=int, help="Analyse only this many of the commonest words.")
@click.option("--min-frequency", type=int, help="Analyse only the words in this many documents or more.")
@click.option("--resolution", type=float, help="Above 1 gives more themes, below 1 fewer.")
@click.option("--k", type=int, help="The number of themes.")
@click.option("--vectors", help="A sentence-transformers model, by name or folder, to use beside the words.")
@click.option("--drop", help="Words to leave out: a file, or a list with commas.")
@click.option("--synonyms", help="A two-column file of words to merge.")
@click.option(
    "--where",
    "conditions",
    nargs=2,
    multiple=True,
    metavar="COLUMN VALUE",
    help='Keep only some documents: --where year 2010-2018, or --where text "{lacks: advert}".',
)
@click.option("--duplicates", type=click.Choice(["drop", "keep"]), help="Repeated records.  [default: drop]")
@click.option("--kind", help="What the file is, if the guess was wrong.")
@click.option("--sheet", help="The worksheet to read.")
@click.option("--column", help="The column that holds the keywords or text.")
@click.option("--encoding", help="The text encoding, such as gbk.")
@click.option("--directed/--undirected", default=None, help="How to read an edge list or a matrix.")
@click.option("--seed", type=int, help="The random seed.  [default: 0]")
@click.option("-p", "pairs", nargs=2, multiple=True, metavar="NAME VALUE", help="Any notebook parameter.")
@click.option("-f", "--parameters", "file", type=click.File("rb"), help="Parameters from a papermill YAML file.")
@click.option("--batch", is_flag=True, help="A report for each export among the inputs, and an index page.")
def report(inputs: tuple[Path, ...], conditions: Any, pairs: Any, file: Any, batch: bool, **flags: Any) -> None:
    """Make a report from a file, or from a folder, zip or list of one export, search or set of documents.

    With no INPUT it reads data/raw in the current folder, or else the sample.
    """
    from cdwork.report.running import RunFailed, run

    parameters = _yaml(file.read(), file.name) or {} if file else {}
    if not isinstance(parameters, dict):
        raise InputError(f"{file.name} must hold lines of the form 'name: value'.")
    parameters |= {name: _yaml(value, f"-p {name}") if value[:1] in "[{" else _plain(value) for name, value in pairs}
    parameters |= {name: value for name, value in flags.items() if value is not None}
    if conditions:
        parameters["where"] = {
            name: _yaml(value, f"--where {name}") if value[:1] in ("[", "{") else value for name, value in conditions
        }
    named = parameters.pop("input", None) or []
    paths = list(inputs) or [Path(str(path)) for path in (named if isinstance(named, list) else [named])]
    if not (paths := paths or workspace.own_files()):
        click.echo("No input was given, so this report is on the sample.", err=True)
    folder = Path(str(parameters.pop("output_dir", None) or workspace.default_output())).expanduser()
    # jsonschema, under papermill, would spend over a second on this optional grammar that notebooks never use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too cleans up
    try:
        if batch:
            from cdwork.report.batch import run_all

            failed = run_all(paths or workspace.sample(), folder, parameters, click.echo)
            click.echo(f"Index: {(folder / 'index.html').resolve()}")
            if failed:
                raise click.ClickException(f"{failed} of the exports failed. The index says why.")
        else:
            click.echo(f"Report: {run(paths or workspace.sample(), folder, parameters, click.echo).resolve()}")
    except RunFailed as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("\nInterrupted. Earlier output is unchanged.", err=True)
        sys.exit(130)


def _yaml(text: str | bytes, name: str) -> Any:
    import yaml

    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise InputError(f"{name} is not valid YAML in UTF-8: {' '.join(str(error).split())}") from None


def _plain(value: str) -> Any:
    """A number, switch or null where the text is exactly one, so that a word such as 007 stays text."""
    import json

    try:
        return json.loads(value.lower() if value.isalpha() else value) if value != "None" else None
    except ValueError:
        return value


@main.command()
def methods() -> None:
    """List the methods, measures and pruning rules."""
    from cdwork.graph.measures import MEASURES
    from cdwork.graph.pruning import RULES
    from cdwork.methods.detection import available

    page = click.HelpFormatter(max_width=100)
    for title, rows in {
        "Methods (--method)": {name: f"{row.idea} Options: {row.options}" for name, row in available().iterrows()},
        "Measures (--measure)": {name: f"{each.title}: {each.formula}" for name, each in MEASURES.items()},
        "Pruning (--prune)": {name: f"keep {rule.title.format('LEVEL')}" for name, rule in RULES.items()}
        | {"none": "keep every edge"},
    }.items():
        with page.section(title):
            page.write_dl(list(rows.items()))
    click.echo(page.getvalue(), nl=False)


@main.command()
@click.argument("folder", type=PATH)
def new(folder: Path) -> None:
    """Make a workspace with the notebooks, data/raw and data/processed. Nothing is overwritten."""
    added = workspace.create(folder)
    click.echo(f"Added {len(added)} notebooks to {folder}; any that were there are unchanged.")
    click.echo(f"Put an export in {folder / 'data' / 'raw'}. Then, in {folder}, run `cdwork report` or `cdwork lab`.")


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]...")
def lab(arguments: tuple[str, ...]) -> None:
    """Open JupyterLab in a workspace, by default the current folder. Only this computer can reach it."""
    from jupyterlab.labapp import LabApp

    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0]) if named else workspace.root()
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Make a workspace with: cdwork new {folder}")
    os.chdir(folder)
    # Its kernels then run this interpreter, even if the environment was never activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(["--ip=127.0.0.1", *arguments[named:]])
