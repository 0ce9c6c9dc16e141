"""The workbench's options file, which `cdwork report -f` replays."""

import json
import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from cdwork.messages import InputError, Text, language
from cdwork.report.options_file import as_yaml
from cdwork.settings import DEFAULTS, Settings
from cdwork.workspace.safe_writing import publish, staging

MOST_UNDONE = 100
SIGNATURE = "cd.app()"
DECLINED = re.compile(r"^# declined: (\[.*\])$", re.MULTILINE)  # a comment, since it is no option of a report


class OptionsFile:
    def __init__(self, path: Path) -> None:
        self.path, self._ours = path, b""
        self._history = path.with_name(f".{path.stem}-undo.json")

    def history(self) -> list[Any]:
        """The earlier choices, which are kept so that a slip can still be undone after a restart."""
        with suppress(OSError, ValueError, TypeError):
            return [(dict(options), list(declined)) for options, declined in json.loads(self._history.read_bytes())]
        return []

    def load(self) -> tuple[dict[str, Any], list[str]]:
        """The options that are not the defaults, and the words whose suggested synonyms were declined."""
        if not self.path.exists():
            return {}, []
        try:
            text = (content := self.path.read_bytes()).decode("utf-8-sig")
            options = Settings.of(dict(yaml.safe_load(text) or {})).changed()
            declined = json.loads(found[1]) if (found := DECLINED.search(text.replace("\r", ""))) else []
        except (OSError, ValueError, TypeError, yaml.YAMLError) as error:
            cause = error.text if isinstance(error, InputError) else Text(*[" ".join(str(error).split())] * 2)
            raise InputError(
                f"{self.path.name} cannot be read, so the workbench starts afresh and will keep a copy of it. {cause}",
                f"无法读取 {self.path.name}，工作台将重新开始，并为它保留一个副本。{cause.zh}",
            ) from None
        self._ours = content if SIGNATURE in text.partition("\n")[0] else b""
        return options, declined

    def save(self, options: dict[str, Any], declined: list[str], history: list[Any]) -> Text | None:
        """Every option is listed, so that a notebook's parameters cannot change the replay.

        A file that someone else wrote, or changed meanwhile, is kept under another name, and the result says so.
        """
        note, name = None, self.path.name
        about = Text(
            f"Saved by {SIGNATURE}. To repeat it: cdwork report -f {name}",
            f"由 {SIGNATURE} 保存。复现方法：cdwork report -f {name}",
        )
        remarks = [about.to(language())]
        if declined:
            remarks.append(f"declined: {json.dumps(declined, ensure_ascii=False)}")
        content = as_yaml(DEFAULTS | options, language(), remarks).encode()
        with staging(self.path.parent) as stage:
            if self.path.exists() and self.path.read_bytes() != self._ours:
                copies = (self.path.with_stem(f"{self.path.stem}-kept-{number}") for number in count(1))
                kept = next(each for each in copies if not each.exists()).name
                shutil.copyfile(self.path, stage / kept)
                note = Text(f"The earlier {name} was kept as {kept}.", f"原有的 {name} 已另存为 {kept}。")
            (stage / name).write_bytes(content)
            (stage / self._history.name).write_text(json.dumps(history[-MOST_UNDONE:], default=str), "utf-8")
            publish(stage, self.path.parent)
        self._ours = content
        return note
