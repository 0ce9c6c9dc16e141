"""A report loses none of the user's files, and carries no personal details or local paths."""

import io
import json
import re
import zipfile

import pandas as pd
import pytest
from made import command, corpus, selection_file, snapshot

import cdwork as cd
from cdwork.cli.notebook_run import QUOTED_PATH
from cdwork.text.privacy import masked

QUICK = ["-p", "compare", "false", "-p", "runs", "0", "-p", "shuffles", "0"]


@pytest.fixture
def save(tmp_path, capsys):
    """Saves a report's files in a folder, and gives what it said."""
    path = selection_file(tmp_path / "in.csv", 9)

    def run(folder, source=path, **options):
        cd.Report(source, output_dir=folder, runs=0, shuffles=0, compare=False, lang="en", **options).save()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("mine", [["report.html", "results.xlsx"], ["report.ipynb"]])
def test_the_command_refuses_to_replace_the_users_files(tmp_path, mine):
    selection_file(tmp_path / "in.csv", 9)
    for name in mine:
        (tmp_path / name).write_text("mine")
    before = snapshot(tmp_path)
    done = command("report", "in.csv", "-o", ".", *QUICK, cwd=tmp_path)
    assert done.returncode == 1 and mine[0] in done.stderr
    assert snapshot(tmp_path) == before


def test_a_page_does_not_make_the_other_files_ours(save, tmp_path):
    for name in ("report.html", "results.xlsx"):
        (tmp_path / name).write_text("mine")
    with pytest.raises(cd.InputError, match=r"results\.xlsx"):
        save(tmp_path)


def test_edited_files_are_kept_each_time(save, tmp_path):
    out = tmp_path / "out"
    assert "kept" not in save(out) + save(out, top=8)
    for number in (1, 2):
        (out / "communities.csv").write_text(f"edit {number}")
        assert f"kept-{number}: communities.csv." in save(out)
    assert [(out / f"kept-{n}/communities.csv").read_text() for n in (1, 2)] == ["edit 1", "edit 2"]
    assert len(pd.read_csv(out / "communities.csv")) == 9
    assert len(cd.read(tmp_path).words) == 9


def test_an_edited_figure_outlives_its_report(save, tmp_path):
    save(tmp_path / "out", method="walktrap")
    (tmp_path / "out/figures/levels-walktrap.svg").write_text("relabelled")
    save(tmp_path / "out")
    assert not list(tmp_path.glob("out/figures/*walktrap*"))
    assert [path.read_text() for path in tmp_path.glob("out/kept-1/figures/*")] == ["relabelled"]


def test_the_users_own_options_file_stays(save, tmp_path):
    (tmp_path / "options.yaml").write_text("k: 2")
    for _ in range(2):
        assert "report-options.yaml" in save(tmp_path)
        assert (tmp_path / "options.yaml").read_text() == "k: 2"
    assert "input:" in (tmp_path / "report-options.yaml").read_text("utf-8")


def test_a_version_1_folder_takes_a_new_report(tmp_path):
    """It has no checksums to tell an edit by, and a run of the notebook left the page off its list."""
    selection_file(tmp_path / "in.csv", 9)
    (out := tmp_path / "out").mkdir()
    old = ["results.xlsx", "edges.csv", "report.html"]
    for name in old:
        (out / name).write_text(f"old {name}")
    (out / ".cdwork.json").write_text(json.dumps({"files": old[:2], "inputs": [["in.csv", "0" * 64]]}))
    assert len(cd.read(tmp_path).words) == 9
    done = command("report", "in.csv", "-o", "out", *QUICK, cwd=tmp_path)
    assert done.returncode == 0 and "kept-1" in done.stdout
    assert [(out / "kept-1" / name).read_text() for name in old] == [f"old {name}" for name in old]
    assert "9 个词" in (out / "report.html").read_text("utf-8")


def test_a_batch_keeps_an_index_that_is_not_its_own(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for _ in range(2):
        assert command("report", "--batch", "missing.csv", "-o", ".", cwd=tmp_path).returncode == 1
    assert [path.read_text() for path in tmp_path.glob("kept-*/index.html")] == ["mine"]


def test_a_report_beside_its_input_does_not_hide_it(save, tmp_path):
    (folder := tmp_path / "class" / "张三").mkdir(parents=True)
    save(folder, selection_file(folder / "in.csv", 9))
    for source in (folder, folder.parent):
        assert [name for name, _ in cd.read(source).source.files] == ["in.csv"]


@pytest.mark.parametrize(
    "private",
    [
        "13800000000",
        "138 0000 0000",
        "138-0000-0000",
        "8613800000000",
        "１３８００００００００",
        "010-12345678",
        "0571 8888 6666",
        "400-123-4567",
        "555.123.4567",
        "44 20 7946 0958",
        "11010119900307123X",
        "110101 19900307 1234",
        "110101900307123",
        "123-45-6789",
        "li.ming+x@mail.example.edu.cn",
        "@旅游达人_Amy-1",
        "＠小明",
    ],
)
def test_personal_details_are_masked(private):
    before = "请找+" if private.startswith("44") else "请找"
    assert masked(f"{before}{private}，谢谢") == f"{before}***，谢谢"


def test_numbers_after_a_telling_word_are_masked():
    assert masked("电话：62781234，QQ号 123456，微信abc12345。") == "电话：***，QQ号 ***，微信***。"


@pytest.mark.parametrize(
    "text", ["2019-03-05 12:30", "2000-2018 年", "手机 3999 元", "p = 0.000000000012", "1,234,567"]
)
def test_other_numbers_stay(text):
    assert masked(text) == text


def everything_in(folder):
    """The text of every file, with workbooks unpacked and pictures left out."""
    parts = []
    for path in folder.rglob("*.*"):
        if path.suffix in (".xlsx", ".docx"):
            with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as book:
                parts += [book.read(name).decode() for name in book.namelist() if not name.endswith(("png", "jpeg"))]
        elif path.suffix != ".png":
            parts.append(re.sub(r'(base64,|"image/\w+": ")[\w+/=]+', "", path.read_text("utf-8")))
    return "\n".join(parts)


def test_no_output_holds_personal_details_or_paths(tmp_path):
    (home := tmp_path / "zhangsan").mkdir()
    texts = corpus(9, ["酒店", "作者", "手机", "房间", "小说", "屏幕", "早餐", "故事", "电池"], texts=True).texts
    table = {
        "用户名": [f"nickname{n}" for n in range(len(texts))],
        "标题": "找@handle 或 13911112222",
        "正文": [
            f"@handle 的{text.replace(' ', '和')}。138{n:08} mailbox{n}@secret.org" for n, text in enumerate(texts)
        ],
    }
    pd.DataFrame(table).to_csv(home / "in.csv", index=False)
    (home / "drop.txt").write_text("电池", "utf-8")
    done = command("report", home / "in.csv", "-o", home / "out", "--drop", home / "drop.txt", *QUICK)
    assert done.returncode == 0, done.stderr
    written = everything_in(home / "out")
    assert "*** 的酒店" in written and "找*** 或 ***" in written
    assert not re.findall(r"nickname|handle|mailbox|secret|13800000\d{3}|13911112222|zhangsan", written)


@pytest.mark.parametrize(
    ("code", "shared"),
    [
        (r'input = r"C:\Users\张三\a b.xlsx"  # or "/home/zhang/it\'s/b.csv"', 'input = r"a b.xlsx"  # or "b.csv"'),
        (r"input = ['C:\\Users\\张三\\论文\\', '~/张三/c', '\\\\host\\张三\\d']", "input = ['论文', 'c', 'd']"),
        ("""input = r'"D:/张三/a.csv"'""", "input = r'a.csv'"),
        ('word_separator = "/"; drop = "A:B/C, TCP/IP"; input = "data/raw/a.csv"', None),
    ],
)
def test_paths_are_cut_from_a_saved_notebook(code, shared):
    assert QUOTED_PATH.sub(r"\1\2\1", code) == (shared or code)
