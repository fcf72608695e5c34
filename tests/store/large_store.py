"""Fills a store with a long history, laid out so that a poor plan has far to go."""

import json

from sqlalchemy import Boolean, LargeBinary, Text, text

from wyrmhall.store.schema import metadata
from wyrmhall.users.lookalikes import SKELETON_VERSION

ROWS = 30_000
SMALL = {"address_bans", "featured", "nodes", "downtime", "moderators", "site_keys"}
SMALL |= {"ladder_bouts", "ladder_climbers"}
"""The tables that do not grow with a hall's history. Every other gets `ROWS` rows."""

OLD_GAME, NEW_GAME, RARE_GAME = "dragonheart", "hero-realms", "dragonlance"
BUSY_USER = "u1"
_FUTURE = "4000000000000 + n"
_USER = "'u' || n"
_LISTING = json.dumps(
    {"id": "old", "game": OLD_GAME, "options": {}, "status": "playing", "size": 2, "seats": {}}
    | {"created_at": 1}
)
_TERMS = json.dumps(
    {"rules": {"format": "swiss", "sizes": [2]}, "seats": 2, "options": {}}
    | {"clock": {"turn_ms": 1000, "bank_ms": 0}}
)
_DOCUMENTS = {"tables.listing": _LISTING, "tournaments.terms": _TERMS}

# Each is SQL for row number n. Other columns get a value that suits their type.
_VALUES = {
    "tables": {
        "game": f"CASE WHEN n <= 3 THEN '{RARE_GAME}' WHEN n < {ROWS // 2} THEN '{OLD_GAME}' "
        f"ELSE '{NEW_GAME}' END",
        # Half are games over days, and asleep.
        "status": "CASE WHEN n % 10 = 0 THEN 'aborted' WHEN n % 2 = 1 THEN 'playing' "
        "ELSE 'finished' END",
        "private": f"n > {ROWS * 3 // 4}",
        "in_export": "n > 400",
        "wake_at": f"CASE WHEN n % 2 = 1 THEN {_FUTURE} END",
    },
    "seats": {
        "user_id": f"CASE WHEN n % 2 = 0 THEN '{BUSY_USER}' ELSE {_USER} END",
        "active": "false",
        # Many end together, and a few were closed by release 0.1.0.
        "ended_at": "CASE WHEN n % 100 > 0 THEN n % 3 END",
        "unrated": "NULL",
    },
    "journal": {"marked": "true"},
    # Registered users who are long gone, recent guests, and a few guests who are due to expire.
    "users": {
        "id": _USER,
        "owned_name": "CASE WHEN n % 2 = 1 THEN 'name' || n END",
        "owner": "NULL",
        "skeleton_of": "CASE WHEN n < 10 THEN '' ELSE 'name' || n END",
        "skeleton_version": f"CASE WHEN n < 20 THEN '' ELSE '{SKELETON_VERSION}' END",
        "seen_at": f"CASE WHEN n % 2 = 1 OR n < 10 THEN n ELSE {_FUTURE} END",
    },
    "clans": {"keys_version": f"CASE WHEN n < 20 THEN '' ELSE '{SKELETON_VERSION}' END"},
    # Many are equal, as after everyone's first match.
    "ratings": {"game": f"'{OLD_GAME}'", "standing": "n % 2"},
    "export_order": {
        "game": f"CASE n % 3 WHEN 0 THEN '{OLD_GAME}' WHEN 1 THEN '{NEW_GAME}' "
        f"ELSE '{RARE_GAME}' END"
    },
    "ladder_rungs": {"game": f"'{OLD_GAME}'"},
    # A timer finishes one user's refunds.
    "voided_users": {"voided_at": "n", "refunding": "n = 13"},
    "reports": {"reported": _USER, "status": "'resolved'"},
    # Of no table, since the made-up ones cannot be loaded.
    "challenges": {"id": "'challenge' || n"},
    "clan_members": {"role": "'owner'"},
    # All are over, and half were public.
    "tournaments": {
        "id": "'tournament' || n",
        "game": f"CASE WHEN n < {ROWS // 2} THEN '{OLD_GAME}' ELSE '{NEW_GAME}' END",
        "status": "'finished'",
        "listed": "n % 2 = 0",
    },
    "scheduled": {"handler": "'accounts.expire_code'"},
}


def _value(column, dialect):
    if given := _VALUES.get(column.table.name, {}).get(column.name):
        return given
    if column.name == "user_id":
        return _USER
    if column.name.endswith("_at"):
        return _FUTURE
    data = _DOCUMENTS.get(str(column), "{}")
    blob = f"CAST('{data}' AS BLOB)" if dialect == "sqlite" else f"'{data}'"
    by_type = {Text: f"'{column.name}' || n", Boolean: "false", LargeBinary: blob}
    return by_type.get(type(column.type), "n")


def fill(connection):
    dialect = connection.dialect.name
    numbers = f"WITH RECURSIVE s (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < {ROWS})"
    for table in metadata.sorted_tables:
        if table.name not in SMALL:
            names = ", ".join(f'"{column.name}"' for column in table.columns)
            values = ", ".join(_value(column, dialect) for column in table.columns)
            rows = f"INSERT INTO {table.name} ({names}) {numbers} SELECT {values} FROM s"
            connection.execute(text(rows))
    if dialect == "postgresql":
        for table in ("tables", "reports", "moderation_log"):
            connection.execute(text(f"SELECT setval('{table}_number_seq', {ROWS})"))
        # As autovacuum would. SQLite runs without statistics.
        connection.execute(text("ANALYZE"))
