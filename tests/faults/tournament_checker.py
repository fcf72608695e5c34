"""Holds a finished tournament against its tables' journals, and against what its clients were told.

It shares no code with the tournaments feature, so that its count is a second one.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import select

from wyrmhall.match.games import rules_for
from wyrmhall.match.restore import restore
from wyrmhall.tables.schema import journal, tables

ABSENT = 0


class Played(NamedTuple):
    """One table, as its journal replays. `ranks` has each user's, or `ABSENT`."""

    opened_at: int
    ended_at: int
    result: dict | None
    ranks: dict


@dataclass
class Evidence:
    pages: list = field(default_factory=list)
    """The tournament each time that it was pushed to a follower. The last is the finished one."""
    tables: dict = field(default_factory=dict)
    """Every table in the store that names it."""
    calls: set = field(default_factory=set)
    """Each user and table for which a `matched` came."""
    seen: list = field(default_factory=list)
    """Each table and result that a player saw."""
    reliable: set = field(default_factory=set)
    """The users who answer every call, and have time to whatever the fault."""


def read_tables(connection, tournament):
    """Found by their own rows, and not by the tournament's, which might have forgotten one."""
    listings = connection.execute(select(tables.c.number, tables.c.listing)).all()
    numbers = [number for number, listing in listings if tournament.encode() in listing]
    found = {}
    for row in connection.execute(select(tables).where(tables.c.number.in_(numbers))).all():
        own = select(journal.c.entry).where(journal.c.table_number == row.number)
        entries = connection.scalars(own.order_by(journal.c.seq)).all()
        match = restore(rules_for(row.game, abs(row.rules)), row.secret, entries)
        ranks = match.result["ranks"] if match.result else {}
        by_user = {
            user: ABSENT if seat in match.absent else ranks.get(str(seat), 1)
            for user, seat in match.seat_of.items()
        }
        found[row.id] = Played(match.created.at, match.at, match.result, by_user)
    return found


def tournament_problems(event):
    checks = (_board_problems, _seat_problems, _result_problems, _standing_problems, _end_problems)
    return [problem for check in checks for problem in check(event)]


def games_of(page):
    rounds = page["rounds"]
    return {(r["round"], g["board"], g["number"]): g for r in rounds for g in r["games"]}


def _board_problems(event):
    final = games_of(event.pages[-1])
    counted = Counter(game["table"] for game in final.values() if "table" in game)
    for table in event.tables.keys() - counted.keys():
        yield f"stray: table {table} belongs to no board"
    for table, boards in counted.items():
        if boards > 1:
            yield f"doubled: table {table} counts for {boards} boards"
    for page in event.pages:
        for key, game in games_of(page).items():
            shown = {name: game[name] for name in ("entrants", "table", "places") if name in game}
            if not shown.items() <= final.get(key, {}).items():
                yield f"changed: board {key} was shown as {shown}, and ended as {final.get(key)}"


def _seat_problems(event):
    sittings = defaultdict(list)
    for table, played in event.tables.items():
        for user, rank in played.ranks.items():
            sittings[user].append((played.opened_at, played.ended_at, table))
            if rank == ABSENT and user in event.reliable:
                yield f"uncalled: {user} was a no-show at table {table}"
    for user, own in sittings.items():
        for (_, ended_at, first), (opened_at, _, second) in pairwise(sorted(own)):
            if opened_at < ended_at:
                yield f"overlapping: {user} sat at tables {first} and {second} at once"
    for user, table in event.calls:
        if table not in event.tables or user not in event.tables[table].ranks:
            yield f"miscalled: {user} was called to table {table}, and has no seat there"


def _result_problems(event):
    for table, result in event.seen:
        if table not in event.tables or event.tables[table].result != result:
            yield f"lost: a player saw a result at table {table} that its journal lacks"
    for key, game in games_of(event.pages[-1]).items():
        if game.get("places") != (expected := _places(event, game)):
            yield f"lost: board {key} has places {game.get('places')}, and its journal {expected}"


def _places(event, game):
    """A game with no table has no journal, so it is taken as shown."""
    if (played := event.tables.get(game.get("table"))) is None:
        return game.get("places", [])
    user_of = {line["entrant"]: line["players"][0]["id"] for line in event.pages[-1]["standings"]}
    ranks = [played.ranks.get(user_of[entrant], ABSENT) for entrant in game["entrants"]]
    came = [rank for rank in ranks if rank != ABSENT]
    return [rank and 1 + sum(other < rank for other in came) for rank in ranks]


def _standing_problems(event):
    page, boards = event.pages[-1], defaultdict(Counter)
    for key, game in games_of(page).items():
        places = _places(event, game)
        for entrant, place in zip(game["entrants"], places, strict=False):
            boards[key[:2]][entrant] += 0 if place == ABSENT else _points(page, place, places)
    points = sum(boards.values(), Counter())
    if page["format"] == "knockout":
        # Its points are the series won. The better seed wins a level one.
        seed = {line["entrant"]: line["seed"] for line in page["standings"]}
        points = Counter(min(won, key=lambda e: (-won[e], seed[e])) for won in boards.values())
    for line in page["standings"]:
        if abs(line["points"] - (own := points[line["entrant"]])) > 0.001:
            yield f"miscounted: entrant {line['entrant']} has {line['points']} points, not {own}"


def _points(page, place, places):
    if len(places) == 1:
        return 0 if page["format"] == "league" else 1 if page["seats"] == 2 else 0.5
    beaten = sum(other == ABSENT or other > place for other in places)
    return (beaten + (places.count(place) - 1) / 2) / (len(places) - 1)


def _end_problems(event):
    page = event.pages[-1]
    if page["status"] != "finished":
        yield f"unfinished: the tournament is {page['status']}"
        return
    for table, played in event.tables.items():
        if played.result is None or played.ended_at > page["ended_at"]:
            yield f"early: the tournament ended before table {table}"
    if page["format"] in ("swiss", "league") and page["round"] != page["planned_rounds"]:
        yield f"early: it ended after {page['round']} of {page['planned_rounds']} rounds"
