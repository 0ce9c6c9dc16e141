import nbformat
import pytest
from conftest import ROOT
from made import command, corpus, selection_file

import cdwork as cd
from cdwork.report.parameters import assigned

SMALL = {"runs": 4, "shuffles": 9, "nodes": 200, "repeats": 1, "epochs": 10}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_hold_no_outputs_or_functions(path):
    for cell in nbformat.read(path, 4).cells:
        assert not cell.get("outputs")
        assert cell.cell_type != "code" or "def " not in cell.source


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/[1-7]*.ipynb")), ids=lambda path: path.stem)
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
