"""Results -> files for Excel, Gephi, VOSviewer and Pajek."""

from cdwork.export.saving import save

__all__ = ["save"]
