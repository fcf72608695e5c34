"""The SDK as `npm pack` ships it. Each program must also exit by itself after `close()`."""

import asyncio
import json
import subprocess
from contextlib import asynccontextmanager

import pytest

from wyrmhall_client import connect
from wyrmhall_client.conformance.cases import CASES
from wyrmhall_client.conformance.runner import run_case


@asynccontextmanager
async def node(program, *arguments):
    process = await asyncio.create_subprocess_exec(
        "node", program, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )

    async def output():
        stdout, stderr = await process.communicate()
        assert (process.returncode, stderr.decode()) == (0, "")
        return stdout.decode()

    try:
        yield output()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_it_passes_the_conformance_cases(encoding, project):
    command = ["node", str(project / "conformance.js"), encoding]
    outcomes = await asyncio.gather(*(run_case(name, command, 120) for name in CASES))
    assert [(each.failure, each.stderr) for each in outcomes] == [(None, "")] * len(CASES)


@pytest.mark.parametrize(("encoding", "crash"), [("json", False), ("msgpack", True)])
async def test_it_plays_the_python_sdk_to_the_same_end(encoding, crash, project, start_server):
    server = start_server(ready_check_ms=600_000)
    turns = 0

    async def bot(turn):
        nonlocal turns
        turns += 1
        if crash and turns == 3:
            server.kill()
            await asyncio.to_thread(server.start)
        return turn.moves[0]

    async def python_plays():
        async with connect(server.url, name="Python") as client:
            table = await (await client.queue("dragonheart", 2))
            await table.play(bot)
            return table, await client.api.replay(table.id)

    async with node(project / "opponent.js", server.url, encoding) as output:
        printed, (table, replay) = await asyncio.gather(output, python_plays())
    report = json.loads(printed)
    assert (report["seq"], report["public"]) == (table.seq, table.public)
    assert table.public["status"] == "finished"
    assert report["deal"] == {"verdict": "fair", "secret": True, "digest": True, "entropy": True}
    assert report["plays"] == sum(entry["kind"] == "move" for entry in replay["entries"])
    assert report["reconnects"] > 0 or not crash


async def test_every_request_and_route_works(project, start_server):
    async with node(project / "tour.js", start_server().url) as output:
        assert await output == "done\n"


async def test_the_bot_in_the_manual_plays_a_fair_game(project, server):
    async with node(project / "bot.js", server.url) as output:
        assert (await output).endswith("} fair\n")
