"""Who sits where, and how resigning changes a result."""

from collections.abc import Sequence
from dataclasses import dataclass

from wyrmhall_protocol import documents
from wyrmhall_protocol.documents import Level, User


@dataclass(slots=True)
class Occupant:
    """A person, a house bot, or a person for whom a bot stands in."""

    user: User | None
    bot: Level | None = None
    ready: bool = False
    entropy: str = ""

    def view(self, *, ready: bool, resigned: bool) -> documents.Seat:
        view = documents.Seat(name=f"{str(self.bot).capitalize()} bot")
        if self.user is not None:
            view["user"], view["name"] = self.user["id"], self.user["name"]
            if "registered" in self.user:
                view["registered"] = True
            if "bot_account" in self.user:
                view["bot_account"] = True
        if self.bot is not None:
            view["bot"] = self.bot
        if ready:
            view["ready"] = True
        if resigned:
            view["resigned"] = True
        return view


def rank_resigners_last(ranks: Sequence[int], resigned: Sequence[int]) -> list[int]:
    """`resigned` is in the order of resigning; whoever held out longer ranks higher."""
    keys = [
        (1, -resigned.index(seat)) if seat in resigned else (0, rank)
        for seat, rank in enumerate(ranks)
    ]
    return [1 + sum(other < own for other in keys) for own in keys]
