"""A program that makes every request and HTTP call of the Python SDK, and gets every push.

`python -m tests.compatibility.tour PORT ENCODING` runs it and prints its traffic as JSON.

A recording of it has to replay on any deal. So each game starts after a ready check, which gives
every player the same kind of frame whoever moves first, and a bot stands in only during a pause.
"""

import asyncio
import io
import json
import sys
from contextlib import AsyncExitStack, aclosing, suppress

import httpx

from tests.compatibility.tap import Tap
from wyrmhall_client import Address, Api, connect, errors, login, redeem
from wyrmhall_client.link import Link, exchange
from wyrmhall_protocol import requests
from wyrmhall_protocol.codecs import CODECS
from wyrmhall_protocol.requests import Chat

PASSWORD = "a long enough password"
ADMIN_TOKEN = "the admin token of the tour"
SETTINGS = {"admin_token": ADMIN_TOKEN, "tick_ms": 20, "tv_linger_ms": 0, "sweep_ms": 600_000}
"""The server's settings. A sweep that met a new table would add a takeover, and shift its `seq`."""
SETTINGS |= {"absence_ms": 1000, "reconnect_ms": 0}

PERIODIC = ("absence", "presence", "lobby", "tv")
"""The server sends these on a timer, so only those that the tour waited for are sure to recur."""


async def record(port, encoding, topics=()):
    """Take the tour of a server on loopback, and return the steps that the `Tap` noted."""
    async with Tap(port) as tap, AsyncExitStack() as stack:
        tour = Tour(tap.url, encoding, stack)
        await tour.run()
        for use_the_sdk in topics:
            await use_the_sdk(tour.connect)
    return [
        step
        for step in tap.steps
        if step.get("push", {}).get("type") not in PERIODIC or step["push"] in tour.awaited
    ]


async def first(feed, condition=lambda message: True):
    async for message in feed:
        if condition(message):
            return message
    raise AssertionError("the feed ended")


async def refused(error, call):
    with suppress(error):
        await call
        raise AssertionError(f"expected {error.__name__}")


class Tour:
    def __init__(self, url, encoding, stack):
        self.url, self.encoding, self.stack = url, encoding, stack
        self.address, self.codec = Address.parse(url), CODECS[f"wyrmhall.v1.{encoding}"]
        self.api = Api(url)
        self.awaited = []

    async def run(self):
        ann, bo, owl = [await self.connect(name=name) for name in ("Ann", "Bo", "Owl")]
        await self.ask_about_the_server(ann)
        await self.manage_accounts(ann, bo)
        await self.arrange_a_table(ann, bo, owl)
        await self.play_a_casual_game(ann, bo)
        await self.leave_a_game(ann, bo)
        await self.play_a_rated_game(ann, bo, owl)
        await self.fail_a_ready_check(ann)
        await self.lose_a_name(ann, owl)
        await self.hear_a_notice(owl)
        await self.moderate(ann, owl)
        await owl.account.logout()
        await bo.account.delete(PASSWORD)

    async def connect(self, **options):
        client = connect(self.url, encoding=self.encoding, **options)
        return await self.stack.enter_async_context(client)

    def name(self, name):
        """A name to register, which the tour in the other encoding leaves free."""
        return f"{name} {self.encoding}"

    async def ask_about_the_server(self, ann):
        api = self.api
        for call in (ann.ping, api.health, api.readiness, api.metrics, api.server, api.games):
            await call()
        await api.game_schema("dragonheart")
        await api.asyncapi()
        await api.openapi()
        await refused(errors.NotFound, api.table("nowhere"))
        await refused(errors.NotFound, ann.watch("nowhere"))

    async def manage_accounts(self, ann, bo):
        account, name = ann.account, self.name("Ann")
        await account.rename("Anna")
        await account.register(name, PASSWORD * 2)
        await account.change_password(PASSWORD * 2, PASSWORD)
        await bo.account.register(self.name("Bo"), PASSWORD)
        await login(self.url, name, PASSWORD)
        await redeem(self.url, (await account.transfer_code())["code"])
        # Those two functions always speak MessagePack.
        code = (await account.transfer_code())["code"]
        for request in (requests.Login(1, name, PASSWORD), requests.Redeem(1, code)):
            socket, _, _ = await exchange(self.address, self.codec, request)
            await socket.close()
        await account.carry_over((await self.connect()).token)
        await account.bot_token(self.name("Bot"))
        await account.bots()
        await account.revoke_bot(self.name("Bot"))
        await ann.online([bo.user["id"]])
        await ann.mute(bo.user["id"])
        await ann.block(bo.user["id"])
        await ann.blocks()
        await ann.block(bo.user["id"], False)

    async def lose_a_name(self, ann, owl):
        await owl.account.rename(self.name("Owl"))
        pushes = owl.pushes("user")
        await ann.account.bot_token(self.name("Owl"))
        await first(pushes)

    async def arrange_a_table(self, ann, bo, owl):
        table = await ann.create(
            "hero-realms",
            4,
            options={"format": "hydra"},
            private=True,
            delay_ms=60_000,
            reserved={3: owl.user["id"]},
        )
        await table.get_invite()
        await table.may_join()
        await ann.my_tables()
        await bo.join(table.id, invite=table.invite, team=1)
        await table.add_bot("easy", seat=1)
        await table.kick(2)
        await (await self.connect(token=ann.token)).close()
        await self.api.table(table.id)
        await table.resign()

    async def deal(self, ann, bo, game, **settings):
        made = await ann.create(game, ready_check=True, **settings)
        tables = [made, await bo.join(made.id, seat=1)]
        for table in tables:
            await table.ready()
        for table in tables:
            await table.until(lambda table: table.public["status"] == "playing")
        return tables

    async def play_a_casual_game(self, ann, bo):
        anns, bos = await self.deal(ann, bo, "hero-realms")
        mover = anns if anns.prompt else bos
        await mover.hint()
        await mover.move(next(move for move in mover.prompt["moves"] if move["do"] == "play"))
        for client in (ann, bo):
            await client.watch(anns.id)
        await mover.undo()
        missed = bo.pushes("chat_missed")
        # As the SDK sends it again when the first reply is lost.
        for _ in range(2):
            await ann._link.request(Chat(0, anns.id, "Good luck", key="greeting"))
        await first(missed)
        await anns.chat("Have fun")
        await anns.pause()
        await bo.unwatch(bos)
        await anns.hand_over(1, "easy")
        bos = await bo.join(anns.id)
        await bos.reclaim()
        await anns.pause(False)
        await bos.resign()
        await asyncio.gather(anns.fair_deal(), bos.fair_deal())
        offers = bo.pushes("rematch")
        again = await ann.rematch(anns)
        await first(offers)
        await bo.decline_rematch((await bo.rematch_offers())[0])
        await again.resign()

    async def leave_a_game(self, ann, bo):
        anns, bos = await self.deal(ann, bo, "dragons-breath")
        absences = ann.pushes("absence", table=anns)
        await bos.pause()
        await bo.unwatch(bos)
        self.awaited.append(await first(absences, lambda push: push["seats"] == [1]))
        await asyncio.sleep(SETTINGS["absence_ms"] / 1000)
        await anns.claim("abort")

    async def play_a_rated_game(self, ann, bo, owl):
        api, game, clock = self.api, "dragonheart", {"turn_ms": 600_000, "bank_ms": 600_000}
        anns, bos = await self.deal(ann, bo, game, rated=True, clock=clock)
        presence = owl.pushes("presence")
        await owl.watch(anns.id)
        self.awaited.append(await first(presence, lambda push: push["watching"]))
        self.awaited.append(await first(await owl.tv(game), lambda push: push["table"] == anns.id))
        await owl.leave_tv(game)
        async with aclosing(api.tv_stream(game)) as channel:
            await first(channel, lambda message: message["type"] == "snapshot")
        await api.tables(game=game, status="playing")
        # Three moves each, or the game would not be rated.
        for _ in range(6):
            mover = anns if anns.prompt else bos
            seq = await mover.move(mover.prompt["moves"][0])
            for table in (anns, bos):
                await table.until(lambda table, seq=seq: table.seq >= seq)
        async with aclosing(api.stream(anns.id)) as stream:
            await first(stream)
            await bos.resign()
            await first(stream, lambda message: message["type"] == "patch")
        await asyncio.gather(anns.fair_deal(), bos.fair_deal())

        await api.frames(anns.id)
        while not (await api.profile(ann.user["id"]))["ratings"]:
            pass
        await api.match_ratings(anns.id)
        await api.leaderboard(game, limit=5)
        await ann.api.history(ann.user["id"], game=game)
        await ann.api.download_data(io.BytesIO())
        page = await api.tables(status="finished", limit=1)
        await api.tables(status="finished", after=page["next"])

    async def fail_a_ready_check(self, ann):
        # A `Client` always passes the queue's ready check, so the other player is a bare link.
        other, matched = Link(self.address, self.codec, None), asyncio.Event()
        other.on_push = lambda push: push["type"] == "snapshot" and matched.set()
        await other.open(requests.Hello(1))
        self.stack.push_async_callback(other.close)
        await other.request(requests.Queue(0, "dragonheart", 2))
        self.awaited.append(await first(await ann.lobby(), lambda push: push["queues"]))
        await ann.leave_lobby()

        pushes = ann.pushes("patch", "requeued")
        ticket = await ann.queue("dragonheart", 2, allow_bots=True)
        await first(pushes, lambda push: push["table"] == ticket.table_id)
        await matched.wait()
        await other.request(requests.Resign(0, ticket.table_id))
        await first(pushes, lambda push: push["type"] == "requeued")
        await ann.find_ticket()
        await ann.unqueue()

    async def moderate(self, ann, owl):
        user, moderator, news = owl.user["id"], ann.moderator, owl.pushes("moderation")
        async with httpx.AsyncClient(trust_env=False) as http:
            await http.post(
                f"{self.url}/api/admin/add-moderator",
                json={"target": ann.user["id"]},
                headers={"Authorization": f"Bearer {ADMIN_TOKEN}"},
            )
        await ann.report(user, "name", text="Hoots")
        await moderator.evidence((await moderator.reports())["reports"][0]["id"])
        await moderator.search("Owl")
        await moderator.act("warn", user, "Quiet, please")
        await owl.acknowledge((await first(news))["sanctions"][0]["id"])
        await moderator.record(user)
        await moderator.tables()
        await moderator.log(user)

    async def hear_a_notice(self, owl):
        notices = owl.pushes("notice")
        async with httpx.AsyncClient(trust_env=False) as http:
            await http.post(
                f"{self.url}/api/admin/announce",
                json={"target": "Closing soon"},
                headers={"Authorization": f"Bearer {ADMIN_TOKEN}"},
            )
        await first(notices)


if __name__ == "__main__":
    json.dump(asyncio.run(record(int(sys.argv[1]), sys.argv[2])), sys.stdout)
