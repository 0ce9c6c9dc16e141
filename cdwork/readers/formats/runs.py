"""Takes the counts off the ends of a large csv's lines, with no string made for each of its millions of cells."""

import numpy as np
from scipy import sparse

from cdwork._util.jit import kernel
from cdwork.readers.formats.tables import TAKEN

ZERO, NINE, NEWLINE, RETURN = b"09\n\r"
STAND_IN = ord(TAKEN)
MOST_DIGITS = 9


def without_counts(data: bytes, mark: str, width: int) -> tuple[bytes, sparse.csr_array]:
    """The text with a stand-in wherever a line ends in `width` cells of whole numbers or blanks, and those numbers."""
    text = np.frombuffer(data, np.uint8)
    most = len(data) // width + 1  # the lines that can end so
    rest, starts = np.empty(len(text), np.uint8), np.zeros(most + 1, np.int32)
    most_entries = len(data) - data.count(b"0") - data.count(mark.encode())
    places, values = np.empty(most_entries, np.int32), np.empty(most_entries, np.int32)
    length, rows = _take_counts(text, ord(mark), width, rest, starts, places, values)
    entries = starts[rows]
    parts = values[:entries].astype(float), width - 1 - places[:entries], starts[: rows + 1]
    return rest[:length].tobytes(), sparse.csr_array(parts, shape=(rows, width)).sorted_indices()


@kernel
def _take_counts(
    text: np.ndarray,
    mark: int,
    width: int,
    rest: np.ndarray,
    starts: np.ndarray,
    places: np.ndarray,
    values: np.ndarray,
) -> tuple[int, int]:
    """Each line is read from its end, so `places` count from the right."""
    start = length = rows = 0
    while start < len(text):
        end = start
        while end < len(text) and text[end] != NEWLINE:
            end += 1
        stop = end - 1 if end > start and text[end - 1] == RETURN else end
        at, entry, cell, value, unit = stop, starts[rows], 0, 0, 1
        while cell < width and at > start:
            at -= 1
            if text[at] == mark:
                if value:
                    places[entry], values[entry] = cell, value
                    entry += 1
                cell, value, unit = cell + 1, 0, 1
            elif ZERO <= text[at] <= NINE and unit < 10**MOST_DIGITS:
                value, unit = value + unit * (text[at] - ZERO), 10 * unit
            else:
                break
        taken = cell == width and stop - at > width  # not if they are all blank
        for position in range(start, at + 1 if taken else stop):
            rest[length] = text[position]
            length += 1
        if taken:
            rest[length], starts[rows + 1] = STAND_IN, entry
            length, rows = length + 1, rows + 1
        if end < len(text):
            rest[length] = NEWLINE
            length += 1
        start = end + 1
    return length, rows
