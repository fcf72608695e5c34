"""Records a release's names and its SDK's traffic, in the folder named for its version.

Usage: `python -m tests.compatibility.record_release CHECKOUT`. The checkout needs its own `.venv`
with the development dependencies. A file that has been recorded is never replaced.
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.compatibility.tour import SETTINGS
from tests.support.servers import Server

HERE = Path(__file__).parent
DOCUMENTS = ("/api/spec/", "/api/games/")
"""Routes with long generated schemas. Only their top level is recorded."""


def run(python, module, *arguments):
    """Run one of this folder's modules on the release's code, and return the JSON it prints."""
    command = [*python, "-m", f"tests.compatibility.{module}", *arguments]
    return json.loads(subprocess.check_output(command, cwd=HERE.parents[1], timeout=120))


def chosen_by_server(steps):
    """Yield the kind and value of each id, token and code that the server made up."""
    for step in steps:
        for answer in (step.get(part, {}) for part in ("reply", "push", "body")):
            for kind in ("token", "table", "invite"):
                if answer.get(kind):
                    yield kind, answer[kind]
            if "expires_ms" in answer:
                yield "code", answer["code"]
            if "user" in answer:
                yield "user", answer["user"]["id"]


def replace_cursors(steps):
    """A cursor may be as short as "4", so it is replaced only in `next` and `after`."""
    cursors = {}
    for step in steps:
        if "http" in step:
            step["http"][1] = re.sub(r"(?<=after=)[^&]+", lambda m: cursors[m[0]], step["http"][1])
        if cursor := step.get("body", {}).get("next"):
            step["body"]["next"] = cursors.setdefault(cursor, f"<cursor-{len(cursors)}>")


def as_lines(steps):
    """A step a line, with a placeholder such as `<table-7>` for each of the server's choices."""
    for step in steps:
        if "body" in step and step["http"][1].startswith(DOCUMENTS):
            step["body"] = {k: {} if isinstance(v, dict) else v for k, v in step["body"].items()}
    replace_cursors(steps)
    text = "".join(json.dumps(step, separators=(",", ":")) + "\n" for step in steps)
    kinds = {}
    for kind, value in chosen_by_server(steps):
        kinds.setdefault(value, kind)
    for number, (value, kind) in enumerate(kinds.items()):
        text = text.replace(value, f"<{kind}-{number}>")
    return text


def record_frames(python, encoding):
    command = [*python, "-m", "wyrmhall"]
    with tempfile.TemporaryDirectory() as data, Server(data, command=command, **SETTINGS) as server:
        return as_lines(run(python, "tour", str(server.port), encoding))


def main(checkout):
    python = [str(checkout / ".venv" / "bin" / "python"), "-B"]
    folder = HERE / tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir(exist_ok=True)
    if not (path := folder / "names.json").exists():
        path.write_text(json.dumps(run(python, "names"), indent=1) + "\n")
    for encoding in ("msgpack", "json"):
        if not (path := folder / f"frames-{encoding}.jsonl").exists():
            path.write_text(record_frames(python, encoding))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
