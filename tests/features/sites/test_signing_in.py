import asyncio

import pytest

from tests.features.sites.kit import admin, configure, signed, visit
from tests.support.wire import Refused
from wyrmhall.features.accounts.tokens import tokens

PASSWORD = "a long walk past the eyrie"


async def refused(hall, **fields):
    return await (await hall.dial(hello=False)).refusal("hello", **fields)


async def test_a_sub_is_one_registered_user_on_every_node_even_in_a_race(hall):
    nodes = [await hall.start(), await hall.start()]
    visits = await asyncio.gather(*(visit(hall, node=node, name="Ada") for node in nodes * 2))
    user = visits[0].user
    assert user == {"id": user["id"], "name": "Ada", "registered": True}
    assert [each.user for each in visits] == [user] * 4
    assert (await visit(hall, "U1")).user["id"] != user["id"]


async def test_a_faulty_jwt_is_refused_with_its_fault(hall):
    now = hall.clock.now() // 1000
    faults = [
        ({"exp": now}, "has expired"),
        ({"exp": float("nan")}, "has expired"),
        ({"exp": ...}, "`exp`"),
        ({"exp": str(now + 60)}, "$.exp"),
        ({"exp": now + 961}, "at most 900 s ahead"),
        ({"exp": (now + 60) * 1000}, "must be in seconds"),
        ({"exp": 10**400}, "exp"),
        ({"nbf": now + 61}, "`nbf`"),
        ({"iss": "https://site"}, "issuer"),
        ({"iss": ...}, "iss"),
        ({"aud": "other"}, "Audience"),
        ({"aud": ...}, "aud"),
        ({"sub": ...}, "`sub`"),
        ({"sub": 17}, "must be a string"),
        ({"sub": ""}, "$.sub"),
        ({"sub": "a" * 256}, "$.sub"),
        ({"sub": "a\0"}, "printable"),
        ({"sub": "\ud800"}, "refused"),
        ({"name": 5}, "$.name"),
        ({"key": "6f" * 32}, "not signed with the hall's key, by HS256"),
        ({"algorithm": "HS512"}, "not signed"),
        ({"algorithm": "none", "key": None}, "not signed"),
    ]
    wire = await hall.dial(hello=False)
    for claims, words in faults:
        refusal = await wire.refusal("hello", jwt=signed(hall, **claims))
        assert (refusal.code, words in refusal.message) == ("unauthorized", True), refusal
    for text in ("", "a.b.c", "é.é.é", "<html>"):
        assert (await wire.refusal("hello", jwt=text)).code == "unauthorized"
    assert (await wire.refusal("hello", jwt=signed(hall), token="t")).code == "bad_request"
    await wire.hello(jwt=signed(hall, exp=now + 960, nbf=now + 60, aud=["hall", "x"]) + "\n")
    assert (await wire.refusal("hello", jwt=signed(hall, "u2"))).code == "bad_request"


async def test_a_hall_without_a_key_says_so(hall):
    configure(hall, jwt_key_file="", jwt_issuer="", jwt_audience="")
    assert "no --jwt-key-file" in (await refused(hall, jwt=signed(hall))).message


async def test_a_jwt_needs_no_pass_code_and_its_token_opens_a_closed_api(hall):
    configure(hall, pass_code="mellon", closed_api=True)
    headers = {"Authorization": f"Bearer {(await visit(hall)).token}"}
    assert (await hall.get("/api/tables", headers=headers)).status_code == 200
    await hall.advance(hall.settings.site_session_ms)
    assert (await hall.get("/api/tables", headers=headers)).status_code == 401


async def test_a_name_is_cleaned_and_never_keeps_its_user_out(hall):
    await (await hall.dial()).ask("register", name="Ada", password=PASSWORD)
    guest = await hall.dial(name="Bea")
    wanted = {
        "  Cy\u00a0 Young\u200e ": "Cy Young",
        "Bea": "Bea",
        "ada": "ada {}",
        "\N{CYRILLIC CAPITAL LETTER A}da": "\N{CYRILLIC CAPITAL LETTER A}da {}",
        "x" * 31 + "🇳🇴": "x" * 31,
        "x" * 31: "x" * 27 + " {}",
        "Admin": "Player {}",
        "a\x1b[2J": "Player {}",
        "": "Player {}",
        None: "Player {}",
    }
    for sub, (name, shown) in enumerate(wanted.items()):
        user = (await visit(hall, str(sub), name=name)).user
        assert user["name"] == shown.format(user["id"][:4])
    assert (await guest.push("user"))["user"]["name"].startswith("Guest ")
    assert (await refused(hall, name="Cy Young")).code == "forbidden"


async def test_the_name_follows_the_site_until_a_moderator_changes_it(hall):
    first = await visit(hall, name="Ada")
    table = (await first.ask("create", game="dragonheart", seats=2))["table"]
    assert (await visit(hall)).user["name"] == "Ada"
    assert (await visit(hall, name="Countess")).user == first.user | {"name": "Countess"}
    await first.view(table, lambda view: view.public["seats"]["0"]["name"] == "Countess")
    await admin(hall, "rename", first.user["id"], name="Calm")
    assert (await visit(hall, name="Countess II")).user["name"] == "Calm"


async def test_the_token_outlives_the_jwt_and_then_ends_for_good(hall):
    jwt = signed(hall)
    first = await hall.dial(jwt=jwt)
    await hall.advance(hall.settings.site_session_ms - 1)
    assert (await refused(hall, jwt=jwt)).code == "unauthorized"
    again = await hall.dial(token=first.token)
    assert (again.user, again.token) == (first.user, first.token)
    await hall.advance(1)
    assert (await refused(hall, token=first.token)).code == "unauthorized"
    await hall.advance(hall.settings.cleanup_ms)
    await hall.tick()
    assert await again.closed() == 4002
    assert await hall.nodes[0].store.fetch_rows(tokens.select()) == []


async def test_nothing_gives_a_sites_user_a_lasting_way_in(hall):
    user = await hall.dial(token=(await visit(hall, name="Ada")).token)
    for request, fields in {
        "transfer_code": {},
        "bot_token": {"name": "Adas bot"},
        "change_password": {"password": "", "new_password": PASSWORD},
        "register": {"name": "Ada", "password": PASSWORD},
        "rename": {"name": "Bea"},
    }.items():
        assert (await user.refusal(request, **fields)).code == "forbidden", request
    assert (await user.refusal("login", name="Ada", password="")).code == "unauthorized"
    assert "through its site" in (await admin(hall, "reset-password", "Ada")).text


async def test_a_sites_user_plays_rated_and_is_not_swept_away(hall):
    user = await visit(hall)
    table = await user.ask("create", game="dragonheart", seats=2, rated=True)
    await user.ask("resign", table=table["table"])
    await user.close()
    await hall.advance(2 * hall.settings.guest_ms)
    await hall.tick(2)
    assert (await visit(hall)).user == user.user


async def test_a_ban_holds_against_a_fresh_jwt(hall):
    user = await visit(hall, name="Ada")
    await admin(hall, "ban-user", "Ada")
    assert await user.closed() == 4003
    with pytest.raises(Refused, match="forbidden"):
        await visit(hall, name="Bea")
    assert (await admin(hall, "ban-user", "Ada", lift=True)).status_code == 200
    assert (await visit(hall)).user == user.user


async def test_the_sub_is_in_the_download_and_goes_with_the_account(hall):
    user = await visit(hall, "shopper-17", name="Ada")
    headers = {"Authorization": f"Bearer {user.token}"}
    assert "shopper-17" in (await hall.get("/api/account/data", headers=headers)).text
    await user.ask("delete_account")
    assert await user.closed() == 4001
    anew = (await visit(hall, "shopper-17", name="Ada")).user
    assert (anew["name"], anew["id"] != user.user["id"]) == ("Ada", True)


async def test_one_jwt_cannot_fill_the_store_with_tokens(hall, monkeypatch):
    monkeypatch.setattr("wyrmhall.features.accounts.site_accounts.SIGN_INS_PER_HOUR", 1)
    await visit(hall)
    assert (await refused(hall, jwt=signed(hall))).code == "rate_limited"
    await visit(hall, "u2")
