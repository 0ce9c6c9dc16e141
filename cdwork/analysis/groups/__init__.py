"""Differences between groups of documents."""
