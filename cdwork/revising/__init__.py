"""Partition -> Partition: the researcher's own names, merges, splits and moves."""

from cdwork.revising.revise import revise

__all__ = ["revise"]
