"""Playing enough of a rated game for it to count."""

from collections import Counter

from tests.support.wire import mover
from wyrmhall.features.ratings.fairness import LEAVER_MOVES


async def make_moves(players, table, each=LEAVER_MOVES):
    """Play default moves until every player has made this many."""
    made = Counter()
    while any(made[player] < each for player in players):
        player = await mover(players, table)
        _, stored = await player.move(table)
        await player.view(table, lambda view, seq=stored["seq"]: view.seq >= seq)
        made[player] += 1
