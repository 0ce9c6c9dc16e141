"""A notebook's flat parameters change between runs, and its names stay on their documents."""

import pandas as pd
import pytest
import yaml
from made import keyword_table

import cdwork as cd
from cdwork.report.options_file import options_yaml
from cdwork.steps.notebook_settings import NotebookSettings
from cdwork.workspace import manifest


@pytest.fixture
def run_all(tmp_path):
    """Runs the notebook's steps, and saves only the report's options."""
    keyword_table(shares=[1] * 6)[0].to_csv(tmp_path / "a.csv", index=False)

    def run(**options):
        part = cd.run(NotebookSettings(input=str(tmp_path / "a.csv"), output_dir=str(tmp_path), **options))
        (tmp_path / "options.yaml").write_text(options_yaml(cd.Report(part).settings, "en"), "utf-8")
        manifest.write(tmp_path, {"options.yaml": ""})
        return part

    return run


def themes(part):
    return cd.documents(part)["community"].fillna("none")


def test_cleaning_after_naming_keeps_the_themes(run_all):
    names = {"t0w1": "a", "t2w1": "b"}
    first = run_all(k=6, drop="all0", names=names, split="t5w1", leave_out=[1, 2])
    second = run_all(k=6, drop="all0, t0w1, t1w1", names=names, split="t5w1", leave_out=[1, 2])
    assert themes(second).equals(themes(first)) and "t0w1" not in second.network.whole.words
    told = cd.describe(second)
    assert told.index("(all0)") < told.index("This gave") < told.index("We split") < told.index("removed 2 words")
    third = run_all(k=6, drop="t1w1", names={"t0w1": "a"}, split="t5w1")
    assert themes(third)[2:].eq("a").equals(themes(first).eq("a")) and "b" not in third.theme_names
    assert {"all0", "t0w1"} <= set(third.network.whole.words) and third.network.document_count == 600


def test_another_k_carries_a_name_only_where_the_documents_agree(run_all):
    names = {f"t{topic}w1": f"topic {topic}" for topic in range(6)}
    run_all(k=6, names=names)
    for _ in range(2):
        part = run_all(k=5, names=names)
        assert part.theme_count == 5 and len(part.waiting) == 2
    assert set(run_all(k=6, names=names).theme_names) == set(names.values())
    assert run_all(k=3).steps[-1].kept is None


def test_ids_that_were_typed_before_the_file_was_sorted_mean_the_same_documents(run_all, tmp_path):
    first = run_all(leave_out=list(range(1, 100))).network.whole.records["keywords"]
    pd.read_csv(tmp_path / "a.csv").sort_values("keywords").to_csv(tmp_path / "a.csv", index=False)
    for more in ({}, {"k": 3, "drop": "all0"}):
        part = run_all(leave_out=list(range(1, 100)), **more)
        assert sorted(part.network.whole.records["keywords"]) == sorted(first)
    assert part.theme_count == 3 and [step.call for step in part.steps].count("detect") == 1


def test_options_beside_saved_steps_come_after_them(run_all, tmp_path):
    first = run_all(names={1: "a"})
    saved = yaml.safe_load((tmp_path / "options.yaml").read_bytes()) | {"input": str(tmp_path / "a.csv")}
    for more in ({"drop": first.communities["a"][0]}, {"measure": "ochiai"}):
        assert themes(cd.run(cd.Settings.of(saved | more))).equals(themes(first))
    assert cd.run(cd.Settings.of(saved | {"k": 3})).theme_count == 3
    assert cd.run(cd.Settings.of(saved | {"min_frequency": 5})).method == "smoothed_leiden"
