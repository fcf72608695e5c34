"""The released server, run from this repository's history with today's libraries."""

import compileall
import os
import subprocess
from pathlib import Path

COMMIT = "f70e09b"
"""Release 0.1.0."""
SCHEMA = "0001"
"""The last migration that it has."""

ROOT = Path(__file__).parents[2]
PACKAGES = ("protocol", "server", "clients/python")


def unpack(folder, packages=PACKAGES):
    """Returns the variables with which `python -m wyrmhall` runs the release."""
    folder.mkdir()
    command = ["git", "-C", ROOT, "archive", COMMIT, *packages]
    archive = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x", "-C", folder], check=True, input=archive)
    compile_packages(folder, packages)
    return {"PYTHONPATH": os.pathsep.join(str(folder / each) for each in packages)}


def compile_packages(root, packages=PACKAGES):
    """Many processes will start, and an environment may keep them from caching bytecode."""
    for each in packages:
        compileall.compile_dir(root / each, quiet=1)
