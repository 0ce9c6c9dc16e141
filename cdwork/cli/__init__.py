"""The `cdwork` command: its flags, running a notebook, and a teacher's batch."""

from cdwork.cli.commands import main

__all__ = ["main"]
