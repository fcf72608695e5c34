"""Runs a client's process through one case, and judges it."""

import asyncio
import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from wyrmhall_client.conformance.cases import CASES
from wyrmhall_client.conformance.server import ScriptedServer
from wyrmhall_client.conformance.table import TABLE, ScriptedTable

TAIL_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class Outcome:
    failure: str | None
    trace: Sequence[str]
    stderr: str


async def run_case(name: str, command: Sequence[str], timeout: float) -> Outcome:
    """Raises `OSError` if the command cannot be started."""
    server = ScriptedServer(CASES[name])
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        async with server.listen() as listener:
            port = listener.sockets[0].getsockname()[1]
            # Do not pass on a token that belongs to a real server.
            env = {key: value for key, value in os.environ.items() if key != "WYRMHALL_TOKEN"}
            env |= {"WYRMHALL_URL": f"ws://127.0.0.1:{port}/ws", "WYRMHALL_TABLE": TABLE}
            process = await asyncio.create_subprocess_exec(
                *command,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
            exited = asyncio.ensure_future(process.wait())
            try:
                ends: list[asyncio.Future[Any]] = [exited, server.fault]
                await asyncio.wait(ends, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
                status = process.returncode
            finally:
                _kill(process)
                await exited
        failure = _judge(server, status, _tail(stdout), timeout)
        return Outcome(failure, list(server.trace), _tail(stderr))


def _kill(process: asyncio.subprocess.Process) -> None:
    """End the client and whatever it started, such as the program behind `npm start`."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _tail(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL_BYTES))
    return file.read().decode(errors="replace").strip()


def _judge(server: ScriptedServer, status: int | None, output: str, timeout: float) -> str | None:
    if server.fault.done():
        return server.fault.result()
    if server.waiting:
        ending = f"{timeout:g} s passed" if status is None else f"it exited with status {status}"
        return f"{ending} while the server waited for {server.waiting.what}"
    if status is None:
        return f"the game ended, but the client had not exited after {timeout:g} s"
    if status != 0:
        return f"the game ended, but the client exited with status {status}"
    return _check_report(server.table, output.rpartition("\n")[2])


def _check_report(table: ScriptedTable, line: str) -> str | None:
    try:
        report = json.loads(line)
        held = {"board": report["board"], "private": report["private"]}
    except (ValueError, TypeError, KeyError, RecursionError):
        expected = '{"board": ..., "private": ...}'
        return f"its last line of output should be the JSON {expected}, not {line[:80]!r}"
    return _difference({"board": table.board, "private": table.private}, held, "")


def _difference(expected: Any, held: Any, path: str) -> str | None:
    """The first place where the client's copy is wrong."""
    if not (isinstance(expected, dict) and isinstance(held, dict)):
        if expected == held:
            return None
        return f"its {path} is {json.dumps(held)[:80]}, and should be {json.dumps(expected)}"
    for key in expected | held:
        place = f"{path}.{key}".lstrip(".")
        if key not in held:
            return f"it has no {place}, which should be {json.dumps(expected[key])}"
        if key not in expected:
            return f"it holds {place} = {json.dumps(held[key])[:80]}, which should be absent"
        if found := _difference(expected[key], held[key], place):
            return found
    return None
