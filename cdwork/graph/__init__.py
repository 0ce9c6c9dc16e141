"""Corpus -> Network: association measures, pruning, modularity and benchmark graphs."""
