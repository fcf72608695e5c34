"""Who made a table, and the rules that follow from that."""

from dataclasses import dataclass
from typing import Literal

from wyrmhall_protocol.entries import Created


@dataclass(frozen=True, slots=True)
class Origin:
    kind: Literal["person", "queue", "tournament"]
    host: str | None = None
    """The user who may seat bots, remove players, hand seats over and cancel the table."""
    tournament: str | None = None

    @classmethod
    def person(cls, user: str) -> "Origin":
        return cls("person", user)

    @classmethod
    def in_tournament(cls, tournament: str) -> "Origin":
        return cls("tournament", tournament=tournament)

    @classmethod
    def of(cls, created: Created) -> "Origin":
        if created.tournament is not None:
            return cls.in_tournament(created.tournament)
        return QUEUE if created.queued else cls("person", created.creator)

    def write_to(self, created: Created) -> None:
        created.creator, created.queued = self.host, self.kind == "queue"
        created.tournament = self.tournament

    @property
    def assigns_seats(self) -> bool:
        """Whether the server chose the players.

        Nobody else may then join, and the players have a limited time to be ready.
        """
        return self.kind != "person"


QUEUE = Origin("queue")
NO_HOST = Origin("person")
"""Of a table that the Eyrie or a site has seated. Nobody at it has a host's powers."""
