"""The sizes past which a file is refused rather than left to exhaust the memory."""

from cdwork.messages import InputError, Text

MOST_BYTES = 2_000_000_000  # of one export, once unpacked
MOST_SHEET_CELLS = 50_000_000  # calamine allocates a sheet's whole bounding box
MOST_COWORD_WORDS = 10_000
MOST_NODES = 10_000_000
MOST_UNLISTED_NODES = 100_000  # that a Pajek file may declare beyond its own length
MOST_DISTINCT_WORDS = 3_000_000
BYTES, NODES = Text("bytes", "字节数"), Text("nodes", "节点数")


def within(name: str, amount: int, limit: int, unit: Text) -> None:
    if amount > limit:
        raise InputError(
            f"{name} is too large: it has {amount:,} {unit}, and the limit is {limit:,}.",
            f"{name} 过大：{unit.zh}达到 {amount:,}，而上限是 {limit:,}。",
        )
