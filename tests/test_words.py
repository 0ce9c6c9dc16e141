"""Which words a text gives, and which are suggested as synonyms."""

import pandas as pd
import pytest
from test_read_documents import bags

import cdwork as cd


def read(*cells, heading="text", **options):
    return cd.read(pd.DataFrame({heading: cells}), **options)


def frequencies(corpus):
    return dict(zip(corpus.words, corpus.frequency.tolist(), strict=True))


def test_subjects_stay_and_fillers_go():
    corpus = read("我觉得快递的包装有点难看，东西还行。", "医保和高等教育都需要创新，好评。", heading="正文")
    assert bags(corpus) == [{"快递", "包装", "难看"}, {"医保", "高等教育", "创新", "好评"}]


@pytest.mark.parametrize(
    "text",
    [
        "回复@旅行小熊猫:酒店的房间[二哈][doge][笑cry]",
        "#酒店#的房间 http://t.cn/A6x0 //@数码老顽童:转发微博",
        "酒店的房间 展开全文c O网页链接 L旅行小熊猫的微博视频",
        "<正>酒店的房间。（责任编辑：张小三）",
    ],
)
def test_social_media_markup_gives_no_words(text):
    assert bags(read(text, "此用户没有填写评价。", heading="正文")) == [{"酒店", "房间"}, set()]


@pytest.mark.parametrize(
    "text",
    [
        "The soil is dry. © 2020 Example Press Ltd. All rights reserved.",
        "The soil is dry. (C) 2020 The Authors. Published by Example B.V.",
        "The soil is dry. Copyright 2020 Example Press, Inc.",
        "Abstract(#br)BACKGROUND: The soil is dry. Results: dry.",
        "© 2020 Example Ltd The soil is dry." + " It is so." * 40,
    ],
)
def test_publishers_notices_give_no_words(text):
    assert bags(read(text, "[No abstract available]", heading="Abstract")) == [{"soil", "dry"}, set()]


def test_plurals_case_and_hyphens_merge():
    corpus = read("The city has trees and e-mail.", "Cities of a tree are in the news.", "A new CITY is on Email, too.")
    assert frequencies(corpus) == {"city": 3, "tree": 2, "e-mail": 2, "news": 1, "new": 1}
    cells = [
        "Neural networks; GPUs; GPS; policies",
        "neural-network; GPU; GP; Policy",
        "neural network; economics; economic",
    ]
    merged = frequencies(read(*cells, heading="keywords"))
    assert merged == {"neural network": 3, "GPU": 2, "Policy": 2, "GPS": 1, "GP": 1, "economics": 1, "economic": 1}


def test_set_phrases_are_joined_and_chance_neighbours_are_not():
    subjects = ["crops", "rivers", "towns", "schools", "roads", "banks"]
    texts = [
        f"In the United States, neural network{'s' * (n % 2)} are for {each}. Soil, water and more {each} data."
        for n, each in enumerate(subjects)
    ]
    found = frequencies(read(*texts, "A neural-network is in a state."))
    assert (found["neural network"], found["united states"], found["soil"], found["data"]) == (7, 6, 6, 6)
    assert "neural" not in found


def test_suggested_synonyms_are_applied_only_when_passed_on(tmp_path):
    cells = [
        *["Explainable AI; behavior; 医疗保险; 贵州; 农民; 养老"] * 3,
        "explainable artificial intelligence; behaviour; 贵州省",
        "医保; 贵州; 农民; 养老",
        "Explainable AI (XAI); 城市医疗保险; 农民",
        "XAI; Internet of Things; 养老",
        "IoT; Internet of Things",
    ]
    corpus = read(*cells, heading="keywords")
    table = cd.synonyms(corpus)
    assert table["replacement"].to_dict() == {
        **dict.fromkeys(["explainable artificial intelligence", "Explainable AI (XAI)", "XAI"], "Explainable AI"),
        **{"behaviour": "behavior", "医保": "医疗保险", "贵州省": "贵州", "IoT": "Internet of Things"},
    }
    assert set(table.index) < set(corpus.words)
    for given in (table, *(cd.save(table, tmp_path / name)[0] for name in ("s.csv", "s.xlsx"))):
        merged = frequencies(cd.edit(corpus, synonyms=given))
        assert (merged["Explainable AI"], merged["医疗保险"]) == (6, 4) and not merged.keys() & set(table.index)


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({"drop": ["Cities", "land-use"]}, {"tree", "park"}),
        ({"stop_words": ["cities"]}, {"tree", "park", "land use"}),
        ({"synonyms": {"trees": "parks"}}, {"city", "parks", "land use"}),
    ],
)
def test_options_find_a_word_by_a_spelling_that_was_merged(options, left):
    table = pd.DataFrame({"keywords": ["city; tree; land use", "cities; trees; park", "parks; land use; land-use"]})
    assert set(cd.read(table, **options).words) == left


def test_dropping_a_merged_spelling_drops_its_synonyms_too():
    table = pd.DataFrame({"keywords": ["city; tree; town", "cities; park", "town; park"]})
    assert set(cd.read(table, drop=["cities"], synonyms={"town": "city"}).words) == {"tree", "park"}
