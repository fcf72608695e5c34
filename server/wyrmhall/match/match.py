"""A match: a secret and a list of entries. It does no I/O and reads no clock."""

import hashlib
from collections.abc import Sequence
from typing import Any

import msgspec

from wyrmhall.engine import Event, Game, Move
from wyrmhall.engine.randomness import derive_seed
from wyrmhall.match.clocks import GameClocks
from wyrmhall.match.origin import Origin
from wyrmhall.match.running_game import RunningGame
from wyrmhall.match.seating import Occupant, rank_resigners_last
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import Level, Result, Status
from wyrmhall_protocol.entries import Entry, canonical

_pack = msgspec.msgpack.Encoder().encode
_NO_EVENTS = _pack([])


class Match:
    """`apply` trusts its entries: `referee` checks a request before it becomes one."""

    __slots__ = (
        "_hash",
        "answers",
        "asked",
        "at",
        "bot_keys",
        "clocks",
        "created",
        "extras",
        "game",
        "kicked",
        "listing_seq",
        "log",
        "n",
        "origin",
        "paused",
        "play",
        "resigned",
        "result",
        "seat_of",
        "seats",
        "secret",
        "seq",
        "status",
        "taken_over_at",
        "touched_at",
    )

    def __init__(self, game: Game[Any], created: entries.Created, secret: str) -> None:
        self.game = game
        self.created = created
        self.origin = Origin.of(created)
        self.secret = secret
        self.status: Status = "waiting"
        self.seq = 1
        self.at = created.at
        self.touched_at = created.at
        """The time of the last entry that a player or a clock caused."""
        self.taken_over_at = 0
        self.seats: list[Occupant | None] = [None] * created.size
        self.seat_of: dict[str, int] = {}
        self.bot_keys: dict[str | None, int] = {}
        self.kicked: tuple[str, ...] = ()
        self.resigned: tuple[int, ...] = ()
        self.play: RunningGame | None = None
        self.clocks = GameClocks(created.clock, created.size) if created.clock else None
        self.paused = False
        self.asked: Sequence[int] = ()
        """The seats that hold a prompt."""
        self.n = [1] * created.size
        """The number of each seat's open prompt, or of its next if it has none."""
        self.answers: list[dict[int, tuple[int, Move | None]]] = [{} for _ in self.seats]
        """The seq and move of each prompt that a seat's user answered; `None` is an undo."""
        self.result: Result | None = None
        self.log = [_NO_EVENTS]
        """Each entry's events, as msgpack to save memory, since they are seldom read again."""
        self.extras: dict[str | None, int] = {}
        """How many entries other than moves each user has caused."""
        self.listing_seq = 1
        """The last entry that changed the seats, the status or the pause, and so the index."""
        self._hash = hashlib.sha256(canonical(created) + b"\n")

    @property
    def teams(self) -> Sequence[Sequence[int]]:
        return self.game.teams(self.created.size, self.created.options)

    def occupant(self, seat: int) -> Occupant:
        occupant = self.seats[seat]
        if occupant is None:
            raise ValueError(f"seat {seat} is empty")
        return occupant

    def running_game(self) -> RunningGame:
        if self.play is None or self.result is not None:
            raise ValueError("the game is not running")
        return self.play

    def apply(self, entry: Entry, encoded: bytes) -> Sequence[Event]:
        """Add an entry, given also in its canonical form, and return its public events."""
        self.count(encoded)
        self.at = entry.at
        if self.clocks:
            self.clocks.charge(entry.used)
        events: Sequence[Event] = ()
        if type(entry) is entries.Moved:
            self.touched_at = entry.at
            events = self._move(entry)
        elif type(entry) is entries.TakenOver:
            self.taken_over_at = entry.at
        elif type(entry) is not entries.Checkpoint:
            self.touched_at = entry.at
            self._count_extra(entry)
            events = self._change(entry)
        self._ask()
        self.log.append(_pack(events))
        return events

    def count(self, encoded: bytes) -> None:
        """Add an entry to the seq and the digest, without applying it."""
        self.seq += 1
        self._hash.update(encoded + b"\n")

    def _count_extra(self, entry: Entry) -> None:
        user = self.origin.host
        if isinstance(entry, entries.Joined):
            user = entry.user["id"]
        elif isinstance(entry, entries.Undone | entries.Readied | entries.Paused):
            user = next((each for each, seat in self.seat_of.items() if seat == entry.seat), None)
        elif not isinstance(entry, entries.BotAdded | entries.HandedOver):
            return
        self.extras[user] = self.extras.get(user, 0) + 1

    def _move(self, entry: entries.Moved) -> Sequence[Event]:
        seat, play = entry.seat, self.running_game()
        before = play.to_move
        events = play.move(seat, entry.move, by_hand=entry.by is None)
        self.n[seat] += 1
        if entry.by is None:
            self.answers[seat][entry.n] = (self.seq, entry.move)
            if self.occupant(seat).bot is not None:
                events = [*self._reclaim(seat), *events]
        elif entry.by == "clock":
            events = [{"kind": "table.timed_out", "seat": seat}, *events]
        struck_out = entry.by == "clock" and self.clocks is not None and self.clocks.time_out(seat)
        if self.clocks:
            self.clocks.end_turns(set(before).difference(play.to_move))
        # `n` has moved on already, so `_ask` must not count this prompt as closed again.
        self.asked = () if self.asked == (seat,) else self._asked_without(seat)
        if not play.to_move:
            return [*events, *self._finish()]
        if struck_out and self.created.rated:
            return [*events, *self._resign(seat, "forfeit")]
        if struck_out:
            return [*events, *self._hand_over(seat, "normal")]
        return events

    def _change(self, entry: Entry) -> list[Event]:
        match entry:
            case entries.Undone(seat, n):
                self.running_game().undo()
                self.answers[seat][n] = (self.seq, None)
                self._close_prompt(seat)
                return [{"kind": "table.undone", "seat": seat}]
            case entries.Readied(seat, entropy):
                occupant = self.occupant(seat)
                occupant.ready, occupant.entropy = True, entropy or occupant.entropy
                return [{"kind": "table.ready", "seat": seat}, *self._start_if_set()]
            case entries.Joined(seat, user, entropy) if self.seat_of.get(user["id"]) == seat:
                self.occupant(seat).entropy = entropy
                return []
            case entries.Joined(seat, user, entropy):
                return self._seat(seat, Occupant(user, entropy=entropy))
            case entries.BotAdded(seat, level, key):
                if key is not None:
                    self.bot_keys[key] = seat
                return self._seat(seat, Occupant(None, level, ready=True))
            case entries.Left(seat, kicked):
                return self._unseat(seat, kicked)
            case entries.Resigned(seat):
                return self._resign(seat, "resigned")
            case entries.HandedOver(seat, level):
                return self._hand_over(seat, level)
            case entries.Reclaimed(seat):
                return self._reclaim(seat)
            case entries.Paused(seat, paused):
                self.paused, self.listing_seq = paused, self.seq
                return [{"kind": "table.paused" if paused else "table.resumed", "seat": seat}]
            case entries.Aborted(reason):
                return self._end("aborted", reason, [], [])
        raise ValueError("only the first entry may create the table")

    def _ask(self) -> None:
        asked = () if self.play is None or self.paused or self.result else self.play.to_move
        for seat in self.asked:
            if seat not in asked:
                self.n[seat] += 1
        self.asked = asked
        if self.clocks:
            self.clocks.running = [seat for seat in asked if self.occupant(seat).bot is None]

    def _asked_without(self, seat: int) -> list[int]:
        return [each for each in self.asked if each != seat]

    def _close_prompt(self, seat: int) -> None:
        if seat in self.asked:
            self.n[seat] += 1
            self.asked = self._asked_without(seat)

    def _seat(self, seat: int, occupant: Occupant) -> list[Event]:
        if occupant.user is not None:
            if (former := self.seat_of.get(occupant.user["id"])) is not None:
                occupant.entropy = occupant.entropy or self.occupant(former).entropy
                self.seats[former] = None
            self.seat_of[occupant.user["id"]] = seat
        self.seats[seat], self.listing_seq = occupant, self.seq
        return [{"kind": "table.joined", "seat": seat}, *self._start_if_set()]

    def _unseat(self, seat: int, kicked: bool) -> list[Event]:
        if (user := self.occupant(seat).user) is not None:
            del self.seat_of[user["id"]]
            if kicked:
                self.kicked += (user["id"],)
        self.seats[seat], self.listing_seq = None, self.seq
        events: list[Event] = [{"kind": "table.left", "seat": seat}]
        if self.origin.assigns_seats:
            # Nobody else could take the seat.
            events += self._end("aborted", "not_ready", [], [])
        return events

    def _start_if_set(self) -> list[Event]:
        check = self.created.ready_check
        if not all(each is not None and (each.ready or not check) for each in self.seats):
            return []
        seed = derive_seed(self.secret, [each.entropy for each in self.seats if each])
        self.play = RunningGame(self.game, self.created.size, self.created.options, seed)
        self.status, self.listing_seq = "playing", self.seq
        return [{"kind": "table.started"}]

    def _hand_over(self, seat: int, level: Level) -> list[Event]:
        self.occupant(seat).bot, self.listing_seq = level, self.seq
        return [{"kind": "table.handed_over", "seat": seat}]

    def _reclaim(self, seat: int) -> list[Event]:
        self.occupant(seat).bot, self.listing_seq = None, self.seq
        if self.clocks:
            self.clocks.clear_strikes(seat)
        return [{"kind": "table.reclaimed", "seat": seat}]

    def _resign(self, seat: int, reason: str) -> list[Event]:
        self.resigned += (seat,)
        self._close_prompt(seat)
        events: list[Event] = [{"kind": "table.resigned", "seat": seat}]
        sides = [team for team in self.teams if not set(team) <= set(self.resigned)]
        if len(sides) > 1 and not set(self.seat_of.values()) <= set(self.resigned):
            self.occupant(seat).bot, self.listing_seq = "normal", self.seq
            # Whoever paused may be the one who has left.
            self.paused = False
            return events
        whole = [side for side in sides if set(side).isdisjoint(self.resigned)]
        winners = [each for side in whole or sides for each in side if each not in self.resigned]
        places = [1 if each in winners else 2 for each in range(self.created.size)]
        ranks = rank_resigners_last(places, self.resigned)
        return events + self._end("finished", reason, sorted(winners), ranks)

    def _finish(self) -> list[Event]:
        state = self.running_game().state
        result = self.game.result(state)
        if result is None:
            raise ValueError("nobody is to move, and the game has no result")
        ranks, winners = self.game.ranks(state, result), sorted(result.winners)
        if self.resigned:
            ranks = rank_resigners_last(ranks, self.resigned)
            stayed = [seat for seat in winners if seat not in self.resigned]
            winners = stayed or [seat for seat, rank in enumerate(ranks) if rank == 1 and winners]
        return self._end("finished", result.reason, winners, ranks)

    def _end(
        self, status: Status, reason: str, winners: list[int], ranks: list[int]
    ) -> list[Event]:
        scores = self.game.scores(self.play.state) if self.play and status == "finished" else []
        self.status, self.paused, self.listing_seq = status, False, self.seq
        self.result = Result(
            winners=winners,
            scores={str(seat): score for seat, score in enumerate(scores)},
            ranks={str(seat): rank for seat, rank in enumerate(ranks)},
            reason=reason,
            secret=self.secret,
            digest=self._hash.hexdigest(),
        )
        return [{"kind": "table.ended"}]
