"""Finds the files of an export, on disk or in a zip, and turns their bytes into text."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath

from cdwork import manifest
from cdwork.messages import InputError
from cdwork.readers.limits import MOST_BYTES, within

PathLike = str | os.PathLike[str]
SUFFIXES = ".xlsx .xlsm .xls .csv .tsv .txt .edges .edgelist .gml .graphml .gexf .net .paj .zip".split()  # noqa: SIM905
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252"]
GOOSEEKER_TABLE = re.compile("(共词矩阵|共现矩阵|选词矩阵|选词匹配|分词效果|选词结果|词频)表?")
NOT_DATA = re.compile(r"\.|~\$|__MACOSX|(readme|licen[cs]e|说明)(\.|$)", re.IGNORECASE)
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeError)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def encoding(self) -> str:
        import chardet

        # A matrix's counts would drown its few words, and a file's first accent may come near its end.
        words = re.sub(rb",[\d,.\r\n]{20,}|\t[\d\t.\r\n]{20,}|;[\d;,.\r\n]{20,}", b",", self.data)
        guess = chardet.detect(words, max_bytes=len(words) + 1, include_encodings=ENCODINGS, compat_names=False)
        found = guess["encoding"]
        if found is None:
            raise InputError(f"{self.name} is not a table, a text or a graph. Save it as xlsx or csv.")
        return found

    def lines(self, encoding: str) -> Iterator[str]:
        """The text a line at a time, so that a large file is never held twice."""
        try:
            with io.TextIOWrapper(io.BytesIO(self.data), encoding) as text:
                yield text.readline().removeprefix("\ufeff")
                yield from text
        except UnicodeError:
            raise InputError(
                f"{self.name} is not all {encoding} text. Save it as UTF-8, or name its encoding "
                "with the option encoding, such as utf-8 or gb18030."
            ) from None
        except LookupError:
            raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, gb18030, big5 or utf-16.") from None


def exports(paths: PathLike | Iterable[PathLike]) -> list[list[Path]]:
    """Split files and folders into exports, each of which `read` takes as one input.

    A zip or a subfolder is one export. GooSeeker tables belong together when their names differ only
    by the table's name, as 共词矩阵-评论.xlsx and 选词矩阵-评论.xlsx do. Any other file stands alone.
    """
    groups: dict[object, list[Path]] = {}
    for given in as_paths(paths):
        for path in _entries(given) if given.is_dir() else [given]:
            project, tables = GOOSEEKER_TABLE.subn("", path.stem)
            loose = tables and path.is_file() and path.suffix.lower() != ".zip"
            key = (path.parent, re.sub(r"[\W_]+", " ", project).strip()) if loose else path
            if path not in groups.setdefault(key, []):
                groups[key].append(path)
    return list(groups.values())


def as_paths(source: PathLike | Iterable[PathLike]) -> list[Path]:
    """Paths that exist. A folder among them holds data."""
    paths = []
    for item in source if isinstance(source, Iterable) and not isinstance(source, str) else [source]:
        if not isinstance(item, str | os.PathLike) or item == "":
            raise InputError(f"Expected a file, a folder, a list of files or a DataFrame, not {item!r:.60}.")
        # Windows' "Copy as path" adds the quotes.
        path = Path(os.path.expanduser(os.fspath(item).strip('"')))  # noqa: PTH111
        with _system_faults(path):
            if not path.exists():
                raise InputError(f"There is no file or folder {path}.")
            if path.is_dir() and not _entries(path):
                raise InputError(f"The folder {path} holds no data files ({', '.join(SUFFIXES)}).")
        paths.append(path)
    if not paths:
        raise InputError("The list of files to read is empty.")
    return paths


def data_files(path: Path) -> list[Path]:
    """The file itself, or every data file under the folder."""
    return [file for entry in _entries(path) for file in data_files(entry)] if path.is_dir() else [path]


def load(path: Path) -> list[File]:
    """The file, or the data files in it if it is a zip."""
    with _system_faults(path):
        within(path.name, path.stat().st_size, MOST_BYTES, "bytes")
        file = File(path.name, path.read_bytes())
    if file.suffix != ".zip":
        return [file]
    with archive(file) as packed:
        members = {name: entry for name, entry in _members(packed) if _is_data(PurePath(name))}
        if not members:
            raise InputError(f"{file.name} holds no data files ({', '.join(SUFFIXES[:-1])}).")
        return [File(PurePath(name).name, packed.read(members[name])) for name in sorted(members)]


@contextmanager
def archive(file: File) -> Iterator[zipfile.ZipFile]:
    """A zip or an xlsx, opened once its unpacked size is known to be safe."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as packed:
            within(file.name, sum(entry.file_size for entry in packed.filelist), MOST_BYTES, "bytes unpacked")
            yield packed
    except ZIP_FAULTS:
        raise InputError(f"{file.name} is damaged or has a password. Download or save it again.") from None


def _members(packed: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    for entry in packed.filelist:
        name = entry.filename
        if not entry.flag_bits & 0x800 and not name.isascii():
            # Chinese Windows writes names in GBK, and zipfile takes them for code page 437.
            raw = File(name, name.encode("cp437"))
            name = raw.data.decode(raw.encoding(), "replace")
        yield name.replace("\\", "/"), entry


def _is_data(path: PurePath) -> bool:
    return path.suffix.lower() in SUFFIXES and not any(NOT_DATA.match(part) for part in path.parts)


def _entries(folder: Path) -> list[Path]:
    with _system_faults(folder):
        ours = manifest.written(folder)
        return [
            path
            for path in sorted(folder.iterdir())
            if not NOT_DATA.match(path.name)
            and (_entries(path) if path.is_dir() else path.suffix.lower() in SUFFIXES and path.name not in ours)
        ]


@contextmanager
def _system_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}. If Excel has it open, close it.") from None
