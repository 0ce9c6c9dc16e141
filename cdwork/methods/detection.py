"""`detect`: runs a registered method, or gives back the themes that it found before."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from cdwork.graph.build import as_network, network, redrawn
from cdwork.messages import NOTHING, InputError, Text, unknown
from cdwork.methods import restoration
from cdwork.methods.names import with_names_of
from cdwork.methods.numbering import partition_of
from cdwork.methods.registry import DOCUMENT_METHOD, FAMILIES, METHODS, WORD_METHOD, Found, changed_options
from cdwork.model import Corpus, Network, Partition, Step
from cdwork.model.kept_themes import fingerprint, keeping
from cdwork.options import Count, Whole, checked, declared, with_defaults

if TYPE_CHECKING:
    import networkx as nx

OTHER_DATA = Text(
    "The kept themes are of other data than these files now hold, so the themes were found again.",
    "保留的主题与现有文件中的数据对应不上，因此重新划分了主题。",
)


@checked
def detect(
    net: "Network | Corpus | Partition | nx.Graph",
    method: str | None = None,
    *,
    seed: Whole = 0,
    weighted: bool = True,
    **options: object,
) -> Partition:
    """Find the communities of a network.

    Parameters
    ----------
    net
        A network, a networkx graph, or a corpus for its default network. Given a partition, it finds the themes
        again. A name then goes to the theme that shares two thirds of its documents, or else waits in `waiting`.
    method
        By default `document_themes` for keywords and text, and `smoothed_leiden` for a matrix or a graph.
    seed
        The random seed.
    weighted
        If false, every edge counts as 1, in the method and in the modularity.
    **options
        The method's own, which `available` lists. Both defaults take `k`, the number of themes.

    Returns
    -------
    Partition

    Examples
    --------
    >>> import networkx as nx
    >>> detect(nx.barbell_graph(3, 0)).labels.tolist()
    [1, 1, 1, 2, 2, 2]
    """
    return detected(net, Step("detect", {"method": method, "seed": seed, "weighted": weighted, **options}))


def detected(data: Any, step: Step) -> Partition:
    """The partition that a step "detect" gives: the themes that it has kept, or else those that its method finds."""
    net = _network_to_divide(data)
    kept = step.kept
    method, seed, options = _settled(net, step.options if kept is None else {"method": kept["method"], **step.options})
    part = None if kept is None else restoration.restored(net, method, options, seed, kept)
    if kept is None or part is None:
        part = FAMILIES[METHODS[method].family].find(net, method, options, seed)
        step = Step("detect", skipped=NOTHING if kept is None else OTHER_DATA)
    else:
        part = _with_details(part) if kept.get("details") else part
        changed = kept["data"] != fingerprint(net)
        account = restoration.account_of(kept, net.source.unit, changed)
        step = Step("detect", kept=kept, typed=step.typed, account=account, outdated=changed or "format" in kept)
    return _following(data, net, part, step)


def _network_to_divide(data: Any) -> Network:
    """After an edit, words that were drawn for the kept themes are chosen afresh."""
    net = as_network(data)
    found_in = data.unrevised.network if isinstance(data, Partition) and data.unrevised else net
    if net.whole is None or net.whole is net.corpus or net.whole is found_in.whole:
        return net
    fresh = network(net.whole, prune=None)
    return redrawn(net, fresh.corpus or net.whole, fresh.topic_model)


def _settled(net: Network, given: Mapping[str, Any]) -> tuple[str, int, dict[str, Any]]:
    """The method, the seed and every option, checked."""
    options = dict(given)
    method = options.pop("method", None)
    general = with_defaults(detect, {name: options.pop(name) for name in declared(detect) if name in options})
    if method is None:
        method = default_method(net) if options.get("vectors") is None else DOCUMENT_METHOD
    if not isinstance(method, str) or method not in METHODS:
        raise unknown(Text("method", "方法"), method, METHODS)
    for name in options.keys() - declared(METHODS[method].run):
        if others := [other for other, entry in METHODS.items() if name in declared(entry.run)]:
            raise InputError(
                f"{method} has no option {name!r}. These methods have it: {', '.join(others)}.",
                f"方法 {method} 没有 {name!r} 选项。有这个选项的方法是：{'、'.join(others)}。",
            )
    return method, general["seed"], {"weighted": general["weighted"], **with_defaults(METHODS[method].run, options)}


def _with_details(part: Partition) -> Partition:
    """A hierarchy or an embedding is not kept. Running the method gives it again, if that gives the same themes."""
    with suppress(InputError):
        again = part.family.find(part.network, part.method, part.options, part.seed)
        if again.network.words == part.network.words and np.array_equal(again.membership, part.membership):
            return replace(part, details=again.details, own_steps=again.own_steps, method_notes=again.method_notes)
    return part


def _following(data: Any, net: Network, part: Partition, step: Step) -> Partition:
    """The new partition with its steps, and with the names of any partition that it was found from."""
    method = {} if part.method == default_method(net) else {"method": part.method}
    seed = {"seed": part.seed} if part.seed else {}
    step = replace(step, options=method | seed | changed_options(part))
    if not isinstance(data, Partition):
        return replace(part, steps=(*net.steps, step))
    if not any(each.call == "detect" for each in data.steps[:-1]):  # nothing has been made of those themes
        return replace(part, steps=(*net.steps, step))
    part = replace(part, steps=(*keeping(data).steps, step))
    # Kept before any name is carried over, so that taking a name back takes it from these themes too.
    return with_names_of(data, keeping(part))


def default_method(net: Network) -> str:
    return WORD_METHOD if net.corpus is None or net.corpus.whole is None else DOCUMENT_METHOD


@checked
def cut(part: Partition, *, k: Count | None = None) -> Partition:
    """Another level of a result's hierarchy, without running the method again.

    Parameters
    ----------
    part
        The result of a method that gives a hierarchy, such as `girvan_newman`.
    k
        The number of communities. By default it is that of the best modularity.

    Returns
    -------
    Partition

    Examples
    --------
    >>> import networkx as nx
    >>> club = detect(nx.karate_club_graph(), "girvan_newman", weighted=False)
    >>> cut(club, k=3).sizes.tolist()
    [18, 15, 1]
    """
    if "hierarchy" not in part.details:
        raise InputError(
            f"{part.method} gives no hierarchy to cut. Girvan-Newman does.",
            f"方法 {part.method} 不产生可供切分的层次结构，Girvan-Newman 算法才会。",
        )
    found = Found(part.hierarchy.labels(k or part.hierarchy.best), {"hierarchy": part.hierarchy})
    level = partition_of(part.network, found, part.method, {**part.options, "k": k}, part.seed)
    return _following(part, part.network, level, Step("detect"))


def available() -> pd.DataFrame:
    """The methods, each with its idea and its options. All of them also take `seed` and `weighted`.

    Returns
    -------
    DataFrame
        A row for each method: title, idea, options and reference.

    Examples
    --------
    >>> available().loc["walktrap", "options"]
    'steps=4, k=None'
    """
    rows = {
        name: {
            "title": str(entry.title),
            "idea": str(entry.idea),
            "options": ", ".join(
                option if p.default is p.empty else f"{option}={p.default!r}"
                for option, p in declared(entry.run).items()
            ),
            "reference": entry.reference.set_in("en"),
        }
        for name, entry in METHODS.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("method")
