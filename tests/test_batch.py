import json
import re

import numpy as np
import pandas as pd
from made import QUICK, command, selection_file, text_of

from cdwork.cli.submissions import submissions
from cdwork.workspace import manifest


def test_the_index_accounts_for_every_student(home):
    raw = home / "data/raw"
    selection_file(raw / "选词矩阵-张#1.csv", 9)
    pd.DataFrame((np.random.default_rng(1).random((200, 20)) < 0.2).astype(int)).add_prefix("w").to_csv(raw / "李.csv")
    (raw / "王.docx").write_text("not a Word file")
    (raw / "赵.rar").write_text("Rar!")
    (raw / "钱").mkdir()
    (home / "notebooks/report.ipynb").write_text("mine")
    (home / "options.yaml").write_text(json.dumps(QUICK | {"lang": "en", "method": "walktrap", "shuffles": 39}))
    done = command("report", "--batch", "-f", "options.yaml", cwd=home)
    folder = home / "data/processed/report"
    index = (folder / "index.html").read_text("utf-8")
    rows = dict(" ".join(text_of(row).split()).split(" ", 1) for row in re.findall("<tr>(<td>.*?)</tr>", index))
    assert done.returncode == 1 and "2 made, 3 failed" in index
    assert re.match(r"Word stronger than chance p = 0.025 3 \(\d stable\) 词\d", rows["选词矩阵-张#1.csv"])
    assert re.fullmatch(r"Word no evidence of themes p = \S+ – –", rows["李.csv"])
    assert "王.docx" in rows["王.docx"] and "Unpack it" in rows["赵.rar"] and "no data files" in rows["钱"]
    assert "%231/report.html" in index and "%231/report.docx" in index
    assert "Walktrap" in (folder / "选词矩阵-张#1/report.html").read_text("utf-8")
    assert {path.name for path in folder.glob("[!.]*")} == {"index.html", "选词矩阵-张#1", "李"}


def handed_in(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("x")


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    handed_in(tmp_path, "甲班/张三/data.csv", "乙班/张三/data.csv", "乙班/李四/other.csv")
    (tmp_path / "王五").mkdir()
    given = [tmp_path / name for name in ("甲班/张三", "王五", "乙班/张三/data.csv", "乙班/李四", "缺席.csv")]
    found = {each.title: each.fault for each in submissions(given, tmp_path / "out")}
    assert set(found) == {"甲班/张三/data.csv", "乙班/张三/data.csv", "other.csv", "王五", "缺席.csv"}
    assert "no data files" in found["王五"]


def test_only_clutter_and_the_batchs_own_output_are_passed_over(tmp_path):
    handed_in(tmp_path, "a.csv", "b.pdf", "c/photo.jpg", "Thumbs.db", "~$a.xlsx", "out/a/edges.csv", "out/index.html")
    manifest.write(tmp_path / "out/a", {"edges.csv": ""})
    manifest.write(tmp_path / "out", {"index.html": ""})
    found = submissions([tmp_path], tmp_path / "out")
    assert [(each.title, each.fault is None) for each in found] == [("a.csv", True), ("b.pdf", False), ("c", False)]
