"""Blocks, and the wait after dodged ready checks, through the Python SDK."""

import pytest

from wyrmhall_client import Client, errors


async def test_a_block_is_listed_and_keeps_its_user_from_the_table(server):
    async with Client(server.url) as ada, Client(server.url) as pest:
        table = await ada.create("dragonheart", 2)
        await ada.block(pest.user["id"])
        assert await ada.blocks() == [pest.user]
        with pytest.raises(errors.Forbidden):
            await pest.join(table.id)
        await ada.block(pest.user["id"], False)
        assert (await pest.join(table.id)).seat == 1


async def test_a_ticket_says_how_long_a_dodger_waits(start_server, dial):
    server = start_server(limits=True)
    dodger = await dial(server)
    for _ in range(2):
        opponent = await dial(server)
        for wire in (opponent, dodger):
            await wire.ask("queue", game="dragonheart", seats=2)
        await dodger.ask("resign", table=(await opponent.push("matched"))["table"])
        await opponent.push("requeued")
        await opponent.ask("unqueue")
    async with Client(server.url, token=dodger.token) as client:
        assert 0 < (await client.queue("dragonheart", 2)).wait_ms <= 30_000
