"""Each document's record: its year and date, choosing documents by it, and what is shown of it."""

import datetime

import pandas as pd
import pytest
from made import command
from test_read_matrices import CLEAN, notes, save  # noqa: F401

import cdwork as cd

# ruff: noqa: F811


def dated(heading, *cells):
    return cd.read(pd.DataFrame({"关键词": "甲;乙", heading: pd.Series(cells, dtype=object)}))


@pytest.mark.parametrize("heading", ["年份", "发表时间"])
@pytest.mark.parametrize(
    ("cell", "date"),
    [
        *(
            (cell, None)
            for cell in (2019, 2019.0, "2019年", "2019, 36(4)", "2019年第3期", "２０１９", "2019-20", "2,019", "2019.1")
        ),
        *((cell, "2019-03-01") for cell in ("2019年3月", "2019-03", "Mar 2019", "二〇一九年三月", "201903")),
        *((cell, "2019-03-05") for cell in ("2019/3/5", "2019.03.05 12:30", "2019年3月5日", 43529, 20190305)),
        *((cell, "2019-03-05") for cell in ("March 5, 2019", "Tue Mar 05 12:00:00 +0800 2019", 1551787200)),
        (datetime.datetime(2019, 3, 5, 8), "2019-03-05"),
        ("二〇一九年十二月二十日", "2019-12-20"),
    ],
)
def test_years_and_dates(heading, cell, date):
    (record,) = dated(heading, cell).records.to_dict("records")
    assert (record["year"], record.get("date")) == (2019, date and pd.Timestamp(date))


def test_day_and_month_are_told_apart_by_the_whole_column():
    assert dated("date", "3/5/2019", "25/5/2019").records["date"].dt.month.tolist() == [5, 5]
    assert dated("date", "3/5/2019", "3/25/2019").records["date"].dt.month.tolist() == [3, 3]
    unclear = dated("date", "3/5/2019", "4/6/2020", "昨天")
    assert "date" not in unclear.records.select_dtypes("datetime") and unclear.records["year"].count() == 2
    assert "only their year: 2" in notes(unclear) and "could not be read: 1" in notes(unclear)


def test_only_a_documents_own_date_counts():
    assert "year" in dated("何时", "2019-03-05").records
    assert "year" not in dated("采集时间", "2019-03-05").records
    assert "year" not in dated("时间", "半小时").records


@pytest.fixture(scope="module")
def corpus():
    rows = [
        ["扶贫的 AI", "2009-05-01", "张三;李四", "差评", 1, "007", "扶贫;智能", "他 said 很好"],
        ["广告", "2012-03-20", "李四", "好评", 5, "008", "广告;扶贫", "本刊征稿"],
        ["扶贫政策", "2018-12-31", "王五", "好评", 4, "009", "扶贫;政策", "用 ai 分析"],
        ["无题", None, None, None, None, "010", "政策;智能", "Models"],
    ]
    return cd.read(pd.DataFrame(rows, columns=["题名", "发表时间", "作者", "评价", "星级", "号", "关键词", "摘要"]))


def test_records_have_known_fields_then_every_column(corpus):
    records = corpus.records
    assert list(records.columns[:5]) == ["title", "year", "date", "authors", "题名"]
    assert records.loc[1, ["authors", "评价", "星级", "号"]].tolist() == ["张三; 李四", "差评", 1, "007"]
    records.loc[1, "title"] = "changed"
    assert corpus.records.loc[1, "title"] == "扶贫的 AI"


def test_a_coword_matrix_has_no_records(save):
    matrix = cd.read(save(CLEAN))
    assert matrix.records is None
    with pytest.raises(cd.InputError, match="where needs documents"):
        cd.edit(matrix, where={"year": 2019})


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ({"评价": "差评"}, [1]),
        ({"评价": ["差评", "好评"], "星级": "4-5"}, [2, 3]),
        ({"评价": {"not": "好评"}}, [1, 4]),
        ({"星级": 5}, [2]),
        ({"year": "2012"}, [2]),
        ({"year": "2010-2018"}, [2, 3]),
        ({"年份": "2010-"}, [2, 3]),
        ({"year": {"to": 2012}}, [1, 2]),
        ({"year": {"is": [2009, 2018]}}, [1, 3]),
        ({"发表时间": {"from": "2012-03-20", "to": "2018-12"}}, [2, 3]),
        ({"date": "2012-03"}, [2]),
        ({"date": "2009-2012"}, [1, 2]),
        ({"authors": "李四"}, [1, 2]),
        ({"title": {"has": "扶贫", "lacks": "政策"}}, [1]),
        ({"text": {"has": "AI"}}, [1, 3]),
        ({"text": "model"}, [4]),
        ({"正文": {"lacks": "征稿，政策"}}, [1, 4]),
    ],
)
def test_where(corpus, where, kept):
    chosen = cd.edit(corpus, where=where)
    assert list(chosen.records.index) == kept and f"{len(kept)} of 4 documents" in notes(chosen)
    assert chosen.texts == tuple(corpus.texts[n - 1] for n in kept)
    assert set(chosen.words) == set(";".join(chosen.records["关键词"]).split(";"))


@pytest.mark.parametrize(
    ("where", "said"),
    [
        ({"评价": "中评"}, "好评, 差评"),
        ({"评介": "差评"}, "评价"),
        ({"year": [2009, 2018]}, '"2009-2018"'),
        ({"year": {"after": 2009}}, "from"),
        ({"year": "2030-"}, "leaves 0 documents"),
        ({"评价": {"from": 1}}, "numbers or dates"),
        ({"星级": "高"}, "numbers"),
        ({"评价": None}, "cannot take"),
        ("差评", "mapping"),
    ],
)
def test_a_faulty_condition_is_refused(corpus, where, said):
    with pytest.raises(cd.InputError, match=said):
        cd.edit(corpus, where=where)


def test_documents_show_their_title_and_year_and_no_other_column(corpus):
    table = cd.documents(cd.detect(cd.network(corpus)))
    assert list(table.columns[-3:]) == ["title", "year", "text"] and not {"评价", "号"} & set(table)
    assert table.index.equals(corpus.records.index)


def test_names_and_phone_numbers_do_not_become_ids():
    counts = {"甲": [1, 0, 1], "乙": [1, 1, 0]}
    for column in ({"用户名": ["amy", "bob", "cy"]}, {"编号": [f"1380000000{n}" for n in range(3)]}):
        records = cd.read(pd.DataFrame(column | counts)).records
        assert list(records.index) == [1, 2, 3] and list(records) == list(column)


def test_where_on_the_command_line(corpus, tmp_path):
    corpus.records.iloc[:, 4:].to_csv(tmp_path / "in.csv", index=False)
    quick = ["-p", "compare", "false", "-p", "runs", "0", "-p", "shuffles", "0", "--duplicates", "keep"]
    done = command(
        "report", "in.csv", "--where", "year", "2009-2018", "--where", "title", "{lacks: 广告}", *quick, cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "report/report.html").read_text("utf-8")
    assert "保留了 2 篇" in page and "扶贫政策 — 用 ai 分析" in page
