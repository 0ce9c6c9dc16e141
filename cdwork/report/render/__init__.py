"""Blocks as a notebook's outputs, a web page and a Word file."""
