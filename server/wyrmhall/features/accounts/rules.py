"""Who may do what to an account."""

from wyrmhall.gateway.socket.session import Session
from wyrmhall.users.directory import Account
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

_KINDS = {"registered", "bot_account"}


def require_person(user: User) -> None:
    if "bot_account" in user:
        raise Refusal("forbidden", "a bot account is managed by its owner")


def require_lasting_token(session: Session) -> None:
    """A token that has an end must not lead to one that has none."""
    if session.token_expires_at is not None:
        raise _managed_by_site()


def _managed_by_site() -> Refusal:
    return Refusal("forbidden", "this account signs in only through its site")


def require_password(account: Account) -> None:
    if account.password_hash is None and account.user.keys() & _KINDS == {"registered"}:
        raise _managed_by_site()
    if account.password_hash is None:
        raise Refusal("forbidden", "only a registered person has a password")
