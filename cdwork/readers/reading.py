"""`read`, first form: the two matrices."""

import hashlib
from dataclasses import replace
from typing import Any

from cdwork.messages import InputError
from cdwork.model import Corpus, Network
from cdwork.options import checked
from cdwork.readers import delimited, files, layouts, matrices, workbooks
from cdwork.readers.choices import Choices
from cdwork.readers.combining import combine


@checked
def read(source: Any, *, sheet: str | int | None = None, directed: bool | None = None) -> Corpus | Network:
    """Read a co-word matrix, a selection matrix or both."""
    choices, parts = Choices(directed=directed), []
    loaded = [f for path in files.as_paths(source) for p in files.data_files(path) for f in files.load(p)]
    for file in loaded:
        book = file.data.startswith((workbooks.XLSX, workbooks.XLS))
        for table in (
            workbooks.sheets(file, sheet) if book else delimited.readings(file, file.encoding(), None)
        ):
            if (kind := layouts.recognise(table)) in ("coword", "selection"):
                parts.append(getattr(matrices, str(kind))(table, choices))
                break
        else:
            raise InputError(f"{file.name} is not a co-word or selection matrix.")
    data = combine(parts)
    hashes = tuple((file.name, hashlib.sha256(file.data).hexdigest()) for file in loaded)
    return replace(data, source=replace(data.source, files=hashes))
