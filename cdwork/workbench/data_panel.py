"""Picking or uploading files, seeing what they were taken to be, and correcting that."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Literal, get_args

import ipywidgets as w

from cdwork import workspace
from cdwork.messages import InputError, Text, listing, said
from cdwork.readers.read_options import KINDS, Kind
from cdwork.workbench.controls import AUTOMATIC, Page, Tab, heading, offer, row, styled, text
from cdwork.workbench.jupyter_lab import MOST_UPLOAD_BYTES
from cdwork.workspace.safe_writing import publish, staging

SAMPLES: dict[Literal["papers", "reviews"], Text] = {
    "papers": Text("Sample: generated papers", "示例：模拟文献"),
    "reviews": Text("Sample: reviews", "示例：评论"),
}
LINES = Text("a document in each line", "每行一篇文档")
ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16", "cp1252")
HINT = Text(
    "Pick a file, or several with Ctrl held. Uploads go to data/raw; copy any of over {} MB there yourself.",
    "请选择文件，按住 Ctrl 可多选。上传的文件保存在 data/raw 中；超过 {} MB 的文件请直接复制到那里。",
)


class DataPanel(Tab):
    title = Text("Data", "数据")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.faults, self.standing, mending = self.errors(), self.errors(), self.errors()
        self.files = self.on_change(w.SelectMultiple(rows=5), self._pick, self.faults)
        self.upload = w.FileUpload(multiple=True, description=said(Text("Upload", "上传文件")))
        self.on_change(self.upload, self._store, self.faults)
        self.acts = row(
            self.button(Text("New study", "新建研究"), lambda: self.session.begin(self._picked()), self.faults),
            self.button(
                Text("Add to this study", "加入当前研究"), lambda: self.session.add(self._picked()), self.faults
            ),
            self.button(
                Text("Replace its files", "替换当前数据"), lambda: self.session.use(self._picked()), self.faults
            ),
        )
        self.changed = styled(w.HTML(), "cd-hint")
        self.update = self.button(Text("Use the new version", "改用新版本"), self._update, self.faults)
        self.account = styled(w.HTML(), "cd-account")
        typed: dict[str, Any] = {"continuous_update": False, "placeholder": said(AUTOMATIC)}
        self.mends = {
            "column": w.Combobox(description=said(Text("Words in", "词所在的列")), **typed),
            "kind": w.Dropdown(description=said(Text("Kind", "文件类型"))),
            "sheet": w.Text(description=said(Text("Sheet", "工作表")), **typed),
            "encoding": w.Dropdown(description=said(Text("Encoding", "编码"))),
            "user_words": w.Text(description=said(Text("Keep whole", "不切开的词")), continuous_update=False),
        }
        self.children = [
            styled(w.HTML(text(HINT).format(MOST_UPLOAD_BYTES // 10**6)), "cd-hint"),
            self.files,
            row(self.upload, self.button(Text("Look again", "刷新"), self.session.refresh, self.faults)),
            self.acts,
            self.faults,
            self.changed,
            self.update,
            self.standing,
            self.account,
            heading(Text("If that is wrong", "如果识别有误")),
            *(self.on_change(control, partial(self._mend, name), mending) for name, control in self.mends.items()),
            mending,
        ]

    def show(self) -> None:
        study, data = self.session.study, self.session.read
        self._offer_files(self.files.value)
        self.acts.layout.display = "none" if study is None else None
        names = [] if study is None else [path.name for path in study.changed_originals().values()]
        changed = Text(
            f"The study has its own copy of {listing(names)}, and the original has changed since.",
            f"这项研究使用的是 {listing(names, separator='、')} 的副本，而原文件此后有了改动。",
        )
        self.changed.value, self.update.layout.display = (text(changed), None) if names else ("", "none")
        options = {} if study is None else study.state.steps[0].options
        kinds = [(KINDS.get(kind, LINES), kind) for kind in get_args(Kind) if kind != "auto"]
        offer(self.mends["kind"], [(AUTOMATIC, ""), *kinds], options.get("kind"))
        encodings = dict.fromkeys([*ENCODINGS, options.get("encoding", "utf-8")])
        offer(
            self.mends["encoding"], [(AUTOMATIC, ""), *zip(encodings, encodings, strict=True)], options.get("encoding")
        )
        for name in ("column", "sheet", "user_words"):
            value = options.get(name, "")
            self.mends[name].value = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        table = getattr(data, "record_table", None)
        self.mends["column"].options = [] if table is None else list(map(str, table.columns))
        self.account.value = "" if data is None else data._repr_html_()
        self.standing.value = text(self.session.fault or "") if self.session.part is None else ""

    def _offer_files(self, chosen: tuple[str, ...]) -> None:
        own = [(path.name, f"data/raw/{path.name}") for path in workspace.raw_files()]
        offered = [*own, *((said(title), str(workspace.sample(which)[-1])) for which, title in SAMPLES.items())]
        if list(self.files.options) != offered:
            self.files.options = offered
        self.files.value = tuple(value for _, value in offered if value in chosen)

    def _pick(self, names: tuple[str, ...]) -> None:
        """Where there is work to keep, the user says what the files are for."""
        if names and self.session.is_blank:
            self.session.begin(names)

    def _picked(self) -> list[str]:
        if not self.files.value:
            raise InputError("Pick a file in the list first.", "请先在列表中选择文件。")
        return list(self.files.value)

    def _update(self) -> None:
        study = self.session.need_study()
        changed = study.changed_originals()
        self.session.use([changed.get(path, path) for path in study.inputs])

    def _mend(self, name: str, value: str) -> None:
        self.session.reading(**{name: value or None})

    def _store(self, uploads: tuple[Any, ...]) -> None:
        """An upload never replaces another file of its name."""
        names, folder = [], workspace.raw_folder()
        self.upload.value = ()
        for upload in uploads:
            content, name = bytes(upload["content"]), Path(Path(upload["name"].replace("\\", "/")).name)
            places = (folder / (f"{name.stem} ({number}){name.suffix}" if number > 1 else name) for number in count(1))
            path = next(
                each for each in places if not each.exists() or (each.is_file() and each.read_bytes() == content)
            )
            if not path.exists():
                with staging(folder) as stage:
                    (stage / path.name).write_bytes(content)
                    publish(stage, folder)
            names.append(f"data/raw/{path.name}")
        self._offer_files(tuple(names))
        self._pick(tuple(names))
