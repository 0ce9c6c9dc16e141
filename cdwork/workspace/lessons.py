"""Turns a lesson's source, which holds both languages and one copy of the code, into a notebook in one language."""

import json
import re
from pathlib import Path
from typing import Any

from cdwork.messages import Lang

CELL_START = re.compile(r"^%% (en|zh|code|parameters)\n", re.MULTILINE)
WORDING = re.compile(r"«(?P<en>[^«|»]*)\|(?P<zh>[^«|»]*)»")
ANSWER = re.compile(r"^(Answer|答案)[:：] ?(.+)$", re.MULTILINE)
FOLDED = r"<details><summary>\1</summary>\n\n\2\n\n</details>"
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebook(source: Path, lang: Lang) -> str:
    """The text of a .ipynb file. docs/lessons.md describes the source."""
    _, *pieces = CELL_START.split(source.read_text("utf-8"))
    wanted = [each for each in zip(pieces[::2], pieces[1::2], strict=True) if each[0] in (lang, "code", "parameters")]
    cells = [{"id": f"cell-{number}", **_cell(kind, text.strip(), lang)} for number, (kind, text) in enumerate(wanted)]
    whole = {"cells": cells, "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def _cell(kind: str, text: str, lang: Lang) -> dict[str, Any]:
    if kind == lang:
        return {"cell_type": "markdown", "metadata": {}, "source": ANSWER.sub(FOLDED, text).splitlines(keepends=True)}
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"tags": [kind]} if kind == "parameters" else {},
        "outputs": [],
        "source": WORDING.sub(rf"\g<{lang}>", text).splitlines(keepends=True),
    }
