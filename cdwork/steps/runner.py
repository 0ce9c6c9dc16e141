"""The one place where steps are taken."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cdwork import workspace
from cdwork.edit.edits import edit
from cdwork.edit.newcomers import placed_as_kept, with_newcomers_placed
from cdwork.edit.themes import revise, revised_again
from cdwork.graph.build import as_network, network, with_drawn
from cdwork.messages import InputError, listing
from cdwork.methods.detection import detected
from cdwork.model import Corpus, Network, Partition, Step
from cdwork.model.kept_themes import fingerprint
from cdwork.steps.plan import are_kept
from cdwork.steps.read import read

KEPT_PARTS = {
    "network": {"words"},
    "detect": {"method", "themes", "data", "size", "account"},
    "assign": {"themes", "size", "account", "fit"},
}


class Runner:
    """Takes steps, and remembers what each gave, so that after a change only those from there on are taken again."""

    def __init__(self) -> None:
        self._taken: list[tuple[Any, Any]] = []
        self.results: list[Any] = []  # of the latest run, as far as it got

    def run(self, steps: Sequence[Step], start: Any = None) -> Partition:
        """The partition that the steps give. The first reads the input, unless there is a result to `start` from."""
        data, self.results, steps = start, [], _without_unused_themes(steps)
        for place, step in enumerate(steps):
            still_open = step.call == "detect" and not are_kept(steps)
            state = step.written(), still_open, [*_stamps(step)]
            if place >= len(self._taken) or self._taken[place][0] != state:
                self._taken[place:] = [(state, taken(data, _if_current(step, data) if still_open else step))]
            data = self._taken[place][1]
            self.results.append(data)
        if not isinstance(data, Partition):
            raise InputError(
                "These steps find no themes. End them with detect.", "这些步骤没有划分主题，请在最后加上 detect。"
            )
        return with_newcomers_placed(data)


def _without_unused_themes(steps: Sequence[Step]) -> list[Step]:
    """First themes that were at once found again leave no trace."""
    rest = list(steps)
    first = next((place for place, step in enumerate(rest) if step.call == "detect"), len(rest))
    while [step.call for step in rest[first : first + 2]] == ["detect", "detect"]:
        del rest[first]
    return rest


def taken(data: Any, step: Step) -> Any:
    """What one step makes of the result before it."""
    if step.kept is not None and not KEPT_PARTS.get(step.call, set()) <= step.kept.keys():
        raise InputError(
            f"What the step {step.call} has kept is incomplete. Put the file back as it was, or delete that part.",
            f"{step.call} 这一步保留的内容不完整。请把文件恢复原样，或删除其中的 kept 部分。",
        )
    options = _with_word_files(step)
    if isinstance(data, Partition) and step.call in ("detect", "revise") and step.kept is None:
        data = with_newcomers_placed(data)  # so that they have their part in what is worked out now
    if step.call == "read":
        return _read(options)
    if step.call == "edit":
        return _with_typed(edit(data, **options), step)
    if step.call == "network":
        drawn = step.kept is not None and isinstance(data, Corpus)
        return network(with_drawn(data, (step.kept or {})["words"]) if drawn else data, **options)
    if step.call == "detect":
        return detected(data, step)
    if step.call == "python":
        raise InputError(
            "One of these steps was taken in Python, and cannot be repeated from a file. Run that Python again.",
            "其中有一步是在 Python 中完成的，无法根据文件复现。请重新运行相应的 Python 代码。",
        )
    if not isinstance(data, Partition):
        raise InputError(f"The step {step.call} must come after detect.", f"{step.call} 这一步必须排在 detect 之后。")
    if step.call == "assign":
        return placed_as_kept(data, step)
    return revise(data, **options) if step.kept is None else revised_again(data, step)


def _read(options: dict[str, Any]) -> Any:
    source = options.pop("input", None)
    if not (isinstance(source, Corpus | Network) or hasattr(source, "is_directed")):
        return read(source, **options)
    if options:
        raise InputError(
            f"This input has been read already, so it is too late for {listing(options)}.",
            f"这份数据已经读取完毕，不能再设置 {listing(options, separator='、')}。",
        )
    return source


def _if_current(step: Step, data: Any) -> Step:
    """Themes of which nothing has been made are kept only for as long as their data stay the same."""
    return (
        step
        if step.kept is None or step.kept.get("data") == fingerprint(as_network(data))
        else replace(step, kept=None)
    )


def _with_typed(data: Any, step: Step) -> Any:
    """A step that is taken again still knows how it was first typed."""
    if "leave_out" not in step.typed:
        return data
    return replace(data, steps=(*data.steps[:-1], replace(data.steps[-1], typed=step.typed)))


def _with_word_files(step: Step) -> dict[str, Any]:
    """A step's options, with each file of words read again if it is still there."""
    found = {name: path for name, path in step.files.items() if Path(path).is_file()}
    own_drop = {"drop": step.typed["drop"]} if "synonyms" in found and "drop" in step.typed else {}
    return {**step.options, **own_drop, **found}


def _stamps(step: Step) -> Iterator[tuple[Path, int, int]]:
    """When each of a step's files last changed, so that one saved again from Excel is read again."""
    inputs = step.options.get("input") if step.call == "read" else None
    word_files = [*step.files.values(), *filter(workspace.names_a_file, step.options.values())]
    for given in [*(inputs if isinstance(inputs, list) else [inputs]), *word_files]:
        with suppress(OSError):
            if isinstance(given, str | Path) and (path := workspace.find(workspace.typed(given))):
                files = sorted(path.rglob("*")) if path.is_dir() else [path]
                yield from [(each, each.stat().st_mtime_ns, each.stat().st_size) for each in files]
