import os
import subprocess

from tests.support.servers import COMMAND


def admin(server, *arguments, env=None, check=True):
    """Run `wyrmhall admin` against a server, with the token file that it wrote."""
    command = [*COMMAND, "admin", "--server", server.url, "--data", server.data, *arguments]
    own = {key: value for key, value in os.environ.items() if "WYRMHALL_" not in key}
    done = subprocess.run(command, capture_output=True, text=True, env=own | (env or {}))
    if check:
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr
