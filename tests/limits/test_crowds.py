"""Limits stop the guesser, and not the people who share their address or account."""

import asyncio
from collections import Counter

import pytest

from tests.support.accounts import PASSWORD
from tests.support.addresses import dial_from
from wyrmhall.clock import HOUR_MS
from wyrmhall.cluster.guesses import WRONG_FOR_ONE_ACCOUNT
from wyrmhall.gateway.admission import parse_address
from wyrmhall_protocol.errors import Refusal

TRIES = 15
CLUB, ELSEWHERE = "192.0.2.1", "198.51.100.1"


@pytest.fixture
async def visit(hall):
    """Each visitor comes to the other of two invite-only nodes."""
    for _ in range(2):
        await hall.start(pass_code="open sesame", logins_per_hour=TRIES)

    async def visit(address=CLUB):
        hall.nodes.reverse()
        return await dial_from(hall, address, hello=False)

    return visit


async def at_once(wires, type, fields):
    sent = [await wire.send(type, **each) for wire, each in zip(wires, fields, strict=True)]
    return [await wire.reply(each) for wire, each in zip(wires, sent, strict=True)]


async def outcomes(wires, type, fields):
    return Counter(reply.get("code", "ok") for reply in await at_once(wires, type, fields))


async def account(visit, name, address=CLUB):
    wire = await (await visit(address)).hello(pass_code="open sesame")
    await wire.ask("register", name=name, password=PASSWORD)


async def test_a_club_with_the_right_credentials_all_get_in_at_once(visit):
    size = 70
    club = [await visit() for _ in range(size)]
    logins = [{"name": f"Member {chr(0x4E00 + n)}", "password": PASSWORD} for n in range(size)]
    assert await outcomes(club, "hello", [{"pass_code": "open sesame"}] * size) == {"ok": size}
    assert await outcomes(club, "register", logins) == {"ok": size}
    assert await outcomes(club, "login", logins) == {"ok": size}
    codes = [{"code": each["code"]} for each in await at_once(club, "transfer_code", [{}] * size)]
    assert await outcomes(club, "redeem", codes) == {"ok": size}


@pytest.mark.parametrize(
    ("type", "fields", "code"),
    [
        ("hello", {"pass_code": "guess"}, "forbidden"),
        ("redeem", {"code": "AAAA-AAAA-AAAA"}, "unauthorized"),
        ("login", {"name": "Nobody", "password": "guess"}, "unauthorized"),
    ],
)
async def test_wrong_guesses_at_once_stop_at_the_limit_for_an_hour(hall, visit, type, fields, code):
    wires = [await visit() for _ in range(TRIES + 5)]
    assert await outcomes(wires, type, [fields] * len(wires)) == {code: TRIES, "rate_limited": 5}
    await hall.advance(HOUR_MS)
    assert (await (await visit()).refusal(type, **fields)).code == code


async def test_one_guesser_locks_out_neither_the_account_nor_their_neighbours(visit):
    for name in ("Victim", "Neighbour"):
        await account(visit, name)
    wires = [await visit() for _ in range(30)]
    tried = await outcomes(wires, "login", [{"name": "Victim", "password": "guess"}] * 30)
    assert tried == {"unauthorized": WRONG_FOR_ONE_ACCOUNT, "rate_limited": 20}
    await (await visit()).ask("login", name="Neighbour", password=PASSWORD)
    await (await visit(ELSEWHERE)).ask("login", name="Victim", password=PASSWORD)


async def test_guessers_at_many_addresses_are_stopped_but_not_the_owner_at_home(visit):
    await account(visit, "Victim")
    wires = await asyncio.gather(*(visit(f"203.0.113.{number}") for number in range(TRIES + 5)))
    tried = await outcomes(wires, "login", [{"name": "Victim", "password": "guess"}] * len(wires))
    assert tried == {"unauthorized": TRIES, "rate_limited": 5}
    await (await visit()).ask("login", name="Victim", password=PASSWORD)
    stranger = await visit(ELSEWHERE)
    assert (
        await stranger.refusal("login", name="Victim", password=PASSWORD)
    ).code == "rate_limited"


async def test_sixty_people_load_the_app_in_four_tabs_each_in_the_same_instant(hall):
    admission = (await hall.start()).gateway.admission
    address = parse_address(CLUB)
    for _ in range(60):
        for _ in range(40):
            admission.check_request(address, app_file=True)
        for _ in range(4):
            admission.check_request(address, app_file=True)
            for _ in range(3):
                admission.check_request(address)
            admission.enter(address)
    for app_file in (False, True):
        with pytest.raises(Refusal, match="requests a second"):
            for _ in range(1000):
                admission.check_request(address, app_file=app_file)
