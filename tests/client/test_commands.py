"""The commands, each as a process of its own."""

import asyncio
import json
import os
import re
import stat
from contextlib import suppress

import pytest

from tests.client.helpers import PASSWORD, any_move, dealt, play_out, unique
from tests.support.servers import COMMAND, free_port
from wyrmhall_client.terminal import tokens


class Terminal:
    def __init__(self, process):
        self.process, self.shown = process, ""

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def expect(self, pattern):
        while line := (await self.process.stdout.readline()).decode():
            self.shown += line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"never saw {pattern!r} in:\n{self.shown}")

    async def finish(self, status=0):
        self.process.stdin.close()
        self.shown += (await self.process.stdout.read()).decode()
        assert await self.process.wait() == status, self.shown
        return self.shown


@pytest.fixture
async def wyrmhall(tmp_path):
    started = []
    env = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}

    async def start(*arguments):
        # In a session of its own, a password is not asked of the terminal that runs the tests.
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            *arguments,
            stdin=-1,
            stdout=-1,
            stderr=-2,
            env=env,
            cwd=tmp_path,
            start_new_session=True,
        )
        started.append(process)
        return Terminal(process)

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()


async def test_a_script_still_finds_the_link_on_the_first_line(
    wyrmhall, server, user, tmp_path, monkeypatch
):
    ann, bo = await user(), await user()
    await bo.friends.request(ann.user["id"])
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    tokens.remember(ann.address, ann.token)
    terminal = await wyrmhall("play", server.url, "dragonheart")
    assert (await terminal.finish()).startswith(f"You are {ann.user['name']}, in seat 0 of http")


async def test_a_person_plays_leaves_and_comes_back_to_finish(wyrmhall, server, tmp_path):
    first = await wyrmhall("play", server.url, "dragonheart", "--against", "easy", "--name", "Ann")
    first.type("99", "no such words", "guide", "hint", "1", "undo", "quit")
    shown = await first.finish()
    for told in ("Choose a number", "No move has", "A bot would", "Ann played", "seat is kept"):
        assert told in shown
    (token,) = (tmp_path / "wyrmhall" / "tokens").iterdir()
    assert stat.S_IMODE(token.stat().st_mode) == 0o600
    assert str(server.port) in token.name and token.read_text().strip() not in shown

    second = await wyrmhall("play", f"127.0.0.1:{server.port}")
    second.type(*["1"] * 200)
    shown = await second.finish()
    assert "You are Ann" in shown and "Scores:" in shown
    # The entropy in the deal is that of the process that has ended.
    assert "Fair deal incomplete" in shown and "entropy is not in the deal" in shown


async def test_a_person_joins_by_link_chats_undoes_and_resigns(wyrmhall, user, server, tmp_path):
    tokens = tmp_path / "wyrmhall" / "tokens"
    tokens.mkdir(parents=True)
    (tokens / f"http%3A%2F%2F127.0.0.1%3A{server.port}").write_text("forgotten")
    host = await user("[red]Bo[/]")
    table, heard = await host.create("hero-realms", private=True), host.pushes("chat")
    playing = asyncio.create_task(table.play(lambda turn: turn.moves[0]))
    terminal = await wyrmhall("play", table.link, "--name", "Ann")
    await terminal.expect("a new guest")
    await terminal.expect("Your move")
    terminal.type("say well met", "play gold", "1", "undo")
    assert (await anext(heard))["text"] == "well met"
    await terminal.expect("Ann took back a move")
    await table.chat("[blink]:cat: hello")
    await terminal.expect(re.escape("<[red]Bo[/]> [blink]:cat: hello"))
    terminal.type("team psst")
    await terminal.expect(r"Not sent \(this game has no opposing teams")
    terminal.type("resign", "no", "resign", "yes")
    assert "You play on" in await terminal.finish()
    assert (await playing)["winners"] == [0]


async def test_a_person_whose_opponent_has_left_claims_the_win(wyrmhall, user, start_server):
    server = start_server(absence_ms=1, reconnect_ms=0, tick_ms=50)
    host = await user("Bo", at=server)
    table = await host.create("dragonheart")
    terminal = await wyrmhall("play", table.link, "--name", "Ann")
    await table.until(lambda table: table.public["status"] == "playing")
    await table.pause()
    await host.unwatch(table)
    await terminal.expect("Nothing from Bo.*`claim win`")
    terminal.type("claim win")
    await terminal.expect("Ann won")
    await terminal.finish()


async def test_the_way_back_to_a_seat_is_the_address_that_holds_the_token(wyrmhall, start_server):
    server = start_server("--public-url", "https://hall.example")
    first = await wyrmhall("play", server.url, "dragonheart", "--name", "Ann")
    await first.expect("seat 0 of https://hall.example/t/")
    first.type("say back soon", "quit")
    way_back = re.search(r"Go back with: wyrmhall play (\S+)", await first.finish())[1]
    assert way_back.startswith(server.url)
    second = await wyrmhall("play", way_back)
    await second.expect("You are Ann, in seat 0")
    await second.expect("<Ann> back soon")
    await second.finish()


async def test_a_login_brings_the_remembered_guests_game_along(wyrmhall, user, server):
    name, owner = unique("Ann"), await user()
    await owner.account.register(name, PASSWORD)
    guest = await wyrmhall("play", server.url, "dragonheart")
    await guest.expect("seat 0")
    await guest.finish()
    terminal = await wyrmhall("play", server.url, "--login", name)
    terminal.type(PASSWORD)
    await terminal.expect("Games kept from your guest: 1 unfinished")
    await terminal.expect(f"You are {name}, in seat 0")
    await terminal.finish()


async def test_a_login_is_remembered_unless_it_fails_or_is_for_one_run(wyrmhall, user, server):
    name, owner = unique("Ann"), await user()
    await owner.account.register(name, PASSWORD)
    table = await owner.create("dragonheart", private=True)

    async def log_in(password, *flags):
        terminal = await wyrmhall("play", server.url, "--login", name, *flags)
        terminal.type(password)
        return terminal

    assert "the password is wrong" in await (await log_in("not the password")).finish(1)
    for flags in (["--guest"], []):
        assert "name a game" in await (await wyrmhall("play", server.url)).finish(2)
        terminal = await log_in(PASSWORD, *flags)
        await terminal.expect(f"You are {name}, in seat 0 of .*{table.id}")
        assert PASSWORD not in await terminal.finish()
    assert f"You are {name}" in await (await wyrmhall("play", table.watch_link)).finish()


async def test_a_player_plays_on_after_the_server_restarts(wyrmhall, start_server):
    server = start_server()
    terminal = await wyrmhall("play", server.url, "dragonheart", "--against", "easy")
    await terminal.expect("Your move")
    await asyncio.to_thread(server.stop)
    await terminal.expect("Connection lost")
    terminal.type("1")
    await asyncio.to_thread(server.start)
    await terminal.expect("Connected again")
    await terminal.expect(r"Guest \w+ played")
    terminal.type(*["1"] * 200)
    shown = await terminal.finish()
    assert shown.count("The match began") == 1 and "Fair deal verified" in shown


async def test_tv_shows_match_after_match_and_takes_quit_between(wyrmhall, user, start_server):
    server = start_server(tick_ms=50, tv_linger_ms=0)
    terminal = await wyrmhall("watch", server.url, "dragonheart")
    await terminal.expect("Nothing is on")
    for name in ("Ann", "Cy"):
        tables = await dealt(await user(name, server), await user("Bo", server))
        await terminal.expect(f"Watching .*{tables[0].id}")
        await play_out(*tables)
        await terminal.expect(f"Scores: .*{name}")
        await terminal.expect("Nothing is on")
    server.kill()
    await terminal.expect("Connection lost")
    terminal.type("quit")
    assert "Hand:" not in await terminal.finish()


async def test_tv_moves_on_from_a_match_whose_players_left(wyrmhall, user, start_server):
    server = start_server(tick_ms=50, tv_linger_ms=0)
    leavers = [await user(name, server) for name in ("Ann", "Bo")]
    left, _ = await dealt(*leavers)
    terminal = await wyrmhall("watch", server.url, "dragonheart")
    await terminal.expect(f"Watching .*{left.id}")
    for leaver in leavers:
        await leaver.close()
    live, _ = await dealt(await user("Cy", server), await user("Di", server))
    await terminal.expect(f"Watching .*{live.id}")
    terminal.type("quit")
    assert "The channel moves on" in await terminal.finish()


async def test_watching_shows_a_match_to_its_end_and_no_hand(wyrmhall, user, server):
    tables = await dealt(await user("Ann"), await user("Bo"))
    assert tables[0].id in await (await wyrmhall("watch", server.url)).finish()
    terminal = await wyrmhall("watch", tables[0].link)
    await terminal.expect("To move")
    await play_out(*tables)
    shown = await terminal.finish()
    assert "Bo played" in shown and "Scores:" in shown and "Hand:" not in shown


async def test_a_player_is_told_of_casters_and_nobody_else_gets_open_hands(wyrmhall, user):
    host = await user("Cass")
    table = await host.create("dragonheart", sit=False, casters=[host.user["id"]])
    shown = await (await wyrmhall("play", table.link)).finish()
    assert shown.startswith("This table is cast: Cass will see every hand, 1:00 behind")
    assert "only a caster" in await (await wyrmhall("watch", table.link, "--open")).finish(1)


async def test_a_users_function_plays_at_a_link_and_in_the_queue(wyrmhall, user, server, tmp_path):
    (tmp_path / "mine.py").write_text("def last(turn):\n    return turn.moves[-1]\n")
    table = await (await user()).create("dragonheart", ready_check=True)
    at_link = await wyrmhall("bot", "mine.py:last", table.link)
    queued = await wyrmhall("bot", "mine:last", server.url, "dragons-breath", "--seats", "3")
    tickets = [await (await user()).queue("dragons-breath", 3, allow_bots=True) for _ in range(2)]
    await asyncio.gather(table.play(any_move), play_out(*await asyncio.gather(*tickets)))
    for terminal in (at_link, queued):
        assert "Fair deal verified" in await terminal.finish()


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        ("play DEAD dragonheart", 1, "connection refused"),
        ("bench DEAD", 1, "connection refused"),
        ("watch ftp://nowhere", 2, "is not an address"),
        ("play LIVE chess", 2, "this server has dragon-arena, dragonheart"),
        ("bot missing.py:choose LIVE dragonheart", 2, "no file missing.py"),
    ],
)
async def test_a_failure_is_one_clear_line(wyrmhall, server, arguments, status, told):
    arguments = arguments.replace("DEAD", f"127.0.0.1:{free_port()}").replace("LIVE", server.url)
    (line,) = (await (await wyrmhall(*arguments.split())).finish(status)).splitlines()
    assert line.startswith("Error: ") and told in line


async def test_the_demo_plays_a_match_and_leaves_nothing_behind(wyrmhall, tmp_path):
    shown = await (await wyrmhall("demo")).finish()
    for told in ("Ember played", "Frost played", "Scores:", "Fair deal verified"):
        assert told in shown
    assert not list(tmp_path.iterdir())
    with pytest.raises(ConnectionRefusedError):
        await asyncio.open_connection("127.0.0.1", int(re.search(r"1:(\d+)", shown)[1]))


@pytest.mark.parametrize("mode", ["--game hero-realms --think-ms 2", "--rate 200"])
async def test_the_bench_reports_moves_and_latencies(wyrmhall, server, mode):
    arguments = f"{mode} --tables 3 --spectators 2 --duration 1.5 --warmup 0 --json".split()
    shown = await (await wyrmhall("bench", server.url, *arguments)).finish()
    report = json.loads(shown[shown.index("{") :])
    assert report["moves"] and report["spectator_frames"] and report["errors"] == {}
    assert "rate" not in mode or report["moves"] <= 200 * report["seconds"] + 3
    for latency in report["latency_ms"].values():
        assert 0 < latency["p50"] <= latency["p99"] <= latency["max"]


async def test_a_hall_with_a_name_greets_its_visitor(wyrmhall, start_server):
    server = start_server(hall_name="The [red]Teal Inn")
    terminal = await wyrmhall("watch", server.url, "dragonheart")
    await terminal.expect(r"Welcome to The \[red\]Teal Inn\.")
