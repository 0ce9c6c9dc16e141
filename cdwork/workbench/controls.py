"""What the panels are built from: controls that act on the session, each with a place for its own error."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, Protocol

import ipywidgets as w

from cdwork.messages import Text, said
from cdwork.workbench.session import Session

AUTOMATIC = Text("automatic", "自动")


class Page(Protocol):
    session: Session

    def act(self, action: Callable[[], Any], errors: w.HTML, doing: Text = ...) -> None: ...


def text(words: object) -> str:
    """Any text as markup."""
    return escape(said(words))


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def heading(title: Text) -> w.HTML:
    return styled(w.HTML(text(title)), "cd-heading")


def row(*children: Any) -> w.HBox:
    return styled(w.HBox(children), "cd-row")


def offer(control: Any, options: Iterable[Any], value: Any = None) -> None:
    """Give a list its choices and its value. A value that is not among them gives way to the first."""
    options = [(said(label), each) for label, each in options]
    values = [each for _, each in options]
    if list(control.options) != options:
        control.options = options
    control.value = value if value in values else values[0] if values else None


class Tab:
    """One tab. `show` brings it up to date with the session, and must not act."""

    title: Text
    children: list[Any]

    def __init__(self, page: Page) -> None:
        self.page, self.session = page, page.session

    def show(self) -> None:
        raise NotImplementedError

    def errors(self) -> w.HTML:
        return styled(w.HTML(), "cd-error")

    def button(self, label: Text, action: Callable[[], Any], errors: w.HTML, **look: Any) -> w.Button:
        made = w.Button(description=said(label), **look)
        made.on_click(lambda _: self.page.act(action, errors))
        return made

    def on_change(self, control: Any, action: Callable[[Any], Any], errors: w.HTML) -> Any:
        control.observe(lambda change: self.page.act(lambda: action(change["new"]), errors), "value")
        return control
