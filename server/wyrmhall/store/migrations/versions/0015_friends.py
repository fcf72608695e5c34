"""Adds friendships, users' preferences, and the key by which a name is searched for.

Nodes fill in the keys, as they do the skeletons.
"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "friend_links",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("friend", sa.Text(), primary_key=True, index=True),
    )
    op.create_table(
        "preferences",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("challenges", sa.Text(), nullable=False),
        sa.Column("presence", sa.Text(), nullable=False),
    )
    by_code_point = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.add_column("users", sa.Column("search_key", by_code_point))
    for name, column in (("search_owners", "owned_name"), ("search_key", "search_key")):
        where = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"ix_users_{name}", "users", ["search_key"], sqlite_where=where, postgresql_where=where
        )
