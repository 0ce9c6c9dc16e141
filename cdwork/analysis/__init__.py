"""Partition -> tables: scores, comparison, evidence and themes."""
