"""Choosing the method or the number of themes, and making the themes one's own."""

import ipywidgets as w

from cdwork.messages import InputError, Text, language, said
from cdwork.methods.registry import METHODS
from cdwork.model import Partition
from cdwork.plot.canvas import theme_labels
from cdwork.steps.plan import detection_options
from cdwork.workbench.controls import AUTOMATIC, Page, Tab, heading, offer, row, text

MOST_THEMES = 30  # that the list of numbers offers


class ThemesPanel(Tab):
    title = Text("Themes", "主题")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        finding, self.faults, self.standing = self.errors(), self.errors(), self.errors()
        self.method = self.on_change(w.Dropdown(description=said(Text("Method", "方法"))), self._use_method, finding)
        self.k = w.Dropdown(description=said(Text("Themes", "主题个数")))
        self.on_change(self.k, lambda k: self.session.find(k=k or None), finding)
        again = self.button(Text("Find again", "重新划分"), lambda: self.session.find(again=True), finding)
        self.themes = self.on_change(w.Select(rows=8), lambda _: None, self.faults)
        self.name = w.Text(placeholder=said(Text("a name for this theme", "这个主题的名称")))
        self.other, self.word, self.target = w.Dropdown(), w.Dropdown(), w.Dropdown()
        self.waiting, self._leading = w.Dropdown(), ""
        self.placing = row(
            self.waiting,
            self.button(Text("Give it to this theme", "用于所选主题"), self._place, self.faults),
            self.button(
                Text("Discard", "放弃"), lambda: self.session.revise(names={self.waiting.value: ""}), self.faults
            ),
        )
        self.children = [
            self.method,
            row(self.k, again),
            finding,
            heading(Text("Pick a theme to read or revise it", "选择一个主题，阅读其文档或加以调整")),
            self.themes,
            self.faults,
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
            self.placing,
            self.standing,
        ]

    @property
    def chosen(self) -> int | None:
        """The position of the theme that is picked."""
        return self.themes.index

    def show(self) -> None:
        part = self.session.part
        options = {} if self.session.study is None else detection_options(self.session.steps)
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
        themes = list(zip(labels, [] if part is None else [theme.id for theme in part.themes], strict=True))
        # After a merge or a split, the pick follows the word that led the theme.
        heirs = [identity for (_, identity), words in zip(themes, groups, strict=True) if self._leading in words]
        kept = [identity for _, identity in themes if identity == self.themes.value]
        offer(self.themes, themes, next(iter([*kept, *heirs]), None))
        self._leading = "" if self.chosen is None else groups[self.chosen][0]
        for control in (self.other, self.target):
            offer(control, [each for each in themes if each[1] != self.themes.value], control.value)
        offer(
            self.word,
            [] if self.chosen is None else [(word, word) for word in groups[self.chosen][:500]],
            self.word.value,
        )
        name = None if part is None or self.chosen is None else part.theme_names[self.chosen]
        self.name.value = name if isinstance(name, str) else ""
        waiting = [] if part is None else [str(each.name) for each in part.waiting]
        offer(self.waiting, zip(waiting, waiting, strict=True), self.waiting.value)
        self.placing.layout.display = None if waiting else "none"
        self.standing.value = "<br>".join(map(text, [] if part is None else part.unsettled))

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
        self.session.find(method=name or None)

    def _rename(self) -> None:
        self.session.revise(names={self._theme(self.themes): self.name.value})

    def _merge(self) -> None:
        self.session.revise(merge=[[self._theme(self.themes), self._theme(self.other)]])

    def _split(self) -> None:
        self.session.revise(split=[self._theme(self.themes)])

    def _move(self) -> None:
        self.session.revise(move={self.word.value: self._theme(self.target)})

    def _leave_out(self) -> None:
        self.session.revise(leave_out=[self._theme(self.themes)])

    def _place(self) -> None:
        self.session.revise(names={self._theme(self.themes): self.waiting.value})
