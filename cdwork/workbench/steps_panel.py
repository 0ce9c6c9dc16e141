"""The study's steps in their order, any of which can be taken back."""

import json

import ipywidgets as w

from cdwork.messages import Text, joined, said
from cdwork.model import Step
from cdwork.model.steps import plain
from cdwork.workbench.controls import Page, Tab, heading, offer, styled, text

FOUND_AGAIN = Text("The themes were found again.", "重新划分了主题。")
FOUND = Text("The themes were found.", "划分了主题。")


class StepsPanel(Tab):
    title = Text("Steps", "步骤")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        errors, self.whole = self.errors(), styled(w.HTML(), "cd-account")
        self.steps = w.Select(rows=14)
        self.steps.observe(self._spell_out, "label")
        self.undo = self.button(Text("Take this step back", "撤销这一步"), self._take_back, errors)
        self.children = [
            heading(Text("The steps, in order", "各个步骤（按先后顺序）")),
            self.steps,
            self.whole,
            self.undo,
            errors,
        ]
        self._fixed: set[int] = set()

    def show(self) -> None:
        session = self.session
        steps = [] if session.study is None else session.steps
        told = session.part.steps if session.part is not None and len(session.part.steps) == len(steps) else steps
        first = next((place for place, step in enumerate(steps) if step.call == "detect"), 0)
        listed = [(place, step) for place, step in enumerate(told) if step.call not in ("read", "network")]
        # The first themes are what all else builds on, and added documents go only with their files.
        self._fixed = {first, *(place for place, step in listed if step.call == "assign")}
        labels = [
            (f"{number}. {_label(step, place == first)}", place) for number, (place, step) in enumerate(listed, 1)
        ]
        offer(self.steps, labels, len(steps) - 1)
        self._spell_out()

    def _spell_out(self, _: object = None) -> None:
        self.whole.value = text(self.steps.label or "")
        self.undo.disabled = self.steps.value is None or self.steps.value in self._fixed

    def _take_back(self) -> None:
        if not self.undo.disabled:
            self.session.take_back(self.steps.value)


def _label(step: Step, first: bool) -> str:
    if step.call == "detect":
        return said(joined([FOUND if first else FOUND_AGAIN, step.account]))
    return said(step.skipped or step.account) or json.dumps(plain(step.options), ensure_ascii=False)
