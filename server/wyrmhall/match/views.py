"""What viewers see of a match, and how it changes with each entry."""

from collections.abc import Sequence
from typing import Any

import msgspec

from wyrmhall.engine import Event, View
from wyrmhall.match.match import Match
from wyrmhall.match.viewpoint import Viewpoint
from wyrmhall_protocol.documents import Seat
from wyrmhall_protocol.entries import Moved
from wyrmhall_protocol.equality import same
from wyrmhall_protocol.patch import diff

RECENT_ENTRIES = 30
MAX_MISSED_ENTRIES = 500

_NOTHING: View = {}
_NOBODY: tuple[str, ...] = ()


class Update(msgspec.Struct, tag_field="type", tag=True, omit_defaults=True, gc=False):
    """What one entry changed, for all viewpoints. It is also the message that other nodes get."""

    table: str
    seq: int
    public: dict[str, Any]
    events: Any
    personal: dict[int, dict[str, Any]]
    """Each seat's `private` and `prompt` if they changed, and its `events` if it has its own."""
    reseated: tuple[str, ...] = ()
    """The users who gained, changed or lost a seat."""
    for_players: bool = True
    for_spectators: bool = True
    over: bool = False
    standing: dict[int, dict[str, str]] | None = None
    """The standing answers of each seat for which they changed."""
    hands: dict[str, Any] | None = None
    """How the hands changed, by seat, in a delayed update for a node that serves a caster."""


def seats_view(match: Match, *, readiness: bool) -> dict[str, Seat]:
    return {
        str(seat): occupant.view(
            ready=readiness and occupant.ready, resigned=seat in match.resigned
        )
        for seat, occupant in enumerate(match.seats)
        if occupant is not None
    }


def _answered(entry: Moved) -> dict[str, Any]:
    """For that seat alone. To all others, a standing answer's move is like one made by hand."""
    return {"kind": "table.answered", "seat": entry.seat, "move": entry.move}


def _stable_part(match: Match) -> dict[str, Any]:
    """The part of the public document that a move seldom changes."""
    created, teams = match.created, match.teams
    readiness = created.ready_check and match.status == "waiting"
    optional = {
        "creator": match.origin.host,
        "tournament": created.tournament,
        "casters": match.casters,
        "teams": [list(team) for team in teams] if len(teams) < created.size else None,
        "reserved": match.reservations,
        "private": created.private,
        "rated": created.rated,
        "ready_check": created.ready_check,
        "ready_by": match.ready_by,
        "no_holidays": created.no_holidays,
        "delay_ms": created.delay_ms,
        "paused": match.paused,
        "paused_until": match.organiser_pause.until,
        "result": match.result,
    }
    return {
        "game": created.game,
        "options": created.options,
        "status": match.status,
        "size": created.size,
        "seats": seats_view(match, readiness=readiness),
        "seed_hash": created.seed_hash,
    } | {key: value for key, value in optional.items() if value}


class Views:
    """The documents as viewers last got them.

    `seats` limits whose private views are kept, and `prompts` says whether theirs are.
    """

    __slots__ = (
        "_board",
        "_clocks",
        "_only",
        "_prompted",
        "_seat_of",
        "_seats",
        "_stable",
        "_stable_seq",
        "_to_move",
        "match",
        "privates",
        "prompts",
    )

    def __init__(
        self, match: Match, seats: Sequence[int] | None = None, *, prompts: bool = True
    ) -> None:
        self.match = match
        self._only, self._prompted = seats, prompts
        self._seat_of: dict[str, int] = {}
        self.privates = [_NOTHING] * match.created.size
        self.prompts: list[dict[str, Any] | None] = [None] * match.created.size
        self._rebuild_stable()
        self._board = self._clocks = _NOTHING
        self._to_move: Sequence[int] | None = None
        """These three are all that the usual entry changes. This is `None` before the start."""
        self._follow_play()
        self._personal()

    def advance(self, events: Sequence[Event]) -> Update:
        """Follow the entry that the match has just applied."""
        match = self.match
        if match.listing_seq > self._stable_seq or match.play is None:
            before = self._public()
            reseated = self._rebuild_stable()
            self._follow_play()
            patch = diff(before, self._public())
        else:
            patch, reseated = self._follow_play(), _NOBODY
        update = Update(match.created.table, match.seq, patch, events, self._personal(), reseated)
        update.over = match.result is not None
        if match.standing is not None:
            update.standing = match.standing.just_ended or None
        if (entry := match.answered_for.get(match.seq)) is not None:
            update.personal.setdefault(entry.seat, {})["events"] = [_answered(entry), *events]
        return update

    def snapshot(self, viewpoint: Viewpoint, since: int | None) -> dict[str, Any]:
        match, seat = self.match, viewpoint.seat
        private: Any = None if seat is None else self.privates[seat]
        if viewpoint.open_hands:
            private = {str(each): hand for each, hand in enumerate(self.privates) if hand}
        first = match.seq - RECENT_ENTRIES if since is None else since
        first = max(0, first, match.seq - MAX_MISSED_ENTRIES)
        snapshot = {
            "type": "snapshot",
            "table": match.created.table,
            "seq": match.seq,
            "seat": seat,
            "public": self._public(),
            "private": private,
            "prompt": None if seat is None else self.prompts[seat],
            "events": self.events_between(first, match.seq, seat),
        }
        if seat is not None and match.standing and (answers := match.standing.of(seat)):
            snapshot["standing"] = answers
        return snapshot

    def events_between(self, since: int, until: int, seat: int | None) -> list[dict[str, Any]]:
        """Those of the entries after `since` and up to `until`, as a viewer got them."""
        events: list[dict[str, Any]] = []
        for seq, packed in enumerate(self.match.log[since:until], since + 1):
            if (entry := self.match.answered_for.get(seq)) and entry.seat == seat:
                events.append(_answered(entry))
            events += msgspec.msgpack.decode(packed)
        return events

    def _rebuild_stable(self) -> tuple[str, ...]:
        """Returns the users who have gained, changed or lost a seat."""
        match = self.match
        self._stable, self._stable_seq = _stable_part(match), match.seq
        before, self._seat_of = self._seat_of, dict(match.seat_of)
        self._seats = sorted(match.seat_of.values()) if self._only is None else self._only
        return tuple({user for user, _ in before.items() ^ self._seat_of.items()})

    def _follow_play(self) -> dict[str, Any]:
        """Bring the board, the turn and the clocks up to date, and return their patch."""
        match, play = self.match, self.match.play
        patch: dict[str, Any] = {}
        if play is not None:
            before, self._board = self._board, match.game.public_view(play.state)
            if board := diff(before, self._board):
                patch["board"] = board
            if match.asked != self._to_move:
                self._to_move = match.asked
                patch["to_move"] = list(match.asked)
        if match.clocks is not None:
            before, self._clocks = self._clocks, match.clocks.view(match.at if play else None)
            if match.holidays and match.holidays.until and not match.result:
                self._clocks["holidays"] = {str(s): at for s, at in match.holidays.until.items()}
            if clocks := diff(before, self._clocks):
                patch["clocks"] = clocks
        return patch

    def _public(self) -> dict[str, Any]:
        """The whole document is put together only on demand, since a move does not need it."""
        public = self._stable.copy()
        if self._to_move is not None:
            public["to_move"], public["board"] = list(self._to_move), self._board
        if self._clocks:
            public["clocks"] = self._clocks
        return public

    def _personal(self) -> dict[int, dict[str, Any]]:
        match, play = self.match, self.match.play
        changes: dict[int, dict[str, Any]] = {}
        if play is None:
            return changes
        for seat in self._seats:
            change: dict[str, Any] = {}
            private = match.game.private_view(play.state, seat)
            before, self.privates[seat] = self.privates[seat], private
            if patch := diff(before, private):
                change["private"] = patch
            prompt: dict[str, Any] | None = None
            if seat in match.asked and seat not in match.resigned and self._prompted:
                prompt = {"n": match.n[seat], "moves": play.legal_moves(seat)}
                if play.can_undo(seat):
                    prompt["undo"] = True
                if match.standing is not None and match.standing.answers_at_once(seat):
                    prompt = None
            if not same(prompt, self.prompts[seat]):
                change["prompt"] = self.prompts[seat] = prompt
            if change:
                changes[seat] = change
        return changes


def patch_message(update: Update, viewpoint: Viewpoint) -> dict[str, Any]:
    message = {
        "type": "patch",
        "table": update.table,
        "seq": update.seq,
        "public": update.public,
        "events": update.events,
    }
    if (seat := viewpoint.seat) in update.personal:
        message |= update.personal[seat]
    elif viewpoint.open_hands and (hands := changed_hands(update)):
        message["private"] = hands
    return message


def changed_hands(update: Update) -> dict[str, Any]:
    changes = update.personal.items()
    return {str(seat): each["private"] for seat, each in changes if "private" in each}
