"""From a user's files to a Corpus or a Network."""

from cdwork.readers.folders import exports
from cdwork.readers.sources import read

__all__ = ["exports", "read"]
