"""What `cdwork lab` does: starts JupyterLab on the workbench, in the user's language."""

import os
import shutil
import sys
from pathlib import Path

from cdwork import workspace
from cdwork.messages import language
from cdwork.workspace.safe_writing import unwritable

NOTEBOOK = "workbench.ipynb"
LAB = Path(__file__).parent / "lab"
MOST_UPLOAD_BYTES = 200_000_000


def launch(folder: Path, arguments: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    notebook = Path("notebooks", NOTEBOOK) if Path("notebooks").is_dir() and Path("data").is_dir() else Path(NOTEBOOK)
    try:
        if not notebook.exists():  # as in a workspace that is older than the workbench
            shutil.copyfile(workspace.BUNDLE / "notebooks" / NOTEBOOK, notebook)
    except OSError as error:
        raise unwritable(folder, error) from None
    # Its kernels then run this interpreter, even if the environment was never activated.
    _put_first("PATH", Path(sys.executable).parent)
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    # Only defaults are set there, so the user's own settings of JupyterLab still win.
    _put_first("JUPYTER_CONFIG_PATH", LAB / language())
    os.environ["LANGUAGE"] = "zh_CN" if language() == "zh" else "en"

    ours = [
        "--ip=127.0.0.1",
        f"--LabApp.extra_labextensions_path={LAB / 'extensions'}",
        f"--ServerApp.tornado_settings={ {'websocket_max_message_size': MOST_UPLOAD_BYTES} }",
    ]
    LabApp.launch_instance([*ours, *arguments])


def _put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
