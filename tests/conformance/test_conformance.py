import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import wait_until, wyrmhall
from wyrmhall_client.conformance.cases import CASES
from wyrmhall_client.conformance.runner import run_case

HERE = Path(__file__).parent
RAW = [sys.executable, str(HERE / "raw_client.py")]


async def failures(command):
    outcomes = await asyncio.gather(*(run_case(name, command, 120) for name in CASES))
    return {name: each.failure for name, each in zip(CASES, outcomes, strict=True) if each.failure}


def run(*arguments):
    return wyrmhall("conformance", *arguments)


def script(code):
    return [sys.executable, "-c", code]


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_the_python_sdk_passes(encoding):
    assert await failures([sys.executable, str(HERE / "python_client.py"), encoding]) == {}


def test_the_command_reports_each_case_of_a_correct_client():
    done = run("--timeout", "120", "--", *RAW)
    assert done.stdout.splitlines() == [*(f"pass  {name}" for name in CASES), "7 of 7 cases passed"]
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("flaw", "cases", "cause"),
    [
        ("keeps-nulls", ["removed-keys"], "holds board.wind.gusts = null"),
        ("refuses-unknown-fields", ["unknown-field-and-type"], "exited with status 1"),
        ("refuses-unknown-types", ["unknown-field-and-type"], "exited with status 1"),
        ("merges-snapshots", ["mid-game-snapshot"], "holds board.fog = true"),
        ("never-resends", ["drop-before-ok"], "waited for the move again"),
        ("stops-at-a-close-frame", ["close-1012"], "after close 1012"),
        ("forgets-token", ["drop-before-ok", "close-1012"], "must carry the token"),
        ("dies-of-stale-prompt", ["stale-prompt"], "after `stale_prompt`"),
    ],
)
async def test_a_broken_client_fails_only_the_cases_of_its_flaw(flaw, cases, cause):
    failed = await failures([*RAW, flaw])
    assert list(failed) == cases
    assert all(cause in failure for failure in failed.values()), failed


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [("merges-shallowly", "it has no board.lit"), ("invents-moves", "illegal_move")],
)
async def test_a_client_that_cannot_play_fails_the_plain_game(flaw, cause):
    assert cause in (await run_case("plain-game", [*RAW, flaw], 120)).failure


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("print('done')", "last line of output"), ("raise SystemExit(3)", "exited with status 3")],
)
async def test_a_client_must_end_with_its_report_and_status_0(ending, cause):
    command = script(f"import runpy; runpy.run_path({RAW[1]!r}); {ending}")
    assert cause in (await run_case("plain-game", command, 120)).failure


async def test_a_silent_client_runs_out_of_time():
    outcome = await run_case("plain-game", script("import time; time.sleep(600)"), 0.2)
    assert outcome.failure.startswith("0.2 s passed while the server waited for `hello`")


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="it reads /proc")
async def test_what_a_client_started_ends_with_it():
    parent = (
        "import subprocess, sys; print(subprocess.Popen(['sleep', '600']).pid, file=sys.stderr)"
    )
    child = int((await run_case("plain-game", script(parent), 120)).stderr.split()[0])

    def ended():
        try:
            return Path(f"/proc/{child}/stat").read_text().split()[2] == "Z"
        except OSError:
            return True

    assert wait_until(ended, "the client's child to end")


def test_a_failure_shows_the_clients_errors_as_plain_text():
    done = run("--case", "plain-game", "--", *script("raise SystemExit('\\x1b[2Jboom')"))
    assert done.returncode == 1
    assert done.stdout.splitlines()[1:] == ["      stderr: ?[2Jboom", "0 of 1 cases passed"]


def test_verbose_shows_the_frames():
    done = run("--case", "close-1012", "--verbose", "--timeout", "120", "--", *RAW)
    assert 'client: {"type":"hello","id":1}' in done.stdout
    assert "server: closes with 1012" in done.stdout


def test_a_missing_program_or_an_unknown_case_is_a_usage_error():
    done = run("--", "/no/such/client")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "cannot run '/no/such/client': No such file or directory\n"
    done = run("--case", "nonsense", "--", *RAW)
    assert done.returncode == 2
    assert "nonsense" in done.stderr


def test_the_command_does_not_load_the_server():
    code = "import sys, wyrmhall_client.conformance.command; sys.exit('wyrmhall' in sys.modules)"
    assert subprocess.run(script(code), check=False).returncode == 0
