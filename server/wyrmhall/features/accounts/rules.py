"""Who may do what to an account."""

from wyrmhall.users.directory import Account
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal


def require_person(user: User) -> None:
    if "bot_account" in user:
        raise Refusal("forbidden", "a bot account is managed by its owner")


def require_password(account: Account) -> None:
    if account.password_hash is None:
        raise Refusal("forbidden", "only a registered person has a password")
