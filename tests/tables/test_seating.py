import asyncio
import secrets

import pytest

from tests.support.wire import Refused, play_out, start_table
from wyrmhall.match.verify import read_replay, verify

DRAGONHEART = {"game": "dragonheart", "seats": 2}


async def create(host, **fields):
    return (await host.ask("create", **DRAGONHEART | fields))["table"]


async def test_creating_seats_the_creator_and_sends_the_snapshot_first(nodes, dial):
    host = await dial(nodes[0], name="Ada")

    reply = await host.ask("create", **DRAGONHEART)

    snapshot = next(m for m in host.received[1:] if m["type"] != "presence")
    assert reply == {"table": snapshot["table"], "seat": 0}
    assert (snapshot["seat"], snapshot["private"], snapshot["prompt"]) == (0, {}, None)
    assert snapshot["public"]["seats"] == {"0": {"user": host.user["id"], "name": "Ada"}}
    assert snapshot["public"]["status"] == "waiting"


@pytest.mark.parametrize(
    ("fields", "code", "named"),
    [
        ({"game": "chess"}, "not_found", "dragonheart"),
        ({"seats": 3}, "bad_request", "takes 2 seats"),
        ({"options": {"colour": "red"}}, "bad_request", "colour"),
        ({"game": "hero-realms", "options": {"format": "duel"}}, "bad_request", "hydra"),
        ({"clock": {"turn_ms": 0, "bank_ms": 0}}, "bad_request", "clock"),
        ({"clock": {"turn_ms": -1, "bank_ms": 5}}, "bad_request", "turn_ms"),
        ({"delay_ms": 1.5}, "bad_request", "float"),
        ({"reserved": {"2": "x"}}, "bad_request", "seat '2'"),
        ({"reserved": {"1": "nobody at all"}}, "not_found", "nobody at all"),
        ({"rated": True}, "forbidden", "registered"),
    ],
)
async def test_a_bad_create_names_its_cause_and_makes_no_table(server, dial, fields, code, named):
    host = await dial(server)

    refused = await host.refusal("create", **DRAGONHEART | fields)

    assert refused.code == code
    assert named in refused.message
    assert (await dial(server, token=host.token)).welcome["tables"] == []


async def test_a_key_makes_create_and_add_bot_safe_to_repeat(nodes, dial):
    host = await dial(nodes[0])
    twin = await dial(nodes[1], token=host.token)
    request = {"game": "dragons-breath", "seats": 4, "private": True, "key": "k"}

    first, again = await asyncio.gather(
        host.ask("create", **request), twin.ask("create", **request)
    )
    bots = [await each.ask("add_bot", table=first["table"], key="b") for each in (host, twin)]

    assert first == again
    assert bots == [{"seat": 1}, {"seat": 1}]
    assert len(twin.views[first["table"]].public["seats"]) == 2
    assert (await (await dial(nodes[0])).ask("create", **request))["table"] != first["table"]


async def test_racing_joins_fill_each_seat_once(nodes, dial):
    table = await create(await dial(nodes[0]), game="dragons-breath", seats=4)
    comers = [await dial(nodes[index % 2]) for index in range(8)]

    answers = await asyncio.gather(
        *(c.ask("join", table=table) for c in comers), return_exceptions=True
    )

    assert sorted(a["seat"] for a in answers if isinstance(a, dict)) == [1, 2, 3]
    assert [a.code for a in answers if isinstance(a, Refused)] == ["table_full"] * 5


async def test_a_watching_socket_gets_the_seats_snapshot_when_its_user_sits(nodes, dial):
    table = await create(await dial(nodes[0]))
    phone = await dial(nodes[1])
    laptop = await dial(nodes[0], token=phone.token)
    assert await phone.ask("watch", table=table) == {"seat": None}

    assert await laptop.ask("join", table=table) == await laptop.ask("join", table=table)

    assert await phone.view(table, lambda view: view.seat == 1) == laptop.views[table]


async def test_a_ready_check_holds_the_start_and_takes_entropy(nodes, dial, http):
    host, guest = [await dial(node) for node in nodes]
    table = await create(host, ready_check=True)
    await guest.ask("join", table=table)
    await guest.ask("ready", table=table, entropy="from the guest")
    assert guest.views[table].status == "waiting"

    await host.ask("ready", table=table)
    assert host.views[table].status == "playing"

    await host.ask("resign", table=table)
    replay = (await http.get(f"{nodes[1].url}/api/tables/{table}/replay")).json()
    assert [e.get("entropy") for e in replay["entries"] if e["kind"] == "ready"] == [
        "from the guest",
        None,
    ]


async def test_resigning_before_the_start_frees_a_seat_or_aborts_the_table(nodes, dial):
    host, guest = [await dial(node) for node in nodes]
    table = await create(host, game="dragons-breath", seats=3)
    await guest.ask("join", table=table)

    await guest.ask("resign", table=table)
    assert guest.views[table].seat is None
    assert list(guest.views[table].public["seats"]) == ["0"]

    await host.ask("resign", table=table)
    await host.ask("resign", table=table)
    assert (await guest.view(table, lambda view: view.over)).status == "aborted"
    assert (await guest.refusal("join", table=table)).code == "forbidden"


async def test_players_choose_a_seat_or_a_team(nodes, dial):
    host, guest = [await dial(node) for node in nodes]
    table = await create(host, game="hero-realms", seats=4, options={"format": "hydra"})

    assert (await guest.ask("join", table=table, team=1))["seat"] == 2
    assert (await guest.ask("join", table=table, seat=1))["seat"] == 1

    assert guest.views[table].public["teams"] == [[0, 1], [2, 3]]
    assert list(guest.views[table].public["seats"]) == ["0", "1"]
    assert (await guest.refusal("join", table=table, seat=0)).code == "table_full"
    assert (await guest.refusal("join", table=table, seat=4)).code == "bad_request"


async def test_only_the_creator_adds_bots_and_removes_people(nodes, dial):
    host, guest = [await dial(node) for node in nodes]
    table = await create(host, game="dragons-breath", seats=3)
    await guest.ask("join", table=table)
    assert (await guest.refusal("add_bot", table=table)).code == "forbidden"
    assert (await guest.refusal("kick", table=table, seat=0)).code == "forbidden"

    await host.ask("kick", table=table, seat=1)

    await guest.view(table, lambda view: view.seat is None)
    assert (await guest.refusal("join", table=table)).code == "forbidden"
    assert (await dial(nodes[0], token=guest.token)).welcome["tables"] == []


async def test_an_organiser_reserves_seats_without_sitting(nodes, dial):
    organiser, named, guest, stranger = [await dial(nodes[index % 2]) for index in range(4)]
    name = f"Named {secrets.token_hex(4)}"
    await named.ask("register", name=name, password="long enough")
    reserved = {"0": guest.user["id"], "1": name.upper()}

    reply = await organiser.ask("create", **DRAGONHEART, sit=False, private=True, reserved=reserved)

    table = reply["table"]
    assert reply["seat"] is None
    assert (await stranger.refusal("join", table=table, invite=reply["invite"])).code == "forbidden"
    assert (await named.ask("join", table=table))["seat"] == 1
    assert (await guest.ask("join", table=table))["seat"] == 0
    assert (await organiser.view(table, lambda view: view.status == "playing")).private is None


async def test_a_private_table_is_unlisted_and_its_watch_link_seats_nobody(nodes, dial, http):
    host, guest = [await dial(node) for node in nodes]
    reply = await host.ask("create", **DRAGONHEART, private=True)
    table, url = reply["table"], nodes[1].url

    await guest.ask("watch", table=table)
    for invite in (None, table, host.user["id"], "é"):
        assert (await guest.refusal("join", table=table, invite=invite)).code == "forbidden"
    assert reply["invite"] not in str(guest.received)
    await guest.ask("join", table=table, invite=reply["invite"])
    assert table not in (await http.get(f"{url}/api/tables")).text
    await guest.ask("resign", table=table)

    history = f"{url}/api/users/{host.user['id']}/history"
    assert table not in (await http.get(f"{url}/api/tables?status=finished")).text
    assert (
        table
        not in (await http.get(history, headers={"Authorization": f"Bearer {guest.token}"})).text
    )
    assert (
        table in (await http.get(history, headers={"Authorization": f"Bearer {host.token}"})).text
    )


async def test_with_more_seats_a_bot_plays_on_and_the_resigner_ranks_last(nodes, dial):
    leaver, *stayers = [await dial(nodes[seat % 2]) for seat in range(3)]
    table = await start_table([leaver, *stayers], "dragons-breath")

    await leaver.ask("resign", table=table)
    result = await play_out(stayers, table)

    seat = leaver.views[table].public["seats"]["0"]
    assert (seat["bot"], seat["resigned"]) == ("normal", True)
    assert result["ranks"]["0"] == 3
    assert 0 not in result["winners"]


async def test_a_table_that_every_person_has_left_ends(nodes, dial):
    host = await dial(nodes[0])
    table = await create(host, game="reign-of-dragoness", seats=3)
    for _ in range(2):
        await host.ask("add_bot", table=table, level="easy")

    await host.ask("resign", table=table)

    result = host.views[table].public["result"]
    assert (result["winners"], result["reason"]) == ([1, 2], "resigned")


async def test_the_creator_hands_only_an_absent_players_seat_to_a_bot(nodes, dial):
    host, guest = [await dial(node) for node in nodes]
    table = await start_table([host, guest])
    await host.push("presence", connected=[0, 1])
    assert (await host.refusal("hand_over", table=table, seat=1)).code == "forbidden"
    assert (await guest.refusal("hand_over", table=table, seat=0)).code == "forbidden"

    await guest.close()
    await host.until(lambda: host.pushes("presence")[-1]["connected"] == [0])
    await host.ask("hand_over", table=table, seat=1, level="easy")
    await host.move(table)
    await host.view(table, lambda view: view.prompt)

    back = await dial(nodes[1], token=guest.token)
    await back.ask("watch", table=table)
    assert back.views[table].public["seats"]["1"]["bot"] == "easy"
    await back.ask("reclaim", table=table)
    assert "bot" not in back.views[table].public["seats"]["1"]


async def test_a_rematch_is_one_table_with_the_same_seats(nodes, dial):
    players = [await dial(node) for node in nodes]
    stranger = await dial(nodes[0])
    table = await start_table(players, private=True, clock={"turn_ms": 600_000, "bank_ms": 0})
    assert (await players[0].refusal("rematch", table=table)).code == "forbidden"
    await players[0].ask("resign", table=table)

    offered = await players[1].ask("rematch", table=table)
    assert (await players[0].push("rematch"))["next"] == offered["table"]
    assert (await stranger.refusal("rematch", table=table)).code == "not_seated"
    accepted = await players[0].ask("rematch", table=table)

    assert (accepted["table"], accepted["seat"], offered["seat"]) == (offered["table"], 0, 1)
    public = players[0].views[accepted["table"]].public
    assert (public["status"], public["private"], public["clocks"]["turn_ms"]) == (
        "playing",
        True,
        600_000,
    )


async def test_a_withdrawn_rematch_can_be_offered_again(nodes, dial):
    players = [await dial(node) for node in nodes]
    table = await start_table(players)
    await players[0].ask("resign", table=table)
    withdrawn = (await players[0].ask("rematch", table=table))["table"]
    await players[0].ask("resign", table=withdrawn)

    (again,) = {(await player.ask("rematch", table=table))["table"] for player in players}

    assert again != withdrawn
    assert players[1].views[again].status == "playing"


async def test_a_seated_user_can_still_send_entropy_with_join(server, dial, http):
    host = await dial(server)
    table = await create(host)
    for _ in range(2):
        assert (await host.ask("join", table=table, entropy="mine"))["seat"] == 0
    await host.ask("add_bot", table=table)
    await host.ask("resign", table=table)

    replay = (await http.get(f"{server.url}/api/tables/{table}/replay")).content

    assert replay.count(b"mine") == 1
    assert verify(read_replay(replay)).seats[0].entropy == "mine"
