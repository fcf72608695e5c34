"""Tells a tournament's players of its start, of a new window, and of its end."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, select

from wyrmhall.cluster import Cluster
from wyrmhall.features.tournaments.loading import as_game, head_of
from wyrmhall.features.tournaments.records import Head
from wyrmhall.features.tournaments.running.notices import Notices
from wyrmhall.features.tournaments.schema import entrants, games, players
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.users.inbox import Inbox, NewItem

Occasion = Literal["started", "round", "finished", "cancelled"]

_WORDS: dict[Occasion, str] = {
    "started": "“{tournament}” has started.",
    "round": "A new round of “{tournament}” is open. Check in when you can play.",
    "finished": "“{tournament}” has finished.",
    "cancelled": "“{tournament}” has been called off.",
}
_LOOKED_AT, _ITEMS_AT_ONCE = 256, 4


class NewsDue(Struct):
    """A stored event. Its handler tells a few players, and publishes it again for the rest."""

    tournament: str
    occasion: Occasion
    after: str = ""


@dataclass(frozen=True, slots=True)
class News:
    store: Store
    events: Events
    cluster: Cluster
    inbox: Inbox
    notices: Notices

    def publish(self, connection: Connection, tournament: str, occasion: Occasion) -> None:
        self.events.emit(connection, NewsDue(tournament, occasion))

    async def tell(self, due: NewsDue) -> Effect:
        head, users, concerned = await self.store.read(partial(_audience, due=due))
        if not due.after:
            self.notices.changed(users)
        page = concerned[:_LOOKED_AT]
        # Those who are online see a live event happen, but may not be watching a slow one.
        over_days = head.terms.window_days or head.terms.clock.slow
        online = set() if over_days or not page else set(await self.cluster.online(page))
        absent = [user for user in page if user not in online]
        item = NewItem(
            id=f"tournament_news:{head.id}:{due.occasion}:{head.round * (due.occasion == 'round')}",
            kind="tournament_news",
            words=_WORDS[due.occasion],
            game=head.game,
            tournament=head.id,
            expires_at=head.ends_at if due.occasion == "round" else None,
        )

        def effect(connection: Connection) -> None:
            for user in absent[:_ITEMS_AT_ONCE]:
                self.inbox.add(connection, user, item)
            last = absent[_ITEMS_AT_ONCE - 1] if len(absent) > _ITEMS_AT_ONCE else page[-1]
            if last != concerned[-1]:
                self.events.emit(connection, replace(due, after=last))

        return effect if page else None


def _audience(connection: Connection, due: NewsDue) -> tuple[Head, list[str], list[str]]:
    """The head, the players who are yet to be told, and those of them who should get an item."""
    head = head_of(connection, due.tournament)
    entered = (entrants.c.tournament == head.id) & (entrants.c.number == players.c.entrant)
    query = select(players.c.user_id, entrants.c.number, entrants.c.state)
    query = query.join_from(players, entrants, entered).order_by(players.c.user_id)
    own = players.c.tournament == head.id, players.c.user_id > due.after
    rows = connection.execute(query.where(*own)).all()
    if due.occasion == "round":
        unplayed = select(games).where(games.c.tournament == head.id, games.c.places.is_(None))
        paired = {side for row in connection.execute(unplayed) for side in as_game(row).sides}
        wanted = [row for row in rows if row.number in paired]
    else:
        wanted = [row for row in rows if row.state not in ("withdrawn", "removed")]
    return head, [row.user_id for row in rows], [row.user_id for row in wanted]
