import asyncio
import secrets

import pytest

from tests.support.accounts import PASSWORD, fresh_name, registered
from tests.support.wire import Refused, start_table


async def login(dial, node, name, password=PASSWORD):
    return await (await dial(node, hello=False)).ask("login", name=name, password=password)


async def test_a_code_carries_a_guest_to_another_device_once(nodes, dial):
    phone, laptop = await dial(nodes[0], name="Ada"), await dial(nodes[1], hello=False)
    code = (await phone.ask("transfer_code"))["code"]

    token = (await laptop.ask("redeem", code=code.lower().replace("-", " ")))["token"]

    assert (await laptop.hello(token=token)).user == phone.user
    assert token != phone.token
    assert (await laptop.refusal("redeem", code=code)).code == "unauthorized"


async def test_registering_keeps_the_id_and_the_history(nodes, dial, http):
    player, rival = [await dial(node) for node in nodes]
    table, name = await start_table([player, rival]), fresh_name()
    await rival.ask("resign", table=table)

    await player.ask("register", name=name, password=PASSWORD)

    user = (await login(dial, nodes[1], name.upper()))["user"]
    assert user == {"id": player.user["id"], "name": name, "registered": True}
    history = (await http.get(f"{nodes[1].url}/api/users/{name}/history")).json()
    assert [match["table"]["id"] for match in history["matches"]] == [table]
    with pytest.raises(Refused, match="unauthorized"):
        await login(dial, nodes[1], name, "wrong password")


async def test_a_registered_name_is_taken_in_every_case_and_form(nodes, dial):
    tail = secrets.token_hex(4)
    earlier_guest = await dial(nodes[1], name=f"zoë {tail}")
    await (await dial(nodes[0])).ask("register", name=f"Zoë {tail}", password=PASSWORD)
    rival = await dial(nodes[1])

    for form in ("ZOË ", "Zoe\u0308 ", "\uff3aoë ", "Z\u043eë ", "Zo\u200bë", " zoë  "):
        name = form + tail
        assert (await rival.refusal("register", name=name, password=PASSWORD)).code == "forbidden"
        assert (await rival.refusal("rename", name=name)).code == "forbidden"
        assert (
            await (await dial(nodes[0], hello=False)).refusal("hello", name=name)
        ).code == "forbidden"
    assert (await dial(nodes[0], token=earlier_guest.token)).user["name"].startswith("Guest")


async def test_two_who_register_one_name_at_once_get_one_account(nodes, dial):
    wires, name = [await dial(node) for node in nodes], fresh_name()

    answers = await asyncio.gather(
        *(each.ask("register", name=name, password=PASSWORD) for each in wires),
        return_exceptions=True,
    )

    assert sorted(isinstance(each, Refused) for each in answers) == [False, True]
    loser = next(w for w, answer in zip(wires, answers, strict=True) if isinstance(answer, Refused))
    await loser.ask("register", name=fresh_name(), password=PASSWORD)


@pytest.mark.parametrize("name", ["李小龍", "Ярослав", "مريم", "अर्जुन", "<b>'; --", "🐉"])
async def test_a_name_may_be_in_any_script(server, dial, name):
    assert (await dial(server, name=name)).user["name"] == name


@pytest.mark.parametrize(
    "name", ["", "   ", "\u200b", "\u3164", "a\nb", "\x1b[2J", "a\u202eb", "x" * 33]
)
async def test_a_blank_long_or_controlling_name_is_refused(server, dial, name):
    refused = await (await dial(server, hello=False)).refusal("hello", name=name)
    assert refused.code == "bad_request"
    assert "name" in refused.message


async def test_logging_out_closes_that_tokens_sockets_on_every_node(nodes, dial):
    here = await registered(dial, nodes[0])
    there = await dial(nodes[1], token=here.token)
    other = await dial(nodes[1], token=(await login(dial, nodes[1], here.user["name"]))["token"])

    await here.ask("logout")

    assert [await here.closed(), await there.closed()] == [4001, 4001]
    with pytest.raises(Refused, match="unauthorized"):
        await dial(nodes[1], token=here.token)
    await other.ask("ping")


async def test_changing_the_password_revokes_every_other_token(nodes, dial):
    here = await registered(dial, nodes[0])
    name = here.user["name"]
    thief = await dial(nodes[1], token=(await login(dial, nodes[1], name))["token"])
    code = (await thief.ask("transfer_code"))["code"]
    change = {"new_password": "another password"}
    assert (await thief.refusal("change_password", password="guess", **change)).code == "forbidden"

    await here.ask("change_password", password=PASSWORD, **change)

    assert await thief.closed() == 4001
    assert (await here.refusal("redeem", code=code)).code == "unauthorized"
    assert (await here.refusal("login", name=name, password=PASSWORD)).code == "unauthorized"
    await login(dial, nodes[1], name, "another password")


async def test_deleting_an_account_resigns_its_tables_and_frees_its_name(nodes, dial, http):
    leaver, rival = await registered(dial, nodes[0]), await dial(nodes[1])
    bot = await dial(nodes[1], token=(await leaver.ask("bot_token", name=fresh_name()))["token"])
    table = await start_table([leaver, rival])
    assert (await leaver.refusal("delete_account", password="guess")).code == "forbidden"

    await leaver.ask("delete_account", password=PASSWORD)

    assert [await leaver.closed(), await bot.closed()] == [4001, 4001]
    assert (await rival.view(table, lambda view: view.over)).public["result"]["winners"] == [1]
    assert (await http.get(f"{nodes[1].url}/api/users/{leaver.user['id']}")).status_code == 404
    await rival.ask("register", name=leaver.user["name"], password=PASSWORD)


async def test_a_bot_account_is_marked_and_its_token_can_be_revoked(nodes, dial):
    owner, guest, name = await registered(dial, nodes[0]), await dial(nodes[0]), fresh_name()
    assert (await guest.refusal("bot_token", name=name)).code == "forbidden"
    bot = await dial(nodes[1], token=(await owner.ask("bot_token", name=name))["token"])
    table = await start_table([guest, bot])

    assert guest.views[table].public["seats"]["1"]["bot_account"] is True
    assert await owner.ask("list_bots") == {"bots": [bot.user]}
    assert (await bot.refusal("transfer_code")).code == "forbidden"
    await owner.ask("revoke_bot", name=name)

    assert await bot.closed() == 4001
    assert await owner.ask("list_bots") == {"bots": []}
    assert (await owner.ask("bot_token", name=name))["user"] == bot.user


async def test_tokens_codes_and_passwords_are_stored_only_as_hashes(start_server, dial):
    server = start_server()
    player = await registered(dial, server)
    code = (await player.ask("transfer_code"))["code"].replace("-", "").lower()

    stored = b"".join(path.read_bytes() for path in server.data.glob("wyrmhall.sqlite*"))

    assert player.user["name"].encode() in stored
    assert not [each for each in (player.token, code, PASSWORD) if each.encode() in stored]
