"""Builds the browser app into the sdist and the wheel, if a recent enough Node is there."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

APP = "server/wyrmhall/gateway/static"


def node_is_recent() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    printed = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    version = tuple(map(int, re.findall(r"\d+", printed)[:2]))
    return (20, 19) <= version < (21, 0) or version >= (22, 12)


class BrowserApp(BuildHookInterface):
    _output: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # A checkout serves the app that `make` builds, and an sdist carries its own.
        if version == "editable":
            return
        root = Path(self.root)
        app = root / APP
        from_sdist = (root / "PKG-INFO").exists() and (app / "index.html").exists()
        if not from_sdist:
            if not node_is_recent():
                self.app.display_warning(
                    "Building without the browser app, which needs Node.js 20.19+ or 22.12+."
                )
                return
            app = self._build(root / "clients" / "web")
        target = APP.removeprefix("server/") if self.target_name == "wheel" else APP
        build_data["force_include"][str(app)] = target

    def _build(self, web: Path) -> Path:
        self._output = tempfile.TemporaryDirectory()
        env = os.environ | {"WYRMHALL_WEB_APP": self._output.name}
        if not (web / "node_modules").is_dir():
            subprocess.run(["npm", "ci"], cwd=web, check=True)
        subprocess.run(["npm", "run", "build", "-w", "app"], cwd=web, env=env, check=True)
        return Path(self._output.name)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._output is not None:
            self._output.cleanup()
