import secrets
from contextlib import aclosing

GAME = "dragonheart"


def names():
    return f"u{secrets.token_hex(6)}", f"b{secrets.token_hex(6)}"


def use(server, dial):
    (name, bots_name), owner, bot = names(), dial(), dial()
    owner.ask("hello")
    owner.ask("register", name=name, password="long enough")
    bot.ask("hello", token=owner.ask("bot_token", name=bots_name)["token"])
    bot.ask("ladder_join", game=GAME)
    bot.hear("ladder_paired")
    table = bot.ask("ladder_leave", game=GAME)["table"]
    bot.ask("watch", table=table)
    bot.ask("resign", table=table)


async def use_the_sdk(connect):
    (name, bots_name), owner = names(), await connect()
    await owner.account.register(name, "long enough")
    bot = await connect(token=(await owner.account.bot_token(bots_name))["token"])
    async with aclosing(bot.ladder.play(GAME)) as tables:
        table = await anext(tables)
    assert (await bot.ladder.leave(GAME))["table"] == table.id
    await table.resign()
    await table.result()
    assert bot.user in [rung["user"] for rung in (await bot.api.ladder(GAME))["rungs"]]
    assert len([line async for line in bot.api.match_lines(user=bots_name)]) == 1


async def repeat(twice, dial):
    (name, bots_name), owner = names(), await dial()
    await owner.ask("register", name=name, password="long enough")
    bot = await dial(token=(await owner.ask("bot_token", name=bots_name))["token"])
    await bot.ask("ladder_join", game=GAME)
    table = (await bot.push("ladder_paired"))["table"]
    await twice.same(bot, "ladder_join", game=GAME)
    await twice.same(bot, "ladder_leave", game=GAME)
    await bot.ask("resign", table=table)
