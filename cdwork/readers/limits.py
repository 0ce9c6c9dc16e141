"""The sizes past which a file is refused rather than left to exhaust the memory."""

from cdwork.messages import InputError

MOST_BYTES = 2_000_000_000  # of one export, once unpacked
MOST_SHEET_CELLS = 50_000_000  # calamine allocates a sheet's whole bounding box
MOST_COWORD_WORDS = 10_000
MOST_NODES = 10_000_000
MOST_DISTINCT_WORDS = 3_000_000


def within(name: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"{name} is too large: it has {amount:,} {unit}, and the limit is {limit:,}.")
