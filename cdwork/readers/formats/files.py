"""Loads a file, or the files in a zip, and turns their bytes into text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath

from cdwork.messages import InputError, Text
from cdwork.readers.limits import BYTES, MOST_BYTES, within

SUFFIXES = (
    *(".xlsx", ".xlsm", ".xls", ".csv", ".tsv", ".txt", ".docx"),
    *(".ris", ".bib", ".ciw", ".nbib", ".enw"),
    *(".edges", ".edgelist", ".gml", ".graphml", ".gexf", ".net", ".paj", ".zip"),
)
# Files that may well hold documents, so that passing over one must be said.
UNREAD_SUFFIXES = (
    ".doc",
    ".wps",
    ".rtf",
    ".pdf",
    ".caj",
    ".xml",
    ".json",
    ".jsonl",
    ".htm",
    ".html",
    ".ods",
    ".xlsb",
    ".et",
    ".rar",
    ".7z",
)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252"]
NOT_DATA = re.compile(r"\.|~\$|__MACOSX|(readme|licen[cs]e|说明)(\.|$)", re.IGNORECASE)
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeError)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    folder: str = ""  # the subfolder that it lies in, under the folder or zip that was given

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def empty_error(self) -> InputError:
        return InputError(f"{self.name} is empty.", f"{self.name} 是空的。")

    def encoding(self) -> str:
        import chardet

        # A matrix's counts would drown its few words, and a file's first accent may come near its end.
        words = re.sub(rb",[\d,.\r\n]{20,}|\t[\d\t.\r\n]{20,}|;[\d;,.\r\n]{20,}", b",", self.data)
        guess = chardet.detect(words, max_bytes=len(words) + 1, include_encodings=ENCODINGS, compat_names=False)
        found = guess["encoding"]
        if found is None:
            raise InputError(
                f"{self.name} is not a table, a text or a graph. Save it as xlsx or csv.",
                f"{self.name} 不是表格、文本或图数据。请另存为 xlsx 或 csv。",
            )
        return found

    def text(self, encoding: str) -> str:
        with self._opened(encoding) as text:
            return text.read().replace("\ufeff", "")  # files that were joined end to end have a BOM at each joint

    def lines(self, encoding: str) -> Iterator[str]:
        """The text a line at a time, so that a large file is never held twice."""
        with self._opened(encoding) as text:
            yield text.readline().removeprefix("\ufeff")
            yield from text

    @contextmanager
    def _opened(self, encoding: str) -> Iterator[io.TextIOWrapper]:
        try:
            with io.TextIOWrapper(io.BytesIO(self.data), encoding) as text:
                yield text
        except UnicodeError:
            raise InputError(
                f"{self.name} is not all {encoding} text. Save it as UTF-8, or name its encoding "
                "with the option encoding, such as utf-8 or gb18030.",
                f"{self.name} 不全是 {encoding} 编码的文本。请另存为 UTF-8，或用 encoding 选项指明编码，"
                "如 utf-8 或 gb18030。",
            ) from None
        except LookupError:
            raise InputError(
                f"Unknown encoding {encoding!r}. Try utf-8, gb18030, big5 or utf-16.",
                f"没有 {encoding!r} 这种编码。可以试试 utf-8、gb18030、big5 或 utf-16。",
            ) from None


def load(path: Path, folder: str = "") -> list[File]:
    """The file, or the files in it if it is a zip. One of a kind that is never read comes with no data."""
    with system_faults(path):
        within(path.name, path.stat().st_size, MOST_BYTES, BYTES)
        file = File(path.name, path.read_bytes(), folder)
    if file.suffix != ".zip":
        return [file]
    with archive(file) as packed:
        members = {PurePath(name): entry for name, entry in sorted(_members(packed), key=lambda member: member[0])}
        data = [name for name in members if is_data(name, SUFFIXES)]
        if not data:
            raise InputError(
                f"{file.name} holds no data files ({', '.join(SUFFIXES[:-1])}).",
                f"{file.name} 中没有数据文件（{'、'.join(SUFFIXES[:-1])}）。",
            )
        return [
            File(name.name, packed.read(entry) if is_data(name, SUFFIXES) else b"", name.parent.name)
            for name, entry in members.items()
            if is_data(name, SUFFIXES + UNREAD_SUFFIXES)
        ]


@contextmanager
def archive(file: File) -> Iterator[zipfile.ZipFile]:
    """A zip or an xlsx, opened once its unpacked size is known to be safe."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as packed:
            if any(entry.header_offset < 0 for entry in packed.filelist):
                raise zipfile.BadZipFile  # bytes are missing, which zipfile would find only on seeking
            size = sum(entry.file_size for entry in packed.filelist)
            within(file.name, size, MOST_BYTES, Text("bytes unpacked", "解压后的字节数"))
            yield packed
    except ZIP_FAULTS:
        raise InputError(
            f"{file.name} is damaged or has a password. Download or save it again.",
            f"{file.name} 已损坏或设有密码。请重新下载或保存。",
        ) from None


def _members(packed: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    for entry in packed.filelist:
        name = entry.filename
        if not entry.flag_bits & 0x800 and not name.isascii():
            # Chinese Windows writes names in GBK, and zipfile takes them for code page 437.
            raw = File(name, name.encode("cp437"))
            name = raw.data.decode(raw.encoding(), "replace")
        yield name.replace("\\", "/"), entry


def is_data(path: PurePath, suffixes: tuple[str, ...]) -> bool:
    return path.suffix.lower() in suffixes and not any(NOT_DATA.match(part) for part in path.parts)


@contextmanager
def system_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot open {path}: {error.strerror}. If Excel has it open, close it.",
            f"无法打开 {path}（{error.strerror}）。如果它正在 Excel 中打开，请先关闭。",
        ) from None
