"""The user's choices, and what cdwork's public functions make of them. It knows nothing of widgets."""

import copy
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import cdwork as cd
from cdwork import workspace
from cdwork.messages import InputError, Text
from cdwork.model import Corpus, Network, Partition
from cdwork.settings import DEFAULTS, Settings, is_default
from cdwork.workbench.storing import OptionsFile

EDITING = ("where", "leave_out", "drop", "synonyms")  # these need no new reading of the files
REVISING = ("names", "merge", "split", "move")
# These outlive a change of input.
OF_ANY_DATA = ("lang", "output_dir", "seed", "runs", "shuffles", "compare", "greyscale")


class Choices(NamedTuple):
    options: dict[str, Any]
    declined: list[str]


class Session:
    """
    Attributes
    ----------
    read, edited, part
        The files as read, then with documents and words chosen, then its revised themes. Each is None if its step,
        or an earlier one, failed.
    fault
        Why they failed, or why a revision no longer applies.
    applied
        How many of the revisions `part` has. It stops short of one that no longer applies.
    """

    def __init__(self, path: Path) -> None:
        self.file, self.choices, self.history = OptionsFile(path), Choices({}, []), list[Choices]()
        self.read: Corpus | Network | None = None
        self.edited: Corpus | Network | None = None
        self.part: Partition | None = None
        self.fault: Text | None = None
        self.note: Text | None = None
        self.applied = 0
        self._steps: dict[str, tuple[Any, Any]] = {}

    @property
    def options(self) -> dict[str, Any]:
        return self.choices.options

    def start(self) -> None:
        try:
            options, declined = self.file.load()
        except InputError as error:
            options, declined, self.note = {}, [], error.text
        # One list of revisions, so that each can be taken back.
        if first := {name: options.pop(name) for name in REVISING if name in options}:
            options["revisions"] = [first, *options.get("revisions", ())]
        self.choices, self.history = Choices(options, declined), [Choices(*each) for each in self.file.history()]
        self.refresh()

    def choose(self, *, insist: bool = False, declined: list[str] | None = None, **changes: Any) -> None:
        """Change some options. A change that fails is refused and leaves all as it was, unless told to `insist`.

        A file that cannot be read yet is insisted on, since other options may then put it right.
        """
        options = {name: value for name, value in (self.options | changes).items() if not is_default(name, value)}
        wanted = Choices(Settings.of(options).changed(), self.choices.declined if declined is None else declined)
        if wanted == self.choices:
            return
        before, was_sound = self.choices, self.part is not None
        try:
            self._take(wanted)
            new_revision_fails = "revisions" in changes and self.applied == len(self.revisions) - 1
            if self.fault and not insist and (new_revision_fails or (was_sound and self.part is None)):
                raise InputError(self.fault)
            self.note = self.file.save(*wanted, [*self.history, before])
        except BaseException:  # an interrupt too must leave the choices and the results agreeing
            self._take(before)
            raise
        self.history.append(before)

    def use(self, inputs: list[str]) -> None:
        """Start on other files, without the choices that were made for the last ones."""
        cleared = {name: DEFAULTS[name] for name in self.options if name not in OF_ANY_DATA}
        self.choose(insist=True, declined=[], **cleared | {"input": inputs})

    def undo(self) -> None:
        self.note = self.file.save(*self.history[-1], self.history[:-1])
        self._take(self.history.pop())

    @property
    def revisions(self) -> list[dict[str, Any]]:
        return list(self.options.get("revisions", ()))

    def revise(self, **step: Any) -> None:
        if self.applied < len(self.revisions):
            raise InputError(self.fault or "")
        self.choose(revisions=[*self.revisions, step])

    def _take(self, choices: Choices) -> None:
        self.choices = choices
        self.refresh()

    def refresh(self) -> None:
        """Bring the results up to date with the choices and the files."""
        self.read = self.edited = self.part = self.fault = None
        self.applied, settings = 0, Settings.of(self.options)
        if settings.input is None:
            return
        reading = settings.reading
        editing = [{name: reading.pop(name) for name in EDITING if name in reading}, *reading.pop("edits", ())]
        try:
            self.read = self._step("read", cd.read, (settings.input, _stamps(settings.input)), reading)
            self.edited = self._step("edit", _edited, self.read, {"steps": editing})
            net = self._step("network", cd.network, self.edited, settings.building)
            self.part = self._step("detect", cd.detect, net, settings.detecting)
            for number, step in enumerate(self.revisions):
                self.part = self._step(f"revision {number}", cd.revise, self.part, step)
                self.applied += 1
        except InputError as error:
            self.fault = error.text

    def _step(self, name: str, work: Callable[..., Any], start: Any, options: dict[str, Any]) -> Any:
        """A step is taken again only if what it starts from, or its options, have changed."""
        if name not in self._steps or self._steps[name][0] != (start, options):
            result = work(start[0] if name == "read" else start, **options)
            self._steps[name] = (start, copy.deepcopy(options)), result
        return self._steps[name][1]


def _edited(data: Corpus | Network, steps: list[dict[str, Any]]) -> Corpus | Network:
    for step in filter(None, steps):
        data = cd.edit(data, **step)
    return data


def _stamps(inputs: Any) -> list[tuple[Path, int, int]]:
    """When each input file last changed, so that one saved again from Excel is read again."""
    stamps = []
    for given in inputs if isinstance(inputs, list) else [inputs]:
        with suppress(OSError):
            if path := workspace.find(workspace.typed(str(given))):
                files = sorted(path.rglob("*")) if path.is_dir() else [path]
                stamps += [(each, each.stat().st_mtime_ns, each.stat().st_size) for each in files]
    return stamps
