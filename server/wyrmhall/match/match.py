"""A match: a secret and a list of entries. It does no I/O and reads no clock."""

from collections.abc import Collection, Sequence

import msgspec

from wyrmhall.engine import Event
from wyrmhall.match import endings
from wyrmhall.match.effects import finishing, leaving, pausing, starting
from wyrmhall.match.endings import Ending
from wyrmhall.match.holidays import Holidays
from wyrmhall.match.origin import Origin
from wyrmhall.match.seating import Occupant
from wyrmhall.match.state import MatchState
from wyrmhall_protocol import entries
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
            self.result["digest"] = self.digest()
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
        before, ends_turn = play.to_move, self.game.ends_turn(play.state, seat, entry.move)
        events = play.move(seat, entry.move, by_hand=entry.by is None)
        ended = [s for s in before if s not in play.to_move or (ends_turn and s == seat)]
        for each in ended:
            self.turn_number[each] += 1
        self.n[seat] += 1
        if entry.by is None:
            self.answers[seat][entry.n] = (self.seq, entry.move)
            if self.occupant(seat).bot is not None:
                events = [*leaving.reclaim(self, seat), *events]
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
            self.clocks.end_turns(ended, absent)
        # `n` has moved on already, so `_ask` must not count this prompt as closed again.
        self.asked = () if self.asked == (seat,) else self.asked_without(seat)
        if not play.to_move:
            return [*events, *finishing.end_if_over(self, entry, None, away)]
        if struck_out and self.competitive:
            return [*events, *leaving.resign(self, entry, away)]
        if struck_out:
            return [*events, *leaving.hand_over(self, seat, "normal")]
        return events

    def _change(self, entry: Entry, away: Collection[int] | None) -> list[Event]:
        match entry:
            case entries.Undone(seat, n):
                self.running_game().undo()
                self.answers[seat][n] = (self.seq, None)
                self.close_prompt(seat)
                return [{"kind": "table.undone", "seat": seat}]
            case entries.Readied(seat, entropy):
                occupant = self.occupant(seat)
                occupant.ready, occupant.entropy = True, entropy or occupant.entropy
                return [{"kind": "table.ready", "seat": seat}, *starting.start_if_set(self)]
            case entries.Joined(seat, user, entropy) if self.seat_of.get(user["id"]) == seat:
                self.occupant(seat).entropy = entropy
                return []
            case entries.Joined(seat, user, entropy, loadout):
                occupant = Occupant(user, entropy=entropy, loadout=loadout)
                return starting.fill_seat(self, seat, occupant)
            case entries.BotAdded(seat, level, key, loadout):
                if key is not None:
                    self.bot_keys[key] = seat
                occupant = Occupant(None, level, ready=True, loadout=loadout)
                return starting.fill_seat(self, seat, occupant)
            case entries.Left(seat, kicked):
                return starting.empty_seat(self, seat, kicked)
            case entries.Unreserved(seat):
                self._unreserve(seat)
                self.version, self.listing_seq = 2, self.seq
                return []
            case entries.Resigned():
                return leaving.resign(self, entry, away)
            case entries.Claimed():
                return leaving.claim(self, entry)
            case entries.Absent(seats):
                return leaving.stop_waiting_for(self, seats)
            case entries.Adjudicated():
                return finishing.end(self, endings.adjudicate(self.position()))
            case entries.HandedOver(seat, level):
                return leaving.hand_over(self, seat, level)
            case entries.Reclaimed(seat):
                return leaving.reclaim(self, seat)
            case entries.Paused(seat, paused):
                pausing.pause(self, seat if paused else None)
                return [{"kind": "table.paused" if paused else "table.resumed", "seat": seat}]
            case entries.OrganiserPaused(paused):
                return pausing.pause_for_organiser(self, paused)
            case entries.Aborted(reason):
                return finishing.end(self, Ending("aborted", reason))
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
