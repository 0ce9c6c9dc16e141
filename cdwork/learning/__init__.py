"""Learns the themes of a corpus from all its documents and words. docs/themes.md explains each step."""
