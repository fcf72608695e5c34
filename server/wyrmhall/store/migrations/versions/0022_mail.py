"""Adds the rows of mail."""

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    pass
