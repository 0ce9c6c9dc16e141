"""One list of options, and an options.yaml that gives its report again."""

import json
import runpy

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import yaml
from conftest import ROOT
from made import QUICK, command, corpus, keyword_table, selection_file, set_parameters

import cdwork as cd
from cdwork.cli import main
from cdwork.options import declared
from cdwork.report.options_file import options_yaml
from cdwork.settings import OPTIONS
from cdwork.workspace.input_places import recall


def test_every_interface_offers_every_option():
    script = runpy.run_path(str(ROOT / "scripts/make_report_notebook.py"))
    assert json.loads(script["NOTEBOOK"].read_bytes()) == script["notebook"](), "run scripts/make_report_notebook.py"
    assert {*declared(cd.read), *declared(cd.network)} <= OPTIONS.keys()
    assert OPTIONS.keys() - {"input"} <= {each.name for each in main.commands["report"].params}
    for name, about in OPTIONS.items():
        assert cd.Settings(**{name: eval(about.example)}).changed().keys() == {name}


def test_blanks_are_defaults_and_slips_are_refused():
    assert cd.Settings(k="", seed=None, drop=[], prune=None, compare="false").changed() == {
        "prune": None,
        "compare": False,
    }
    with pytest.raises(cd.InputError, match="Did you mean 'resolution'"):
        cd.Report(corpus(9), resolutoin=3)
    with pytest.raises(cd.InputError, match="k must be a whole number"):
        cd.Settings(k=0)


def replayed(part):
    text = options_yaml(cd.Report(part).settings, "en")
    return cd.run(cd.Settings.of(yaml.safe_load(text)))


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("seed", range(25))
def test_any_exploring_is_repeated_by_its_options(here, seed):
    random = np.random.default_rng(seed)
    found = cd.read(selection_file(here / "in.csv", 30))
    for _ in range(random.integers(5)):
        first, second = random.choice(found.words, 2, replace=False).tolist()
        steps = [{"drop": first}, {"synonyms": {first: second}}, {"top": len(found.words) - 2}, {"min_frequency": 60}]
        found = cd.edit(found, **steps[random.integers(4)])
    weighed = cd.network(found, measure=str(random.choice(["ochiai", "auto"])), prune=None)
    twice_pruned = cd.network(cd.network(found, level=5), prune="tree")
    net = [cd.network(found), weighed, cd.network(weighed, prune="neighbours", level=3), twice_pruned][seed % 4]
    part = [
        lambda: cd.detect(net, resolution=2, seed=seed),
        lambda: cd.cut(cd.detect(net, "girvan_newman"), k=6),
        lambda: cd.detect(net, "walktrap", steps=2, weighted=False),
        lambda: cd.detect(net, "lpa_seeded", labels={net.words[0]: "甲", net.words[1]: "007"}),
    ][random.integers(4)]()
    again = replayed(part)
    assert again.labels.equals(part.labels) and again.modularity == part.modularity
    assert (again.network.weights != part.network.weights).nnz == 0


def test_word_files_and_conditions_are_repeated(here):
    table = keyword_table()[0]
    table.assign(year=2000 + np.arange(len(table)) % 10).to_csv(here / "in.csv", index=False)
    words = cd.frequencies(cd.read("in.csv")).index
    (here / "stop.txt").write_text(words[0], "utf-8")
    (here / "thesaurus.txt").write_text(f"label\treplace by\n{words[1]}\t\n{words[2]}\t{words[3]}", "utf-8")
    found = cd.read("in.csv", stop_words="stop.txt", synonyms=here / "thesaurus.txt", where={"year": "2002-2008"})
    part = cd.detect(found, k=3)
    for name in ("stop.txt", "thesaurus.txt"):
        (here / name).unlink()
    assert not {*words[:3]} & {*found.words}
    assert cd.documents(replayed(part)).equals(cd.documents(part))


@pytest.mark.parametrize(
    "explore",
    [
        lambda path: cd.detect(nx.karate_club_graph()),
        lambda path: cd.detect(cd.coauthors(cd.read(cd.sample("papers")))),
        lambda path: cd.detect(cd.read(path), "dsne", features=np.eye(12), epochs=1, pretrain_epochs=1),
    ],
)
def test_what_options_cannot_hold_is_said_and_refused(here, explore):
    part = explore(selection_file(here / "in.csv", 12))
    assert "not all that was done in Python" in options_yaml(cd.Report(part).settings, "en")
    with pytest.raises(cd.InputError):
        replayed(part)


def test_the_command_repeats_a_report_whose_options_name_no_folder(here, home):
    (private := here / "zhangsan").mkdir()
    part = cd.detect(cd.edit(cd.read(selection_file(private / "in.csv", 20)), drop="词1"), "greedy", k=4)
    cd.Report(part, output_dir=here / "first", **QUICK).save()
    assert "zhangsan" not in (here / "first/options.yaml").read_text("utf-8")
    selection_file(home / "in.csv", 9)  # another file of the same name
    set_parameters(home / "notebooks/report.ipynb", top=5, lang="en")
    done = command("report", "-f", here / "first/options.yaml", "-o", here / "again", cwd=home)
    assert done.returncode == 0, done.stderr
    for name in ("communities.csv", "edges.csv", "options.yaml", "report.html"):
        assert (here / "again" / name).read_bytes() == (here / "first" / name).read_bytes()


@pytest.mark.parametrize(
    ("drop", "left"),
    [
        ("新浪 体育讯", "A B,Web 技术,cats,dogs,比赛"),
        ("新浪\u3000体育讯，比赛", "A B,Web 技术,cats,dogs"),
        ("Web 技术", "A B,cats,dogs,体育讯,新浪,比赛"),
        ("cats dogs", "A B,Web 技术,体育讯,新浪,比赛"),
        ("a b", "Web 技术,cats,dogs,体育讯,新浪,比赛"),
        (["cats dogs"], "A B,Web 技术,cats,dogs,体育讯,新浪,比赛"),
    ],
)
def test_spaces_part_the_words_to_drop_but_not_a_phrase(drop, left):
    table = pd.DataFrame({"keywords": ["新浪;体育讯;比赛;Web 技术", "cats;dogs;A B"]})
    assert ",".join(sorted(cd.read(table, drop=drop).words)) == left


def test_inputs_of_one_name_are_told_apart(here):
    table, paths = keyword_table()[0], [here / "a/in.csv", here / "b/in.csv"]
    for path, rows in zip(paths, (table[:250], table[250:]), strict=True):
        path.parent.mkdir()
        rows.to_csv(path, index=False)
    cd.Report(paths, output_dir="out", runs=0, shuffles=0, compare=False).save()
    names = yaml.safe_load((here / "out/options.yaml").read_bytes())["input"]
    assert [recall(name, here / "out") for name in names] == paths
