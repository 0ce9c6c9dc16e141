"""From a user's files to a Corpus or a Network."""

from cdwork.readers.editing import edit
from cdwork.readers.folders import exports
from cdwork.readers.reading import read

__all__ = ["edit", "exports", "read"]
