"""Writes notebooks/report.ipynb, whose parameters cell lists the options of `Settings`."""

import json
from pathlib import Path

from cdwork.settings import DEFAULTS, OPTIONS

NOTEBOOK = Path(__file__).parent.parent / "notebooks" / "report.ipynb"

INTRODUCTION = """\
把数据文件放入 `data/raw`，按需修改下面的参数，再选择 **Run → Run All Cells**（运行全部单元格）。\
`None` 表示使用默认值；文字两边要用英文引号。\
没有数据时，可以试试 `input = "模拟文献.csv"` 和 `by = "期刊类别"`。

Put your file in `data/raw`, change any parameters below, then choose **Run → Run All Cells**. \
`None` takes the default, and text goes between straight quotation marks. \
With no data at hand, try `input = "模拟文献.csv"` and `by = "期刊类别"`."""
TITLES = {
    "common": "常用参数 Common parameters",
    "reading": "读取 Reading",
    "building": "网络 The network",
    "detecting": "方法 The method",
    "revising": "调整主题 Revising the themes",
    "continuing": "后续步骤 Further steps",
    "reporting": "时间与检验 Time and evidence",
}
# Above the parameters, since no cell below them may run after an error there.
START = """\
import cdwork as cd

cd.check_parameters(below=True)  # 检查下面的参数 check the parameters below"""
CHAIN = """\
settings = cd.notebook_settings()
part = cd.run(settings)  # 读取数据、构建网络、发现并调整主题 read, build the network, find and revise the themes
report = cd.Report(part, **settings.reporting)"""
# Few cells, so that an error above them stays in view; and no more than fifty outputs in any.
SECTIONS = (("findings", "data", "evidence", "comparison"), ("appendices",), ("save",))


def parameters() -> str:
    lines = []
    for group, title in TITLES.items():
        lines += ["", f"# ---- {title} ----"]
        for name, about in OPTIONS.items():
            if group == ("common" if about.common else about.stage):
                english = [f"# {about.help}"] if len(about.help) + 2 * len(about.help.zh) > 115 else []
                lines += [f"# {about.help.zh}", *english] if english else [f"# {about.help.zh} {about.help}"]
                default = f'"{DEFAULTS[name]}"' if isinstance(DEFAULTS[name], str) else DEFAULTS[name]
                lines.append(f"{name} = {default}  # 例如 e.g. {about.example}")
                lines += [""] * about.common
    return "\n".join(lines[1:]).replace("\n\n\n", "\n\n")


def notebook() -> dict:
    def cell(name: str, source: str, **metadata: list[str]) -> dict:
        start = {"cell_type": "code", "execution_count": None, "id": name, "metadata": metadata, "outputs": []}
        return start | {"source": source.splitlines(keepends=True)}

    cells = [
        {"cell_type": "markdown", "id": "introduction", "metadata": {}, "source": INTRODUCTION.splitlines(True)},
        cell("start", START),
        cell("parameters", parameters(), tags=["parameters"]),
        cell("chain", CHAIN),
        *(cell(names[0], "\n".join(f"report.{name}()" for name in names)) for names in SECTIONS),
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


if __name__ == "__main__":
    NOTEBOOK.write_text(json.dumps(notebook(), ensure_ascii=False, indent=1) + "\n", "utf-8")
