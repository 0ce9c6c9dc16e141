"""The notebook that `cdwork report` runs: the workspace's own, or else the one that comes with cdwork."""

import ast
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from cdwork import workspace
from cdwork.messages import InputError, Text, unknown
from cdwork.report.folder import NOTEBOOK
from cdwork.settings import OPTIONS, PARAMETER, is_default
from cdwork.workspace.cell_code import assigned, statements
from cdwork.workspace.notebook_watch import TYPING
from cdwork.workspace.parameters import refuse_misspelt

OWN = Path("notebooks", NOTEBOOK)
UPDATED = Text(
    f"{OWN.as_posix()} is older than some of these options, so its parameters were run in the current notebook.",
    f"{OWN.as_posix()} 较旧，不支持其中一些选项，因此改用当前版本的 notebook，并沿用它的参数。",
)


@dataclass(frozen=True)
class Template:
    """A notebook as JSON, and the folder in which its kernel starts. `own` is whether it is the user's."""

    notebook: dict[str, Any]
    folder: Path
    own: bool = False

    @classmethod
    def bundled(cls) -> Self:
        return cls(json.loads((workspace.BUNDLE / OWN).read_bytes()), Path.cwd())

    @classmethod
    def of_workspace(cls) -> Self:
        """Another project may have a notebook of the same name, so it must be one that calls cdwork."""
        path = workspace.root() / OWN
        content = path.read_bytes() if path.is_file() else b""
        if b"cdwork" not in content or path.samefile(workspace.BUNDLE / OWN):
            return cls.bundled()
        try:
            template = cls(json.loads(content), path.parent.absolute(), own=True)
            code = template.parameters
        except (ValueError, LookupError, TypeError, StopIteration):
            raise InputError(
                f"{path} is damaged, or has no cell tagged parameters. Move it away, and `cdwork new .` makes another.",
                f"{path} 已损坏，或没有标记为 parameters 的单元格。请把它移走，再运行 cdwork new . 重新生成。",
            ) from None
        if statements(code) is None:
            raise InputError(
                f"The parameters cell of {path} has an error. {TYPING}", f"{path} 的参数单元格有错误。{TYPING.zh}"
            )
        return template

    @property
    def parameters(self) -> str:
        """The code of the parameters cell."""
        return "".join(self._cell["source"])

    @property
    def _cell(self) -> dict[str, Any]:
        return next(cell for cell in self.notebook["cells"] if "parameters" in cell["metadata"].get("tags", ()))

    def value(self, name: str) -> Any:
        """What the parameters cell sets a name to, or an `ast.expr` if it computes that."""
        value = None
        for each in statements(self.parameters) or ():
            if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == name:
                value = each.value
                with suppress(ValueError):
                    value = ast.literal_eval(each.value)
        return value

    def taking(self, options: Mapping[str, Any]) -> Self:
        """This notebook or, if it passes its parameters on one by one and lacks some of these, the current one."""
        takes_all = "notebook_settings" in json.dumps(self.notebook["cells"])
        # A stored notebook's kernel sees only the cell before its check, which is the one that papermill adds.
        refuse_misspelt(self.parameters, strict=takes_all)
        own = assigned(self.parameters)
        for name in options:
            if name not in OPTIONS and name not in own:
                raise unknown(PARAMETER, name, OPTIONS)
        self._refuse_overruled([*options, "output_dir"])
        lacking = [name for name, value in options.items() if name not in own and not is_default(name, value)]
        if takes_all or not lacking:
            return self
        current = replace(self, notebook=self.bundled().notebook)
        current._cell["source"] = self.parameters
        return current

    def _refuse_overruled(self, names: Collection[str]) -> None:
        """papermill sets its options straight after the parameters cell, so a later cell would undo them."""
        cells = self.notebook["cells"]
        later = [
            "".join(cell["source"]) for cell in cells[cells.index(self._cell) + 1 :] if cell["cell_type"] == "code"
        ]
        before_report = takewhile(lambda code: "cd.Report(" not in code, later)
        if twice := [name for code in before_report for name in assigned(code) if name in names]:
            raise InputError(
                f"{OWN.as_posix()} sets {twice[0]} again below its parameters cell. Move that line into the cell.",
                f"{OWN.as_posix()} 在参数单元格之后又设置了 {twice[0]}。请把那一行移到参数单元格中。",
            )
