"""Turns an executed report notebook into one offline page, with no code, warnings or progress bars."""

import re
from importlib.resources import files
from typing import Any

from cdwork.messages import Text

HEADING = re.compile(r'<h([12]) id="([^"]+)" lang="(\w+)">(.*?)</h\1>', re.DOTALL)
WRAPPER = re.compile(r"^<div[^>]*>|</div>$")


def shell(title: str, lang: str, body: str) -> str:
    """A whole page. `title` and `body` are markup."""
    style = (files(__package__) / "page.css").read_text("utf-8")
    return (
        f'<!doctype html>\n<html lang="{"zh-CN" if lang == "zh" else lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>\n{body}\n</main>\n</body>\n</html>\n"
    )


def render(notebook: Any) -> str:
    blocks: list[str] = []
    headings: list[tuple[Any, ...]] = []
    image = ""
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        role = output.get("metadata", {}).get("cdwork")
        if role == "figure":
            kind = next(kind for kind in output.data if kind.startswith("image/"))
            image = f'width="{output.metadata[kind]["width"]}" src="data:{kind};base64,{output.data[kind]}"'
        elif role is not None:
            markup = WRAPPER.sub("", output.data["text/html"])
            if role == "caption":
                markup = f'<figure><img alt="{re.sub("<[^>]*>", "", markup)}" {image}>{markup}</figure>'
            elif role == "heading" and (found := HEADING.match(markup)):
                headings.append((len(blocks), *found.groups()[1:]))
            blocks.append(markup)
    (_, _, lang, title), *sections = headings
    links = "".join(f'<a href="#{anchor}">{text}</a>' for _, anchor, _, text in sections)
    blocks.insert(sections[0][0], f'<nav aria-label="{Text("Contents", "目录").to(lang)}">{links}</nav>')
    return shell(title, lang, "\n".join(blocks))
