"""Writes the English lessons in notebooks/ from their sources in lessons/."""

from pathlib import Path

from cdwork.workspace.lessons import notebook

ROOT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    for source in sorted(ROOT.glob("lessons/*.txt")):
        (ROOT / "notebooks" / f"{source.stem}.ipynb").write_text(notebook(source, "en"), "utf-8", newline="\n")
