"""From a user's files to a Corpus or a Network."""

from cdwork.readers.folders import exports

__all__ = ["exports"]
