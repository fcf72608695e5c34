"""Answers that a player leaves for later decisions."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta, field

from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.messages import AtTable

MAX_QUESTIONS = 16


class StandingChoice(TypedDict):
    """An answer that can be left. Its `text` says what is played, and for how long."""

    id: str
    text: str


class StandingQuestion(TypedDict):
    """A kind of decision. A seat may leave one of its `answers`, and is otherwise asked."""

    id: str
    text: str
    answers: list[StandingChoice]


class StandingSheet(TypedDict):
    """The game's `questions`, and the id of each answer that you have left, by its question's."""

    questions: list[StandingQuestion]
    answers: dict[str, str]


class GetStanding(AtTable, tag="standing"):
    """Ask which standing answers your seat can leave, and which it has left."""

    reply = StandingSheet
    resend = "safe"


class SetStanding(AtTable, tag="set_standing"):
    """Leave these `answers`, and `withdraw` those to these questions. Your others stay.

    `since` is the `seq` that you have seen. An answer that has ended since then is not left.
    """

    since: Annotated[int, Meta(ge=0)]
    answers: Annotated[dict[Id, Id], Meta(max_length=MAX_QUESTIONS)] = field(default_factory=dict)
    withdraw: Annotated[list[Id], Meta(max_length=MAX_QUESTIONS)] = field(default_factory=list)
    reply = StandingSheet
    resend = "safe"


class StandingChanged(TypedDict):
    """All your standing answers at a table that you watch, after one was changed or has ended."""

    type: Literal["standing"]
    table: str
    answers: dict[str, str]
