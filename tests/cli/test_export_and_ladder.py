"""`wyrmhall export` and `wyrmhall bot --ladder`, against a real server."""

import asyncio
import fcntl
import json
import sys
from contextlib import asynccontextmanager

import httpx
import pytest

from wyrmhall_client import connect, errors
from wyrmhall_client.exports import export_lines


async def wyrmhall(*arguments):
    pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
    command = sys.executable, "-m", "wyrmhall", *map(str, arguments)
    process = await asyncio.create_subprocess_exec(*command, **pipes)
    out, err = await process.communicate()
    return process.returncode, " ".join((out + err).decode().split())


async def resign_some(client, count):
    for _ in range(count):
        table = await client.create("dragonheart")
        await table.add_bot("easy")
        await table.resign()
        await table.result()


@pytest.mark.slow
@pytest.mark.long
async def test_an_export_goes_on_after_a_cut_and_verifies(server, tmp_path):
    path = tmp_path / "matches.jsonl"
    async with connect(server.url) as client:
        command = "export", server.url, path, "--user", client.user["id"]
        await resign_some(client, 3)
        assert await wyrmhall(*command) == (0, f"{path} has 3 matches, of which 3 are new.")
        whole = path.read_bytes()
        path.write_bytes(whole[:-200])
        await resign_some(client, 1)
    assert (await wyrmhall(*command))[1].endswith("4 matches, of which 2 are new.")
    assert path.read_bytes().startswith(whole)
    assert await wyrmhall("verify", path) == (0, "All 4 matches are verified")


@pytest.mark.long
async def test_an_export_spoils_no_file(server, start_server, tmp_path):
    path, notes = tmp_path / "matches.jsonl", tmp_path / "notes.txt"
    async with connect(server.url) as client:
        await resign_some(client, 2)
    filters = "--casual", "--since", "2001-02-03T00:00:00+00:00"
    await wyrmhall("export", server.url, path, "--casual", "--since", "2001-02-03")
    notes.write_text("mine")
    whole = path.read_bytes()
    for arguments, complaint in [
        ((server.url, path, "--rated"), f"other filters; give {' '.join(filters)}"),
        ((start_server().url, path, *filters), "another hall"),
        ((server.url, "."), "is not a file"),
        ((server.url, tmp_path / "new.jsonl.gz"), "plain text"),
        ((server.url, path, "--since", "2026-03-01", "--until", "2026-03-01"), "must be later"),
        ((server.url, notes), "something other than an export"),
        ((server.url, tmp_path / "no" / "file"), "cannot write"),
        ((server.url, path, "--since", "yesterday"), "takes a date"),
    ]:
        status, said = await wyrmhall("export", *arguments)
        assert status == 2 and complaint in said
    with path.open("ab") as other_run:
        fcntl.flock(other_run, fcntl.LOCK_EX)
        assert "another export" in (await wyrmhall("export", server.url, path, *filters))[1]
    assert (path.read_bytes(), notes.read_text()) == (whole, "mine")
    status, said = await wyrmhall("export", server.url, tmp_path / "new", "--game", "chess")
    assert status == 1 and "there is no game" in said and not list(tmp_path.glob("new*"))
    path.write_bytes(whole.replace(b'"secret":"', b'"secret":"00', 1))
    status, said = await wyrmhall("verify", path)
    assert status == 1 and "Match 1: the revealed secret" in said


async def test_the_sdk_goes_on_from_the_last_whole_line(monkeypatch):
    monkeypatch.setattr("wyrmhall_client.exports.RATE_LIMIT_WAIT", 0)
    lines = [
        json.dumps({"cursor": str(n), "table": "t", "ended_at": 0}).encode() + b"\n"
        for n in range(3)
    ]
    answers = [
        httpx.Response(200, content=lines[0] + lines[1][:9]),
        errors.RateLimited("rate_limited", "wait"),
        httpx.Response(200, content=lines[1], headers={"Link": '<?after=7>; rel="next"'}),
        httpx.Response(200, content=lines[2]),
    ]
    asked = []

    @asynccontextmanager
    async def get(path):
        asked.append(path.partition("?")[2])
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        yield answer

    assert [line async for line in export_lines(get, {}, None)] == lines
    assert asked == ["", "after=0", "after=0", "after=7"]


@pytest.mark.long
async def test_bots_climb_from_the_command_line(nodes, tmp_path):
    bot = tmp_path / "mine.py"
    bot.write_text("def choose(turn):\n    return turn.moves[-1]\n")
    commands, names = [], ("Climber one", "Climber two")
    for name, node in zip(names, (nodes[0], nodes[-1]), strict=True):
        async with connect(node.url) as owner:
            await owner.account.register(f"Owner of {name[-3:]}", "long enough")
            token = (await owner.account.bot_token(name))["token"]
        flags = "--ladder", "--matches", 2, "--token", token
        commands.append(wyrmhall("bot", f"{bot}:choose", node.url, "dragonheart", *flags))
    for status, said in await asyncio.gather(*commands):
        assert status == 0 and said.endswith("(games: 2)."), said
    ladder = await owner.api.ladder("dragonheart")
    assert {(it["user"]["name"], it["state"]) for it in ladder["rungs"]} == {
        (name, "away") for name in names
    }
    pages = [[line async for line in owner.api.match_lines(user=name)] for name in names]
    assert list(map(len, pages)) == [2, 2]
