"""What others see of a master: their card, the leaderboard, and the team that they bring."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, false, select
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.clock import Clock
from wyrmhall.engine import Loadout
from wyrmhall.features.eyrie.dragons import OwnDragon, portrait
from wyrmhall.features.eyrie.keeping import team_of
from wyrmhall.features.eyrie.mastery import rank_for, title_for
from wyrmhall.features.eyrie.numbers import ARENA, NUMBERS
from wyrmhall.features.eyrie.rows import decode_master
from wyrmhall.features.eyrie.schema import masters
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import json_response
from wyrmhall.store.store import Store
from wyrmhall.users.directory import UserDirectory, public_user, users
from wyrmhall.users.moderation import silenced_among
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.eyrie import (
    GET_MASTER,
    GET_MASTERS,
    ArenaRank,
    MasterCard,
    MasterRanks,
)

LEADERS = 100

# Given the plain forms, SQLite would walk every user by the index of owners or of names.
# PostgreSQL sees through these, as it must to know how many users pass.
_IS_PERSON = users.c.owner.is_not(None) == false()
_IS_REGISTERED = users.c.owned_name.is_(None) == false()


class _Shown(msgspec.Struct):
    """The part of a stored master that a card needs."""

    dragons: list[OwnDragon] = []
    favourite: str | None = None


@dataclass(frozen=True, slots=True)
class PublicFeature:
    clock: Clock
    store: Store
    users: UserDirectory
    ratings_in: Callable[[str, Sequence[str]], Awaitable[Mapping[str, int]]]

    def declare(self) -> Feature:
        return Feature(
            routes={GET_MASTER: self._get_master, GET_MASTERS: self._get_masters},
            loadouts={ARENA: self._teams},
        )

    async def _teams(self, ids: Sequence[str]) -> dict[str, Loadout]:
        def job(connection: Connection) -> dict[str, Loadout]:
            rows = connection.execute(select(masters).where(masters.c.user_id.in_(ids)))
            found = {row.user_id: decode_master(row.document) for row in rows}
            silenced = silenced_among(connection, list(found), self.clock.now())
            return {
                user: msgspec.to_builtins(team_of(master, named=user not in silenced))
                for user, master in found.items()
                if master.team or master.artifact
            }

        return await self.store.read(job)

    async def _get_master(self, request: Request) -> Response:
        user = (await self.users.find_person(request.path_params["user"])).user
        rows = await self.store.fetch_rows(select(masters).where(masters.c.user_id == user["id"]))
        (card,) = await self._cards([(user, rows[0] if rows else None)])
        return json_response(card)

    async def _get_masters(self, request: Request) -> Response:
        rows = await self.store.fetch_rows(
            select(masters, users)
            .join_from(masters, users, masters.c.user_id == users.c.id)
            .where(masters.c.mastery > 0, users.c.banned == false(), _IS_PERSON, _IS_REGISTERED)
            .order_by(masters.c.mastery.desc(), masters.c.user_id.desc())
            .limit(LEADERS)
        )
        cards = await self._cards([(public_user(row), row) for row in rows])
        ranks = [ArenaRank(name=name, rating=rating) for name, rating in NUMBERS.ranks.items()]
        return json_response(MasterRanks(masters=cards, ranks=ranks))

    async def _cards(self, found: Sequence[tuple[User, Row[Any] | None]]) -> list[MasterCard]:
        ids, now = [user["id"] for user, _ in found], self.clock.now()
        ratings = await self.ratings_in(ARENA, ids)
        silenced = await self.store.read(lambda connection: silenced_among(connection, ids, now))
        return [
            _card(user, row, ratings.get(user["id"]), named=user["id"] not in silenced)
            for user, row in found
        ]


def _card(user: User, row: Row[Any] | None, rating: int | None, *, named: bool) -> MasterCard:
    shown = msgspec.json.decode(row.document, type=_Shown) if row else _Shown()
    points = row.mastery if row else 0
    card = MasterCard(
        user=user, mastery=points, title=title_for(points), dragons=len(shown.dragons)
    )
    if rating is not None:
        card["rank"] = rank_for(rating)
    for dragon in shown.dragons:
        if dragon.id == shown.favourite:
            card["favourite"] = portrait(dragon.fighter(named=named))
    return card
