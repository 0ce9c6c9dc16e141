"""Studies keep apart, and give the same themes when copied or sent."""

import json
import shutil
import zipfile

import pandas as pd
import pytest
from made import command, keyword_table, page_text, snapshot

import cdwork as cd

NO_CHECKS = {"runs": 0, "shuffles": 0, "compare": False}


@pytest.fixture
def study(home, monkeypatch):
    monkeypatch.chdir(home / "notebooks")
    keyword_table(documents=300)[0].to_csv(home / "data/raw/a.csv", index=False)
    (home / "drop.txt").write_text("all0", "utf-8")
    made = cd.Study("甲")
    made.keep(cd.revise(cd.detect(cd.read("a.csv", drop="drop.txt")), names={1: "一"}, split=[2]), **NO_CHECKS)
    return made


def themes(study):
    return cd.documents(cd.run(study))["community"]


def test_studies_keep_apart(study, home):
    first = themes(study)
    cd.Report(study).save()
    before = snapshot(study.folder)
    cd.Study("乙").add(cd.sample("papers"))
    variant = study.copy("丙")
    variant.keep(cd.revise(cd.run(variant), leave_out=["一"]))
    (home / "data/raw/a.csv").write_text("keywords\nother; data", "utf-8")
    assert cd.studies() == sorted("甲乙丙") and themes(study).equals(first) and snapshot(study.folder) == before
    assert len(themes(variant)) == first.ne("一").sum() and len(themes(cd.Study("乙"))) == 600
    assert list(study.changed_originals().values()) == [home / "data/raw/a.csv"]
    variant.undo()
    assert themes(variant.rename("丁")).equals(first) and "丙" not in cd.studies()


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("how", ["zip", "folder"])
def test_a_supervisor_gets_the_same_themes(study, tmp_path, monkeypatch, how, named):
    if not named:
        study.keep(cd.detect(cd.read("a.csv"), k=6))
    expected, archive = themes(study), study.pack(tmp_path / "寄出.zip")
    assert tmp_path.name not in zipfile.ZipFile(archive).read("甲/study.json").decode()
    (other := tmp_path / "导师").mkdir()
    monkeypatch.chdir(other)
    monkeypatch.delattr("cdwork.methods.families.documents.Documents.find")  # it might round otherwise there
    if how == "folder":
        shutil.copytree(study.folder, other / "studies/甲")
    shutil.rmtree(study.workspace)
    assert themes(cd.Study.unpack(archive) if how == "zip" else cd.Study("甲")).equals(expected)
    assert cd.Study.unpack(archive).name == "甲 (2)"


def test_the_command_reports_on_a_study_that_was_sent(study, tmp_path):
    done = command("report", "--study", study.pack(), cwd=tmp_path)
    assert "The names “一” are ours" in page_text(tmp_path / "studies/甲/report"), done.stderr
    assert "This workspace has: 甲" in command("report", "--study", "乙", cwd=tmp_path).stderr


def test_an_edited_word_file_is_read_again(study, home):
    before = themes(study)
    (home / "drop.txt").write_text("all1\nall2", "utf-8")
    words = cd.run(study).network.whole.words
    assert "all0" in words and not {"all1", "all2"} & set(words) and themes(study).equals(before)
    assert "earlier state of the data" in cd.describe(cd.run(study))
    (home / "drop.txt").unlink()
    assert cd.run(study).network.whole.words == words


def test_added_files_join_the_themes_for_good(study, home):
    before = themes(study)
    keyword_table(documents=50, seed=1)[0].to_csv(home / "data/raw/b.csv", index=False)
    study.add("b.csv")
    after = themes(study)
    assert after[:300].equals(before) and after[300:].notna().mean() > 0.8
    assert study.steps[-1].call == "assign" and study.steps[-1].kept


def test_other_data_in_its_file_do_not_cost_a_study_its_themes(study):
    before, (path,) = themes(study), study.inputs
    content = path.read_bytes()
    shutil.copyfile(cd.sample("papers")[0], path)
    assert [each.name for each in cd.run(study).waiting] == ["一"]
    path.write_bytes(content)
    assert themes(study).equals(before)


@pytest.mark.parametrize("name", ["", "../x", "a/b", "a:b", "CON", "nul.txt", ".hidden", "end.", "长" * 61, "甲"])
def test_a_name_that_cannot_be_a_new_folder_is_refused(study, name):
    with pytest.raises(cd.InputError, match=r"cannot name a study|already a study"):
        study.copy(name)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda record: record | {"version": 2}, "later cdwork"),
        (lambda record: record | {"steps": {}}, "damaged"),
        (lambda record: record | {"states": [record["states"][0] | {"inputs": {"../../a.csv": ""}}]}, "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(study, change, cause):
    study.file.path.write_text(content := json.dumps(change(json.loads(study.file.path.read_bytes()))))
    for action in (lambda: cd.run(study), lambda: study.add(cd.sample())):
        with pytest.raises(cd.InputError, match=cause):
            action()
    assert study.file.path.read_text() == content


def test_what_no_file_can_hold_is_refused_and_no_zip_is_replaced(study, home):
    with pytest.raises(cd.InputError, match="come from files"):
        study.keep(cd.detect(cd.read(pd.DataFrame({"keywords": ["a; b", "b; c"]}))))
    (home / "mine.zip").write_text("mine")
    for action in (study.pack, cd.Study.unpack):
        with pytest.raises(cd.InputError, match=r"mine\.zip"):
            action(home / "mine.zip")
    assert (home / "mine.zip").read_text() == "mine"
