"""What results hold, what they take as confidence, and the names that programs rely on."""

import numpy as np
import pandas as pd
import pytest
from made import corpus, keyword_table
from scipy import sparse

import cdwork as cd

VERSION_1_NAMES = """
InputError Corpus Network Partition Report available bridges centrality check_parameters compare cut describe detect
documents edit evaluate frequencies lfr matrix mds network read sample save significance stability strategic summary
sweep themes view plot.agreement plot.dendrogram plot.embedding plot.heatmap plot.levels plot.lines plot.losses
plot.mds plot.memberships plot.network plot.panels plot.pruning plot.significance plot.stages plot.strategic
plot.sweep plot.trace
"""


def test_the_names_of_version_1_remain():
    from cdwork.readers import exports

    assert all(callable(eval(f"cd.{name}")) for name in VERSION_1_NAMES.split()) and callable(exports)


def test_a_callers_data_is_neither_frozen_nor_shared():
    counts, texts = sparse.csr_array(np.array([[1.0, 1], [1, 0]])), ["a b", "a"]
    table, frequency = pd.DataFrame({"year": [1, 2]}), pd.Series([2.0, 1.0])
    made = cd.Corpus(("a", "b"), counts, word_counts=frequency.to_numpy(), texts=texts, record_table=table)
    counts.data[:], texts[0], table.loc[0, "year"], frequency.iloc[0] = 9, "changed", 9, 9
    assert (made.documents.sum(), made.texts[0], made.records["year"].sum(), made.word_counts[0]) == (3, "a b", 3, 2)
    with pytest.raises(ValueError, match="read-only"):
        made.documents.data[0] = 5


def test_a_methods_options_are_neither_frozen_nor_shared():
    net, features = cd.network(corpus(12)), np.eye(12)
    labels = {net.words[0]: "甲", net.words[1]: "乙"}
    embedded = cd.detect(net, "dsne", features=features, epochs=1, pretrain_epochs=1)
    seeded = cd.detect(net, "lpa_seeded", labels=labels)
    features[:], labels[net.words[0]] = 0, "丙"
    assert embedded.options["features"].sum() == 12 and seeded.options["labels"][net.words[0]] == "甲"


@pytest.fixture(scope="module")
def part():
    return cd.detect(corpus(12, topics=1), "greedy", k=5)  # in noise, so that some themes are tentative


TAKERS = {
    "themes": lambda part, given: cd.themes(part, confidence=given).to_csv(),
    "network": lambda part, given: cd.plot.network(part, confidence=given).pixels().tobytes(),
    "view": lambda part, given: cd.view(part, confidence=given).page,
}


@pytest.mark.parametrize("name", TAKERS)
def test_confidence_takes_the_same_forms_everywhere(part, name):
    take, stable = TAKERS[name], cd.stability(part)
    unsure = pd.Series(0.2, part.labels.index)
    assert take(part, True) == take(part, stable) != take(part, None) == take(part, False)
    assert take(part, unsure) == take(part, unsure[::-1].to_dict()) != take(part, None)
    for wrong in ("yes", 0.5, unsure[1:], unsure + 1):
        with pytest.raises(cd.InputError, match="confidence must be"):
            take(part, wrong)
    with pytest.raises(cd.InputError, match="another partition"):
        take(cd.cut(part, k=2), stable)


def test_the_methods_paragraph_accounts_for_each_step():
    texts = [f"{first}和{second}很重要，{third}需要{fourth}" for first, second, third, fourth in SENTENCES]
    papers = pd.DataFrame(
        {"题名": [f"第{n}篇" for n in range(6)], "作者": "张三", "年": range(2010, 2016), "摘要": texts}
    )
    found = cd.read(pd.concat([papers, papers[:2]]), user_words="乡村振兴", drop="政策", synonyms={"农户": "农民"})
    part = cd.detect(cd.network(found, min_frequency=2), resolution=1.5, seed=3)
    chinese, english = (cd.describe(part, lang=lang) for lang in ("zh", "en"))
    for said in (
        "共有 8 条记录，按题名、年份及第一作者或正文核对，去除 2 条重复记录后剩余 6 条",
        "每篇文献的题名和摘要",
        "jieba 分词，保留名词、动词",
        "1 个自定义词（乡村振兴）",
        "删除了 1 个词（政策）",
        "农户 → 农民",
        "频次不低于 2",
        "2010—2015 年发表的 6 篇文献",
        "分辨率设为 1.5",
        "随机种子为 3",
        "The case of polymer chemistry",
    ):
        assert said in chinese
    assert "6 papers published from 2010 to 2015" in english
    assert " = " not in chinese + english and "文档" not in chinese and "document" not in english


SENTENCES = [
    ("农民", "收入", "政策", "资金"),
    ("农户", "收入", "乡村振兴", "资金"),
    ("农民", "资金", "乡村振兴", "收入"),
    ("学校", "教师", "政策", "课程"),
    ("学校", "课程", "学生", "教师"),
    ("学生", "教师", "学校", "资金"),
]


def test_our_own_steps_are_not_credited_to_others():
    paragraph = cd.describe(cd.detect(corpus(30)), lang="en")
    cited, ours = paragraph.split("cdwork's own, and not part of that method")
    assert "“Leiden” (Traag et al., 2019)" in cited and "neighbour" not in cited and "shared neighbours" in ours
    assert "not part of" not in cd.describe(cd.detect(corpus(30), "leiden"), lang="en")
    keywords = cd.read(keyword_table()[0])
    assert "These steps are cdwork's own, and not part of that method: each document" in cd.describe(
        cd.detect(keywords)
    )
    assert "chosen by cdwork's own procedure" in cd.describe(cd.detect(keywords, "leiden"))
