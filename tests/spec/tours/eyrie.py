"""A second dragon comes from a guest who signs in, and goods for the hoard from a duel."""

import asyncio

from tests.features.eyrie.kit import DUEL, claw, fight
from tests.support.accounts import PASSWORD, fresh_name
from tests.support.occasions import new_clan

SHARD = "frost-shard"


def use(server, dial):
    ada, bo, guest = dial(), dial(), dial()
    ada.ask("hello")
    bo.ask("hello")
    token = guest.ask("hello")["token"]
    spare = guest.ask("hatch", egg="frost", name="Spare")["outcome"]["dragon"]
    dragon = ada.ask("hatch", egg="flame", name="Pip", key="first")["outcome"]["dragon"]
    ada.hear("eyrie_changed")
    ada.ask("carry_over", token=token)
    ada.ask("feed", dragon=dragon)
    ada.ask("train", dragon=dragon, claw=1, level=True)
    ada.ask("name_dragon", dragon=dragon, name="Pippin")
    ada.ask("favour_dragon", dragon=dragon)
    ada.ask("release_dragon", dragon=spare)
    ada.ask("set_team", dragons=[dragon], artifact="whetstone")

    table = ada.ask("create", game="dragon-arena", seats=2, options=DUEL)["table"]
    bo.ask("join", table=table)
    while all(prompts := [wire.prompt(table) for wire in (ada, bo)]):
        for wire, prompt in zip((ada, bo), prompts, strict=True):
            seq = wire.ask("move", table=table, n=prompt["n"], move=claw(prompt["moves"]))["seq"]
        ada.until(table, lambda it, seq=seq: it["seq"] >= seq)
    bo.hear("eyrie_changed")
    bo.ask("eyrie")

    ada.ask("clan_join", clan=bo.ask("clan_create", **new_clan())["clan"])
    bo.ask("hoard_give", goods=SHARD)
    ada.hear("hoard_changed")
    bo.ask("hoard_take", goods=SHARD)
    ada.ask("hoard")


async def use_the_sdk(connect):
    ada, bo, guest = await connect(), await connect(), await connect()
    spare = (await guest.eyrie.hatch("frost", "Spare"))["outcome"]["dragon"]
    dragon = (await ada.eyrie.hatch("flame", "Pip"))["outcome"]["dragon"]
    await guest.close()
    await ada.account.carry_over(guest.token)
    assert (await ada.eyrie.feed(dragon))["care"] == 5
    await ada.eyrie.train(dragon, claw=1, level=True)
    await ada.eyrie.rename(dragon, "Pippin")
    await ada.eyrie.favour(dragon)
    await ada.eyrie.release(spare)
    await ada.eyrie.set_team([dragon], "whetstone")
    await ada.account.register(fresh_name(), PASSWORD)
    card = await bo.api.master(ada.user["id"])
    assert card["favourite"]["name"] == "Pippin"
    assert card in (await bo.api.masters())["masters"]

    changes = bo.eyrie.changes()
    table = await ada.create("dragon-arena", seats=2, options=DUEL)
    seats = (table, await bo.join(table.id))
    await asyncio.gather(*(each.play(lambda turn: claw(turn.moves)) for each in seats))
    assert (await anext(changes))["version"] == (await bo.eyrie.get())["version"]

    await ada.clans.join(await bo.clans.create(**new_clan()))
    news = ada.eyrie.hoard_changes()
    await bo.eyrie.give(SHARD)
    await anext(news)
    await bo.eyrie.take_from_hoard(SHARD)
    assert [line["deed"] for line in (await ada.eyrie.hoard())["log"]] == ["took", "gave"]


async def repeat(twice, dial):
    ada, bo, guest = await dial(), await dial(), await dial()
    spare = (await guest.ask("hatch", egg="frost", name="Spare"))["outcome"]
    at = (await twice.same(ada, "hatch", egg="flame", name="Pip", key="hatch"))["outcome"]
    await ada.ask("carry_over", token=guest.token)
    await twice.same(ada, "feed", **at, key="feed")
    await twice.same(ada, "train", **at, claw=1, level=True, key="train")
    await twice.same(ada, "name_dragon", **at, name="Pippin", key="name")
    await twice.same(ada, "favour_dragon", **at, key="favour")
    await twice.same(ada, "release_dragon", **spare, key="release")
    await twice.same(ada, "set_team", dragons=[at["dragon"]], key="team")
    await twice.same(ada, "eyrie")

    await fight(ada, bo)
    await bo.push("eyrie_changed")
    await bo.ask("clan_create", **new_clan())
    await twice.same(bo, "hoard_give", goods=SHARD, key="give")
    await twice.same(bo, "hoard_take", goods=SHARD, key="take")
    assert len((await twice.same(bo, "hoard"))["log"]) == 2
