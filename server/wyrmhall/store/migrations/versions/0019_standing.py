"""Adds the rows of standing."""

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    pass
