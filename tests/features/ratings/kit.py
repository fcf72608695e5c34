"""The ratings feature on a store, with short ways to finish a rated match there."""

from tests.support.rows import index
from wyrmhall.features.profiles.history import played_matches
from wyrmhall.features.ratings.feature import RatingsFeature
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.ids import unguessable
from wyrmhall.match.origin import QUEUE
from wyrmhall.tables.events import Player, TableClosed
from wyrmhall.tables.index import Wake


class Ratings:
    """Users have one-letter ids, and an `order` is a string of them from the winner down."""

    def __init__(self, rows):
        self.rows = rows
        self.feature = RatingsFeature(rows.store, rows.clock)
        declared = self.feature.declare()
        for handler in declared.events:
            rows.events.subscribe(handler)
        for timer in declared.timers:
            rows.timers.register(timer)

    async def play(self, order, **details):
        table = await self.rows.add_table(unguessable(), users=order)
        await self.close(table, order, **details)
        return table.id

    async def close(self, table, order, *, moves=10, rated=True, ended_at=None):
        listed = {"result": {"winners": [0]}} | ({"rated": True} if rated else {})
        closing = index(table.id, 9, "finished", order, Wake.NEVER, **listed)
        players = [Player(user, seat, seat + 1, moves=moves) for seat, user in enumerate(order)]
        closing.closed = TableClosed(table.id, "game", QUEUE, rated, True, "won", players)
        closing.closed.ended_at = ended_at or self.rows.clock.now()
        await self.rows.tables.write_index(table.number, closing)
        await self.rows.settle()

    async def skill(self, user):
        return (await RatingRows(self.rows.store).skills(user)).get("game")

    async def leaders(self, game="game", *, bots=False):
        board = await RatingRows(self.rows.store).leaders(game, 9, bots=bots)
        return [row["user"]["id"] for row in board]

    async def outcomes(self, user):
        """Each match's rating change, or the reason for none, from the last one back."""
        store = self.rows.store
        matches, _ = await played_matches(store, user, 99, game=None, after=None, private=False)
        return [match.get("rating_change", match.get("unrated")) for match in matches]
