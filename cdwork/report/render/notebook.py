"""Blocks as a notebook's outputs."""

import base64
from collections.abc import Iterable

from IPython.display import publish_display_data

from cdwork.messages import Text
from cdwork.report.blocks import Block, FigureBlock, Interactive
from cdwork.report.render import page

STILL = Text(
    "JupyterLab hides the interactive view in a notebook that it did not run, so here is a still picture. To explore, "
    "open report.html or run the notebook.",
    "对于不是在这里运行的 notebook，JupyterLab 会隐藏交互式网络，因此这里显示的是静态图。"
    "如需交互，请打开 report.html，或重新运行。",
)


def show(blocks: Iterable[Block], lang: str) -> None:
    """Each figure is an output, and so is all that lies between two: JupyterLab shows only a cell's first fifty."""
    waiting: list[str] = []
    for block in blocks:
        if isinstance(block, FigureBlock):
            _show_markup(waiting)
            picture = {"image/jpeg": base64.b64encode(block.drawing.jpeg).decode(), "text/plain": block.label.to(lang)}
            publish_display_data(picture, {"image/jpeg": {"width": block.drawing.width}})
            waiting = [f'<p class="caption">{page.caption(block, lang)}</p>']
        elif isinstance(block, Interactive):
            waiting.append(block.view.in_notebook(f"<p>{STILL.to(lang)}</p>{page.image(block.still, '')}"))
        else:
            waiting.append(page.markup(block, lang))
    _show_markup(waiting)


def _show_markup(parts: list[str]) -> None:
    # The last two classes stop JupyterLab from reading a word such as $a_$ as mathematics.
    opening = f'<div class="cdwork tex2jax_ignore mathjax_ignore"><style>{page.style("blocks.css")}</style>'
    publish_display_data({"text/html": f"{opening}{''.join(parts)}</div>"})
