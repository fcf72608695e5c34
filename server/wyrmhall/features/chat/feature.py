"""Declares chat, and handles its requests."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.chat.carrying import pass_lines_on
from wyrmhall.features.chat.delivery import ChatDelivery, OrganiserPush, TeamPush
from wyrmhall.features.chat.expiry import ChatExpiry
from wyrmhall.features.chat.mutes import set_muted
from wyrmhall.features.chat.reader import ChatReader
from wyrmhall.features.chat.rooms import (
    Room,
    as_seated,
    players_room,
    spectator_room,
    team_of,
    team_room,
)
from wyrmhall.features.chat.writer import ChatWriter, Draft
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.viewer import Subscription
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall.text import clean_line
from wyrmhall.trouble import unavailable
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import GuestCarried
from wyrmhall_protocol.documents import Public, User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.chat import (
    Chat,
    ChatHistory,
    ChatMissed,
    ChatPage,
    ChatStored,
    Mute,
    RoomName,
    Said,
)

SPECTATOR_LINES_PER_MINUTE = 300
"""For all of a table's spectators together, so that a crowd cannot keep the store busy."""


class MuteChanged(Message):
    user: str
    other: str
    muted: bool


class ChatFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        timers: Timers,
        cluster: Cluster,
        online: OnlineUsers,
        router: Router,
        fanout: Fanout,
        require_voice: Callable[[str], Awaitable[None]],
        organisers: Callable[[Public], Awaitable[list[str]]],
    ) -> None:
        """`organisers` says who is in a table's players' room without a seat."""
        self._organisers = organisers
        self._require_voice = require_voice
        self._store = store
        self._cluster = cluster
        self._online = online
        self._router = router
        self._expiry = ChatExpiry(clock, timers)
        self._writer = ChatWriter(store, clock, self._expiry, not settings.no_rate_limits)
        self._reader = ChatReader(store)
        self._delivery = ChatDelivery(cluster, online, fanout)
        self._lines = RateLimit(
            cluster, settings, "chat", settings.chat_per_minute, MINUTE_MS, "lines a minute"
        )
        unit = "lines a minute from all of a table's spectators"
        self._spectators_lines = RateLimit(
            cluster, settings, "spectators_chat", SPECTATOR_LINES_PER_MINUTE, MINUTE_MS, unit
        )

    def declare(self) -> Feature:
        return Feature(
            requests={Chat: self._chat, ChatHistory: self._history, Mute: self._mute},
            messages={
                MuteChanged: self._mute_changed,
                TeamPush: self._delivery.deliver_to_team,
                OrganiserPush: self._delivery.deliver_to_organisers,
            },
            events=[EventHandler("chat.follow_guest", GuestCarried, pass_lines_on)],
            timers=[self._expiry.timer()],
        )

    async def transcript(self, table: str) -> list[Said]:
        """What is kept of all of a table's rooms, oldest first, for a report."""
        return await self._reader.everything(table)

    async def _chat(self, session: Session, request: Chat) -> ChatStored:
        draft = Draft(request.table, session.me, clean_line(request.text, "text"), request.key)
        # A line that was stored is never refused when it is sent again.
        line, is_new = await self._writer.find(draft), False
        if line is None:
            room, author = await self._admit(session, request.table, request.room)
            line, is_new = await self._writer.add(replace(draft, author=author), room)
            if is_new:
                self._delivery.tell(request.table, room, session.me["id"], line)
        if not is_new and line["room"] != "spectators":
            await self._remind(session, line)
        return ChatStored(line=line)

    async def _admit(
        self, session: Session, table: str, wanted: RoomName | None
    ) -> tuple[Room, User]:
        """The room in which the user may say a line now, and the user as it shows them."""
        await self._lines.spend(session.me["id"])
        await self._require_voice(session.me["id"])
        subscription = _subscription(session, table)
        if not subscription.may_chat:
            raise Refusal("forbidden", "a player cannot chat from the spectators' view")
        if not self._cluster.connected():
            raise unavailable("redis", "this node cannot reach the others; try again")
        if subscription.viewpoint.live or wanted != "spectators":
            public, seat = await self._seating(session, table)
            if room := await self._room_with_players(public, session.me["id"], seat, wanted):
                subscription.hears_players = seat is None
                return room, as_seated(public, session.me)
        room = spectator_room(wanted)
        await self._spectators_lines.spend(table)
        return room, session.me

    async def _room_with_players(
        self, public: Public, user: str, seat: int | None, wanted: RoomName | None
    ) -> Room | None:
        """A player's room, or an organiser's if they are talking to the players."""
        if seat is None and wanted is None and "tournament" not in public:
            # Release 0.1.0 promised a host with no seat that the players would not hear this.
            return None
        if wanted in (None, "players"):
            organisers = await self._organisers(public)
            admitted = seat is not None or user in organisers
            return players_room(public, organisers) if admitted else None
        if seat is not None and wanted == "spectators":
            raise Refusal("forbidden", "a player cannot talk to the spectators")
        return None if seat is None else team_room(public, seat)

    async def _remind(self, session: Session, line: Said) -> None:
        """The first attempt may have failed between storing the line and telling it.

        Telling it again would show it twice in a client of 0.1.0, so the room is told to look.
        """
        table = line["table"]
        with suppress(Refusal):
            room, line["user"] = await self._admit(session, table, line["room"])
            missed = ChatMissed(type="chat_missed", table=table)
            self._delivery.tell(table, room, session.me["id"], missed)

    async def _history(self, session: Session, request: ChatHistory) -> ChatPage:
        table, user = request.table, session.me["id"]
        if not (subscription := _subscription(session, table)).may_chat:
            return ChatPage(lines=[])
        seated = subscription.viewpoint.live
        if request.room == "players" and not seated:
            public, _ = await self._seating(session, table)
            if not (seated := user in await self._organisers(public)):
                return ChatPage(lines=[])
            subscription.hears_players = True
        page = await self._reader.page(table, user, seated=seated, before=request.before)
        if seated and page["lines"]:
            public, seat = await self._seating(session, table)
            own = team_of(public, seat)
            page["lines"] = [
                line | {"user": as_seated(public, line["user"])}
                for line in page["lines"]
                if line.get("team", own) == own
            ]
        return page

    async def _seating(self, session: Session, table: str) -> tuple[Public, int | None]:
        """The table's own word on its seats and the user's, since a socket's may be out of date."""
        seen = _subscription(session, table).seq
        snapshot = (await self._router.ask(session.me, GetSnapshot(table, seen))).snapshot
        return snapshot["public"], snapshot["seat"]

    async def _mute(self, session: Session, request: Mute) -> None:
        user, other = session.me["id"], await self._id_of(request.user)
        await set_muted(self._store, user, other, request.muted)
        self._cluster.broadcast(MuteChanged(user, other, request.muted))

    async def _id_of(self, id_or_name: str) -> str:
        try:
            return (await UserDirectory(self._store).find_person(id_or_name)).user["id"]
        except Refusal as refusal:
            # Release 0.1.0 took any id, such as that of a guest who has expired.
            if refusal.code != "not_found":
                raise
            return id_or_name

    def _mute_changed(self, message: MuteChanged) -> None:
        self._online.note_change(message.user)
        other = {message.other}
        for session in self._online.sessions(message.user):
            session.muted = session.muted | other if message.muted else session.muted - other
            session.muted |= session.blocked


def _subscription(session: Session, table: str) -> Subscription:
    subscription = session.watching.get(table)
    # Before its first snapshot, even a player's subscription is a spectator's.
    if subscription is None or not subscription.seq:
        raise Refusal("forbidden", "watch a table before you use its chat")
    return subscription
