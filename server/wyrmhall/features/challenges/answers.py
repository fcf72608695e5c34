"""What each invitee's answer is, given the table and the people as they are now. It does no I/O."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from wyrmhall.match.answers import SnapshotAnswer
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol.documents import Public, User
from wyrmhall_protocol.topics.challenges import ChallengeAnswer, Invitee, OpenChallenge


def has_begun(public: Public) -> bool:
    """A delay shows `shown_at` in place of the board."""
    return "board" in public or "shown_at" in public or public["status"] in ("playing", "finished")


def may_accept(challenge: OpenChallenge, user: str, now: int) -> bool:
    allowed = ("accepted", None) if now < challenge["expires_at"] else ("accepted",)
    return any(e["user"]["id"] == user and e.get("answer") in allowed for e in challenge["invited"])


@dataclass(frozen=True, slots=True)
class Scene:
    """A challenge's table, with users under their current ids, which it may not know yet."""

    state: Literal["waiting", "begun", "cancelled", "lapsed"]
    seated: Collection[str]
    kept: Mapping[str, int] = field(default_factory=dict)
    """The seat that is reserved for each user, unless a bot was given it."""
    deleted: Collection[int] = ()
    """The seats that are reserved for accounts which no longer exist."""

    @classmethod
    def of(cls, seen: SnapshotAnswer, current: Mapping[str, User]) -> Self:
        public = seen.snapshot["public"]
        seated = {current[user]["id"] for user in seen.seated if user in current}
        if has_begun(public):
            return cls("begun", seated)
        if "result" in public:
            return cls.aborted(public["result"]["reason"], seated)
        kept = {
            user["id"]: int(seat)
            for seat, user in public.get("reserved", {}).items()
            if "bot" not in public["seats"].get(seat, ())
        }
        living = {current[user]["id"]: seat for user, seat in kept.items() if user in current}
        return cls("waiting", seated, living, [kept[user] for user in kept if user not in current])

    @classmethod
    def closed(cls, closed: TableClosed) -> Self:
        return cls.aborted(closed.reason, {player.user for player in closed.players})

    @classmethod
    def aborted(cls, reason: str, seated: Collection[str]) -> Self:
        return cls("lapsed" if reason == "expired" else "cancelled", seated)


@dataclass(frozen=True, slots=True)
class Circumstances:
    expired: bool = False
    unwilling: Collection[str] = ()
    """Those who decline, have blocked the challenger or are banned. All three look the same."""
    unwanted: Collection[str] = ()
    """Those whom the challenger has blocked, and the challenger, whose guest may be an invitee."""


def answer_of(invitee: Invitee, scene: Scene, now: Circumstances) -> ChallengeAnswer | None:
    user, given = invitee["user"]["id"], invitee.get("answer")
    if scene.state == "begun" and user in scene.seated and user not in now.unwanted:
        # Even if a decline was stored while they sat down.
        return "accepted"
    if given not in (None, "accepted"):
        return given
    if scene.state in ("cancelled", "lapsed"):
        return given or ("expired" if scene.state == "lapsed" else "withdrawn")
    if user in now.unwanted or not (user in scene.kept or user in scene.seated):
        return "withdrawn"
    if user in now.unwilling:
        return "declined"
    if user in scene.seated:
        return "accepted"
    if given == "accepted":
        # They have left the table again.
        return "declined"
    return "expired" if now.expired else None
