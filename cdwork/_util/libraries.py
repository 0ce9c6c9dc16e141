"""Loads the two libraries that need Microsoft's C++ runtime on Windows, which python.org's Python does not bring."""

from typing import Any, Literal

from cdwork._util.garbage import imported
from cdwork.messages import InputError

INSTALLER = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


def compiled(name: Literal["igraph", "numba"]) -> Any:
    try:
        return imported(name)
    except (ImportError, OSError) as error:
        if "dll" not in str(error).lower():
            raise
        raise InputError(
            f"Windows cannot load {name}, most likely for want of the Microsoft Visual C++ Redistributable. "
            f"Install it from {INSTALLER}, then start cdwork again. ({error})",
            f"Windows 无法加载 {name}，多半是因为缺少 Microsoft Visual C++ 运行库。"
            f"请从 {INSTALLER} 下载并安装，然后重新启动 cdwork。（{error}）",
        ) from error
