"""A new game in a folder, and `wyrmhall dev` running on it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

from wyrmhall.dev.names import names_from
from wyrmhall.dev.scaffold import write_game


def new_game(parent, name="chests"):
    write_game(parent / name, names_from(name))
    return parent / name


def edit(file, old, new):
    """Replace text that the file has once, and return the number of its line."""
    text = file.read_text()
    assert text.count(old) == 1
    file.write_text(text.replace(old, new))
    return text[: text.index(old)].count("\n") + 1


@contextmanager
def running_dev(name, web_app, cwd=None, command=(sys.executable, "-m", "wyrmhall")):
    """Gives its address. It must stop quietly on Ctrl+C, which goes to its whole group."""
    with subprocess.Popen(
        [*command, "dev", str(name), "--port", "0"],
        cwd=cwd,
        env=os.environ | {"WYRMHALL_WEB_APP": str(web_app or ""), "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            ready = re.search(r"http://\S+", process.stdout.readline())
            assert ready, process.stderr.read()
            yield ready[0]
        finally:
            os.killpg(process.pid, signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        assert (process.returncode, errors) == (0, "")
