"""LFR benchmark graphs: power-law degrees and community sizes, with a chosen share of outside edges."""

import numpy as np

from cdwork.messages import InputError, Text
from cdwork.model import Network, Source
from cdwork.options import Count, Positive, Share, Whole, checked

REWIRING_ROUNDS = 200


@checked
def lfr(
    *,
    n: Count = 1000,
    mu: Share = 0.3,
    mean_degree: Positive = 5,
    max_degree: Count = 25,
    min_size: Count = 10,
    max_size: Count = 100,
    degree_exponent: Positive = 2,
    size_exponent: Positive = 1,
    seed: Whole = 0,
) -> tuple[Network, dict[int, int]]:
    """Make an LFR benchmark graph [1]_, whose communities are known.

    Parameters
    ----------
    n : int, default 1000
        The number of nodes.
    mu : float, default 0.3
        The share of edges that join two communities. A higher one makes the communities harder to find.
    mean_degree : float, default 5
        The mean number of a node's edges to aim for.
    max_degree : int, default 25
        The most edges that a node may have. It must be above `mean_degree` and below `n`.
    min_size, max_size : int, default 10 and 100
        The fewest and the most nodes in a community. `max_size` must be below `n`.
    degree_exponent, size_exponent : float, default 2 and 1
        The exponents of the power laws that the degrees and the communities' sizes follow.
    seed : int, default 0
        The same seed gives the same graph.

    Returns
    -------
    net : Network
        The graph. Its nodes are numbered from 0, and every edge has the weight 1.
    truth : dict
        Each node's planted community, numbered from 1, for `cdwork.evaluate`.

    Examples
    --------
    >>> import cdwork as cd
    >>> net, truth = cd.lfr(n=200, mu=0.1, max_size=40)
    >>> between = [truth[source] != truth[target] for source, target, _ in net.edges().itertuples(index=False)]
    >>> len(truth), round(sum(between) / len(between), 2)
    (200, 0.1)

    References
    ----------
    .. [1] Lancichinetti, A., Fortunato, S. and Radicchi, F. (2008). Benchmark graphs for testing community detection
       algorithms. Physical Review E, 78(4), 046110.
    """
    if not 1 <= mean_degree < max_degree < n:
        raise InputError("lfr needs 1 <= mean_degree < max_degree < n.", "lfr 要求 1 <= mean_degree < max_degree < n。")
    if not min_size <= max_size < n or -(-n // max_size) > n // min_size:
        raise InputError(
            f"{n} nodes cannot form several communities of {min_size} to {max_size} nodes.",
            f"{n} 个节点无法组成多个规模在 {min_size} 到 {max_size} 之间的社区。",
        )
    random = np.random.default_rng(seed)
    degrees = _degrees(random, n, mean_degree, max_degree, degree_exponent)
    # Rounding at random keeps mu right at low degree, where rounding up would overshoot it.
    inside = _rounded(random, (1 - mu) * degrees)
    community = _assign(random, inside, _sizes(random, n, min_size, max_size, size_exponent))
    within = _wire(random, inside, community, community, same=True)
    between = _wire(random, degrees - inside, np.zeros(n, dtype=int), community, same=False)
    # Ends that found no partner leave one kind of edge short; trimming the other restores mu.
    total = min(len(within) / (1 - mu) if mu < 1 else np.inf, len(between) / mu if mu else np.inf)
    ends = np.vstack(
        [_thinned(random, edges, round(total * share), degrees) for edges, share in ((within, 1 - mu), (between, mu))]
    )
    source = Source(f"LFR graph (μ = {mu:g})", Text("a benchmark graph", "基准图"))
    net = Network.from_edges(range(n), ends, np.ones(len(ends)), source=source)
    return net, dict(enumerate((community + 1).tolist()))


def _power_law(quantiles: np.ndarray, low: float, high: float, exponent: float) -> np.ndarray:
    if exponent == 1:
        return low * (high / low) ** quantiles
    power = 1 - exponent
    return (low**power + quantiles * (high**power - low**power)) ** (1 / power)


def _rounded(random: np.random.Generator, values: np.ndarray) -> np.ndarray:
    """Each value rounded up or down, with the sum kept."""
    return np.diff(np.floor(np.r_[0, np.cumsum(values)] + random.random())).astype(int)


def _degrees(random: np.random.Generator, n: int, mean: float, most: int, exponent: float) -> np.ndarray:
    quantiles, low, high = random.random(n), 1.0, mean
    for _ in range(30):
        least = (low + high) / 2
        degrees = _power_law(quantiles, least, most, exponent)
        low, high = (least, high) if degrees.mean() < mean else (low, least)
    return _rounded(random, degrees)


def _sizes(random: np.random.Generator, n: int, low: int, high: int, exponent: float) -> np.ndarray:
    drawn = np.rint(_power_law(random.random(n // low), low, high, exponent)).astype(int)
    count = max(np.searchsorted(np.cumsum(drawn), n), -(-n // high))
    sizes = drawn[:count]
    while gap := n - sizes.sum():
        room = np.flatnonzero(sizes < high if gap > 0 else sizes > low)
        sizes[random.permutation(room)[: abs(gap)]] += np.sign(gap)
    return sizes


def _assign(random: np.random.Generator, inside: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Give each node a random seat in a community that can hold its inside edges, the neediest first."""
    seats = np.repeat(np.arange(len(sizes)), sizes)
    community = np.empty(len(inside), dtype=int)
    for need in np.unique(inside)[::-1]:
        nodes = np.flatnonzero(inside == need)
        fitting = np.flatnonzero(sizes[seats] > need)
        if len(fitting) < len(nodes):
            fitting = np.argsort(-sizes[seats], kind="stable")[: len(nodes)]
        taken = random.permutation(fitting)[: len(nodes)]
        community[nodes], seats = seats[taken], np.delete(seats, taken)
    return community


def _wire(
    random: np.random.Generator, stubs: np.ndarray, pool: np.ndarray, community: np.ndarray, same: bool
) -> np.ndarray:
    """Pair edge ends at random within each pool, and deal again those that made a loop or a repeat."""
    n = len(stubs)
    loose, keys = np.repeat(np.arange(n), stubs), np.empty(0, dtype=np.int64)
    for _ in range(REWIRING_ROUNDS):
        loose = loose[np.argsort(pool[loose] + random.random(len(loose)))]
        place = np.arange(len(loose)) - np.searchsorted(pool[loose], pool[loose])
        left = np.flatnonzero((place[:-1] % 2 == 0) & (pool[loose[:-1]] == pool[loose[1:]]))
        low, high = np.sort([loose[left], loose[left + 1]], axis=0)
        new, first = np.unique(low * n + high, return_index=True)
        fine = (low != high)[first] & ((community[low] == community[high])[first] == same)
        fine &= np.searchsorted(keys, new) == np.searchsorted(keys, new, side="right")
        keys = np.insert(keys, np.searchsorted(keys, new[fine]), new[fine])
        loose = np.delete(loose, np.r_[left[first[fine]], left[first[fine]] + 1])
        if not fine.any():
            break
    return np.column_stack(np.divmod(keys, n))


def _thinned(random: np.random.Generator, edges: np.ndarray, count: int, degrees: np.ndarray) -> np.ndarray:
    """`count` of the edges, dropping first those between well-connected nodes so that none is cut off."""
    spare = degrees[edges].min(axis=1, initial=len(degrees)) * (1 + random.random(len(edges)))
    return edges[np.argsort(spare)[:count]]
