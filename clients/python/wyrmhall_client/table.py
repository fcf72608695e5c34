"""One table as a client sees it, and all that can be done there."""

import asyncio
import inspect
import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, cast
from weakref import WeakSet

from wyrmhall_client import errors
from wyrmhall_client.api import Api
from wyrmhall_client.chat import ChatLog
from wyrmhall_client.fairness import FairDeal, Seen, check_deal
from wyrmhall_client.feeds import Feed
from wyrmhall_client.link import Link, Message, log
from wyrmhall_client.turn_events import TurnEvents, recap
from wyrmhall_protocol import requests as rq
from wyrmhall_protocol.documents import ClaimOutcome, Level, Prompt, Public, Result
from wyrmhall_protocol.equality import nearest
from wyrmhall_protocol.patch import merge
from wyrmhall_protocol.topics.chat import RoomName
from wyrmhall_protocol.topics.officiating import EndTable, GetTableRole, TableRole
from wyrmhall_protocol.topics.play import Absence, Claim
from wyrmhall_protocol.topics.seating import GetInvite, MayJoin
from wyrmhall_protocol.topics.standing import GetStanding, SetStanding, StandingQuestion
from wyrmhall_protocol.topics.turns import Recap

Move = dict[str, Any]
Event = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Turn:
    """What a bot decides from. `moves[0]` is the most passive choice."""

    seat: int
    public: Public
    private: dict[str, Any]
    moves: list[Move]
    events: list[Event] = field(default_factory=list)
    """The game's events since the bot's last turn, and at its first all since the deal.

    Moves that were taken back are left out. `table.undone` marks one that an earlier turn told of.
    """
    events_complete: bool = True
    """False if the server could not make up for a gap or an undo."""


Bot = Callable[[Turn], Move | Awaitable[Move]]


@dataclass(frozen=True, slots=True)
class Update:
    """A table after a snapshot or a patch, with the events that led there."""

    seq: int
    seat: int | None
    public: Public
    private: dict[str, Any] | None
    prompt: Prompt | None
    events: list[Event]


class Table:
    """A watched table, kept current by its `Client`. Documents are replaced, never mutated."""

    def __init__(self, table_id: str, link: Link, api: Api, auto_ready: bool) -> None:
        self.id = table_id
        self.seq = 0
        self.seat: int | None = None
        self.view: Literal["spectator", "open"] | None = None
        """The view that `watch` asked for."""
        self.public = cast(Public, {})
        self.private: dict[str, Any] | None = None
        self.prompt: Prompt | None = None
        self.invite: str | None = None
        self.connected: list[int] = []
        """The seats whose users are watching the table now."""
        self.watching = 0
        """How many spectators there are."""
        self.chat_log = ChatLog(table_id, link)
        self.absence: Absence | None = None
        """Who is holding the game up, and what may be claimed from when."""
        self.standing: dict[str, str] = {}
        """The standing answers that this seat has left, by question."""
        self.entropy = secrets.token_hex(16)
        self._link, self._api, self._auto_ready = link, api, auto_ready
        self._events: list[Event] = []
        self._bots_events: WeakSet[TurnEvents] = WeakSet()
        self._feeds: WeakSet[Feed[Update]] = WeakSet()
        self._changed = asyncio.Event()
        self._error: Exception | None = None
        self._healing: asyncio.Future[Any] | None = None
        self._seed_hash: str | None = None
        self._entropy_taken = self._entropy_awaited = False
        self._readying: asyncio.Future[Any] | None = None
        self._resigned = False
        self._check: asyncio.Task[FairDeal] | None = None

    def __repr__(self) -> str:
        return f"<Table {self.id} {self.public.get('status')} seq={self.seq} seat={self.seat}>"

    @property
    def over(self) -> bool:
        return self.public.get("status") in ("finished", "aborted")

    @property
    def hands(self) -> dict[int, dict[str, Any]]:
        """The private views that you have, by seat: your own, or in the open view all of them."""
        if self.view == "open":
            return {int(seat): hand for seat, hand in (self.private or {}).items()}
        return {} if self.seat is None else {self.seat: self.private or {}}

    @property
    def watch_link(self) -> str:
        base = self._link.welcome.get("server", {}).get("url") or self._link.address.http
        return f"{base.rstrip('/')}/t/{self.id}"

    @property
    def link(self) -> str:
        """The link to play: a private table's holds the invitation, if this client has it."""
        return f"{self.watch_link}#invite={self.invite}" if self.invite else self.watch_link

    def updates(self) -> Feed[Update]:
        """The table as it is now, then every change, to the end of the match."""
        feed: Feed[Update] = Feed()
        self._feeds.add(feed)
        self._tell(feed)
        return feed

    async def until(self, condition: Callable[["Table"], object]) -> None:
        """Wait until `condition(table)` is true."""
        while not condition(self):
            if self._error is not None:
                raise self._error
            await self._changed.wait()

    async def result(self) -> Result:
        """Wait for the end. An aborted match has no winners."""
        await self.until(lambda table: table.over)
        return self.public["result"]

    async def fair_deal(self) -> FairDeal:
        """Wait for the end and for the check of the deal. An incomplete one is tried again."""
        await self.result()
        if self._check is None or (
            self._check.done()
            and (self._check.cancelled() or self._check.result().verdict == "incomplete")
        ):
            self._check = self._link.spawn(self._check_deal())
        return await asyncio.shield(self._check)

    async def play(self, bot: Bot, *, ready: bool = True) -> Result:
        """Answer every prompt with `bot`, to the end. `ready` also passes a ready check."""
        self._auto_ready |= ready
        self._ready_if_due()
        events = TurnEvents(self._link, self.id, 0 if "board" in self.public else self.seq)
        self._bots_events.add(events)
        while True:
            await self.until(lambda table: table.prompt or table.over or table.seat is None)
            if self.over:
                return self.public["result"]
            if self.seat is None or self.prompt is None:
                raise errors.NotSeated("not_seated", f"you have no seat at table {self.id}")
            await self._answer(bot, self.seat, self.prompt, events)

    async def move(self, move: Move, n: int | None = None) -> int:
        """Answer prompt `n`, by default the open one. Returns the `seq` of the stored move."""
        reply = await self._link.request(rq.Move(0, self.id, self._n(n), move))
        return int(reply["seq"])

    async def undo(self, n: int | None = None) -> int:
        """Take back your last move, when the prompt has `undo`."""
        return int((await self._link.request(rq.Undo(0, self.id, self._n(n))))["seq"])

    async def is_current(self) -> bool:
        """Ask the server whether this table has had every update that its view may have."""
        last = (await self._link.request(rq.Ping(0))).get("seqs", {}).get(self.id)
        return last is not None and self._error is None and self.seq >= last

    async def hint(self) -> Move:
        return cast(Move, (await self._link.request(rq.Hint(0, self.id)))["move"])

    async def recap(self, since: int | None = None) -> list[Event]:
        """The events after the entry `since`, by default your last move, up to `seq`."""
        return await recap(self._link, Recap(0, self.id, since, self.seq))

    async def standing_questions(self) -> list[StandingQuestion]:
        """What this game lets a player answer ahead."""
        return list((await self._link.request(GetStanding(0, self.id)))["questions"])

    async def set_standing(self, answers: Mapping[str, str | None]) -> None:
        """Leave an answer to each of these questions, or with `None` take one back."""
        left = {question: answer for question, answer in answers.items() if answer is not None}
        withdrawn = [question for question in answers if question not in left]
        await self._link.request(SetStanding(0, self.id, self.seq, left, withdrawn))

    async def ready(self) -> None:
        await asyncio.shield(self._send_ready())

    async def may_join(self) -> list[int]:
        """The seats that `join` would give you now. It is refused for the same reasons."""
        return list((await self._link.request(MayJoin(0, self.id, self.invite)))["seats"])

    async def loadout(self) -> dict[str, Any] | None:
        """What you brought to your seat, in a game that takes a loadout."""
        reply = await self._link.request(MayJoin(0, self.id, self.invite))
        return dict(reply["loadout"]) if "loadout" in reply else None

    async def get_invite(self) -> str:
        """As the host of a private table, get its invite on a device that did not make it."""
        self.invite = invite = str((await self._link.request(GetInvite(0, self.id)))["invite"])
        return invite

    async def add_bot(self, level: Level = "normal", *, seat: int | None = None) -> int:
        request = rq.AddBot(0, self.id, level, secrets.token_hex(16), seat)
        return int((await self._link.request(request))["seat"])

    async def kick(self, seat: int) -> None:
        await self._link.request(rq.Kick(0, self.id, seat))

    async def pause(self, paused: bool = True) -> None:
        await self._link.request(rq.Pause(0, self.id, paused))

    async def role(self) -> TableRole:
        """Whether you organise this table. If you are heard, `chat_log` gets the players' lines."""
        role = cast(TableRole, await self._link.request(GetTableRole(0, self.id)))
        self.chat_log._follow_players(role["heard"])
        return TableRole(organiser=role["organiser"], heard=role["heard"])

    async def end_table(self) -> None:
        """As an organiser, abort the table."""
        await self._link.request(EndTable(0, self.id))

    async def hand_over(self, seat: int, level: Level = "normal") -> None:
        await self._link.request(rq.HandOver(0, self.id, seat, level))

    async def reclaim(self) -> None:
        await self._link.request(rq.Reclaim(0, self.id))

    async def claim(self, outcome: ClaimOutcome) -> None:
        """Once `absence` allows it: `win`, `abort` the game, or play on against a `bot`."""
        await self._link.request(Claim(0, self.id, outcome))

    async def resign(self) -> None:
        self._resigned = True
        await self._link.request(rq.Resign(0, self.id))

    async def chat(self, text: str, *, room: RoomName | None = None) -> None:
        await self.chat_log.say(text, room)

    def _n(self, n: int | None) -> int:
        if n is not None:
            return n
        if self.prompt is None:
            raise errors.NotYourTurn("not_your_turn", "you have nothing to decide")
        return self.prompt["n"]

    async def _answer(self, bot: Bot, seat: int, prompt: Prompt, events: TurnEvents) -> None:
        # Read first: the table may move on while missed events are fetched.
        view = seat, self.public, self.private or {}, list(prompt["moves"])
        move = bot(Turn(*view, *await events.take(self.seq)))
        if inspect.isawaitable(move):
            move = await move
        if move not in prompt["moves"]:
            raise errors.BadBotMove(f"the bot returned {move!r:.200}, which is not in turn.moves")
        try:
            await self.move(nearest(prompt["moves"], move), prompt["n"])
        except (errors.StalePrompt, errors.NotYourTurn):
            pass  # The clock or a pause closed the prompt first.
        except errors.IllegalMove:
            # This is expected only if a teammate's move has changed the list.
            if self.prompt is prompt and self._healing is None:
                raise
        else:
            await self.until(lambda t: t.over or not t.prompt or t.prompt["n"] != prompt["n"])
        await self.until(lambda table: table.over or table.prompt is not prompt)

    # Only `Client` calls the methods below.

    def _receive(self, push: Message) -> None:
        if push["type"] == "presence":
            self.connected, self.watching = push["connected"], push["watching"]
            self._wake()
            return
        if push["type"] == "absence":
            self.absence = cast(Absence, push) if push["seats"] and not self.over else None
            self._wake()
            return
        if push["type"] == "standing":
            self.standing = push["answers"]
            self._wake()
            return
        if push["type"] == "snapshot":
            seen = push["seq"] == self.seq
            if push.get("seat") != self.seat:
                self._readying = None
            self.seat, self.public = push.get("seat"), push["public"]
            self.private, self.prompt = push.get("private"), push.get("prompt")
            self.standing = push.get("standing", {})
            self._events = [] if seen else push.get("events") or []
            self._healing = self._error = None
            self.chat_log._saw_snapshot(self.seat)
        elif push["seq"] == self.seq + 1 and self.seq:
            self.public = cast(Public, merge(self.public, push.get("public") or {}))
            if push.get("private") is not None:
                self.private = merge(self.private or {}, push["private"])
            self.prompt = push.get("prompt", self.prompt)
            self._events = push.get("events") or []
            for events in self._bots_events:
                events.hear_patch(push["seq"], self._events)
        else:
            if push["seq"] > self.seq and self._healing is None:
                self._watch_again()
            return
        self.seq = push["seq"]
        if self.over or push["type"] == "snapshot":
            self.absence = None
        if not self.over:
            self._seed_hash = self._seed_hash or self.public.get("seed_hash")
            self._ready_if_due()
        elif self._check is None and self.seat is not None:
            self._check = self._link.spawn(self._check_deal())
        for feed in self._feeds:
            self._tell(feed)
        self._wake()

    def _tell(self, feed: Feed[Update]) -> None:
        feed.put(Update(self.seq, self.seat, self.public, self.private, self.prompt, self._events))
        if self.over or self._error:
            feed.end(None if self.over else self._error)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _watch_again(self) -> None:
        def answered(answer: asyncio.Future[Any]) -> None:
            if not answer.cancelled() and isinstance(error := answer.exception(), Exception):
                self._end(error)

        if self._healing is not None:
            self._healing.cancel()
        self._healing = self._link.request(rq.Watch(0, self.id, self.seq, self.view))
        self._healing.add_done_callback(answered)

    def _ready_if_due(self) -> None:
        public = self.public
        if public.get("status") != "waiting" or self.seat is None or self._readying is not None:
            return
        if "ready" in public.get("seats", {}).get(str(self.seat), ()):
            return
        queued = "creator" not in public
        if self._auto_ready or queued or not public.get("ready_check"):
            self._send_ready()

    def _send_ready(self) -> asyncio.Future[Any]:
        in_time = self.public.get("status") == "waiting"
        reserves = "reserved" in self.public

        def answered(answer: asyncio.Future[Any]) -> None:
            if answer.cancelled() or answer.exception():
                return
            # After the deal `ready` does nothing. Only a ready check makes the deal wait for it.
            self._entropy_taken |= self.public.get("status") == "waiting"
            # A challenge's table, which reserves its seats, may begin as soon as all are there.
            waits = "ready_check" in self.public and not reserves
            self._entropy_awaited |= in_time and waits

        self._readying = self._link.request(rq.Ready(0, self.id, self.entropy))
        self._readying.add_done_callback(answered)
        return self._readying

    async def _check_deal(self) -> FairDeal:
        if self.public["status"] == "aborted":
            return FairDeal("incomplete", "the match was aborted")
        taken, awaited = self._entropy_taken, self._entropy_awaited
        seen = Seen(self._seed_hash, self.entropy, taken, awaited, seated=self.seat is not None)
        deal = await check_deal(self._api, self.id, self.public["result"], seen)
        if deal.verdict == "failed":
            log.warning("the deal at table %r failed its check: %s", self.id, deal.detail)
        return deal

    def _end(self, error: Exception) -> None:
        self._error = self._error or error
        self.chat_log._end(error)
        for feed in self._feeds:
            feed.end(error)
        self._wake()
