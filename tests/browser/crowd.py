"""A tournament's entrants who have no browser, and the organiser who follows it."""

import contextlib
import json

from tests.browser.remote import Remote
from tests.support.accounts import PASSWORD, fresh_name

NAMES = ("Aldo", "Brisa", "Corin", "Dagny", "Eero", "Fenna", "Garrick")
NAMES += ("Hedda", "Ilya", "Junia", "Kasimir", "Liv", "Maro")


class Crowd:
    def __init__(self, organiser, players):
        self.organiser = organiser
        self.players = players
        self.tournament = None

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, server, count):
        async with contextlib.AsyncExitStack() as stack:
            organiser, *players = [
                await stack.enter_async_context(Remote.open(server, name=name))
                for name in ("Olwen", *NAMES[:count])
            ]
            # What a guest makes is in no list.
            await organiser.ask("register", name=fresh_name(), password=PASSWORD)
            yield cls(organiser, {each.welcome["user"]["id"]: each for each in players})

    async def create(self, format, **fields):
        """Make a tournament, and enter everyone."""
        fields = {"name": "Club night", "game": "dragonheart", "seats": 2, "break_ms": 0, **fields}
        made = await self.organiser.ask("tournament_create", format=format, **fields)
        self.tournament = made["tournament"]
        for player in self.players.values():
            await player.ask("tournament_join", tournament=self.tournament)
        return self.tournament

    async def organise(self, verb, **fields):
        await self.organiser.ask(f"tournament_{verb}", tournament=self.tournament, **fields)

    async def until(self, test):
        """The tournament, as soon as it passes the test."""
        request = {"type": "tournament_follow", "id": 0, "tournament": self.tournament}
        await self.organiser.socket.send(json.dumps(request))
        while True:
            message = await self.organiser.receive()
            shown = message.get("tournament") if message["type"] == "tournament" else None
            if shown and shown["id"] == self.tournament and test(shown):
                return shown

    async def begin(self, number):
        """Start the round's games among the crowd. Returns each table with its players."""

        def unplayed(shown):
            rounds = [each for each in shown["rounds"] if each["round"] == number]
            return [game for each in rounds for game in each["games"] if "places" not in game]

        shown = await self.until(
            lambda now: unplayed(now) and all("table" in game for game in unplayed(now))
        )
        users = {line["entrant"]: line["players"][0]["id"] for line in shown["standings"]}
        tables = {
            game["table"]: [self.players[users[each]] for each in sorted(game["entrants"])]
            for game in unplayed(shown)
        }
        for table, players in tables.items():
            for player in players:
                await player.ask("ready", table=table)
        return tables

    async def play(self, number):
        """Play a round, in which whoever entered first wins."""
        for table, (_, *losers) in (await self.begin(number)).items():
            for loser in reversed(losers):
                await loser.ask("resign", table=table)
