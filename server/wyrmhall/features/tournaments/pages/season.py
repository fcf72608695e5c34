"""A clan's table for a season. It is worked out when asked, so a correction shows in it at once."""

from collections import Counter, defaultdict

from sqlalchemy import Connection, func, select

from wyrmhall.dates import Quarter
from wyrmhall.features.tournaments.schema import clan_events, entrants, players, tournaments
from wyrmhall.match.endings import ranks_by
from wyrmhall.users.clans import badges_of, members
from wyrmhall.users.directory import public_user, users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.tournaments import Season, SeasonLine

POINTS = (10, 8, 6, 5, 4, 3, 2)
"""By place. Every later place earns one point."""
MAX_EVENTS, MAX_LINES, MAX_SEASONS = 200, 200, 40


def season_of(connection: Connection, clan: str, quarter: Quarter, now: int) -> Season:
    if not badges_of(connection, [clan]):
        raise Refusal("not_found", f"there is no clan {clan!r}")
    events = _finished_events(connection, clan, quarter)
    placed = select(players.c.place, users).where(
        players.c.tournament.in_(events),
        players.c.place.is_not(None),
        players.c.user_id.in_(select(members.c.user_id).where(members.c.clan == clan)),
        players.c.user_id == users.c.id,
        entrants.c.tournament == players.c.tournament,
        entrants.c.number == players.c.entrant,
        # What a member won in a battle for another clan stays there.
        func.coalesce(entrants.c.clan, clan) == clan,
    )
    people: dict[str, User] = {}
    places: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for row in connection.execute(placed):
        people[row.id] = public_user(row)
        places[row.id][row.place] += 1
    lines = [_line(people[user], counts) for user, counts in places.items()]
    lines.sort(key=lambda line: (*_order(line), line["user"]["name"]))
    del lines[MAX_LINES:]
    for line, rank in zip(lines, ranks_by(list(map(_order, lines))), strict=True):
        line["rank"] = rank
    seasons = _seasons(connection, clan, now)
    return Season(season=str(quarter), seasons=seasons, events=len(events), table=lines)


def _finished_events(connection: Connection, clan: str, quarter: Quarter) -> list[str]:
    query = select(clan_events.c.tournament).where(
        clan_events.c.clan == clan,
        clan_events.c.ended_at >= quarter.start,
        clan_events.c.ended_at < quarter.shifted(1).start,
        clan_events.c.tournament == tournaments.c.id,
        tournaments.c.status == "finished",
    )
    return list(connection.scalars(query.order_by(clan_events.c.ended_at).limit(MAX_EVENTS)))


def _line(user: User, places: Counter[int]) -> SeasonLine:
    points = sum(POINTS[place - 1] if place <= len(POINTS) else 1 for place in places.elements())
    return SeasonLine(rank=0, user=user, points=points, events=places.total(), wins=places[1])


def _order(line: SeasonLine) -> tuple[int, int]:
    return -line["points"], -line["wins"]


def _seasons(connection: Connection, clan: str, now: int) -> list[str]:
    """From the current one back to that of the clan's first event."""
    earliest = select(func.min(clan_events.c.ended_at)).where(clan_events.c.clan == clan)
    first = Quarter.at(min(connection.scalar(earliest) or now, now))
    recent = (Quarter.at(now).shifted(-back) for back in range(MAX_SEASONS))
    return [str(each) for each in recent if each >= first]
