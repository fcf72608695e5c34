"""What a moderator or the operator has asked for, however it arrived."""

from dataclasses import dataclass

from wyrmhall.features.moderation.authority import Authority
from wyrmhall.text import clean_line
from wyrmhall.users.directory import UserDirectory
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import MAX_REASON


@dataclass(frozen=True, slots=True)
class Order:
    by: Authority
    action: str
    target: str
    """The user, table, report, network or text that it is about."""
    reason: str | None = None
    duration_ms: int | None = None
    name: str | None = None

    async def find_user(self, users: UserDirectory) -> User:
        # The operator types a name or an id. A moderator has picked the user from a list.
        find = users.find_person if self.by.moderator else users.find_beyond_doubt
        return (await find(self.target)).user


def typed_text(text: str | None, field: str) -> str | None:
    """Typed or pasted text as one line, or `None` if it is blank."""
    line = " ".join((text or "").split())
    return clean_line(line, field) if line else None


def clean_reason(text: str | None) -> str | None:
    if len(text or "") > MAX_REASON:
        raise Refusal("bad_request", f"a reason can have at most {MAX_REASON} characters")
    return typed_text(text, "reason")
