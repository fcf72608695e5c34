"""All that moderators and the operator can both do. Requests and admin routes lead here."""

from collections.abc import Awaitable, Callable
from functools import partial

from sqlalchemy import Connection

from wyrmhall.features.moderation.authority import Authority
from wyrmhall.features.moderation.clans import ClanActions
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.matches import MatchActions
from wyrmhall.features.moderation.order import Order
from wyrmhall.features.moderation.records import record_of
from wyrmhall.features.moderation.review import Review
from wyrmhall.features.moderation.sanctioning import Sanctioning
from wyrmhall.features.moderation.search import search_users
from wyrmhall.gateway.http.responses import PAGE_SIZE
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import Listings
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import Acted, FoundUsers, LogPage, TablePage, UserRecord

DragonNames = Callable[[Connection, str], list[str]]

_NEED_NO_REASON = {"unmute", "unban", "resolve", "dismiss"}


class Desk:
    def __init__(
        self,
        store: Store,
        log: ModerationLog,
        sanctioning: Sanctioning,
        matches: MatchActions,
        clans: ClanActions,
        review: Review,
        dragon_names: DragonNames,
    ) -> None:
        self._store = store
        self._log = log
        self._dragon_names = dragon_names
        self._users, self._listings = UserDirectory(store), Listings(store)
        self.reports, self.evidence = review.page, review.evidence
        self._actions: dict[str, Callable[[Order], Awaitable[Acted]]] = {
            "warn": sanctioning.warn,
            "mute": sanctioning.mute,
            "unmute": sanctioning.unmute,
            "ban": sanctioning.ban,
            "unban": sanctioning.unban,
            "rename": sanctioning.rename,
            "void_results": matches.void_results,
            "end_table": matches.end_table,
            "void_match": matches.void_match,
            "rename_clan": clans.rename,
            "clear_clan": clans.clear,
            "close_clan": clans.close,
            "delete_clan_line": clans.delete_line,
            "resolve": partial(review.close, "resolved"),
            "dismiss": partial(review.close, "dismissed"),
        }

    async def act(self, order: Order) -> Acted:
        if order.duration_ms is not None and order.action not in ("mute", "ban"):
            raise Refusal("bad_request", "only a mute or a ban has a length of time")
        if order.name is not None and order.action not in ("rename", "rename_clan"):
            raise Refusal("bad_request", "only a rename takes a name")
        # The operator may leave it out, as in release 0.1.0, but a warning is nothing else.
        explains = order.by.moderator is not None or order.action == "warn"
        if explains and order.reason is None and order.action not in _NEED_NO_REASON:
            raise Refusal("bad_request", "give a reason")
        return await self._actions[order.action](order)

    async def search(self, text: str) -> FoundUsers:
        return await self._store.read(lambda connection: search_users(connection, text))

    async def record(self, reader: Authority, user: str) -> UserRecord:
        id = (await self._users.find_person(user)).user["id"]
        record = await self._store.read(lambda connection: record_of(connection, reader, id))
        if names := await self._store.read(lambda connection: self._dragon_names(connection, id)):
            record["dragons"] = names
        return record

    async def tables(self, after: int | None, limit: int = PAGE_SIZE) -> TablePage:
        unfinished = ["waiting", "playing"]
        found, cursor = await self._listings.page(unfinished, limit, after=after, private=True)
        return {"tables": found} if cursor is None else {"tables": found, "next": str(cursor)}

    async def log(self, reader: Authority, user: str | None, after: int | None) -> LogPage:
        """`user` is a name or an id, which may be that of a deleted account."""
        if user is not None:
            account = await self._users.by_id(user) or await self._users.by_name(user)
            user = account.user["id"] if account else user
        return await self._log.page(reader, user, after)
