"""Opening, renaming, copying and sending studies."""

import ipywidgets as w

from cdwork import workspace
from cdwork.messages import Text, said
from cdwork.workbench.addresses import address
from cdwork.workbench.controls import Page, Tab, heading, offer, row, styled, text
from cdwork.workspace.study import Study, studies

ABOUT = Text(
    "Each study has its own files, steps and report. To start another, pick its files under Data.",
    "每项研究都有自己的数据、步骤和报告。如需新建，请到“数据”页选择文件。",
)
SENDING = Text(
    "The zip holds the study's data in full. Whoever uploads it under Data gets the same themes.",
    "压缩包中含有这项研究的全部原始数据。对方在“数据”页上传它，就能得到相同的主题。",
)


class StudyPanel(Tab):
    title = Text("Studies", "研究")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        errors, self.link = self.errors(), styled(w.HTML(), "cd-link")
        self.studies = self.on_change(w.Select(rows=8), lambda name: self._open(Study(name)), errors)
        self.name = w.Text(placeholder=said(Text("a new name", "新的名称")))
        self.children = [
            styled(w.HTML(text(ABOUT)), "cd-hint"),
            self.studies,
            row(
                self.name,
                self.button(Text("Rename", "重命名"), self._rename, errors),
                self.button(Text("Copy", "复制"), self._copy, errors),
            ),
            errors,
            heading(Text("Send it to a supervisor", "发给导师")),
            styled(w.HTML(text(SENDING)), "cd-hint"),
            self.button(Text("Pack as a zip", "打包"), self._pack, errors),
            self.link,
        ]

    def show(self) -> None:
        offer(self.studies, [(name, name) for name in studies()], getattr(self.session.study, "name", None))

    def _open(self, study: Study) -> None:
        self.session.open(study)
        self.name.value = self.link.value = ""

    def _rename(self) -> None:
        self._open(self.session.need_study().rename(self.name.value.strip()))

    def _copy(self) -> None:
        study = self.session.need_study()
        self._open(study.copy(self.name.value.strip() or Study.named_after(study.name).name))

    def _pack(self) -> None:
        path = self.session.need_study().pack()
        place = text(path.relative_to(workspace.root().resolve()).as_posix())
        self.link.value = f'<a href="{to}" download>{place}</a>' if (to := address(path)) else place
