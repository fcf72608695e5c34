"""Reads clans for their pages."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select, tuple_
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.cluster import Cluster
from wyrmhall.features.clans.applications import Applications
from wyrmhall.features.clans.lookups import find_clan, is_banned, members_of, require_clan, role_in
from wyrmhall.features.clans.names import clans_called
from wyrmhall.features.clans.namesakes import told_apart
from wyrmhall.features.clans.schema import bans
from wyrmhall.features.clans.wording import clean_message
from wyrmhall.gateway.http.responses import integer, json_response, page_size
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.store import Store
from wyrmhall.users.clans import clans, membership_of
from wyrmhall.users.directory import UserDirectory, public_user, users
from wyrmhall.users.names import search_key
from wyrmhall.users.presence import seen_online
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MAX_NAME
from wyrmhall_protocol.topics.clans import (
    MAX_MEMBERS,
    Clan,
    ClanApplicant,
    ClanList,
    ClanMember,
    ClanOutcast,
    ClanSummary,
    ClanView,
    GetClan,
    MyClan,
    OwnClan,
)


@dataclass(frozen=True, slots=True)
class ClanPages:
    store: Store
    cluster: Cluster
    users: UserDirectory
    applications: Applications

    async def get_clans(self, request: Request) -> Response:
        query = request.query_params
        limit = page_size(request)
        try:
            text = clean_message(query.get("search", "")[: 4 * MAX_NAME], "name")
        except Refusal:  # No clan can have such a name.
            return json_response(ClanList(clans=[]))
        if text:
            return json_response(await self.store.read(partial(_search, text=text, limit=limit)))
        after = _cursor(query.get("after"))
        return json_response(await self.store.read(partial(_largest, after=after, limit=limit)))

    async def get_clan(self, request: Request) -> Response:
        clan = request.path_params["clan"]
        return json_response(await self.store.read(partial(_whole, clan=clan)))

    async def get_users_clan(self, request: Request) -> Response:
        user = (await self.users.find_person(request.path_params["user"])).user["id"]
        return json_response(await self.store.read(partial(_clan_of, user=user)))

    async def mine(self, session: Session, request: MyClan) -> OwnClan:
        def job(connection: Connection) -> OwnClan:
            own = _clan_of(connection, session.me["id"])
            asked = self.applications.asked_by(connection, session.me["id"])
            if asked and (row := find_clan(connection, asked)):
                own["requested"] = _summary(row)
            return own

        return await self.store.read(job)

    async def view(self, session: Session, request: GetClan) -> ClanView:
        user = session.me["id"]
        view = await self.store.read(partial(self._view, clan=request.clan, user=user))
        ids = [member["user"]["id"] for member in view["clan"]["members"]]
        if user in ids:
            view["online"] = await seen_online(self.store, self.cluster, user, ids)
        return view

    def _view(self, connection: Connection, clan: str, user: str) -> ClanView:
        role = role_in(connection, clan, user)
        view = ClanView(clan=_whole(connection, clan), you=role or "outsider")
        if role in ("owner", "officer"):
            view["requests"] = list(map(_applicant, self.applications.waiting(connection, clan)))
            view["bans"] = _outcasts(connection, clan)
        elif role is None and is_banned(connection, clan, user):
            view["you"] = "banned"
        elif role is None and self.applications.asked_by(connection, user) == clan:
            view["you"] = "requested"
        return view


def _summary(row: Row[Any]) -> ClanSummary:
    return ClanSummary(
        id=row.id,
        name=row.name,
        emblem=row.emblem,
        description=row.description,
        open=row.open,
        size=row.size,
        created_at=row.created_at,
    )


def _whole(connection: Connection, clan: str) -> Clan:
    summary, rows = _summary(require_clan(connection, clan)), members_of(connection, clan)
    shown = told_apart(rows)
    members = [ClanMember(user=shown[r.id], role=r.role, joined_at=r.joined_at) for r in rows]
    return {**summary, "size": len(members), "members": members}


def _clan_of(connection: Connection, user: str) -> OwnClan:
    own = membership_of(connection, user)
    if own is None or (row := find_clan(connection, own.clan)) is None:
        return {}
    return {"clan": _summary(row), "role": own.role}


def _cursor(after: str | None) -> tuple[int, str] | None:
    if after is None:
        return None
    size, _, clan = after.partition(".")
    return min(integer(size, "after") or 0, MAX_MEMBERS + 1), clan


def _largest(connection: Connection, after: tuple[int, str] | None, limit: int) -> ClanList:
    query = select(clans).order_by(clans.c.size.desc(), clans.c.id.desc()).limit(limit + 1)
    if after is not None:
        query = query.where(tuple_(clans.c.size, clans.c.id) < after)
    rows = connection.execute(query).all()
    page = ClanList(clans=list(map(_summary, rows[:limit])))
    if len(rows) > limit:
        page["next"] = f"{rows[limit - 1].size}.{rows[limit - 1].id}"
    return page


def _search(connection: Connection, text: str, limit: int) -> ClanList:
    """A whole name comes first."""
    rows = connection.execute(select(clans).where(clans.c.id.in_(clans_called(connection, text))))
    key = search_key(text)
    best = sorted(rows, key=lambda row: (search_key(row.name) != key, -row.size, row.name))
    return ClanList(clans=list(map(_summary, best[:limit])))


def _applicant(row: Row[Any]) -> ClanApplicant:
    applicant = ClanApplicant(user=public_user(row), expires_at=row.expires_at)
    if row.message:
        applicant["message"] = row.message
    return applicant


def _outcasts(connection: Connection, clan: str) -> list[ClanOutcast]:
    query = select(users, bans.c.created_at.label("time")).where(
        bans.c.clan == clan, bans.c.user_id == users.c.id
    )
    rows = sorted(connection.execute(query), key=lambda row: -row.time)
    return [ClanOutcast(user=public_user(row), time=row.time) for row in rows]
