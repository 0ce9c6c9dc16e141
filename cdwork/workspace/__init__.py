"""A user's folder: its paths, its studies, the files that come with cdwork, and writing there safely."""

from cdwork.workspace.bundled import BUNDLE, create, if_sample, sample
from cdwork.workspace.paths import (
    default_input,
    find,
    help_finding,
    names_a_file,
    output_file,
    output_folder,
    raw_files,
    raw_folder,
    root,
    shown,
    typed,
)

__all__ = [
    "BUNDLE",
    "create",
    "default_input",
    "find",
    "help_finding",
    "if_sample",
    "names_a_file",
    "output_file",
    "output_folder",
    "raw_files",
    "raw_folder",
    "root",
    "sample",
    "shown",
    "typed",
]
