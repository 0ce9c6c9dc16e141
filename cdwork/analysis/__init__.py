"""Partition -> tables, with no prose: themes, documents, time, groups and the literature."""
