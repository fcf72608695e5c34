"""What a real server sends fits the published schemas, with no key beyond them."""

import json
import random
import secrets
from contextlib import ExitStack
from typing import get_args

import httpx
import pytest

from tests.spec.documents import check_response, read
from tests.spec.moderation_tour import use_moderation
from tests.spec.wire import Checker, Wire, decode
from tests.support import tours
from tests.support.occasions import names_from
from tests.support.servers import wait_until
from wyrmhall_protocol.api import ROUTES
from wyrmhall_protocol.pushes import PUSHES
from wyrmhall_protocol.requests import REQUESTS

ADMIN_TOKEN = secrets.token_hex(16)
CLOCK = {"turn_ms": 600_000, "bank_ms": 600_000}
MATCHES = {
    "dragonheart": (2, {}),
    "reign-of-dragoness": (3, {"rounds": 1}),
    "dragons-breath": (2, {"rounds_each": 1}),
    "hero-realms": (2, {"max_rounds": 8}),
    "dragonlance": (2, {"advanced": True, "terrain": True, "fast_start": True, "max_rounds": 5}),
    "dragon-arena": (2, {"arena": "peak"}),
}


def start(wire, game, **settings):
    seats, options = MATCHES[game]
    table = wire.ask("create", game=game, seats=seats, options=options, **settings)["table"]
    for _ in range(seats - 1):
        wire.ask("add_bot", table=table, level="easy")
    return table


@pytest.mark.parametrize("game", MATCHES)
def test_every_frame_of_a_whole_game_fits(game, server):
    with Wire(server) as player, Wire(server, "json") as spectator:
        player.ask("hello")
        spectator.ask("hello")
        table = start(player, game, clock=CLOCK)
        while prompt := player.prompt(table):
            move = random.choice(prompt["moves"])
            reply = player.attempt("move", table=table, n=prompt["n"], move=move)
            # Where seats decide at once, a bot's move may overtake ours.
            assert reply.get("code") in (None, "stale_prompt", "illegal_move")
        assert player.checker.tables[table]["public"]["status"] == "finished"
        spectator.ask("watch", table=table, since=0)
        seen = spectator.until(table, lambda _: True)
        assert seen["public"] == player.checker.tables[table]["public"]


def test_every_request_and_push_fits(start_server):
    settings = {"absence_ms": 1000, "reconnect_ms": 0, "tick_ms": 50}
    wires = []
    with ExitStack() as stack:
        settings |= stack.enter_context(tours.services())
        server = start_server(admin_token=ADMIN_TOKEN, ready_check_ms=600_000, **settings)

        def dial():
            wires.append(stack.enter_context(Wire(server)))
            return wires[-1]

        ada, bo = dial(), dial()
        ada.ask("hello")
        other = bo.ask("hello")["user"]["id"]
        use_the_lobby(ada, other)
        use_a_table(ada, bo)
        leave_a_table(ada, bo)
        use_the_queue(ada, bo)
        notify(server)
        ada.hear("notice")
        bo.ask("rename", name="Ada")
        bring_a_guest(server, ada)
        use_an_account(ada)
        bo.hear("user")
        use_moderation(server, ADMIN_TOKEN, bo)
        bo.ask("logout")
        for use in tours.parts("use"):
            use(server, dial)
    frames = [frame for wire in wires for frame in wire.frames]
    assert {decode(frame)["type"] for sender, frame in frames if sender == "client"} == {*REQUESTS}
    heard = {kind for wire in wires for kind in wire.checker.types} - {"ok", "error"}
    assert heard == {get_args(push.__annotations__["type"])[0] for push in PUSHES}


def use_the_lobby(wire, other):
    wire.ask("ping")
    wire.ask("online", users=[other])
    wire.ask("mute", user=other)
    wire.ask("mute", user=other, muted=False)
    wire.ask("block", user=other)
    assert wire.ask("list_blocks")["users"]
    wire.ask("block", user=other, blocked=False)
    wire.ask("my_tables")
    wire.ask("lobby")
    wire.ask("tv", game="dragonheart")
    wire.hear("lobby")
    wire.hear("tv")


def use_a_table(ada, bo):
    made = ada.ask("create", game="hero-realms", seats=2, private=True, ready_check=True)
    table = made["table"]
    ada.ask("kick", table=table, seat=ada.ask("add_bot", table=table)["seat"])
    assert bo.ask("may_join", table=table, invite=ada.ask("get_invite", table=table)["invite"])[
        "seats"
    ] == [1]
    bo.ask("join", table=table, invite=made["invite"])
    for wire in (ada, bo):
        wire.ask("ready", table=table, entropy="ember")
    for heard in ("chat", "chat_missed"):
        ada.ask("chat", table=table, text="Good luck", room="players", key="first")
        bo.hear(heard)
    bo.ask("chat_history", table=table)
    ada.hear("presence")
    ada.ask("pause", table=table)
    ada.ask("pause", table=table, paused=False)
    mover = (ada, bo)[ada.checker.tables[table]["public"]["to_move"][0]]
    hint = mover.ask("hint", table=table)
    mover.ask("move", table=table, n=hint["n"], move=hint["move"])
    # Whether these two are allowed depends on the deal and on timing; either answer must fit.
    mover.attempt("undo", table=table, n=hint["n"] + 1)
    ada.attempt("hand_over", table=table, seat=1)
    bo.ask("reclaim", table=table)
    bo.ask("resign", table=table)
    ada.ask("rematch", table=table)
    bo.hear("rematch")
    (offer,) = bo.ask("list_rematches")["offers"]
    bo.ask("decline_rematch", next=offer["next"])
    ada.hear("rematch_ended")
    bo.ask("watch", table=table)
    bo.ask("unwatch", table=table)


def leave_a_table(ada, bo):
    table = ada.ask("create", game="dragonheart", seats=2)["table"]
    bo.ask("join", table=table)
    bo.ask("pause", table=table)
    bo.ask("unwatch", table=table)
    ada.hear("absence")
    wait_until(lambda: ada.attempt("claim", table=table, outcome="win")["type"] == "ok", "a claim")


def use_the_queue(ada, bo):
    for wire in (ada, bo):
        wire.ask("queue", game="dragonheart", seats=2)
    for wire in (ada, bo):
        wire.hear("matched")
    table = next(each["table"] for each in received(ada) if each["type"] == "matched")
    ada.ask("ready", table=table)
    bo.ask("resign", table=table)
    ada.hear("requeued")
    ada.ask("queue", game="dragonheart", seats=2, keep=True)
    assert ada.ask("find_ticket")["ticket"]["keep"]
    ada.ask("unqueue")


def bring_a_guest(server, heir):
    with Wire(server) as guest:
        token = guest.ask("hello")["token"]
        table = start(guest, "dragonheart")
        guest.ask("chat", table=table, text="Hello")
        guest.ask("block", user=heir.ask("rename", name="Heir")["user"]["id"])
    assert heir.ask("carry_over", token=token)["tables"] == [table]


def use_an_account(wire):
    wire.ask("rename", name="Adeline")
    wire.ask("register", name="Ada", password="first password")
    wire.ask("change_password", password="first password", new_password="second password")
    wire.ask("login", name="Ada", password="second password")
    wire.ask("redeem", code=wire.ask("transfer_code")["code"])
    wire.ask("bot_token", name="Adabot")
    assert wire.ask("list_bots")["bots"]
    wire.ask("revoke_bot", name="Adabot")
    wire.ask("delete_account", password="second password")


def received(wire):
    return [decode(frame) for sender, frame in wire.frames if sender == "server"]


def notify(server):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    url = f"{server.url}/api/admin/announce"
    httpx.post(url, json={"target": "Closing soon"}, headers=headers, trust_env=False, timeout=120)


@pytest.fixture(scope="module")
def played(server):
    return play_a_rated_match(server)


def play_a_rated_match(server):
    """The path parameters of a finished rated match, and a table that is still being played."""
    with Wire(server) as ada, Wire(server) as bo:
        for wire in (ada, bo):
            token = wire.ask("hello")["token"]
            user = wire.ask("register", name=f"u{secrets.token_hex(6)}", password="long enough")
        table = ada.ask("create", game="dragonheart", seats=2, rated=True, clock=CLOCK)["table"]
        bo.ask("join", table=table)
        for _ in range(6):
            seq = max(wire.checker.tables[table]["seq"] for wire in (ada, bo))
            state = ada.until(table, lambda it, seq=seq: it["seq"] >= seq)
            mover = (ada, bo)[state["public"]["to_move"][0]]
            prompt = mover.prompt(table)
            mover.ask("move", table=table, n=prompt["n"], move=prompt["moves"][0])
        ada.ask("resign", table=table)
        start(ada, "dragonheart")
        key, occasions = bo.ask("desk")["key"], names_from(bo)
    profile = f"{server.url}/api/users/{user['user']['id']}"
    wait_until(lambda: httpx.get(profile, trust_env=False).json()["ratings"], "the ratings")
    names = {"table": table, "user": user["user"]["id"], "game": "dragonheart"}
    return names | occasions | {"token": token, "key": key}


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_a_routes_answer_and_its_refusal_fit(route, http, played):
    secret = played.get(route.access)
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    with http.stream("GET", route.path.format(**played), headers=headers) as response:
        assert response.status_code == 200
        if route.media_type == "text/event-stream":
            data = next(line for line in response.iter_lines() if line.startswith("data:"))
            Checker().received(json.loads(data.removeprefix("data:")))
        else:
            response.read()
        check_response(route.path, response)
    if "{" in route.path:
        response = http.get(route.path.format(**dict.fromkeys(played, "missing")))
        assert response.status_code == 404
        check_response(route.path, response)


@pytest.mark.parametrize("view", ["0", "spectator"])
def test_the_frames_of_a_finished_match_fit(view, http, played):
    frames = http.get(f"/api/tables/{played['table']}/frames", params={"view": view}).json()
    checker = Checker()
    for message in (frames["snapshot"], *frames["patches"]):
        checker.received(message)
    assert checker.tables[played["table"]]["public"]["status"] == "finished"


def test_a_page_of_finished_tables_fits(http, played):
    response = http.get("/api/tables", params={"status": "finished", "limit": 1})
    assert response.json()["tables"]
    check_response("/api/tables", response)


def test_the_server_serves_the_committed_documents(http):
    for name in ("asyncapi.json", "openapi.json", "schema.json"):
        assert http.get(f"/api/spec/{name}").json() == read(name)
    for game in MATCHES:
        assert http.get(f"/api/games/{game}/schema").json() == read(f"games/{game}.json")
