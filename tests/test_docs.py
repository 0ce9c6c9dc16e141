import ast
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from conftest import ROOT

import cdwork as cd
from cdwork.cli import main
from cdwork.methods.registry import METHODS

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def check_result(result, code):
    """Each line of an example gives something, and what it says it saves is there."""
    if folder := re.fullmatch(r".*output_dir='(.+?)'.*\.save\(\)", code):
        assert (Path(folder[1]) / "report.docx").stat().st_size, code
    elif code.startswith("cd.save("):
        assert result and all(path.stat().st_size for path in result), code
    elif ".keep(" in code:
        assert cd.studies(), code
    elif isinstance(result, cd.Partition):
        assert result.theme_count >= 1, code
    else:
        contents = getattr(result, "words", getattr(result, "table", result))
        assert contents is not None and (not hasattr(contents, "__len__") or len(contents)), code


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    known = set(METHODS)  # some examples register a method
    shutil.copytree(ROOT / "data/raw", "data/raw")
    papers = {"题名": list("一二三"), "年": 2020, "关键词": ["中国;经济;宾馆", "经济;酒店;研究", "酒店;旅游"]}
    pd.DataFrame(papers).to_excel("cnki.xlsx", index=False)
    pd.DataFrame([["宾馆", "酒店"]]).to_excel("同义词.xlsx", index=False, header=False)
    (tmp_path / "arcs.csv").write_text("source,target\na,b\nb,c\n")
    names = {"cd": cd}
    for code in examples(page):
        for statement in ast.parse(code).body:
            if isinstance(statement, ast.Expr):
                check_result(eval(ast.unparse(statement), names), ast.unparse(statement))
            else:
                exec(ast.unparse(statement), names)
            for target in getattr(statement, "targets", ()):
                check_result(eval(ast.unparse(target), names), ast.unparse(statement))
    for method in METHODS.keys() - known:
        assert cd.detect(cd.read(cd.sample("papers")), method).theme_count > 1
        del METHODS[method]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]


def test_the_documented_commands_parse():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(r"(?:^|`)cdwork ((?:report|new|lab) [^`\n\[]+)(?:`|$)", text, re.MULTILINE)
    assert len(lines) > 10
    for name, *arguments in map(shlex.split, lines):
        main.commands[name].make_context(name, [each for each in arguments if each != "--help"])


def test_every_public_name_is_documented():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert not [name for name in (*cd.__all__, *cd.plot.__all__) if not re.search(rf"`(cd\.)?{name}`", text)]
    assert not [name for name in METHODS if f"`{name}`" not in (ROOT / "docs/methods.md").read_text("utf-8")]


def test_ci_runs_the_readmes_test_command():
    command = next(line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if "bin/pytest" in line)
    assert command in (ROOT / ".ci/run").read_text()
