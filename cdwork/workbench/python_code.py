"""The Python that does what the workbench has done, for students who go on."""

from typing import Any

from cdwork.settings import Settings


def python_code(options: dict[str, Any]) -> str:
    """
    >>> print(python_code({"input": ["a.csv"], "k": 3, "revisions": [{"split": ["书"]}]}))
    import cdwork as cd
    <BLANKLINE>
    corpus = cd.read(['a.csv'])
    net = cd.network(corpus)
    part = cd.detect(net, k=3)
    part = cd.revise(part, split=['书'])
    cd.Report(part).save()
    """
    settings = Settings.of(options)

    def call(function: str, first: str, given: dict[str, Any]) -> str:
        arguments = [first, *(f"{name}={value!r}" for name, value in given.items())]
        if len(line := ", ".join(arguments)) <= 60:
            return f"cd.{function}({line})"
        return f"cd.{function}(\n" + "".join(f"    {each},\n" for each in arguments) + ")"

    lines = [
        "import cdwork as cd\n",
        f"corpus = {call('read', repr(settings.input), settings.reading)}",
        f"net = {call('network', 'corpus', settings.building)}",
        f"part = {call('detect', 'net', settings.detecting)}",
        *(f"part = {call('revise', 'part', step)}" for step in settings.revisions or ()),
        f"{call('Report', 'part', settings.reporting)}.save()",
    ]
    return "\n".join(lines)
