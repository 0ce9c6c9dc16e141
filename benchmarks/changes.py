"""How often trends, bursts and differences are claimed where years and groups mean nothing, and where some are planted.

calibration.py runs this as its check `changes`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import cdwork as cd

Random = np.random.Generator
KINDS = {
    "trend": lambda part, by: cd.trends(part),
    "burst": lambda part, by: cd.bursts(part),
    "evolution": lambda part, by: cd.evolution(part, periods=2),
    "difference": lambda part, by: cd.crosstab(part, by=by),
    "word": lambda part, by: cd.distinctive(part, by=by),
}


def generated(random: Random, documents: int, shares: list[float], lift: float = 1, new: bool = False) -> cd.Partition:
    """Five themes over twelve years. By `lift`, one theme rises, one word bursts, and one theme leans to a group.

    A `new` theme has documents only in the last three years.
    """
    years = random.choice(12, documents, p=(weights := 1.3 ** np.arange(12)) / weights.sum())
    groups, ranks = random.choice(len(shares), documents, p=shares), 1 / (np.arange(40) + 2)
    odds = np.ones((documents, 5))
    odds[:, 0], odds[:, 1] = lift ** ((years - 8) / 4), np.where(groups == 0, lift, 1)
    odds[:, 2] = np.where(new & (years < 9), 0, 1)
    topics = (odds.cumsum(axis=1) < random.random((documents, 1)) * odds.sum(axis=1, keepdims=True)).sum(axis=1)
    bursting = random.random(documents) < 0.03 * np.where(np.isin(years, (7, 8)), lift**2, 1)
    keywords = [
        [f"{'abcde'[topic] * 3}{word}" for word in random.choice(40, random.integers(2, 7), p=ranks / ranks.sum())]
        + ["sudden"] * int(burst)
        for topic, burst in zip(topics, bursting, strict=True)
    ]
    table = pd.DataFrame({"keywords": map("; ".join, keywords), "year": 2010 + years, "group": groups})
    return cd.detect(cd.read(table))


def shuffled(part: cd.Partition, random: Random) -> cd.Partition:
    """The same themes, with the records dealt out at random. Themes are found without them, so they need no rerun."""
    net = part.network
    records = net.whole.record_table.sample(frac=1, random_state=random).reset_index(drop=True)
    corpus = replace(net.corpus, record_table=records, whole=replace(net.whole, record_table=records))
    return replace(part, network=replace(net, corpus=corpus))


def cases(data: Path) -> Iterator[tuple[str, str, Callable[[Random], cd.Partition]]]:
    yield "noise, 600 documents, 2 groups", "group", lambda random: generated(random, 600, [0.5, 0.5])
    yield "noise, 150 documents, rare groups", "group", lambda random: generated(random, 150, [0.8, 0.1, 0.07, 0.03])
    for name, by in (("exports/poverty", "source"), ("groups/takeaway_reviews.csv", "评价")):
        if (data / name).exists():
            part = cd.detect(cd.read(data / name))
            yield f"{Path(name).stem}, shuffled", by, lambda random, part=part: shuffled(part, random)
    for lift in (2, 3):
        yield f"planted, {lift} times, 600 documents", "group", lambda r, lift=lift: generated(r, 600, [0.5, 0.5], lift)
    yield "planted, a new theme, 600 documents", "group", lambda random: generated(random, 600, [0.5, 0.5], new=True)


def changes(corpora: int, data: Path) -> None:
    print(f"{'Share of corpora with any claim of a':40}", *(f"{kind:>10}" for kind in KINDS))
    for number, (name, by, make) in enumerate(cases(data)):
        claims = []
        for seed in range(corpora):
            part = make(np.random.default_rng([number, seed]))
            kinds = KINDS if "year" in part.network.whole.record_table else ("difference", "word")
            claims.append({kind: (KINDS[kind](part, by)["p_value"] <= 0.05).any() for kind in kinds})
        found = pd.DataFrame(claims).mean().reindex(KINDS)
        print(f"{name:40}", *(f"{share:10.3f}" for share in found), flush=True)
