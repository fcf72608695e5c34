"""Reads and changes one user's preferences. `users/preferences.py` has the table."""

from sqlalchemy import Connection, select

from wyrmhall.store.store import Store
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.preferences import DEFAULTS, preferences
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.friends import Preferences, SetPreferences


async def set_preferences(store: Store, user: str, request: SetPreferences) -> Preferences:
    def read(connection: Connection) -> Preferences:
        row = connection.execute(select(preferences).filter_by(user_id=user)).first()
        return Preferences(challenges=row.challenges, presence=row.presence) if row else DEFAULTS

    def change(connection: Connection) -> Preferences:
        if not lock_users(connection, users.c.id == user):
            raise Refusal("not_found", "the account has just been deleted")
        before = read(connection)
        after = Preferences(
            challenges=request.challenges or before["challenges"],
            presence=request.presence or before["presence"],
        )
        row = store.insert(preferences).values(user_id=user, **after)
        connection.execute(row.on_conflict_do_update(index_elements=["user_id"], set_=after))
        return after

    return await (
        store.write(change) if request.challenges or request.presence else store.read(read)
    )
