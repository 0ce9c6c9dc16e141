"""What a report cuts short on a large input, shown on a small one by lowering the limits."""

import pandas as pd
import pytest
from made import QUICK, corpus, page_text

import cdwork as cd
from cdwork.report import contents, results


def budgeted(monkeypatch, affordable, **options):
    report = cd.Report(corpus(12), lang="en", **options)
    monkeypatch.setattr(results, "BUDGET", (affordable + 0.5) * report.partition.family.work(report.partition))
    return report._results


@pytest.mark.parametrize(
    ("affordable", "runs", "shuffles"), [(199, 100, 199), (50, 50, 50), (13, 13, 39), (4, 10, 0), (3, 0, 0)]
)
def test_repeats_fit_the_budget_and_each_cut_is_told(monkeypatch, affordable, runs, shuffles):
    found = budgeted(monkeypatch, affordable)
    assert (found.stability.runs if found.stability else 0) == runs
    assert (len(found.significance.null) if found.significance else 0) == shuffles
    told = [f"ran {count} times" if count else "was skipped" for count in (runs, shuffles) if count < 100]
    assert len(found.reduced) == len(told) and all(map(str.__contains__, found.reduced, told))


def test_repeats_that_were_asked_for_are_never_cut(monkeypatch):
    found = budgeted(monkeypatch, 0, runs=7, shuffles=21)
    assert (found.stability.runs, len(found.significance.null), found.reduced) == (7, 21, [])


def test_a_large_report_says_what_it_left_out_and_overflows_into_csv(monkeypatch, tmp_path):
    monkeypatch.setattr(results, "MOST_SWEPT_WORDS", 10)
    monkeypatch.setattr(results, "MOST_COMPARED_EDGES", 10)
    monkeypatch.setattr(contents, "MOST_SHEET_ROWS", 10)
    report = cd.Report(corpus(12), lang="en", output_dir=tmp_path, **QUICK | {"compare": True})
    report.save()
    text = page_text(tmp_path)
    assert "only a few settings" in text and "run with 12 settings" in text
    assert "Infomap was skipped" in text and "Louvain was skipped" not in text
    with pd.ExcelFile(tmp_path / "results.xlsx", engine="calamine") as book:
        assert "typical" in book.sheet_names and not {"edges", "documents"} & set(book.sheet_names)
    assert len(pd.read_csv(tmp_path / "edges.csv")) == report.partition.network.edge_count > 10
    assert pd.read_csv(tmp_path / "documents.csv")["document"].tolist() == list(range(1, 401))
