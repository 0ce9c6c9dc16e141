"""Learns the themes of a corpus from all its documents and words. docs/texts.md explains each step."""
