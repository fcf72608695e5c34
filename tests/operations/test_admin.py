import asyncio
import json
import socket
import sqlite3
import stat
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from tests.limits.kit import coming_from, forwarded, quiet_server, turned_away
from tests.operations.admin import admin
from tests.support.accounts import PASSWORD, registered
from tests.support.servers import Server
from tests.support.wire import mover, play_out, start_table
from wyrmhall_protocol.sanctions import utc


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with quiet_server(tmp_path_factory, ["admin: refused"], trusted_proxies="127.0.0.1") as hall:
        yield hall


async def test_tables_are_listed_and_ended_and_each_use_is_logged(hall, dial):
    players = [await dial(hall, name="Ada"), await dial(hall, name="Bo")]
    table = await start_table(players, private=True)
    others = [players[0].ask("create", game="dragonheart", seats=2) for _ in range(100)]
    await asyncio.gather(*others)

    lines = admin(hall, "tables").splitlines()
    seats = f"Ada ({players[0].user['id']}), Bo ({players[1].user['id']})"
    assert len(lines) >= 101 and f"{table}  dragonheart  playing  {seats}" in lines

    assert admin(hall, "end", table) == f"Table {table} has ended.\n"
    view = await players[1].view(table, lambda view: view.over)
    assert (view.status, view.public["result"]["reason"]) == ("aborted", "admin")
    assert f'admin: end {{"target": "{table}"}} from 127.0.0.1' in hall.log
    assert "there is no table 'nowhere'" in admin(hall, "end", "nowhere", check=False)


async def test_an_announcement_reaches_everyone(hall, dial):
    wires = [await dial(hall), await dial(hall, "json")]
    with socket.socket() as unused:
        # A proxy in the environment must not be handed the token. This one would refuse.
        unused.bind(("127.0.0.1", 0))
        env = {"http_proxy": f"http://127.0.0.1:{unused.getsockname()[1]}", "no_proxy": ""}
        admin(hall, "announce", "Back at <b>nine</b>", env=env)
    for wire in wires:
        assert (await wire.push("notice"))["text"] == "Back at <b>nine</b>"


async def test_a_reset_password_replaces_the_old_one_and_every_token(hall, dial):
    wire = await registered(dial, hall)
    name = wire.user["name"]
    password = admin(hall, "reset-password", name).split()[-1]
    assert await wire.closed() == 4001
    again = await dial(hall, hello=False)
    assert (await again.refusal("login", name=name, password=PASSWORD)).code == "unauthorized"
    assert (await again.ask("login", name=name, password=password))["user"] == wire.user


async def test_a_banned_users_data_is_exported_and_deleted_for_them(hall, dial, tmp_path):
    user, file = (await registered(dial, hall)).user, tmp_path / "data.json"
    admin(hall, "ban-user", user["name"])
    admin(hall, "export-user", user["name"], file)
    assert json.loads(file.read_text())["account"]["user"] == user
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert admin(hall, "delete-user", user["name"]) == f"{user['name']} has been deleted.\n"


async def test_a_banned_user_and_their_bots_stay_out_until_it_is_lifted(hall, dial):
    wire = await registered(dial, hall)
    name = wire.user["name"]
    bot = await dial(hall, token=(await wire.ask("bot_token", name=f"{name} bot"))["token"])
    assert admin(hall, "ban-user", name) == f"{name} is banned.\n"
    assert [await wire.closed(), await bot.closed()] == [4003, 4003]
    again = await dial(hall, hello=False)
    for token in (wire.token, bot.token):
        assert "banned" in (await again.refusal("hello", token=token)).message
    assert "banned" in (await again.refusal("login", name=name, password=PASSWORD)).message
    admin(hall, "ban-user", wire.user["id"], "--lift")
    await again.hello(token=wire.token)


async def test_a_report_is_read_acted_on_and_logged_with_users_text_kept_as_text(hall, dial):
    ada, troll = await dial(hall, name="Ada"), await dial(hall, name="[red]Trollish")
    user, table = troll.user["id"], await start_table([ada, troll])
    await ada.ask("report", user=user, reason="abuse", table=table, text="[bold]Rude")
    who = f"[red]Trollish ({user})"

    (line,) = admin(hall, "reports").splitlines()
    assert line.endswith(f"open  abuse  {who} by Ada ({ada.user['id']})  at {table}")
    shown = admin(hall, "report", number := line.split()[0])
    assert "\n  [bold]Rude\n" in shown and f"seat 1  {who}" in shown
    assert admin(hall, "search", "trollish") == f"{who}  guest\n"

    assert "not a length of time" in admin(hall, "mute-user", user, "--for", "30", check=False)
    muted = admin(hall, "mute-user", user, "--for", "2 days", "--reason", "Insults")
    (mute,) = (await troll.push("moderation"))["sanctions"]
    assert muted == f"[red]Trollish is muted until {utc(mute['until'])}.\n"
    assert round((mute["until"] - mute["time"]) / 3_600_000) == 48
    admin(hall, "resolve", number, "--reason", "Muted")
    record = admin(hall, "user", user)
    assert f"mute until {utc(mute['until'])}: Insults" in record
    assert f"operator  resolve  report {number}  {who}  reason: Muted" in record


async def test_a_banned_network_stays_out_until_that_very_ban_is_lifted(hall, dial, http):
    inside = await dial(hall, **coming_from("203.0.113.9"))
    assert admin(hall, "ban-address", "203.0.113.7/24") == "203.0.113.0/24 is banned.\n"
    assert await inside.closed() == 4003
    assert (await turned_away(dial(hall, **coming_from("203.0.113.200"))))[0] == 403
    assert (await http.get(hall.url, headers=forwarded("203.0.113.9"))).status_code == 403

    refused = admin(hall, "ban-address", "203.0.113.9", "--lift", check=False)
    assert "no ban on 203.0.113.9/32; the bans are: 203.0.113.0/24" in refused
    admin(hall, "ban-address", "203.0.113.0/24", "--lift")
    await dial(hall, **coming_from("203.0.113.9"))


def test_the_token_file_is_private_and_a_wrong_token_is_refused(hall):
    assert stat.S_IMODE((hall.data / "admin.token").stat().st_mode) == 0o600
    env = {"WYRMHALL_ADMIN_TOKEN": "not the token"}
    assert "the admin token is wrong" in admin(hall, "tables", env=env, check=False)


async def test_a_backup_taken_during_play_is_restored_and_played_on(hall, dial, http, tmp_path):
    players = [await registered(dial, hall), await dial(hall)]
    finished, running = await start_table(players), await start_table(players)
    await play_out(players, finished)
    _, stored = await (await mover(players, running)).move(running)
    views = [await each.view(running, lambda view: view.seq == stored["seq"]) for each in players]
    replay = (await http.get(f"{hall.url}/api/tables/{finished}/replay")).content

    file = tmp_path / "backup.sqlite"
    copying = asyncio.create_task(asyncio.to_thread(admin, hall, "backup", file))
    while not copying.done():
        await play_out(players, await start_table(players))
    assert "Backed up" in copying.result() and stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "File exists" in admin(hall, "backup", file, check=False)
    assert not list(hall.data.glob("backup-*"))
    assert admin(hall, "log", "--limit", "1").endswith("UTC  operator  backup\n")

    restored = Server(tmp_path / "restored")
    restored.data.mkdir()
    file.rename(restored.data / "wyrmhall.sqlite")
    with restored:
        again = [await dial(restored, token=each.token) for each in players]
        await again[0].ask("login", name=players[0].user["name"], password=PASSWORD)
        assert (await http.get(f"{restored.url}/api/tables/{finished}/replay")).content == replay
        for wire, view in zip(again, views, strict=True):
            await wire.ask("watch", table=running)
            assert wire.views[running] == view
        assert (await play_out(again, running))["winners"]
        await asyncio.gather(*(each.close() for each in again))


@pytest.mark.expect_errors("the store is damaged")
async def test_a_damaged_store_gives_no_backup_and_is_unready(start_server, http, tmp_path):
    hall = start_server()
    hall.stop()
    with closing(sqlite3.connect(hall.data / "wyrmhall.sqlite")) as store:
        (page,) = store.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'mutes'"
        ).fetchone()
    hall.start()
    with (hall.data / "wyrmhall.sqlite").open("r+b") as store:
        store.seek((page - 1) * 4096)
        store.write(bytes(4096))

    assert "the store is damaged" in admin(hall, "backup", tmp_path / "copy", check=False)
    assert not (tmp_path / "copy").exists() and not list(hall.data.glob("backup-*"))
    unready = await http.get(f"{hall.url}/readyz")
    assert (unready.status_code, unready.json()["failing"]) == (503, ["database"])
    assert hall.log.count("ERROR the store is damaged") == 1


def test_a_backup_that_arrives_malformed_is_deleted(hall, tmp_path):
    admin(hall, "backup", tmp_path / "whole")
    whole = (tmp_path / "whole").read_bytes()
    zeroed = whole[:-8192] + bytes(8192)
    bodies = [b"", b"<html>Sign in</html>" * 50, whole[:-4096], whole[:-1], zeroed]

    class Proxy(BaseHTTPRequestHandler):
        """It states no length, so only the content can show that something is missing."""

        def do_GET(self):
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(bodies.pop())

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        behind = SimpleNamespace(url=f"http://127.0.0.1:{proxy.server_port}", data=hall.data)
        while bodies:
            threading.Thread(target=proxy.handle_request, daemon=True).start()
            assert "malformed" in admin(behind, "backup", tmp_path / "copy", check=False)
            assert [each.name for each in tmp_path.iterdir()] == ["whole"]


async def test_a_reported_clan_is_read_and_dealt_with(hall, dial):
    ada, bo = await dial(hall, name="Ada"), await dial(hall, name="Bo")
    clan = (await ada.ask("clan_create", name="Brutes", description="Nasty"))["clan"]
    await bo.ask("clan_join", clan=clan)
    await ada.ask("clan_chat", clan=clan, text="Rude")
    await bo.ask("clan_report", clan=clan, reason="abuse")
    (listed,) = (line for line in admin(hall, "reports").splitlines() if clan in line)
    shown = admin(hall, "report", listed.split()[0])
    assert "Nasty" in shown and f"line 1  Ada ({ada.user['id']}): Rude" in shown
    assert admin(hall, "delete-clan-line", clan, "1") == "Line 1 has been deleted.\n"
    assert admin(hall, "rename-clan", clan, "Lambs") == f"{clan} is now called Lambs.\n"
    assert admin(hall, "clear-clan", clan) == "Lambs has no description.\n"
    assert admin(hall, "close-clan", clan) == "Lambs has been closed.\n"
