"""The example game, installed as its author's users would install it."""

import os
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
DRAGON_DUEL = DOCS / "examples" / "dragon-duel"


def install_dragon_duel(target_dir, *, plain=False):
    """Install into `target_dir` alone, and return the variables under which a process sees it.

    pip builds a wheel to do so. A `plain` one then loses all its files for the browser.
    """
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--quiet"]
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", *flags, "--target", target_dir, DRAGON_DUEL], check=True)
    if plain:
        for file in Path(target_dir, "dragon_duel", "web").iterdir():
            file.unlink()
    paths = [str(target_dir), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def code_blocks(page, language):
    """The fenced blocks of one language on a page of the docs."""
    fenced = (DOCS / page).read_text().split("```")[1::2]
    return [block.partition("\n")[2] for block in fenced if block.startswith(f"{language}\n")]
