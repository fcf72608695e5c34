"""Adds names' skeletons, a password's second hash, and the names that moderators have removed.

Nodes fill in the skeletons, since those depend on the installed libraries.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for column in ("plain_hash", "skeleton", "lowered_skeleton", "skeleton_version"):
        op.add_column("users", sa.Column(column, sa.Text()))
    op.add_column("users", sa.Column("skeleton_of", sa.Text(), nullable=False, server_default=""))
    for name, columns, condition in (
        ("skeleton", ["skeleton", "owned_name"], "skeleton IS NOT NULL"),
        ("lowered_skeleton", ["lowered_skeleton", "owned_name"], "lowered_skeleton IS NOT NULL"),
        ("skeleton_version", ["skeleton_version"], "skeleton_version IS NOT NULL"),
        ("lacking_skeletons", ["id"], "skeleton_of != name"),
    ):
        where = sa.text(condition)
        op.create_index(
            f"ix_users_{name}", "users", columns, sqlite_where=where, postgresql_where=where
        )
    op.create_table(
        "former_names",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("spelling", sa.Text(), primary_key=True),
        sa.Column("owned_name", sa.Text()),
    )
    op.create_index("ix_former_names_owned", "former_names", ["spelling", "owned_name"])
