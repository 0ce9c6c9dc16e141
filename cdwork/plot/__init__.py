"""Figures. Each function returns a matplotlib Figure, whose `table` holds the numbers that it draws."""

from cdwork.plot.curves import levels, lines, losses, significance
from cdwork.plot.grids import agreement, heatmap, memberships, sweep
from cdwork.plot.maps import embedding, mds, strategic
from cdwork.plot.networks import network, panels, pruning, stages, trace
from cdwork.plot.trees import dendrogram

__all__ = [
    "agreement",
    "dendrogram",
    "embedding",
    "heatmap",
    "levels",
    "lines",
    "losses",
    "mds",
    "memberships",
    "network",
    "panels",
    "pruning",
    "significance",
    "stages",
    "strategic",
    "sweep",
    "trace",
]
