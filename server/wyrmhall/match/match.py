"""A match: a secret and a list of entries. It does no I/O and reads no clock."""

from collections.abc import Collection, Sequence

import msgspec

from wyrmhall.engine import Event
from wyrmhall.engine.randomness import derive_seed
from wyrmhall.match import endings, versioned_endings
from wyrmhall.match.departures import Departure
from wyrmhall.match.endings import Ending
from wyrmhall.match.holidays import Holidays
from wyrmhall.match.origin import Origin
from wyrmhall.match.running_game import RunningGame, seed_opened_by
from wyrmhall.match.seating import Occupant
from wyrmhall.match.state import MatchState
from wyrmhall.match.versioned_endings import MayEnd
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import Level
from wyrmhall_protocol.entries import Entry, canonical

_pack = msgspec.msgpack.Encoder().encode


class Match(MatchState):
    """`apply` trusts its entries: `referee` checks a request before it becomes one."""

    __slots__ = ()

    def apply(self, entry: Entry, encoded: bytes) -> Sequence[Event]:
        """Add an entry, given also in its canonical form, and return its public events."""
        self.count(encoded)
        return self._enact(entry, None)

    def extend(self, entry: Entry, away: Collection[int]) -> tuple[bytes, Sequence[Event]]:
        """Apply a new entry, and return its canonical form too, since its `ending` is set here.

        `away` are the seats whose players are not connected.
        """
        self.seq += 1
        events = self._enact(entry, away)
        if self.standing is not None:
            self.standing.follow(events, self.people_asked, self.seq in self.answered_for)
        encoded = canonical(entry)
        self._hash.update(encoded + b"\n")
        if self.result is not None:
            self.result["digest"] = self._hash.hexdigest()
        return encoded, events

    def _enact(self, entry: Entry, away: Collection[int] | None) -> Sequence[Event]:
        self.at = entry.at
        if self.clocks:
            self.clocks.charge(entry.used)
        events: Sequence[Event] = ()
        if type(entry) is entries.Moved:
            self.touched_at, self.wait_seq = entry.at, self.seq
            events = self._move(entry, away)
        elif type(entry) is entries.TakenOver:
            self.taken_over_at = entry.at
        elif isinstance(entry, entries.Renamed | entries.CarriedOver):
            events = self._follow_user(entry)
        elif type(entry) is entries.OnHoliday:
            events = self._note_holiday(entry)
        elif type(entry) is not entries.Checkpoint:
            self.touched_at = entry.at
            self._count_extra(entry, self.origin.host)
            events = self._change(entry, away)
        self._ask()
        self.log.append(_pack(events))
        return events

    def count(self, encoded: bytes) -> None:
        """Add an entry to the seq and the digest, without applying it."""
        self.seq += 1
        self._hash.update(encoded + b"\n")

    def _move(self, entry: entries.Moved, away: Collection[int] | None) -> Sequence[Event]:
        seat, play = entry.seat, self.running_game()
        before = play.to_move
        events = play.move(seat, entry.move, by_hand=entry.by is None)
        if play.to_move != before:
            for each in before:
                self.turn_number[each] += each not in play.to_move
        self.n[seat] += 1
        if entry.by is None:
            self.answers[seat][entry.n] = (self.seq, entry.move)
            if self.occupant(seat).bot is not None:
                events = [*self._reclaim(seat), *events]
            elif self.departures.missed:
                self.departures.come_back(seat)
        elif entry.by == "clock":
            if self.clocks is not None and not self.clocks.has_timed_out(seat):
                self.departures.miss_turn(seat)
            events = [{"kind": "table.timed_out", "seat": seat}, *events]
        elif entry.by == "standing":
            self.version, self.answered_for[self.seq] = 2, entry
        struck_out = entry.by == "clock" and self.clocks is not None and self.clocks.time_out(seat)
        if self.clocks:
            absent = self.departures.missed if entry.by == "standing" else ()
            self.clocks.end_turns(set(before).difference(play.to_move), absent)
        # `n` has moved on already, so `_ask` must not count this prompt as closed again.
        self.asked = () if self.asked == (seat,) else self._asked_without(seat)
        if not play.to_move:
            return [*events, *self._judge(entry, None, away)]
        if struck_out and self.competitive:
            return [*events, *self._resign(entry, away)]
        if struck_out:
            return [*events, *self._hand_over(seat, "normal")]
        return events

    def _change(self, entry: Entry, away: Collection[int] | None) -> list[Event]:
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
            case entries.Unreserved(seat):
                self._unreserve(seat)
                self.version, self.listing_seq = 2, self.seq
                return []
            case entries.Resigned():
                return self._resign(entry, away)
            case entries.Claimed():
                return self._claim(entry)
            case entries.Absent(seats):
                return self._stop_waiting_for(seats)
            case entries.Adjudicated():
                return self._end(endings.adjudicate(self.position()))
            case entries.HandedOver(seat, level):
                return self._hand_over(seat, level)
            case entries.Reclaimed(seat):
                return self._reclaim(seat)
            case entries.Paused(seat, paused):
                self._pause(seat if paused else None)
                return [{"kind": "table.paused" if paused else "table.resumed", "seat": seat}]
            case entries.OrganiserPaused(paused):
                return self._pause_for_organiser(paused)
            case entries.Aborted(reason):
                return self._end(Ending("aborted", reason))
        raise ValueError("only the first entry may create the table")

    def _follow_user(self, entry: entries.Renamed | entries.CarriedOver) -> list[Event]:
        self.version, self.listing_seq = 2, self.seq
        if isinstance(entry, entries.Renamed):
            seats = self._rename(entry.users)
        else:
            seats = self._carry_over(entry.guest, entry.user)
            if self.origin.host == entry.guest:
                self.origin = Origin.person(entry.user["id"])
        return [{"kind": "table.renamed", "seat": seat} for seat in seats]

    def _note_holiday(self, entry: entries.OnHoliday) -> list[Event]:
        self.holidays, self.version = self.holidays or Holidays(), 2
        self.holidays.note(entry)
        if entry.until > entry.at:
            return [{"kind": "table.holiday", "seat": entry.seat}]
        was_away = entry.seat in self.holidays.until
        return [{"kind": "table.returned", "seat": entry.seat}] if was_away else []

    def _ask(self) -> None:
        stopped = self.paused_by is not None or self.organiser_pause.until or self.result
        asked = () if self.play is None or stopped else self.play.to_move
        for seat in self.asked:
            if seat not in asked:
                self.n[seat] += 1
        self.asked = asked
        if self.clocks:
            self.clocks.running = running = self.people_asked
            if self.holidays and self.holidays.move_on(self.at):
                self.clocks.running = [seat for seat in running if seat not in self.holidays.until]
                # Any entry may now change when the table is next due.
                self.listing_seq = self.seq

    def _asked_without(self, seat: int) -> list[int]:
        return [each for each in self.asked if each != seat]

    def _close_prompt(self, seat: int) -> None:
        if seat in self.asked:
            self.n[seat] += 1
            self.asked = self._asked_without(seat)

    def _seat(self, seat: int, occupant: Occupant) -> list[Event]:
        self._fill(seat, occupant)
        self.listing_seq = self.seq
        return [{"kind": "table.joined", "seat": seat}, *self._start_if_set()]

    def _unseat(self, seat: int, kicked: bool) -> list[Event]:
        self._empty(seat, kicked)
        self.listing_seq = self.seq
        events: list[Event] = [{"kind": "table.left", "seat": seat}]
        if self.origin.assigns_seats:
            # Nobody else could take the seat.
            events += self._end(Ending("aborted", "not_ready"))
        return events

    def _start_if_set(self) -> list[Event]:
        if None in self.seats or (self.created.ready_check and self.unready):
            return []
        seed = derive_seed(self.secret, [each.entropy for each in self.seats if each])
        setup = self.game, self.created.size, self.created.options
        if self.origin.tournament:
            seed = seed_opened_by(self._first_side(), *setup, seed)
        self.play = RunningGame(*setup, seed)
        self.status, self.listing_seq, self.wait_seq = "playing", self.seq, self.seq
        for seat in self.absent:
            self.departures.leave(seat, Departure(self.seq, False, frozenset()))
            self.occupant(seat).bot = "normal"
        return [{"kind": "table.started"}]

    def _first_side(self) -> Sequence[int]:
        """Where the teams are unequal, a tournament treats each seat as a side."""
        return self.teams[0] if len({len(team) for team in self.teams}) == 1 else (0,)

    def _stop_waiting_for(self, seats: Sequence[int]) -> list[Event]:
        events: list[Event] = [{"kind": "table.absent", "seat": seat} for seat in seats]
        if self.play is not None:
            for seat in seats:
                self._give_up(seat, by_choice=False)
            if ending := endings.judge(self.position(), "forfeit", ()):
                return events + self._end(ending)
            self._play_on_without(seats)
            return events
        self.absent = self.resigned = (*self.absent, *seats)
        self.listing_seq = self.seq
        for seat in seats:
            self.occupant(seat).ready = False
        if sum(not set(team) <= set(self.absent) for team in self.teams) < 2:
            return events + self._end(Ending("aborted", "not_ready"))
        return events + self._start_if_set()

    def _pause(self, seat: int | None) -> None:
        # A player cannot buy time by pausing in their own turn.
        pauser = self.paused_by if seat is None else seat
        if pauser is not None and pauser not in self.running_game().to_move:
            self.wait_seq = self.seq
        self.paused_by, self.listing_seq = seat, self.seq

    def _pause_for_organiser(self, paused: bool) -> list[Event]:
        """It replaces or lifts a player's pause too."""
        pause = self.organiser_pause
        self.organiser_pause = pause.begun(self.at) if paused else pause.ended(self.at)
        self.version, self.paused_by = 2, None
        self.wait_seq = self.listing_seq = self.seq
        return [{"kind": "table.paused" if paused else "table.resumed"}]

    def _hand_over(self, seat: int, level: Level) -> list[Event]:
        self.position().depart(seat, self.seq, by_choice=False)
        self.occupant(seat).bot, self.listing_seq = level, self.seq
        return [{"kind": "table.handed_over", "seat": seat}]

    def _reclaim(self, seat: int) -> list[Event]:
        self.occupant(seat).bot, self.listing_seq = None, self.seq
        self.departures.come_back(seat)
        if self.clocks:
            self.clocks.clear_strikes(seat)
        return [{"kind": "table.reclaimed", "seat": seat}]

    def _give_up(self, seat: int, *, by_choice: bool) -> None:
        self.position().depart(seat, self.seq, by_choice=by_choice)
        self.departures.missed.pop(seat, None)
        self.resigned += (seat,)
        if self.origin.tournament and not by_choice and not self.moves_by_hand(seat):
            self.absent += (seat,)
        self._close_prompt(seat)

    def _play_on_without(self, seats: Sequence[int]) -> None:
        for seat in seats:
            self.occupant(seat).bot = "normal"
        # Whoever paused may be the one who has left.
        self._pause(None)

    def _resign(self, entry: MayEnd, away: Collection[int] | None) -> list[Event]:
        """`entry` is a resignation, or the timeout that forfeits a competitive game."""
        by_choice = isinstance(entry, entries.Resigned)
        self._give_up(entry.seat, by_choice=by_choice)
        ended = self._judge(entry, "resigned" if by_choice else "forfeit", away)
        if not ended:
            self._play_on_without([entry.seat])
        return [{"kind": "table.resigned", "seat": entry.seat}, *ended]

    def _claim(self, entry: entries.Claimed) -> list[Event]:
        self.version = 2
        self.occupant(entry.seat).claimed += (entry.outcome,)
        events: list[Event] = [{"kind": "table.claimed", "seat": entry.seat}]
        for seat in entry.absent:
            # All go at once, so that none of them outlasts another.
            self.position().depart(seat, self.seq, by_choice=False)
        for seat in entry.absent:
            # Where the result counts, they cannot come back to collect what the bot has won.
            if entry.outcome == "win" or self.competitive:
                self._give_up(seat, by_choice=False)
                events.append({"kind": "table.forfeited", "seat": seat})
            else:
                events += self._hand_over(seat, "normal")
        if entry.outcome == "win" and (ending := endings.judge(self.position(), "left", ())):
            return events + self._end(ending)
        self._play_on_without(entry.absent)
        return events

    def _judge(self, entry: MayEnd, cause: str | None, away: Collection[int] | None) -> list[Event]:
        """End the match if it is over. `away` is `None` for an entry that was stored before."""
        if away is None:
            ending = versioned_endings.of_stored(entry, self.position(), cause)
        else:
            ending = versioned_endings.of_new(entry, self.position(), cause, away)
        self.version = max(self.version, entry.ending)
        return [] if ending is None else self._end(ending)

    def _end(self, ending: Ending) -> list[Event]:
        finished = ending.status == "finished"
        scores = self.game.scores(self.play.state) if self.play and finished else []
        self.status, self.paused_by, self.listing_seq = ending.status, None, self.seq
        self.leavers, self.organiser_pause = ending.leavers, self.organiser_pause.ended(self.at)
        self.result = ending.published(scores, self.secret, self._hash.hexdigest())
        if ending.leavers and self.version > 1:
            self.result["leavers"] = sorted(ending.leavers)
        return [{"kind": "table.ended"}]
