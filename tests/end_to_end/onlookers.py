"""Everyone who could look at one cast table, by every way that the protocol has."""

import asyncio
import io
import json
import zipfile
from urllib.parse import urlencode

from tests.features.moderation.kit import TOKEN, Operator, register
from tests.features.tournaments import kit as tournaments
from wyrmhall_protocol.api import ROUTES
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.messages import EVENT_STREAM

SETUP = {"game": "marked", "seats": 2, "casters": ["Caster"]}
SEATS = {"Ada", "Bo"}
ONLOOKERS = ("Caster", "Organiser", "Stranger", "Warden")
QUERIES = {
    "view": ["open", "0", "1"],
    "since": [10**6],
    "status": ["finished"],
    "user": ["Ada"],
    "rated": ["false"],
    "until": [2**50],
    "round": [1],
    "entrant": [1],
    **dict.fromkeys(["after", "bots", "clan", "game", "limit", "search", "season"], ()),
}
"""The values to try for each parameter of a route. Those with none only shorten or page a list."""


class Request:
    """One GET, which for a stream stays open."""

    def __init__(self, node, path, query, token):
        self.status, self._body = None, b""
        headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
        scope = {"type": "http", "method": "GET", "path": path, "raw_path": path.encode()}
        scope |= {"query_string": urlencode(query).encode(), "headers": headers}
        scope["client"] = ("127.0.0.1", 1)
        self.task = asyncio.create_task(node.gateway.http_app(scope, asyncio.Future, self._take))

    async def _take(self, sent):
        self.status = sent.get("status", self.status)
        self._body += sent.get("body", b"")

    @property
    def text(self):
        if not self._body.startswith(b"PK"):
            return self._body.decode()
        archive = zipfile.ZipFile(io.BytesIO(self._body))
        return "".join(archive.read(name).decode() for name in archive.namelist())


class Onlookers:
    """The table runs on one node, and all but its players use another."""

    def __init__(self, hall):
        self.hall = hall
        self.served = set()
        """The routes that have answered someone, and so were really tried."""
        self._streams = []

    async def gather(self, origin):
        hall = self.hall
        for _ in range(2):
            self.node = await hall.start(admin_token=TOKEN, no_rate_limits=True, ping_ms=2**40)
        self.wires = {name: await register(hall, name) for name in sorted(SEATS)}
        self.wires |= {name: await register(hall, name, self.node) for name in ONLOOKERS}
        await Operator(hall).post("add-moderator", "Warden")
        self.players = [self.wires[name] for name in sorted(SEATS)]
        await self._open_table(origin)
        self.players.sort(key=lambda player: player.views[self.table].seat)
        self.secret = (await self.node.tables.rows.load(self.table)).secret
        await self._look_on()
        return self

    async def _open_table(self, origin):
        organiser = self.wires["Organiser"]
        clan = (await organiser.ask("clan_create", name="Owls"))["clan"]
        later = {"starts_at": self.hall.clock.now() + DAY_MS}
        tournament = await tournaments.create(organiser, rounds=1, clan=clan, **later, **SETUP)
        await tournaments.join(tournament, *self.players)
        if origin == "tournament":
            await tournaments.start(self.hall, organiser, tournament)
            (self.table,) = tournaments.open_tables(self.players)
            await tournaments.sit(self.table, self.players)
        else:
            self.table = (await organiser.ask("create", sit=False, **SETUP))["table"]
            for player in self.players:
                await player.ask("join", table=self.table)
        self._names = {"table": self.table, "tournament": tournament, "clan": clan}
        self._names |= {"game": "marked", "user": self.players[0].user["id"]}

    async def _look_on(self):
        table, self._keys = self.table, {}
        self.wires["Ada, spectating"] = await self.hall.dial(token=self.wires["Ada"].token)
        await self.wires["Ada, spectating"].ask("watch", table=table, view="spectator")
        for name in ONLOOKERS:
            wire = self.wires[name]
            await wire.ask("watch", table=table)
            await wire.ask("lobby")
            await wire.ask("tv", game="marked")
            await wire.ask("tournament_follow", tournament=self._names["tournament"])
        await self.wires["Caster"].change_view(table, view="open")
        for name in ("Caster", "Organiser", "Ada"):
            await self.wires[name].ask("desk_set", hands=True, score=True, standings=True)
            self._keys[name] = (await self.wires[name].ask("desk_show", table=table))["key"]
        self._streams = [*self._requests(streams=True)]

    def _requests(self, *, streams, only=""):
        """A route whose path or query has a name that is unknown here raises."""
        tokens = {name: self.wires[name].token for name in ("Ada", "Caster", "Organiser")}
        for route in ROUTES:
            if (route.media_type == EVENT_STREAM) != streams or only not in route.path:
                continue
            assert route.method == "GET"
            queries = [{name: value} for name in route.query for value in QUERIES[name]]
            if {"view", "since"} <= route.query.keys():
                queries.append({"view": "open", "since": QUERIES["since"][0]})
            bearers = {"open": {}, "key": self._keys}.get(route.access, tokens)
            for name, token in {"Nobody": None, **bearers}.items():
                for query in ({}, *queries):
                    request = Request(self.node, route.path.format(**self._names), query, token)
                    # A player's token or key gives them no more than anyone's does.
                    yield name.replace("Ada", "Ada, by HTTP"), route, query, request

    async def routes(self, only=""):
        """What each route now answers to each of them. `only` is a part of the paths to try."""
        answers = {}
        for name, route, query, request in self._requests(streams=False, only=only):
            await request.task
            answers[name, f"{route.path}?{urlencode(query)}"] = request.text
            self.served |= {route} if request.status == 200 else set()
        return answers

    async def ask_everything(self):
        """Each request that could tell of the table, whether it is answered or refused."""
        table, moderator = self.table, self.wires["Warden"]
        reported = {"user": self.players[0].user["id"], "reason": "cheating", "table": table}
        await self.wires["Stranger"].ask("report", **reported)
        for report in (await moderator.ask("mod_reports"))["reports"]:
            await moderator.ask("mod_report", report=report["id"])
        await moderator.ask("mod_tables")
        for name, wire in self.wires.items():
            asked = [("watch", {"view": "open", "since": 0}), ("recap", {"since": 0})]
            asked += [(kind, {}) for kind in ("standing", "chat_history", "table_role")]
            for kind, fields in asked[: 1 if name == "Ada, spectating" else None]:
                await wire.reply(await wire.send(kind, table=table, **fields))
            for kind in ("my_tables", "my_tournaments"):
                await wire.ask(kind)
        for name in self._keys:
            for seq in (10**6, None):
                wire = self.wires[name]
                await wire.reply(await wire.send("desk_seek", table=table, seq=seq))
        self._streams += self._requests(streams=True)
        await self.hall.tick(2)

    def heard(self):
        """All that each socket and stream has been sent so far."""
        heard = {(name, "socket"): json.dumps(wire.received) for name, wire in self.wires.items()}
        for name, route, _, request in self._streams:
            heard[name, route.path] = heard.get((name, route.path), "") + request.text
            self.served |= {route} if request.status == 200 else set()
        return heard

    async def leave(self):
        for *_, request in self._streams:
            request.task.cancel()
        await self.hall.settle()
