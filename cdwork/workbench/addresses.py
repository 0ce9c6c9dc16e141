"""Links to the workspace's files."""

from pathlib import Path
from urllib.parse import quote

import psutil


def address(path: Path) -> str | None:
    """Where the server that started this kernel serves a file, if it does."""
    from jupyter_server.serverapp import list_running_servers

    ancestors = {parent.pid for parent in psutil.Process().parents()}
    for server in list_running_servers():
        if server["pid"] in ancestors and path.resolve().is_relative_to(root := Path(server["root_dir"]).resolve()):
            return f"{server['base_url']}files/{quote(path.resolve().relative_to(root).as_posix())}"
    return None
