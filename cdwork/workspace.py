"""The notebooks and sample that come with cdwork, and a user's own folder of them."""

import shutil
from pathlib import Path

from cdwork.publishing import unwritable

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
SAMPLE = ("共词矩阵-评论.xlsx", "选词矩阵-评论.xlsx")


def sample() -> list[Path]:
    """The sample's co-word and selection matrices, for `cdwork.read`: 100 words of Chinese reviews."""
    return [BUNDLE / "data" / "raw" / name for name in SAMPLE]


def root() -> Path:
    """The current workspace. A notebook's kernel starts one level down, in its notebooks folder."""
    here = Path.cwd()
    return Path("..") if here.name == "notebooks" and (here.parent / "data").is_dir() else Path()


def own_files() -> list[Path]:
    """What the user has put in the workspace's data/raw."""
    folder = root() / "data" / "raw"
    found = sorted(path for path in folder.glob("[!.~]*") if path.name not in ("Thumbs.db", "desktop.ini"))
    own = [path for path in found if path.name not in SAMPLE]
    return [folder] if own and own == found else own  # in a checkout, the sample lies there too


def default_output() -> Path:
    processed = root() / "data" / "processed"
    return (processed if processed.is_dir() else root()) / "report"


def create(folder: Path) -> list[Path]:
    """Add whatever a workspace lacks, and return the notebooks that were added. Nothing is overwritten."""
    added = []
    try:
        for name in ("notebooks", "data/raw", "data/processed"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for notebook in sorted((BUNDLE / "notebooks").glob("*.ipynb")):
            if not (copy := folder / "notebooks" / notebook.name).exists():
                added.append(Path(shutil.copyfile(notebook, copy)))
    except OSError as error:
        raise unwritable(folder, error) from None
    return added
