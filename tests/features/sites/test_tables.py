import asyncio

import pytest

from tests.features.sites.kit import SEATS, Backend, admin, configure, visit
from tests.support.wire import play_out
from wyrmhall.features.sites.schema import site_keys
from wyrmhall.users.site_users import site_users
from wyrmhall_protocol.topics import ROUTES

ADA, BO = SEATS


async def test_users_who_have_never_come_find_their_table_and_the_site_reads_the_result(hall):
    site = await Backend.of(hall)
    table = await site.open(rated=True, reference="cup/1")
    players = [await visit(hall, sub) for sub in ("u1", "u2")]
    assert table == {
        "id": table["id"],
        "game": "dragonheart",
        "status": "waiting",
        "created_at": hall.clock.now(),
        "rated": True,
        "reference": "cup/1",
        "seats": [
            seat | {"user": each.user["id"]} for seat, each in zip(SEATS, players, strict=True)
        ],
    }
    assert (await hall.get("/api/tables")).json()["tables"] == []
    for seat, player in enumerate(players):
        assert player.welcome["tables"] == [table["id"]]
        assert (await player.ask("watch", table=table["id"]))["seat"] == seat
        await player.ask("ready", table=table["id"])
    result = await play_out(players, table["id"])
    finished = table | {"status": "finished", "result": result}
    assert (await site.read(table)).json() == (await site.cancel(table)).json() == finished
    assert (await hall.get("/api/users/Ada")).json()["ratings"]


async def test_a_seat_stays_its_users_and_nobody_is_the_host(hall):
    site = await Backend.of(hall)
    table = await site.open(private=False)
    ada, bo, stranger = await visit(hall), await visit(hall, "u2"), await hall.dial()
    await ada.ask("resign", table=table["id"])
    assert (await stranger.refusal("join", table=table["id"])).code == "forbidden"
    for request in ("add_bot", "kick"):
        assert (await bo.refusal(request, table=table["id"], seat=0)).code == "forbidden"
    assert (await site.read(table)).json() == table
    assert (await ada.ask("join", table=table["id"]))["seat"] == 0


async def test_a_table_can_be_cancelled_before_or_after_its_start(hall):
    site = await Backend.of(hall)
    waiting, playing = await site.open(), await site.open([{"bot": "hard"}, BO], ready_check=False)
    assert (playing["status"], playing["seats"][0]) == (
        "playing",
        {"name": "Hard bot", "bot": "hard"},
    )
    for table, reason in ((waiting, "cancelled"), (playing, "admin")):
        cancelled = (await site.cancel(table)).json()
        assert (cancelled["status"], cancelled["result"]["reason"]) == ("aborted", reason)


async def test_a_key_opens_one_table_however_often_it_is_sent(hall):
    configure(hall, tables_per_user=1)
    site = await Backend.of(hall)
    tables = await asyncio.gather(*(site.open(key="k") for _ in range(3)))
    await admin(hall, "ban-user", "Ada")
    tables.append(await (await Backend.of(hall, "newer")).open([ADA | {"name": "A"}, BO], key="k"))
    assert tables == [tables[0]] * 4
    other = await site.try_open([BO, ADA], key="k")
    assert (other.status_code, "different request" in other.text) == (403, True)


async def test_a_whole_number_may_be_written_with_a_point(hall):
    site = await Backend.of(hall)
    assert [(await site.try_open(delay_ms=it)).status_code for it in (5e3, 0.5)] == [200, 400]


async def test_a_faulty_request_is_refused_with_its_fault_and_makes_no_user(hall):
    site = await Backend.of(hall)
    faults = [
        ({"seats": [ADA, ADA]}, 409, "seat 1 has another seat"),
        ({"seats": [ADA, {}]}, 409, "seat 1 needs either"),
        ({"seats": [ADA, BO | {"bot": "easy"}]}, 409, "seat 1 needs either"),
        ({"seats": [ADA, {"sub": 2}]}, 400, "$.seats[1].sub"),
        ({"seats": [ADA, {"sub": "a\0"}]}, 409, "printable"),
        ({"seats": [{"bot": "easy"}] * 2}, 409, "at least one"),
        ({"seats": [ADA, {"bot": "easy"}], "rated": True}, 409, "no house bots"),
        ({"seats": [ADA]}, 409, "seats"),
        ({"options": {"nonsense": 1}}, 409, "nonsense"),
        ({"clock": {"turn_ms": 0, "bank_ms": 0}}, 409, "`clock`"),
        ({"reference": "a\0"}, 409, "printable"),
        ({"key": "\ud800"}, 400, "bad_request"),
        ({"webhook": "https://elsewhere.example"}, 400, "unknown field"),
        ({"game": "chess"}, 404, "chess"),
    ]
    for fields, status, words in faults:
        response = await site.try_open(**fields)
        assert (response.status_code, words in response.text) == (status, True), response.text
    assert await hall.nodes[0].store.fetch_rows(site_users.select()) == []


async def test_bans_blocks_and_a_users_limit_hold_against_the_site(hall):
    configure(hall, tables_per_user=1)
    site = await Backend.of(hall)
    ada, bo = await visit(hall), await visit(hall, "u2")
    await ada.ask("block", user=bo.user["id"])
    assert "cannot play together" in (await site.try_open()).text
    await admin(hall, "ban-user", bo.user["id"])
    assert "seat 1 is banned" in (await site.try_open([{"bot": "easy"}, BO])).text
    await site.open([ADA, {"bot": "easy"}])
    assert (await site.try_open([ADA, {"bot": "easy"}])).status_code == 429


async def test_a_deleted_user_is_no_longer_named(hall):
    site = await Backend.of(hall)
    table = await site.open(ready_check=False)
    await (await visit(hall)).ask("delete_account")
    assert (await site.read(table)).json()["seats"] == [{"name": "Deleted user"}, table["seats"][1]]


async def test_a_key_does_only_what_its_scopes_and_games_allow(hall):
    table = await (await Backend.of(hall)).open()
    reader = await Backend.of(hall, "reader", scopes=["read"])
    opener = await Backend.of(hall, "opener", scopes=["open"])
    elsewhere = await Backend.of(hall, "realms", games=["hero-realms"])
    for site, expected in (
        (reader, [403, 200, 403]),
        (opener, [200, 403, 403]),
        (elsewhere, [403] * 3),
    ):
        answers = [await site.try_open(), await site.read(table), await site.cancel(table)]
        assert [each.status_code for each in answers] == expected
    await elsewhere.open(game="hero-realms")


async def test_a_key_is_nothing_else_and_nothing_else_is_a_key(hall):
    configure(hall, pass_code="mellon", closed_api=True)
    site, user = await Backend.of(hall), await visit(hall)
    table = await site.open()
    own = {"id": (await user.ask("create", game="dragonheart", seats=2))["table"]}
    assert [(await call(own)).status_code for call in (site.read, site.cancel)] == [404, 404]
    assert (
        await (await hall.dial(hello=False)).refusal("hello", token=site.key)
    ).code == "unauthorized"
    assert (await site.call("GET", "/api/admin/keys")).status_code == 401
    names = dict.fromkeys(["table", "user", "game", "clan", "tournament"], table["id"])
    for route in (route for route in ROUTES if route.access != "open"):
        caller = Backend(hall, user.token) if route.access == "site" else site
        response = await caller.call(route.method, route.path.format(**names))
        assert response.status_code == 401, route.path


@pytest.mark.parametrize("closed", [{}, {"pass_code": "mellon", "closed_api": True}])
async def test_the_sites_routes_need_a_key_in_an_open_hall_and_a_closed_one(hall, closed):
    configure(hall, **closed)
    table = await (await Backend.of(hall)).open(private=False)
    for route in (route for route in ROUTES if route.access == "site"):
        response = await hall.request(route.method, route.path.format(table=table["id"]))
        assert response.status_code == 401, route.path


async def test_keys_are_stored_hashed_limited_and_revoked_at_once(hall):
    configure(hall, site_calls_per_minute=2)
    site, other = await Backend.of(hall), await Backend.of(hall, "other")
    table = await site.open()
    assert [(await each.read(table)).status_code for each in (site, site, other)] == [200, 429, 200]
    stored = await hall.nodes[0].store.fetch_rows(site_keys.select())
    assert site.key not in f"{stored}{(await admin(hall, 'keys')).text}"
    for name, status in (("backend", 403), ("two words", 400), ("", 400), ("n" * 41, 400)):
        assert (await admin(hall, "add-key", name)).status_code == status
    assert [(await admin(hall, "revoke-key", "other")).status_code for _ in "12"] == [200, 404]
    assert (await other.read(table)).status_code == 401
