"""The font that comes with cdwork, and the system's for rarer characters."""

from functools import cache

import pylopdf_fonts_zh_cn
from matplotlib import font_manager

# Its own name, since a system's "Noto Sans SC" may be a variable font that matplotlib draws hairline thin.
FONT, FONT_FILE = "cdwork sans", str(pylopdf_fonts_zh_cn.sans_path())
font_manager.fontManager.ttflist.append(font_manager.FontEntry(FONT_FILE, name=FONT, weight=400, size="scalable"))
_installed = set(font_manager.fontManager.get_font_names())
_for_rare_glyphs = ("DejaVu Sans", "SimSun-ExtB", "Malgun Gothic", "Segoe UI Emoji")
FAMILY = [FONT, *(name for name in _for_rare_glyphs if name in _installed)]


def font_for(text: str, size: float) -> font_manager.FontProperties:
    """Naming the font's file, where it has every glyph, spares a search for it at every drawing."""
    file = FONT_FILE if _glyphs().issuperset(map(ord, text)) else None
    return font_manager.FontProperties(family=FAMILY, size=size, fname=file)


@cache
def _glyphs() -> set[int]:
    return set(font_manager.get_font(FONT_FILE).get_charmap())
