"""The command in a Python that lacks the modules and functions that Windows lacks."""

import subprocess
import sys

from wyrmhall.cli import COMMANDS

WITHOUT_POSIX = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios", "uvloop"]))
del os.nice, os.killpg, signal.SIGKILL
from wyrmhall.cli import main
main()
"""


def wyrmhall(*arguments):
    command = [sys.executable, "-c", WITHOUT_POSIX, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_help_imports_every_command_that_can_run():
    done = wyrmhall("--help")
    assert done.returncode == 0, done.stderr
    lines = {name: line for line in done.stdout.splitlines() for name in line.split()[1:2]}
    assert {name for name in COMMANDS if "Needs Linux" in lines[name]} <= {
        "serve",
        "store",
        "bench",
    }


def test_serve_says_in_one_line_what_it_needs():
    done = wyrmhall("serve", "--port", "0")
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert done.stderr.startswith("wyrmhall: serve needs Linux or macOS")
