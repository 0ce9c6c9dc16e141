"""Whatever steps follow, a document stays with its theme's name, and the steps give the same result again."""

import json

import numpy as np
import pandas as pd
import pytest
from made import QUICK, keyword_table, page_text, selection_file

import cdwork as cd
from cdwork.model.steps import plain


def papers(documents=360, seed=0, first=0):
    table, topics = keyword_table(documents=documents, seed=seed)
    numbers = np.arange(first, first + documents)
    about = {"title": [f"paper {n}" for n in numbers], "authors": [f"Writer{n % 50}, A" for n in numbers]}
    return table.assign(**about, year=2000 + numbers % 10, topic=topics)


@pytest.fixture
def file(tmp_path):
    papers().to_csv(tmp_path / "a.csv", index=False)
    return tmp_path / "a.csv"


def all_named(part):
    return cd.revise(part, names={number: f"theme {number}" for number in range(1, part.theme_count + 1)})


def themes_by(part, column="title"):
    """Each document's theme, under something that it keeps in any order of the rows."""
    whole = part.network.whole
    keys = whole.records.get(column, whole.document_index)
    return pd.Series(cd.documents(part)["community"].fillna("none").to_numpy(), keys).sort_index()


def from_file(steps):
    return json.loads(json.dumps(plain(steps)))


def same(first, second):
    return first.labels.equals(second.labels) and cd.documents(first).equals(cd.documents(second))


def random_step(part, random):
    """A step's result, and the names of the themes whose documents it may change."""
    names, word = part.theme_names, str(random.choice(part.network.words))
    one, other = (names[each] for each in random.choice(len(names), 2, replace=False))
    kind = random.choice(["drop", "synonyms", "documents", "where", "merge", "split", "move", "leave_out", "network"])
    if kind == "drop":
        return cd.edit(part, drop=[word, part.communities[one][0]]), []
    if kind == "synonyms":
        return cd.edit(part, synonyms={word: str(random.choice([part.communities[one][0], "brand new"]))}), []
    if kind == "documents":
        return cd.edit(part, leave_out=random.choice(part.network.whole.document_index, 20, replace=False)), []
    if kind == "where":
        return cd.edit(part, where={"text": {"lacks": word}}), []
    if kind == "network":
        return cd.edit(part, network={"measure": "ochiai", "level": 5}), []
    if kind == "merge":
        return cd.revise(part, merge=[one, other]), [one, other]
    if kind == "move":
        return cd.revise(part, move={part.communities[other][-1]: one}), [other, "none"]
    if kind == "leave_out":
        return cd.revise(part, leave_out=[one]), [one]
    halves = cd.revise(part, split=[one])
    number = next(name for name in halves.theme_names if not isinstance(name, str))
    return cd.revise(halves, names={number: f"half {len(part.steps)}"}), [one]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kind", ["keywords", "keywords by leiden", "matrix"])
def test_names_stay_with_their_documents_and_a_replay_agrees(tmp_path, file, kind, seed):
    random = np.random.default_rng(seed)
    source = selection_file(tmp_path / "m.csv", 60, topics=4) if kind == "matrix" else file
    part = all_named(cd.detect(cd.read(source), "leiden" if "leiden" in kind else None))
    for _ in range(7):
        if part.theme_count < 2:
            break
        before = themes_by(part)
        part, touched = random_step(part, random)
        after, others = themes_by(part), before[~before.isin(touched)]
        assert others[others.index.isin(after.index)].equals(after[after.index.isin(others.index)])
        assert set(others) - {"none"} <= set(part.theme_names) and not part.unsettled
        if "leave_out" in part.steps[-1].options and part.steps[-1].call == "revise":
            assert after.equals(others)
    assert same(cd.run(from_file(part.steps)), part)
    table = pd.read_csv(source)
    table.sample(frac=1, random_state=seed).to_csv(source, index=False)
    assert themes_by(cd.run(from_file(part.steps))).equals(themes_by(part))


def test_a_replay_learns_nothing_afresh(file, monkeypatch):
    part = cd.revise(all_named(cd.detect(cd.read(file))), split=[1], leave_out=[2])
    for family in ("documents.Documents", "networks.Networks"):
        for question in ("find", "split"):
            monkeypatch.delattr(f"cdwork.methods.families.{family}.{question}")
    monkeypatch.setattr("cdwork.graph.build.learnt", lambda model, seed: np.arange(len(model.documents.first)) % 7)
    assert same(cd.run(from_file(part.steps)), part)


def test_the_names_of_poverty_hold(shared):
    files = sorted((shared / "exports/poverty").iterdir())
    named = all_named(cd.detect(cd.read(files[1:])))
    part = cd.revise(cd.edit(named, drop="对策"), leave_out=["theme 3"])
    kept = cd.documents(named).query("community != 'theme 3'")
    assert cd.documents(part)["community"].equals(kept["community"])
    more = cd.documents(cd.run(part.steps, files))
    added = len(cd.read(files).document_index) - named.network.document_count
    assert len(more) == len(kept) + added and more["community"][added:].tolist() == kept["community"].tolist()


def test_an_edit_keeps_the_numbers_and_draws_other_words_for_those_dropped():
    part = cd.detect(cd.read(keyword_table(documents=1500)[0]))
    edited = cd.edit(part, drop=part.communities[1][:12])
    assert cd.documents(edited)["community"].equals(cd.documents(part)["community"])
    assert edited.communities[2] == part.communities[2]
    assert set(edited.communities[1]) > set(part.communities[1][12:])


def test_a_theme_that_is_filtered_away_leaves_its_name_waiting(file):
    part = all_named(cd.detect(cd.read(file)))
    titles = themes_by(part)
    rest = cd.edit(part, where={"title": {"not": titles.index[titles == "theme 1"].tolist()}})
    assert rest.theme_names == part.theme_names[1:] and [each.name for each in rest.waiting] == ["theme 1"]


def test_a_name_is_carried_over_only_where_the_documents_agree(file):
    part = all_named(cd.detect(cd.read(file), k=4))
    assert themes_by(cd.detect(part, k=4, seed=1)).eq(themes_by(part)).mean() > 0.97
    three = cd.detect(part, k=3)
    carried = {name for name in three.theme_names if isinstance(name, str)}
    assert len(carried) == len(three.waiting) == 2
    for name in carried:
        assert themes_by(part)[themes_by(three) == name].eq(name).mean() > 0.9
    assert all(f"“{each.name}” waits" in repr(three) for each in three.waiting)
    assert set(cd.detect(three, k=4).theme_names) == set(part.theme_names)
    placed = cd.revise(three, names={1: three.waiting[0].name, three.waiting[1].name: ""})
    assert not placed.waiting and placed.theme_names[0] == three.waiting[0].name
    assert same(again := cd.run(from_file(placed.steps)), placed) and not again.waiting


def test_names_go_by_words_where_there_are_no_documents():
    part = all_named(cd.detect(cd.read(cd.sample()[0])))
    assert cd.detect(part, "leiden").labels["酒店"] == part.labels["酒店"]
    rest = cd.revise(part, leave_out=["酒店"])
    assert rest.labels.equals(part.labels[part.labels != part.labels["酒店"]])


def test_one_stale_revision_hides_no_other(file):
    part = cd.revise(cd.detect(cd.read(file), k=4), merge=[1, 2])
    part = cd.revise(part, names={1: "merged", 2: "second"})
    gone = themes_by(part).eq(3).sum()
    part = cd.revise(cd.revise(part, leave_out=[3]), split=["merged"])
    again = cd.run([step for step in part.steps if "merge" not in step.options])
    assert "second" in again.theme_names and "merged" not in again.theme_names
    assert again.network.document_count == 360 - gone and again.theme_count == 3
    assert ["“merged” waits" in again.unsettled[0], "splitting" in again.unsettled[1]] == [True, True]


def test_a_name_wins_over_a_word(file):
    part = cd.detect(cd.read(file))
    word = part.communities[1][0]
    part = cd.revise(part, names={2: word})
    assert cd.revise(part, names={word: "renamed"}).theme_names[:2] == [1, "renamed"]
    first = cd.revise(part, names={1: "first"})
    assert first.theme_names[:2] == ["first", word] and same(cd.run(first.steps), first)


def test_added_documents_join_the_themes_and_the_report_says_how_well(file, tmp_path):
    part = all_named(cd.detect(cd.read(file), k=4))
    new = papers(120, seed=1, first=1000)
    pd.concat([new, papers()[:5]]).to_csv(tmp_path / "b.csv", index=False)
    table = cd.assign(part, tmp_path / "b.csv")
    assert list(table) == list(cd.documents(part)) and len(table) == 125
    name_of = themes_by(part).groupby(papers().set_index("title")["topic"]).agg(lambda names: names.mode()[0])
    assert (table["community"][:120].to_numpy() == name_of[new["topic"]].to_numpy()).mean() > 0.9
    assert table["community"][120:].tolist() == cd.documents(part)["community"][:5].tolist()
    assert cd.assign(part, new[:3])["community"].tolist() == table["community"][:3].tolist()

    more = cd.run(part.steps, [file, tmp_path / "b.csv"])
    assert themes_by(more)[themes_by(part).index].equals(themes_by(part))
    assert themes_by(more)[new["title"]].tolist() == table["community"][:120].fillna("none").tolist()
    assert same(cd.run(from_file(more.steps)), more)
    cd.Report(more, output_dir=tmp_path / "out", **QUICK).save()
    assert "We added 120 papers" in page_text(tmp_path / "out")[:1500]
    assert "fit poorly" not in page_text(tmp_path / "out")

    new.assign(keywords=[f"x{n % 9}; y{n % 7}; z{n % 5}; all1" for n in range(120)]).to_csv(
        tmp_path / "c.csv", index=False
    )
    strangers = cd.run(part.steps, [file, tmp_path / "c.csv"])
    assert themes_by(strangers)[new["title"]].eq("none").all()
    cd.Report(strangers, output_dir=tmp_path / "out", **QUICK).save()
    assert "fit poorly" in page_text(tmp_path / "out")


def test_other_data_get_their_own_themes_and_the_names_wait(file):
    part = all_named(cd.detect(cd.read(file)))
    other = cd.run(part.steps, cd.sample("papers"))
    assert other.names is None and len(other.waiting) == part.theme_count and "other data" in other.unsettled[-1]


@pytest.mark.parametrize("layout", ["papers", "texts", "twins", "matrix"])
def test_exclusions_survive_sorting(tmp_path, layout):
    path, table = tmp_path / "a.csv", papers().assign(row=range(360))
    if layout == "texts":
        table = pd.DataFrame({"正文": table["keywords"] + " end" + table["row"].astype(str), "row": table["row"]})
    if layout == "twins":
        table = pd.concat([table[["keywords"]][:180]] * 2).assign(row=range(360))
    if layout == "matrix":
        table = pd.read_csv(selection_file(path, documents=360)).drop(columns="正文").assign(序号=range(360))
    table.to_csv(path, index=False)
    part = cd.detect(cd.edit(found := cd.read(path), leave_out=found.document_index[:90]))
    table.sample(frac=1, random_state=0).to_csv(path, index=False)
    rest = cd.run(from_file(part.steps)).network.whole
    assert sorted(map(int, rest.document_index if layout == "matrix" else rest.records["row"])) == list(range(90, 360))


def test_a_repeated_id_removes_only_the_documents_meant():
    table = keyword_table()[0].assign(序号=np.arange(600) % 350)
    part = cd.detect(found := cd.read(table))
    ids = cd.documents(part).query("community == 1").index
    assert ids.is_unique and cd.edit(found, leave_out=ids).documents.shape[0] == 600 - len(ids)
    assert cd.revise(part, leave_out=[1]).network.document_count == 600 - len(ids)
    assert cd.edit(found, leave_out=[349]).documents.shape[0] == 599
    with pytest.raises(cd.InputError, match=r"several documents.*'7 \(1\)'"):
        cd.edit(found, leave_out=[7])


def test_the_paragraph_tells_the_steps_in_their_order(file):
    part = cd.detect(cd.read(file, drop="all0"), k=4)
    part = cd.edit(cd.revise(cd.edit(part, drop="all1"), leave_out=[1]), where={"year": "2002-"})
    part = cd.revise(cd.edit(cd.detect(part, k=3), synonyms={"all2": "all3"}), merge=[1, 2])
    told = cd.describe(part)
    marks = [
        "(all0)",
        "first found",
        "4 themes",
        "(all1)",
        "left out the theme",
        "year is from",
        "found again",
        "3 themes",
    ]
    places = [told.index(mark) for mark in [*marks, "all2 → all3", "merged the themes", "left 2 themes"]]
    assert places == sorted(places)


def test_leaving_themes_out_cannot_make_noise_significant_nor_a_filter_hide_it():
    random = np.random.default_rng(2)
    noise = pd.DataFrame({"keywords": ["; ".join(f"w{n}" for n in random.integers(60, size=5)) for _ in range(600)]})
    part = cd.detect(cd.read(noise), k=8)
    test = cd.significance(cd.revise(part, leave_out=[1, 2, 3, 4, 5, 6]), shuffles=39)
    assert not test.significant and "tested twice, in the first 600 documents" in test.scope
    mixed = cd.detect(cd.read(pd.concat([keyword_table()[0].assign(real="yes"), noise.assign(real="no")])), k=8)
    assert cd.significance(mixed, shuffles=39).significant
    assert not cd.significance(cd.edit(mixed, where={"real": "no"}), shuffles=39).significant


def test_waiting_names_are_on_the_page_and_not_in_word(file, tmp_path):
    import docx

    part = cd.detect(all_named(cd.detect(cd.read(file), k=4)), k=2)
    cd.Report(part, output_dir=tmp_path, **QUICK).save()
    name = part.waiting[0].name
    assert f"“{name}” waits to be placed" in page_text(tmp_path)[:2000]
    assert not [each for each in docx.Document(tmp_path / "report.docx").paragraphs if name in each.text]


def test_a_report_with_every_theme_named_and_few_records_left(tmp_path):
    table = papers().assign(institutions=[None] * 359 + ["A University"])
    table.loc[:1, ["keywords", "authors"]] = [["odd; one", "Alone, B"], ["out; there", "Alone, B"]]
    part = cd.edit(all_named(cd.detect(cd.read(table))), where={"title": {"not": "paper 359"}})
    report = cd.Report(part, output_dir=tmp_path, runs=0, shuffles=0, compare=False)
    report.save()
    assert "authors" in report._results.tables and "institutions" not in report._results.tables
