"""Results -> files for Excel, Gephi, VOSviewer and Pajek."""

from cdwork.export.files import save

__all__ = ["save"]
