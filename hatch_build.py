"""Builds the browser app into the sdist and the wheel.

Without a recent Node.js, an install from source warns and goes on, and any other build fails.
"""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

APP = "server/wyrmhall/gateway/static"
WITHOUT_APP = "WYRMHALL_WITHOUT_APP"
NEEDS = "the browser app needs Node.js 20.19+ or 22.12+, with npm"
INSTALLING = {"install", "add", "sync", "run", "tool"}
"""The subcommands with which pip, uv and their like install a package."""


def node_is_recent() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    printed = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    version = tuple(map(int, re.findall(r"\d+", printed)[:2]))
    return (20, 19) <= version < (21, 0) or version >= (22, 12)


def is_being_installed() -> bool:
    """An install and a release call a backend alike, so only the caller's command tells."""
    import psutil  # Only a build without Node.js needs it.

    process = psutil.Process()
    commands = (each.cmdline()[1:] for each in process.parents())
    # On Windows a launcher, with our own arguments, stands between us and the caller.
    caller = next((each for each in commands if each != process.cmdline()[1:]), [])
    return not INSTALLING.isdisjoint(caller) and "build" not in caller[:3]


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
                self._go_without()
                return
            app = self._build(root / "clients" / "web")
        target = APP.removeprefix("server/") if self.target_name == "wheel" else APP
        build_data["force_include"][str(app)] = target

    def _go_without(self) -> None:
        if os.environ.get(WITHOUT_APP) != "1" and not is_being_installed():
            raise SystemExit(
                f"Cannot build Wyrmhall: {NEEDS}. Set {WITHOUT_APP}=1 to leave the app out."
            )
        warning = f"WARNING: Wyrmhall is being built without its browser app: {NEEDS}."
        self.app.display_warning(warning)
        # An installer hides a build's output unless it fails.
        with suppress(OSError), open("CON" if os.name == "nt" else "/dev/tty", "w") as terminal:
            print(f"\n{warning}", file=terminal)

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
