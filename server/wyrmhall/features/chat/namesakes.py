"""Numbers the guests who talk among a table's spectators under names that look alike."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, func, or_, select

from wyrmhall.features.chat.schema import lines
from wyrmhall.tables.names import numbered
from wyrmhall.users.directory import users
from wyrmhall.users.lookalikes import skeletons
from wyrmhall_protocol.topics.chat import Said


def number_namesakes(connection: Connection, table: str, said: Sequence[Said]) -> None:
    """Whoever spoke first keeps the plain name. `said` are stored lines, which this changes."""
    guests = [s for s in said if s["room"] == "spectators" and "registered" not in s["user"]]
    if not guests:
        return
    numbers = _numbers(connection, table, {line["user"]["name"] for line in guests})
    for line in guests:
        user = line["user"]
        if (number := numbers.get(user["id"], 1)) > 1:
            line["user"] = user | {"name": numbered(user["name"], number)}


def _numbers(connection: Connection, table: str, names: set[str]) -> dict[str, int]:
    shapes = {shape for name in names for shape in skeletons(name)}
    # A guest's default name has no skeletons, and two guests may have the same one.
    columns = (users.c.name, users.c.skeleton, users.c.lowered_skeleton)
    speakers = (
        select(users.c.id, *columns)
        .join(lines, lines.c.user_id == users.c.id)
        .where(lines.c.table_id == table, lines.c.room == "spectators")
        .where(or_(*(column.in_(names | shapes) for column in columns)))
        .group_by(users.c.id)
        .order_by(func.min(lines.c.id))
    )
    numbers: dict[str, int] = {}
    highest: Counter[str] = Counter()
    for user, *forms in connection.execute(speakers):
        keys = list(filter(None, forms))
        numbers[user] = 1 + max(highest[key] for key in keys)
        for key in keys:
            highest[key] = numbers[user]
    return numbers
