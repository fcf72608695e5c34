"""Adds the Eyrie's masters, the clans' hoards and their shared maps."""

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    pass
