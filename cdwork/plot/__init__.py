"""Figures. Each function returns a matplotlib Figure, whose `table` holds the numbers that it draws."""

from cdwork.plot.clouds import cloud
from cdwork.plot.curves import levels, lines, losses, significance
from cdwork.plot.differences import crosstab, distinctive, groups
from cdwork.plot.flows import evolution
from cdwork.plot.grids import agreement, heatmap, memberships, sweep
from cdwork.plot.maps import embedding, mds, strategic
from cdwork.plot.networks import network, panels, pruning, stages, trace
from cdwork.plot.time import bursts, periods, trends
from cdwork.plot.trees import dendrogram
from cdwork.plot.words_in_time import overlay, timeline

__all__ = [
    "agreement",
    "bursts",
    "cloud",
    "crosstab",
    "dendrogram",
    "distinctive",
    "embedding",
    "evolution",
    "groups",
    "heatmap",
    "levels",
    "lines",
    "losses",
    "mds",
    "memberships",
    "network",
    "overlay",
    "panels",
    "periods",
    "pruning",
    "significance",
    "stages",
    "strategic",
    "sweep",
    "timeline",
    "trace",
    "trends",
]
