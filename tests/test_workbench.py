"""The workbench's controls, worked from Python. test_jupyterlab.py works them in a browser."""

import shutil

import pandas as pd
import pytest
from made import keyword_table, text_of

import cdwork as cd

PAPERS = str(cd.sample("papers")[0])


def opened():
    bench = cd.app()
    bench.act(bench.start, bench.errors)
    bench.data, bench.words, _, bench.report, bench.steps, bench.studies = bench.panels
    return bench


@pytest.fixture
def bench(home, monkeypatch):
    monkeypatch.chdir(home / "notebooks")
    made = opened()
    made.data.files.value = (PAPERS,)
    return made


def within(widgets):
    for each in widgets:
        yield from (each, *within(getattr(each, "children", ())))


def go(bench, panel):
    bench.left.selected_index = bench.panels.index(panel)
    return panel


def press(panel, label):
    next(each for each in within(panel.children) if getattr(each, "description", "") == label).click()


def errors(panel):
    return [text_of(each.value) for each in within(panel.children) if "cd-error" in each._dom_classes and each.value]


def pick(bench, word):
    go(bench, bench.themes).themes.index = (
        bench.session.part.membership[bench.session.part.network.index.get_loc(word)] - 1
    )


def test_every_choice_is_saved_replayed_restored_and_shown_as_python(bench, home):
    words = go(bench, bench.words)
    words.column.value, words.test.value, words.value.value = "year", "from", "2014"
    press(words, "Filter")
    words.search.value = "对"
    words.boxes[words.words.index("对策")].value = False
    words.variant.value, words.kept.value = "微课", "慕课"
    words._merge_typed(), go(bench, bench.themes)
    bench.themes.k.value = 5
    pick(bench, "教师发展")
    press(bench.themes, "Leave its documents out")
    bench.themes.k.value = 4
    pick(bench, "人工智能")
    bench.themes.name.value = "智能"
    for label in ("Name", "Move word", "Split in two", "Merge with it"):
        press(bench.themes, label)
    go(bench, bench.report).by.value = "期刊类别"
    part = bench.session.part
    assert not [error for panel in bench.panels for error in errors(panel)] and not bench.errors.value
    assert len(part.revisions) == 4 and not {"对策", "微课"} & set(part.network.whole.words)
    assert part.network.whole.records["year"].min() == 2014 and "We left out" in cd.describe(part, lang="en")

    replayed = cd.run(cd.Study("模拟文献"))
    bench.right.selected_index = 2
    code, names = text_of(bench.results[2].value).strip().removesuffix(".save()"), {}
    exec(code, names)
    for other in (replayed, opened().session.part, names["part"]):
        assert other.labels.equals(part.labels) and cd.documents(other).equals(cd.documents(part))


def test_a_failed_change_is_refused_beside_its_control(bench, home):
    saved, part = bench.session.study.state, bench.session.part
    words = go(bench, bench.words)
    words.column.value, words.value.value = "期刊类别", "<b>核心"
    press(words, "Filter")
    assert "no document's 期刊类别 is '<b>核心'" in errors(words)[0]
    go(bench, bench.themes).method.value = "leiden"
    bench.themes.k.value = 3
    assert "no option 'k'" in errors(bench.themes)[0] and bench.themes.k.value == 0 and not errors(words)
    bench.undo.click()
    go(bench, bench.report).by.value = "title"
    assert "no groups" in errors(bench.report)[0] and bench.report.by.value == ""
    assert bench.session.study.state == saved and bench.session.part.labels.equals(part.labels)


def test_a_file_that_needs_its_column_shows_no_stale_result(bench, home):
    keywords = keyword_table()[0]["keywords"]
    content = pd.DataFrame({"甲": keywords, "乙": keywords[::-1].to_numpy()}).to_csv(index=False).encode()
    (home / "data/raw/a.csv").write_text("mine")
    bench.act(lambda: bench.data._store(({"name": "..\\a.csv", "content": content},)), bench.data.faults)
    press(bench.data, "New study")
    assert "Its columns are: 甲, 乙" in errors(bench.data)[0] and "iframe" not in bench.results[0].value
    assert (home / "data/raw/a.csv").read_text() == "mine" and bench.data.files.value == ("data/raw/a (2).csv",)
    bench.data.mends["column"].value = "甲"
    assert not errors(bench.data) and "iframe" in bench.results[0].value


def test_cleaning_moves_no_name_and_any_step_can_be_taken_back(bench):
    pick(bench, "人工智能")
    bench.themes.name.value = "智能"
    press(bench.themes, "Name")
    before, words = cd.documents(bench.session.part)["community"], go(bench, bench.words)
    for word in ("人工智能", "对策"):
        words.boxes[words.words.index(word)].value = False
    assert cd.documents(bench.session.part)["community"].equals(before)
    words.boxes[words.words.index("对策")].value = True
    assert bench.session.steps[-1].options == {"drop": ["人工智能"]}

    go(bench, bench.themes).k.value = 2
    assert "needs seeing to" in bench.status.value and "“智能” waits" in errors(bench.themes)[0]
    press(bench.themes, "Give it to this theme")
    assert "智能" in bench.session.part.theme_names and not errors(bench.themes)
    steps = go(bench, bench.steps)
    steps.steps.index = [label for label, _ in steps.steps.options].index("3. We removed 1 word (人工智能).")
    press(steps, "Take this step back")
    assert "人工智能" in bench.session.part.network.whole.words and bench.session.part.theme_count == 2


def test_a_second_data_set_is_a_second_study_and_two_windows_agree(bench, home):
    bench.session.revise(names={1: "甲"})
    other = opened()
    other.session.revise(names={2: "乙"})
    bench.session.revise(names={3: "丙"})
    keyword_table()[0].to_csv(home / "data/raw/a.csv", index=False)
    press(bench.data, "Look again")
    bench.data.files.value = ("data/raw/a.csv",)
    assert bench.session.study.name == "模拟文献"
    press(bench.data, "New study")
    assert opened().session.study.name == "a"
    studies = go(bench, bench.studies)
    studies.studies.value = "模拟文献"
    press(studies, "Copy"), press(studies, "Pack as a zip")
    bench.session.begin([str(home / "studies/模拟文献 (2).zip")])
    assert len(cd.studies()) == 4 and bench.session.part.theme_names[:3] == list("甲乙丙")


def test_a_word_file_is_read_again_and_a_bad_addition_is_refused(bench, home):
    (home / "words.txt").write_text("对策", "utf-8")
    bench.session.edit(drop="words.txt")
    (home / "words.txt").write_text("算法", "utf-8")
    press(bench.data, "Look again")
    assert {"对策", "算法"} & set(bench.session.edited.words) == {"对策"}
    with pytest.raises(cd.InputError, match="one export"):
        bench.session.add([cd.sample()[0]])
    assert len(bench.session.study.inputs) == 1 and bench.session.part is not None


def test_synonyms_are_accepted_or_declined_for_good(bench, home):
    table = keyword_table()[0]
    table["keywords"] += ["; GPU; colour map", "; graphics processing unit; color map"] * 300
    table.to_csv(home / "data/raw/a.csv", index=False)
    press(bench.data, "Look again")
    bench.data.files.value = ("data/raw/a.csv",)
    press(bench.data, "New study")
    words = go(bench, bench.words)
    first, second = words.pairs
    press(words, "Decline"), press(words, "Merge")
    again = opened()
    assert go(again, again.words).pairs == [] and again.session.steps[1].options == {"synonyms": dict([second])}
    assert first[0] in again.session.edited.words


def test_a_report_goes_stale_with_its_choices_or_its_file(bench, home):
    shutil.copyfile(PAPERS, path := home / "data/raw/a.csv")
    bench.session.begin(["data/raw/a.csv"])
    bench.session.study.change(report={"runs": 0, "shuffles": 0, "compare": False})
    press(go(bench, bench.report), "Make the report")
    assert (home / "studies/a/report/report.html").exists() and "report.html" in bench.report.link.value
    pd.read_csv(path).head(400).to_csv(path, index=False)
    assert "original has changed" in go(bench, bench.data).changed.value
    press(bench.data, "Use the new version")
    assert "400 papers" in bench.status.value and "have changed" in go(bench, bench.report).link.value


@pytest.mark.parametrize("mine", ["# my notes\ninput: 模拟文献.csv\nnames: {慕课: 线上}", "k: [unclosed"])
def test_the_users_own_options_file_is_opened_and_left_alone(home, monkeypatch, mine):
    monkeypatch.chdir(home)
    (home / "options.yaml").write_text(mine, "utf-8")
    bench = opened()
    assert "线上" in bench.session.part.communities if "names" in mine else "cannot be opened" in bench.status.value
    bench.session.begin([str(cd.sample()[1])])
    assert (home / "options.yaml").read_text("utf-8") == mine and len(cd.studies()) == 1 + ("names" in mine)
