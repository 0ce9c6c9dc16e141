"""Errors, help, progress and workbooks in Chinese or English."""

import ast
import pickle
import re

import pandas as pd
import pytest
from conftest import ROOT
from IPython.core.interactiveshell import InteractiveShell
from made import QUICK, command, corpus, keyword_table, page_text, selection_file

import cdwork as cd
from cdwork import messages
from cdwork.messages import Text, language, progress

HAN = re.compile("[\u4e00-\u9fff]")


@pytest.fixture
def chinese_system(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")


def test_every_message_has_its_chinese():
    checked = 0
    for path in ROOT.glob("cdwork/**/*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)):
            is_error = getattr(call.func, "id", "") in ("InputError", "TooLarge", "Strangers")
            if is_error and isinstance(call.args[0], ast.Constant | ast.JoinedStr | ast.BinOp):
                assert len(call.args) == 2 and HAN.search(ast.unparse(call.args[1])), f"{path}:{call.lineno}"
                checked += 1
    assert checked > 150


@pytest.mark.parametrize(
    ("variables", "locale", "expected"),
    [
        ({"LANG": "zh_TW.UTF-8"}, "C", "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "C", "en"),
        ({}, "Chinese (Simplified)_China.936", "zh"),
        ({}, "English_United States.1252", "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, locale, expected):
    monkeypatch.setattr(messages.os, "environ", variables)
    monkeypatch.setattr(messages.locale, "setlocale", lambda _: locale)
    assert language() == expected


def test_lang_wins_over_the_system_and_ends_with_its_call(chinese_system):
    with pytest.raises(cd.InputError, match="There is no file") as raised:
        cd.Report("missing.csv", lang="en")
    assert "找不到" in pickle.loads(pickle.dumps(raised.value)).text.zh
    with pytest.raises(cd.InputError, match="找不到"):
        cd.read("missing.csv")
    assert "平滑 Leiden 算法：3 个主题" in repr(cd.detect(corpus(12)))


def test_real_faults_are_wholly_in_chinese(shared, chinese_system):
    refusals = []
    for path in shared.glob("faults/*.*"):
        try:
            cd.read(path)
        except cd.InputError as error:
            refusals.append(str(error).replace(path.name, ""))
    assert len(refusals) >= 3
    assert not [each for each in refusals if re.search(r"[a-z]+ [a-z]+ [a-z]+", each) or not HAN.search(each)]


@pytest.mark.parametrize("line", ["--help", "report -h", "new -h", "lab -h", "methods", "repot", "report --kk", "new"])
def test_the_command_speaks_chinese(line):
    done = command(*line.split(), LANGUAGE="zh_CN")
    assert HAN.search(done.stdout + done.stderr)
    assert not re.search(r"Usage|Options|Error|Show |Try |\bthe\b", done.stdout + done.stderr)


def test_lang_sets_the_commands_errors_and_progress(tmp_path):
    selection_file(tmp_path / "in.csv", 9)
    done = command("report", "in.csv", "--lang=zh", "--min-frequency", "10000", cwd=tmp_path)
    assert "发现主题" in done.stderr and "错误：min_frequency=10000 使剩下的词不足两个" in done.stderr


def test_progress_in_a_notebook_leaves_nothing(monkeypatch, capsys):
    shell, shown = InteractiveShell.instance(), []
    try:
        monkeypatch.setattr(shell, "kernel", object(), raising=False)
        monkeypatch.setattr(shell.display_pub, "publish", lambda data, **_: shown.append(data["text/html"]))
        list(progress(range(3), label=Text("Working", "处理"), delay=0))
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
    assert "Working" in shown[0] and shown[-1] == "" and not capsys.readouterr().err


def test_a_chinese_workbook(tmp_path, chinese_system):
    frame = keyword_table()[0]
    frame["keywords"] += ["; size; GPU", "; graphics processing unit"] * (len(frame) // 2)
    cd.Report(frame, output_dir=tmp_path, **QUICK | {"compare": True}).save()
    sheets = pd.read_excel(tmp_path / "results.xlsx", None, engine="openpyxl")
    words = set(cd.read(frame).words)
    assert all(map(HAN.search, sheets))
    titles = {str(title) for table in sheets.values() for title in table} - words
    assert not [title for title in titles if re.fullmatch("[a-z_ ]+", title)]
    assert "size" in sheets["共词矩阵"] and "Louvain 算法" in set(sheets["方法比较"]["方法"])
    assert set(re.findall("sheet “(.*?)”", page_text(tmp_path))) <= sheets.keys()  # the page follows the words
    assert list(pd.read_csv(tmp_path / "communities.csv"))[:2] == ["word", "community"]
    cd.save(sheets["同义词建议"], tmp_path / "同义词.xlsx")
    for given in (sheets["同义词建议"], tmp_path / "同义词.xlsx"):
        assert cd.read(frame, synonyms=given).frequency.max() == len(frame)


@pytest.mark.parametrize(("lang", "first"), [(None, "边"), ("en", "edges")])
def test_a_saved_network_is_read_back_in_either_language(tmp_path, chinese_system, lang, first):
    net = cd.network(corpus(12))
    cd.save(net, tmp_path / "net.xlsx", lang=lang)
    assert next(iter(pd.read_excel(tmp_path / "net.xlsx", None, engine="openpyxl"))) == first
    assert cd.read(tmp_path / "net.xlsx").weights.sum() == pytest.approx(net.weights.sum())
