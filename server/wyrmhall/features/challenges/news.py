"""Tells people what has become of a challenge, in the transaction that stores it."""

from dataclasses import dataclass

from sqlalchemy import Connection

from wyrmhall.features.challenges.rows import invited_to, without_reasons
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.store.after_commit import after_commit
from wyrmhall.tables.casters import cast_notice
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall_protocol.topics.challenges import (
    ChallengeChanged,
    DeclineReason,
    Invitee,
    OpenChallenge,
)
from wyrmhall_protocol.topics.inbox import ItemKind

_ANSWERS: tuple[ItemKind, ...] = ("challenge_accepted", "challenge_ended")
_AT_THE_TABLE: tuple[ItemKind, ...] = ("challenge", "challenge_accepted")
_WORDS = {
    "accepted": "{user} accepted your challenge to {game}.",
    "declined": "{user} declined your challenge to {game}.",
    "expired": "{user} did not answer your challenge to {game} in time.",
}
_REASONS: dict[DeclineReason | None, str] = {
    None: "",
    "later": " Now is not a good time.",
    "game": " They would rather play another game.",
    "options": " They would rather play it with other settings.",
    "too_fast": " They would like a slower clock.",
    "too_slow": " They would like a faster clock.",
    "only_rated": " They would rather play a rated game.",
    "only_casual": " They would rather play a casual game.",
    "only_registered": " They play only registered players.",
    "no_bots": " They do not play bot accounts.",
}


@dataclass(frozen=True, slots=True)
class News:
    inbox: Inbox
    online: OnlineUsers

    def made(self, connection: Connection, challenge: OpenChallenge) -> None:
        game = "a rated game of {game}" if "rated" in challenge["listing"] else "{game}"
        for each in challenge["invited"]:
            asks = "asks you to be their partner in" if "partner" in each else "challenges you to"
            item = NewItem(
                id=challenge["id"],
                kind="challenge",
                words=f"{{user}} {asks} {game}." + cast_notice(challenge["listing"].get("casters")),
                sender=challenge["user"]["id"],
                table=challenge["id"],
                game=challenge["listing"]["game"],
                expires_at=challenge["expires_at"],
                challenge=challenge["id"],
            )
            self.inbox.add(connection, each["user"]["id"], item)

    def answered(self, connection: Connection, challenge: OpenChallenge, invitee: Invitee) -> None:
        """The answer takes the place of any earlier one."""
        host, user, answer = challenge["user"]["id"], invitee["user"]["id"], invitee["answer"]
        self.inbox.remove_at(connection, challenge["id"], *_AT_THE_TABLE, user=user)
        accepted, ended = (_item_id(challenge, kind, invitee["seat"]) for kind in _ANSWERS)
        self.inbox.remove(connection, host, ended if answer == "accepted" else accepted)
        if answer != "withdrawn":
            kind: ItemKind = "challenge_accepted" if answer == "accepted" else "challenge_ended"
            words = _WORDS[answer] + _REASONS[invitee.get("reason")]
            self._tell(connection, challenge, host, kind, words, user, invitee["seat"])

    def deleted(self, connection: Connection, challenge: OpenChallenge) -> None:
        words = "A player whom you challenged to {game} has left the hall."
        self._tell(connection, challenge, challenge["user"]["id"], "challenge_ended", words)

    def awaited(self, connection: Connection, challenge: OpenChallenge, user: str) -> None:
        host, words = challenge["user"]["id"], "{user} is at the table, and {game} can begin."
        self._tell(connection, challenge, user, "challenge_accepted", words, host)

    def started(self, connection: Connection, challenge: OpenChallenge) -> None:
        for each in challenge["invited"]:
            user = each["user"]["id"]
            self.inbox.remove_at(connection, challenge["id"], *_AT_THE_TABLE, user=user)

    def called_off(self, connection: Connection, challenge: OpenChallenge, *, lapsed: bool) -> None:
        """Only those who counted on the game hear of it, so withdrawing pesters nobody."""
        self.inbox.remove_at(connection, challenge["id"], *_AT_THE_TABLE)
        host, invited = challenge["user"]["id"], invited_to(connection, challenge["id"])
        told = [each["user"]["id"] for each in invited if each.get("answer") == "accepted"]
        if lapsed and told:
            words = "Your game of {game} never began, since not everyone came."
            for user in (host, *told):
                self._tell(connection, challenge, user, "challenge_ended", words)
            return
        for user in told:
            words = "The game of {game} that you agreed with {user} was called off."
            self._tell(connection, challenge, user, "challenge_ended", words, host)

    def changed(self, connection: Connection, challenge: OpenChallenge, *, is_open: bool) -> None:
        """This push only saves polling. What must not be lost is in the inbox."""
        invited = invited_to(connection, challenge["id"])
        views = {each["user"]["id"]: without_reasons(invited) for each in invited}
        views[challenge["user"]["id"]] = invited

        def push() -> None:
            for user, view in views.items():
                changed = ChallengeChanged(
                    type="challenge_changed", challenge=challenge["id"], open=is_open, invited=view
                )
                self.online.push(user, changed)

        after_commit(connection, push)

    def _tell(
        self,
        connection: Connection,
        challenge: OpenChallenge,
        user: str,
        kind: ItemKind,
        words: str,
        sender: str | None = None,
        seat: int | None = None,
    ) -> None:
        item = NewItem(
            id=_item_id(challenge, kind, seat),
            kind=kind,
            words=words,
            sender=sender,
            table=None if kind == "challenge_ended" else challenge["id"],
            game=challenge["listing"]["game"],
            challenge=challenge["id"],
        )
        self.inbox.add(connection, user, item)


def _item_id(challenge: OpenChallenge, kind: ItemKind, seat: int | None) -> str:
    """By the seat, since a guest who signs in gets another id."""
    return f"{kind}:{challenge['id']}" + ("" if seat is None else f":{seat}")
