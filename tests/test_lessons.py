import nbformat
import pytest
from conftest import ROOT
from made import command, corpus, selection_file

import cdwork as cd
from cdwork.parameters import assigned

SMALL = {"runs": 4, "shuffles": 9, "nodes": 200, "repeats": 1, "epochs": 10}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_hold_no_outputs_or_functions(path):
    for cell in nbformat.read(path, 4).cells:
        assert not cell.get("outputs")
        assert cell.cell_type != "code" or "def " not in cell.source


def lessons():
    """Today's, and those of version 1 whose code has changed since: workspaces still hold them."""
    paths = [*sorted(ROOT.glob("tests/version1/[1-7]*.ipynb")), *sorted(ROOT.glob("notebooks/[1-7]*.ipynb"))]
    assert len(paths) >= 14
    code = {path: tuple(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code") for path in paths}
    return list({cells: path for path, cells in code.items()}.values())


@pytest.mark.parametrize("path", lessons(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_lessons_run(path, tmp_path):
    # Odd lessons take the hardest input, a co-word matrix with no frequencies.
    source = selection_file(tmp_path / "in.csv", 24)
    if int(path.name[0]) % 2:
        cd.save(cd.matrix(cd.Corpus(corpus(24).words, pair_counts=corpus(24).cooccurrence)), source)
    cell = next(cell for cell in nbformat.read(path, 4).cells if "parameters" in cell.metadata.get("tags", ()))
    small = [part for name in assigned(cell.source) if name in SMALL for part in ("-p", name, SMALL[name])]
    done = command(path, "out.ipynb", "-p", "input", source, *small, cwd=tmp_path, module="papermill")
    assert done.returncode == 0, done.stderr
    outputs = [output for cell in nbformat.read(tmp_path / "out.ipynb", 4).cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]
