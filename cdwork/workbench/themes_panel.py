"""Choosing the method or the number of themes, and making the themes one's own."""

import ipywidgets as w

import cdwork as cd
from cdwork.messages import InputError, Text, language, said
from cdwork.methods.registry import METHODS
from cdwork.model import Partition
from cdwork.plot.canvas import theme_labels
from cdwork.workbench.controls import AUTOMATIC, Page, Tab, heading, offer, row, text

MOST_THEMES = 30  # that the list of numbers offers


class ThemesPanel(Tab):
    """A theme is always held by its first word, which is how a revision remembers it."""

    title = Text("Themes", "主题")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        finding, self.faults, self.standing = self.errors(), self.errors(), self.errors()
        self.method = self.on_change(w.Dropdown(description=said(Text("Method", "方法"))), self._use_method, finding)
        self.k = self.option("k", w.Dropdown(description=said(Text("Themes", "主题个数"))), finding)
        self.themes = self.on_change(w.Select(rows=8), lambda _: None, self.faults)
        self.name = w.Text(placeholder=said(Text("a name for this theme", "这个主题的名称")))
        self.other, self.word, self.target = w.Dropdown(), w.Dropdown(), w.Dropdown()
        self.forget = self.button(
            Text("Remove that revision", "删除这项调整"), self._forget, self.faults, button_style="warning"
        )
        self.children = [
            self.method,
            self.k,
            finding,
            heading(Text("Pick a theme to read or revise it", "选择一个主题，阅读其文档或加以调整")),
            self.themes,
            self.faults,
            self.standing,
            self.forget,
            row(self.name, self.button(Text("Name", "命名"), self._rename, self.faults)),
            row(self.other, self.button(Text("Merge with it", "与之合并"), self._merge, self.faults)),
            row(
                self.word,
                w.Label("→"),
                self.target,
                self.button(Text("Move word", "移动该词"), self._move, self.faults),
            ),
            row(
                self.button(Text("Split in two", "一分为二"), self._split, self.faults),
                self.button(Text("Leave its documents out", "排除该主题的文档"), self._leave_out, self.faults),
            ),
        ]

    @property
    def chosen(self) -> int | None:
        """The position of the theme that is picked."""
        return self.themes.index

    def show(self) -> None:
        options, part = self.session.options, self.session.part
        methods = [
            (each.title, name) for name, each in METHODS.items() if not each.needs or name == options.get("method")
        ]
        offer(self.method, [(AUTOMATIC, ""), *methods], options.get("method"))
        numbers = sorted({*range(2, MOST_THEMES + 1), options.get("k", 2)})
        offer(self.k, [(AUTOMATIC, 0), *((str(number), number) for number in numbers)], options.get("k"))
        groups = (
            [] if part is None else [list(map(str, words)) for words in part.communities.values()][: part.theme_count]
        )
        labels = [] if part is None else theme_labels(part, language())
        themes = [(label, words[0]) for label, words in zip(labels, groups, strict=True)]
        offer(self.themes, themes, next((words[0] for words in groups if self.themes.value in words), None))
        for control in (self.other, self.target):
            offer(control, [each for each in themes if each[1] != self.themes.value], control.value)
        offer(
            self.word,
            [] if self.chosen is None else [(word, word) for word in groups[self.chosen][:500]],
            self.word.value,
        )
        name = None if part is None or self.chosen is None else part.theme_names[self.chosen]
        self.name.value = name if isinstance(name, str) else ""
        blocked = part is not None and self.session.fault is not None
        self.forget.layout.display = None if blocked else "none"
        self.standing.value = text(self.session.fault) if blocked else ""

    def _part(self) -> Partition:
        if self.session.part is None or self.chosen is None:
            raise InputError("There are no themes yet.", "还没有主题。")
        return self.session.part

    def _theme(self, control: w.Dropdown | w.Select) -> str:
        self._part()
        if control.value is None:
            raise InputError("There is no other theme.", "没有其他主题。")
        return control.value

    def _use_method(self, name: str) -> None:
        self.session.choose(method=name or None, method_options=None)

    def _rename(self) -> None:
        self.session.revise(names={self._theme(self.themes): self.name.value})

    def _merge(self) -> None:
        self.session.revise(merge=[[self._theme(self.themes), self._theme(self.other)]])

    def _split(self) -> None:
        self.session.revise(split=[self._theme(self.themes)])

    def _move(self) -> None:
        self.session.revise(move={self.word.value: self._theme(self.target)})

    def _leave_out(self) -> None:
        part, earlier = self._part(), self.session.options.get("leave_out", {})
        name, table = part.theme_names[self.chosen or 0], cd.documents(part)
        reason = name if isinstance(name, str) else " ".join(map(str, part.communities[name][:3]))
        lists = dict(earlier) if isinstance(earlier, dict) else {"": earlier}
        ids = table.index[table["community"].eq(name).fillna(False)].tolist()
        self.session.choose(leave_out=lists | {reason: [*lists.get(reason, ()), *ids]})

    def _forget(self) -> None:
        revisions, number = self.session.revisions, self.session.applied
        self.session.choose(insist=True, revisions=revisions[:number] + revisions[number + 1 :])
