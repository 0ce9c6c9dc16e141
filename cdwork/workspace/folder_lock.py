"""Two runs that write to one folder take turns, so that their files never mix."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def turn(folder: Path) -> Iterator[None]:
    """Wait for the folder, and hold it. The system frees it if the run is killed. Turns cannot be nested."""
    from filelock import FileLock  # slow to load, and a single file needs no turn

    key = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
    with FileLock(Path(tempfile.gettempdir(), f"cdwork-{key}.lock")):
        yield
