"""Every choice that stands, each of which can be taken back, however long ago it was made."""

from collections.abc import Iterator
from typing import Any

import ipywidgets as w

from cdwork.messages import Text, said
from cdwork.methods.registry import title_of
from cdwork.settings import DEFAULTS
from cdwork.workbench.controls import Page, Tab, heading, offer

LABELS = {
    "input": Text("files", "文件"),
    "drop": Text("drop", "删除词"),
    "synonyms": Text("synonym", "合并同义词"),
    "where": Text("filter", "筛选"),
    "leave_out": Text("leave out", "排除文档"),
    "method": Text("method", "方法"),
    "k": Text("themes", "主题个数"),
    "by": Text("compare by", "分组比较"),
    "column": Text("column", "词所在的列"),
    "names": Text("name", "命名"),
    "merge": Text("merge", "合并主题"),
    "split": Text("split", "拆分主题"),
    "move": Text("move", "移动词"),
    "declined": Text("decline synonym", "不合并"),
}


class StepsPanel(Tab):
    title = Text("Steps", "步骤")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        errors, self.steps, self.undoings = self.errors(), w.Select(rows=18), list[dict[str, Any]]()
        undo = self.button(Text("Take this step back", "撤销这一步"), self._take_back, errors)
        self.children = [heading(Text("The choices that stand", "当前生效的各项选择")), self.steps, undo, errors]

    def show(self) -> None:
        steps = list(self._steps())
        self.undoings = [undoing for _, _, undoing in steps]
        labels = [f"{said(LABELS.get(name, name))}: {_shown(value)}" for name, value, _ in steps]
        offer(self.steps, [(label, number) for number, label in enumerate(labels)], len(steps) - 1)

    def _steps(self) -> Iterator[tuple[str, Any, dict[str, Any]]]:
        """Each choice's kind, its value, and the change that takes it back."""
        for name, value in (self.session.options | {"declined": self.session.choices.declined}).items():
            if name in ("drop", "revisions", "declined") and isinstance(value, list):
                for number, item in enumerate(value):
                    kind, shown = (
                        next(iter(item.items())) if isinstance(item, dict) and len(item) == 1 else (name, item)
                    )
                    yield kind, shown, {name: value[:number] + value[number + 1 :]}
            elif name in ("where", "synonyms", "leave_out") and isinstance(value, dict):
                for key, item in value.items():
                    rest = {other: each for other, each in value.items() if other != key}
                    yield name, {key: len(item) if name == "leave_out" else item}, {name: rest}
            elif name != "input":
                yield name, said(title_of(value)) if name == "method" else value, {name: DEFAULTS[name]}

    def _take_back(self) -> None:
        if self.steps.value is not None:
            self.session.choose(insist=True, **self.undoings[self.steps.value])


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} → {_shown(each)}" for key, each in value.items())
    return " + ".join(map(_shown, value)) if isinstance(value, list) else str(value)
