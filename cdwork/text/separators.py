"""Splits a cell that lists its words: keywords, or text that is already segmented."""

import re
from collections.abc import Callable

from cdwork.text.cleaning import HAN, HAN_RANGE, is_chinese

Cut = Callable[[str], list[str]]
SEMICOLON = re.compile("[;；\n]")
COMMA = re.compile("[,，、]")
BAR = re.compile("[|\t]")
FIXED = {"names": SEMICOLON, "matched": re.compile("[,，、;；\n]")}
# A slash or a space can be part of a Latin keyword, as in TCP/IP and Web 2.0.
BESIDE_CHINESE = re.compile(rf"(?<=[{HAN_RANGE}])[/\s]+|(?<![/\s])[/\s]+(?=[{HAN_RANGE}])")
SENTENCE_END = re.compile(f"[{HAN_RANGE}]{{4}}[。！？]")
TAGGED = re.compile("/[a-z]{1,5}$")  # 酒店/n, as taggers write it
PYTHON_LIST = re.compile(r"""\[\s*(['"].*['"])?\s*\]""", re.DOTALL)  # as pandas saves a column of lists
QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def is_listed(sample: list[str]) -> bool:
    """Whether short words stand between separators, in place of sentences."""
    text = "\n".join(sample)
    if all(map(PYTHON_LIST.fullmatch, sample)):
        return True
    if is_chinese(sample):
        if 3 * sum(map(bool, map(SENTENCE_END.search, sample))) > len(sample):
            return False
        # Commas part the clauses of Chinese prose too, but a clause is longer than a word.
        marks = r"[;；\s]+" if re.search("[。！？]", text) else r"[;；,，、/|\s]+"
        pieces = [piece for piece in re.split(marks, text) if HAN.search(piece)]
        length = sum(len(HAN.findall(piece)) for piece in pieces) / len(pieces)
        return len(pieces) > 1.2 * len(sample) and length <= (6 if 2 * text.count(";") > len(sample) else 4)
    pieces = re.split("[;|\n]+", text)
    if len(pieces) > 1.5 * len(sample) and len(text.split()) <= 4 * len(pieces):
        return True
    words = text.lower().split()
    common = sum(each in ("the", "of", "and", "to", "a", "in", "is", "was", "i", "it") for each in words)
    return 30 * common < len(words) and not re.search(r"\w[.!?](\s|$)|[。！？]", text)


def splitter(sample: list[str], kind: str, separator: str | None) -> Cut:
    """A function from a cell to its words, not yet trimmed. `sample` shows the habits of the cell's column."""
    if separator is not None:
        return re.compile(re.escape(separator)).split
    if kind in FIXED:
        return FIXED[kind].split
    if all(map(PYTHON_LIST.fullmatch, sample)):
        return lambda cell: [single or double for single, double in QUOTED.findall(cell)]
    return _keywords(sample) if kind == "keywords" else _segments(sample)


def _keywords(sample: list[str]) -> Cut:
    """Each cell is split at the surest separator that it has, since one column can mix several."""
    semicolons = 4 * sum(map(bool, map(SEMICOLON.search, sample))) > sum(map(bool, map(COMMA.search, sample)))
    slashes = 2 * sum("/" in cell and not SEMICOLON.search(cell) for cell in sample) > len(sample)

    def split(cell: str) -> list[str]:
        pieces = SEMICOLON.split(cell.strip(";； "))
        if len(pieces) > 1:
            return pieces
        (cell,), chinese = pieces, HAN.search(cell)
        if BAR.search(cell):
            return BAR.split(cell)
        if slashes and "/" in cell:
            return cell.split("/")
        pieces = COMMA.split(cell)
        # Among semicolons, one comma is more likely part of a keyword, as in "Korea, South".
        if len(pieces) > (2 if semicolons and not chinese else 1):
            return pieces
        return BESIDE_CHINESE.split(cell)

    return split


def _segments(sample: list[str]) -> Cut:
    """One program wrote the whole column, so one separator is the rule."""
    spaced = sum(bool(re.search("[ \u3000]", cell)) for cell in sample)
    if spaced and all(TAGGED.search(piece) for cell in sample for piece in cell.split()):
        return lambda cell: [TAGGED.sub("", piece) for piece in cell.split()]
    # Punctuation survives segmentation as words of its own, with spaces on both sides.
    glued = {m: sum(bool(re.search(rf"\S[{m}]", cell)) for cell in sample) for m in (";；", ",，、", "\t", "|", "/")}
    main = max(glued, key=glued.__getitem__)
    if 2 * glued[main] <= spaced:
        return lambda cell: cell.replace(";", " ").split()
    marks = re.compile(f"[{main};；\n]")

    def split(cell: str) -> list[str]:
        pieces = marks.split(cell)
        return pieces if len(pieces) > 1 else BESIDE_CHINESE.split(cell)

    return split
