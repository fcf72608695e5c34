"""Which passwords are accepted, how they may be typed, and what a new one revokes."""

import asyncio

import pytest
from argon2 import PasswordHasher
from sqlalchemy import select, update

from tests.support.accounts import PASSWORD, registered
from tests.support.hashes import CHEAP
from wyrmhall.features.accounts.password_hashes import make_hashes
from wyrmhall.features.accounts.tokens import Tokens
from wyrmhall.features.accounts.weak_passwords import require_strong
from wyrmhall.ids import hashed
from wyrmhall.users.directory import users
from wyrmhall_protocol.errors import Refusal

COMMON = ["password", "Password1!", "p@ssw0rd", "\uff50assword ", "12345678", "qwertyuiop"]
COMMON += ["aaaaaaaa", "abcdefghijk", "iloveyou", "jennifer", "passwordpassword", "Wyrmhall2026"]
OWN_NAME = ["Maldoren Ash", "maldorenash", "Maldoren_Ash123!", "hsa nerodlam", "M4ldoren Ash"]
FINE = ["correct horse", "long enough", "first password", "my password", "x7#kQ9zp", "73920581"]
FINE += ["Maldoren Ash rides at dawn", "ไม่มีใครรู้รหัส", "i ❤\ufe0f \U0001fa77 dragons", "l·l and a·b"]


@pytest.mark.parametrize(
    ("password", "reason"),
    [
        *((each, "too common") for each in COMMON),
        *((each, "your name") for each in OWN_NAME),
        ("xq7     ", "at least 8"),
        ("correct\0horse", "cannot hold"),
    ],
)
def test_a_weak_password_is_refused_with_the_reason(password, reason):
    with pytest.raises(Refusal, match=reason):
        require_strong(password, ["Maldoren Ash"])


@pytest.mark.parametrize("password", FINE)
def test_there_are_no_rules_of_composition(password):
    assert require_strong(password, ["Maldoren Ash"]) is None


async def test_both_requests_that_set_a_password_check_it(hall):
    wire = await hall.dial()
    assert "common" in str(await wire.refusal("register", name="Maldoren", password="password"))
    await wire.ask("register", name="Maldoren", password=PASSWORD)
    change = {"password": PASSWORD, "new_password": "Maldoren1"}
    assert "your name" in str(await wire.refusal("change_password", **change))


FORMS = ['it\'s "Zoë"--ok', "it\u2019s\xa0\u201cZoe\u0308\u201d\u2014\uff4fk\u200e "]


@pytest.mark.parametrize("chosen", FORMS)
async def test_a_password_works_from_any_keyboard(hall, chosen):
    wire = await hall.dial()
    await wire.ask("register", name="Ada", password=chosen)
    for typed in FORMS:
        assert (await wire.ask("login", name="Ada", password=typed))["user"]["name"] == "Ada"
    assert (await wire.refusal("login", name="Ada", password=chosen.upper())).code == "unauthorized"
    await wire.ask("change_password", password=FORMS[0], new_password=PASSWORD)
    assert (await wire.refusal("login", name="Ada", password=chosen)).code == "unauthorized"


@pytest.mark.parametrize("how", ["change", "reset"])
async def test_a_new_password_revokes_bots_tokens_and_the_transfer_code(hall, how):
    node = await hall.start(admin_token="the-operators-token")
    owner = await registered(lambda _: hall.dial(), node)
    token = (await owner.ask("bot_token", name="Adabot"))["token"]
    bot, code = await hall.dial(token=token), (await owner.ask("transfer_code"))["code"]

    if how == "change":
        await owner.ask("change_password", password=PASSWORD, new_password="another password")
    else:
        action = {"json": {"target": owner.user["name"]}}
        action["headers"] = {"Authorization": "Bearer the-operators-token"}
        (await hall.request("POST", "/api/admin/reset-password", **action)).raise_for_status()

    assert await bot.closed() == 4001
    thief = await hall.dial(hello=False)
    assert (await thief.refusal("hello", token=token)).code == "unauthorized"
    assert (await thief.refusal("redeem", code=code)).code == "unauthorized"


async def test_a_session_that_was_just_revoked_gets_no_bot_token(rows):
    await rows.add_users("ab")
    with pytest.raises(Refusal, match="revoked"):
        await Tokens(rows.store, rows.clock, rows.timers, None).replace("b", hashed("gone"))


async def test_an_old_hash_is_upgraded_while_others_sign_in(hall):
    node = await hall.start()
    name = (await registered(lambda _: hall.dial(), node)).user["name"]
    old = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
    await node.store.execute(update(users).values(password_hash=old))
    wires = [await hall.dial(hello=False) for _ in range(4)]
    await wires[0].refusal("login", name=name, password="wrong")
    assert await node.store.fetch_value(select(users.c.password_hash)) == old

    await asyncio.gather(*(wire.ask("login", name=name, password=PASSWORD) for wire in wires))

    new = await node.store.fetch_value(select(users.c.password_hash))
    assert CHEAP.verify(new, PASSWORD) and not CHEAP.check_needs_rehash(new)


def test_a_real_hash_is_argon2id_with_64_mib():
    assert make_hashes(PASSWORD).password_hash.startswith("$argon2id$v=19$m=65536,t=3,p=1$")
