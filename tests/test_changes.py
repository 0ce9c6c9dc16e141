"""Time, groups, authors and context, against SciPy and hand arithmetic."""

import itertools
import re

import numpy as np
import pandas as pd
import pytest
from made import QUICK, command, corpus, page_text
from scipy import stats

import cdwork as cd
from cdwork.analysis.groups.group_by import balanced, comparable
from cdwork.analysis.literature.leaders import find_leaders
from cdwork.analysis.time.evolution import find_evolution
from cdwork.analysis.time.trends import find_trends
from cdwork.evidence.proportions import differs, drifts, exceeds, holm, wilson


@pytest.fixture(scope="module")
def papers():
    return cd.detect(cd.read(cd.sample("papers")))


def theme_of(part, word):
    return part.labels[word]


def written(figure):
    return {text.get_text() for text in figure.axes[0].texts}


def dated(dates, **columns):
    """Three plain themes, with these dates."""
    keywords = [f"{'abc'[n % 3]}x{n % 4};{'abc'[n % 3]}y{n % 5};{'abc'[n % 3]}z" for n in range(len(dates))]
    return cd.read(pd.DataFrame({"keywords": keywords, "date": dates, **columns}))


@pytest.mark.parametrize("seed", range(20))
def test_the_statistics_agree_with_scipy(seed):
    random = np.random.default_rng(seed)
    sizes = random.integers(80, 400, random.integers(3, 7))
    hits = random.binomial(sizes, random.uniform(0.15, 0.3, len(sizes)))
    table = np.array([hits, sizes - hits])
    interval = stats.binomtest(hits[0], sizes[0]).proportion_ci(method="wilson")
    assert [end[0] for end in wilson(hits, sizes)] == pytest.approx(list(interval))
    assert differs(hits, sizes) == pytest.approx(stats.chi2_contingency(table).pvalue)
    assert differs(hits[:2], sizes[:2]) == pytest.approx(stats.fisher_exact(table[:, :2]).pvalue)
    one_sided = stats.fisher_exact(table[:, :2], alternative="greater").pvalue
    assert exceeds(hits[0], sizes[0], hits[:2].sum(), sizes[:2].sum()) == pytest.approx(one_sided)
    ranks = stats.mannwhitneyu(*(np.repeat(np.arange(len(sizes)), row) for row in table), method="asymptotic")
    z, p_value = drifts(hits, sizes)
    assert p_value == pytest.approx(ranks.pvalue)
    assert (z > 0) == (ranks.statistic > hits.sum() * (sizes - hits).sum() / 2)


def test_small_counts_get_no_large_sample_p_value():
    # One hit, in a group of 2 among 202 documents: the chance of that is 2/202, and chi-squared says 1e-22.
    assert differs(np.array([1, 0, 0]), np.array([2, 100, 100])) == pytest.approx(2 / 202, abs=0.004)
    assert drifts(np.array([0, 1]), np.array([200, 2]))[1] == pytest.approx(2 / 202, abs=0.004)


@pytest.mark.parametrize("seed", range(10))
def test_balanced_runs_are_the_best_possible(seed):
    sizes = np.random.default_rng(seed).integers(1, 50, 9)
    best = min(sum(run.sum() ** 2 for run in np.split(sizes, cuts)) for cuts in itertools.combinations(range(1, 9), 2))
    assert sum(sizes[run].sum() ** 2 for run in balanced(sizes, 3)) == best


def bursting(held, size=100):
    rows = [
        (2001 + period, f"{'target;' * int(n < count)}a{n % 7};b{n % 3}")
        for period, count in enumerate(held)
        for n in range(size)
    ]
    return cd.read(pd.DataFrame(rows, columns=["year", "keywords"]))


def test_the_worked_burst():
    found = cd.bursts(bursting([2, 1, 2, 12, 15, 2, 1, 2]))
    assert found[["word", "start", "end"]].to_numpy().tolist() == [["target", 2004, 2005]]
    assert found["strength"][0] == pytest.approx(10.115, abs=5e-4) and found["p_value"][0] <= 0.05


@pytest.mark.parametrize("seed", range(15))
def test_bursts_lie_on_the_cheapest_path(seed):
    held = np.random.default_rng(seed).choice([1, 2, 3, 9, 14], 7)
    rate = held.sum() / (7 * 40)

    def cost(states):
        fit = -stats.binom.logpmf(held, 40, rate * (1 + np.array(states))).sum()
        return fit + np.log(7) * (np.diff([0, *states]) == 1).sum()

    best = min(itertools.product((0, 1), repeat=7), key=cost)
    found = cd.bursts(bursting(held, 40), shuffles=1).query("word == 'target'")
    inside = {year for row in found.itertuples() for year in range(row.start, row.end + 1)}
    assert inside == {2001 + period for period, state in enumerate(best) if state}


def test_crosstab_by_hand(papers):
    table, records = cd.crosstab(papers, by="期刊类别"), papers.network.whole.records
    assert list(table) == ["theme", "group", "documents", "share", "low", "high", "p_value"]
    themes, core = cd.documents(papers)["community"], records["期刊类别"] == "核心期刊"
    raw = [stats.fisher_exact(pd.crosstab(themes.eq(n).fillna(False), core)).pvalue for n in papers.theme_names]
    rows = table[table["group"] == "核心期刊"]
    assert rows["documents"].tolist() == [themes[core].eq(n).sum() for n in papers.theme_names]
    assert np.allclose(rows["share"], rows["documents"] / core.sum())
    assert np.allclose(rows["p_value"], holm(np.array(raw)), atol=0)
    assert set(rows.query("p_value <= 0.05")["theme"]) == {theme_of(papers, word) for word in ("教育公平", "教师发展")}


def test_the_samples_planted_changes_are_found(papers):
    trend = cd.trends(papers).set_index("theme")["trend"]
    assert (trend[theme_of(papers, "人工智能")], trend[theme_of(papers, "课程改革")]) == ("rising", "falling")
    assert (trend == "none").sum() == 3
    bursts = cd.bursts(papers).query("p_value <= 0.05").set_index("word")
    assert bursts.loc[["慕课", "居家学习"], ["start", "end"]].to_numpy().tolist() == [[2014, 2016], [2020, 2021]]
    words = cd.distinctive(papers, by="期刊类别").query("p_value <= 0.05")
    assert set(papers.labels[words.query("group == '核心期刊'")["word"]]) == {theme_of(papers, "教育公平")}


def test_distinctive_words_by_hand_and_not_by_length():
    random = np.random.default_rng(0)
    long = np.arange(600) % 2 == 0
    lists = [[f"w{n}" for n in random.choice(60, 12 if each else 3, replace=False)] for each in long]
    for own in lists[1:200:2]:
        own.append("mark")
    found = cd.read(pd.DataFrame({"keywords": map(";".join, lists), "kind": np.where(long, "long", "short")}))
    real = cd.distinctive(found, by="kind").query("p_value <= 0.05")
    assert real[["group", "word", "documents"]].to_numpy().tolist() == [["short", "mark", 100]]
    expected = stats.chi2_contingency([[100, 900], [0, 3600]], correction=False, lambda_="log-likelihood")
    assert real["log_likelihood"].item() == pytest.approx(expected.statistic)


def test_shuffled_records_seldom_give_a_claim():
    table, claims = pd.read_csv(cd.sample("papers")[0]), []
    for seed in range(40):
        mixed = table[["年份", "期刊类别"]].sample(frac=1, random_state=seed).reset_index(drop=True)
        part = cd.detect(cd.read(mixed.assign(关键词=table["关键词"]), top=60))
        found = cd.trends(part), cd.bursts(part), cd.crosstab(part, by="期刊类别"), cd.evolution(part, periods=2)
        claims.append([(each["p_value"] <= 0.05).any() for each in (*found, cd.distinctive(part, by="期刊类别"))])
    assert np.mean(claims, axis=0).max() <= 0.125


def test_records_with_no_keywords_make_no_trend_or_burst():
    found = dated([str(2000 + n // 120) for n in range(1200)])
    table = found.records.assign(keywords=lambda rows: rows["keywords"].where(rows["year"] > 2004, ""))
    part = cd.detect(cd.read(table[["keywords", "year"]]))
    assert len(part.assignment) == 1200 and cd.trends(part)["trend"].eq("none").all()
    assert not (cd.bursts(part)["p_value"] <= 0.05).any()


def test_the_order_of_the_rows_changes_nothing(papers):
    again = cd.detect(cd.read(pd.read_csv(cd.sample("papers")[0]).sample(frac=1, random_state=1)))
    for find in (cd.trends, cd.bursts, cd.evolution, cd.leaders, lambda part: cd.distinctive(part, by="期刊")):
        pd.testing.assert_frame_equal(find(again), find(papers))


@pytest.mark.parametrize(
    ("first", "last", "step", "start", "unfinished"),
    [
        ("2010-01-05", "2019-12-31", None, 2010, False),
        ("2010-01-05", "2019-03-31", None, 2010, True),
        ("2022-03-05", "2023-06-30", None, "2022-03", False),
        ("2022-03-05", "2023-06-10", "1970-01-02", "1970-01", True),
        ("2022-03-05", "2022-04-10", None, "2022-03-05", True),
    ],
)
def test_periods_suit_the_span(first, last, step, start, unfinished):
    days = [*pd.date_range(first, last, 300).strftime("%Y-%m-%d"), *filter(None, [step])]
    table = cd.periods(dated([*days, "", ""]))
    assert table["period"][0] == start and table["unfinished"].iloc[-2] == unfinished
    assert table.iloc[-1].tolist() == ["(no date)", 2, False] and table["documents"].sum() == len(days) + 2


def test_numbers_are_cut_and_small_groups_pooled():
    rows = np.arange(240)
    columns = {"stars": rows % 5 + 1, "price": rows // 2 / 2, "shop": [f"s{n % 30}" if n % 2 else "" for n in rows]}
    part = cd.detect(dated(["2020"] * 240, **columns, same="x", note=[f"n{n}" for n in rows]))
    groups = {by: cd.crosstab(part, by=by)["group"].unique().tolist() for by in columns}
    assert groups["stars"] == [1, 2, 3, 4, 5]
    assert groups["price"] == ["0 – 14.5", "15 – 29.5", "30 – 44.5", "45 – 59.5"]
    assert len(groups["shop"]) == 10 and groups["shop"][-1] == "(others)"
    assert cd.crosstab(part, by="shop").attrs["missing"] == 120
    assert comparable(part.network.whole) == ["stars", "price"]
    for by, cause in (("same", "no groups"), ("note", "no groups"), ("star", "Did you mean 'stars'")):
        with pytest.raises(cd.InputError, match=cause):
            cd.Report(part, by=by)


def shops(sizes):
    """So many documents for each shop. They hold one of three plain themes, and a word of the shop's own."""
    rows = [
        (name, f"{'abc'[n % 3]}x;{'abc'[n % 3]}y;own{number}")
        for number, (name, size) in enumerate(sizes.items())
        for n in range(size)
    ]
    return cd.detect(cd.read(pd.DataFrame(rows, columns=["shop", "keywords"]), top=50), "leiden")


@pytest.mark.parametrize("name", ["(others)", "（其他）"])
def test_a_real_group_called_others_is_not_taken_for_a_pool(name):
    part = shops({"north": 40, name: 30})
    words = cd.distinctive(part, by="shop", top=1)
    assert words[["group", "word"]].to_numpy().tolist() == [["north", "own0"], [name, "own1"]]
    assert name in written(cd.plot.distinctive(part, by="shop"))


@pytest.mark.parametrize(
    ("real", "prefix", "pool"),
    [
        (["(others)"], "shop", "(smaller groups)"),
        (["（其他）"], "店", "（其余各组）"),
        (["(others)", "(smaller groups)"], "shop", "(smaller groups)+"),
    ],
)
def test_a_real_group_called_others_stays_apart_from_the_pool(real, prefix, pool):
    part = shops(dict.fromkeys(real, 60) | {f"{prefix}{n}": 12 for n in range(12 - len(real))})
    table = cd.crosstab(part, by="shop")
    sizes = table.groupby("group", sort=False)["documents"].sum()
    assert len(sizes) == 10 and sizes.index[-1] == pool
    assert sizes[real[0]] == 60 and sizes[pool] == 36
    words = cd.distinctive(part, by="shop", top=1).set_index("group")["word"]
    assert words.index.tolist() == sizes.index[:-1].tolist() and words[real[0]] == "own0"
    assert {*real, pool} <= written(cd.plot.crosstab(part, by="shop"))
    assert {*real, pool} & written(cd.plot.distinctive(part, by="shop")) == set(real)
    titles = {axes.get_title() for axes in cd.plot.groups(part, by="shop").axes}
    assert {f"{real[0]} (n = 60)", f"{pool} (n = 36)"} <= titles


def test_a_small_group_called_others_does_not_lend_the_pool_its_name():
    part = shops({f"shop{n}": 12 for n in range(10)} | {"(others)": 3})
    assert cd.crosstab(part, by="shop")["group"].iloc[-1] == "(smaller groups)"


def test_evolution_finds_each_kind_of_change():
    random = np.random.default_rng(0)
    eras = {2001: ["ab", "c", "d", "e", "f"], 2002: ["a", "b", "cd", "e", "g"]}
    rows = [
        (year, ";".join(random.choice([f"{letter * 3}{n}" for letter in topic for n in range(5)], 4, replace=False)))
        for year, topics in eras.items()
        for topic in topics * 80
    ]
    part = cd.detect(cd.read(pd.DataFrame(rows, columns=["year", "keywords"]), top=100))
    table = cd.evolution(part, periods=2)
    assert table["change"].value_counts().to_dict() == {"split": 2, "merge": 2, "continue": 1, "end": 1, "appear": 1}
    assert table["inclusion"].dropna().eq(1).all()
    real = table.query("p_value <= 0.05")
    assert real["word"].str[:3].tolist() == ["fff", "ggg"]


@pytest.mark.parametrize(
    "given",
    [[2016, 2020], "2016，2020", ["2012-2015", "2016至2019", "2020-2030"], [[2000, 2015], [2016, 2019], [2020, 2023]]],
)
def test_periods_as_people_give_them(papers, given):
    assert list(find_evolution(papers, periods=given).period_sizes) == ["2012–2015", "2016–2019", "2020–2023"]


@pytest.mark.parametrize("given", [1, 99, "soon", ["2012-2018", "2016-2023"], [1990], ["2012-2015"], "2019-13"])
def test_bad_periods_are_refused(papers, given):
    with pytest.raises(cd.InputError, match="periods"):
        cd.evolution(papers, periods=given)


def test_timeline_and_leaders_by_hand(papers):
    records = papers.network.whole.records
    years = records.loc[records["关键词"].str.split(";").map(lambda words: "慕课" in words), "year"]
    row = cd.timeline(papers).set_index("word").loc["慕课"]
    assert (row["documents"], row["first"], row["mean"]) == (len(years), years.min(), pytest.approx(years.mean()))
    counts = records["authors"].str.split("; ").explode().value_counts()
    leaders = cd.leaders(papers, top=None).set_index("name")
    assert leaders["documents"].to_dict() == counts.to_dict()
    assert leaders["core"].sum() == (counts >= 0.749 * counts.max() ** 0.5).sum()
    own = cd.documents(papers)["community"][records["authors"].str.contains(leaders.index[0])]
    assert leaders["theme"].iloc[0] == own.mode()[0]


def test_the_counts_of_leaders_are_of_every_name(papers):
    counts = papers.network.whole.records["authors"].str.split("; ").explode().value_counts()
    threshold = 0.749 * counts.max() ** 0.5
    expected = {"threshold": pytest.approx(threshold), "names": len(counts), "core": (counts >= threshold).sum()}
    found = find_leaders(papers, of="authors", top=2)
    assert {"threshold": found.threshold, "names": found.name_count, "core": found.core_count} == expected
    assert cd.leaders(papers, top=2).attrs == expected


def test_trends_name_their_halves():
    part = cd.detect(dated([str(2000 + n // 30) for n in range(120)]))
    found = find_trends(part)
    assert (found.earlier, found.later) == ("2000–2001", "2002–2003")
    assert cd.trends(part).attrs == {"missing": 0, "earlier": "2000–2001", "later": "2002–2003"}


def test_coauthors_are_grouped_by_their_papers_and_not_their_names(papers):
    for names in (cd.coauthors(papers), cd.read(cd.sample("papers"), column="authors")):
        teams = cd.detect(cd.network(names)).communities.values()
        assert all(len({name[2] for name in team}) == 1 for team in teams)


def test_context():
    texts = [
        "The cities grew. A city's soul, e.g. its art! Velocity fell.",
        "快递很快。请找13800000000取快递！宾馆不错",
        "No.",
    ]
    found = cd.read(pd.DataFrame({"title": ["One", "二", "City three"], "text": texts}), synonyms={"宾馆": "酒店"})
    table = cd.context(found, "city")
    assert table["sentence"].tolist() == ["The cities grew.", "A city's soul, e.g. its art!", "City three"]
    assert list(table) == ["title", "theme", "word", "sentence"] and table.index.tolist() == [1, 1, 3]
    assert cd.context(found, "快递")["sentence"].tolist() == ["快递很快。", "请找***取快递！"]
    assert cd.context(found, "酒店")["word"].tolist() == ["宾馆"]
    assert len(cd.context(found, "its  ART")) == len(cd.context(found, "快递", top=1)) == 1
    assert cd.context(found, "13800000000").empty and cd.context(found, "(.*").empty
    assert cd.context(corpus(9), "词1")["sentence"].str.startswith("词1").all()


def test_a_report_claims_what_passes_and_names_what_it_left_out(tmp_path):
    table = pd.read_csv(cd.sample("papers")[0], dtype=str)
    table.loc[:6, "年份"], table.loc[:2, "期刊类别"] = "", ""
    table = table.drop(table.index[table["年份"] == "2023"][10:])
    cd.Report(table, output_dir=tmp_path, by="期刊类别", lang="en", **QUICK).save()
    text = page_text(tmp_path)
    assert re.search(r"rising for 1 of the themes: theme \d “人工智能", text) and "慕课 (2014–2016" in text
    assert "A further 7 have no date" in text and "A further 3 have no value" in text
    assert "may not cover all of 2023" in text and not re.search("declin|decreas", text)
    assert re.search(r"核心期刊: theme \d “教育公平", text) and "Kleinberg, J." in text and "作者A甲" in text
    assert re.findall(r"(\d) (?:Findings|Change over time|Groups compared|Who publishes|Data and)", text)[:5] == list(
        "12345"
    )
    shuffled = table.assign(关键词=table["关键词"].sample(frac=1, random_state=0).to_numpy())
    cd.Report(shuffled, output_dir=tmp_path, lang="en", **QUICK).save()
    text = page_text(tmp_path)
    assert "No theme's share shows a trend" in text and not re.search(r"rising|falling|led by|becomes", text)
    assert "one of these columns: source, 期刊类别." in text


def test_the_authors_of_posts_are_not_listed(tmp_path):
    found = dated(["2020", "2021"] * 30, 作者=["nickname1", "nickname2", "nickname3"] * 20)
    cd.Report(found, output_dir=tmp_path, **QUICK).save()
    assert "Change over time" in page_text(tmp_path) and "nickname" not in page_text(tmp_path)


def test_a_workspace_has_a_sample_with_years_and_groups(home):
    done = command(
        "report", "模拟文献.csv", "--by", "期刊类别", "--periods", "2", "--lang", "zh", "--no-compare", cwd=home
    )
    folder = home / "data/processed/report"
    assert "由程序生成" in done.stdout and "由程序生成" in page_text(folder)[:200], done.stderr
    drawn = {path.stem for path in folder.glob("figures/*.png")}
    assert drawn >= {
        "periods",
        "trends",
        "bursts",
        "timeline",
        "overlay",
        "evolution",
        "crosstab",
        "groups",
        "coauthors",
    }
    sheets = pd.read_excel(folder / "results.xlsx", None, engine="openpyxl")
    assert not [title for table in sheets.values() for title in table if re.fullmatch("[a-z_]+", str(title))]
    assert list(sheets["分组比较"]) == ["主题", "分组", "篇数", "占比", "区间下限", "区间上限", "p 值"]


def test_real_data(shared):
    part = cd.detect(cd.read(shared / "exports/poverty"))
    assert cd.trends(part).set_index("theme")["trend"][theme_of(part, "精准扶贫")] == "rising"
    assert cd.bursts(part).iloc[0][["word", "end", "p_value"]].tolist() == ["精准扶贫", 2018, 0.005]
    words = cd.distinctive(cd.read(shared / "groups/takeaway_reviews.csv"), by="评价", top=5)
    assert {"小时", "难吃"} <= set(words.query("group == '差评' and p_value <= 0.05")["word"])


def test_a_period_with_too_little_for_k_chooses_its_number():
    part = cd.detect(cd.read(cd.sample("papers")), k=12)
    assert len(find_evolution(part, periods=6).period_sizes) == 6
