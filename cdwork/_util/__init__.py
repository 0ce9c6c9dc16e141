"""Plumbing that knows nothing of themes: numba, compiled libraries and the garbage collector."""
