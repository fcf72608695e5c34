"""What the page, the workbench and the rules' process send one another.

The page's side is `clients/web/app/dev/messages.ts`.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from wyrmhall.engine import Level

MOST_MOVES = 10_000


class Setup(Struct, frozen=True):
    seats: int
    options: dict[str, Any]


class Played(Struct, frozen=True):
    seat: int
    move: dict[str, Any]


class Script(Struct, frozen=True):
    """All that makes a position. It outlives the rules, and is played again after each save."""

    seed: str
    setup: Setup | None = None
    """`None` stands for the game's first preset."""
    moves: list[Played] = []
    step: int = 0
    """How many of the moves to play. The rest have been stepped back over."""


class Fault(Struct, frozen=True, tag=True):
    """Something wrong in the game's code."""

    message: str
    file: str | None = None
    line: int | None = None
    source: str | None = None
    trace: str | None = None


class Outcome(Struct, frozen=True):
    winners: list[int]
    reason: str
    ranks: list[int]


class Scene(Struct, frozen=True):
    """A position, with nothing hidden."""

    step: int
    options: dict[str, Any]
    teams: list[list[int]]
    to_move: list[int]
    board: Any
    privates: list[Any]
    moves: list[Any]
    scores: list[int]
    outcome: Outcome | None
    log: list[tuple[int, Any]]
    """The latest events, each after the step that it led to."""
    state: Any
    state_before: Any
    breach: Fault | None
    """The first way in which this position breaks the contract."""


class Report(Struct, frozen=True, tag=True):
    """What the rules made of a script. The scene is short of its step if a move did not play."""

    script: Script
    scene: Scene | None = None
    fault: Fault | None = None
    setup_refused: bool = False


class Loaded(Struct, frozen=True, tag=True):
    """A game that has loaded."""

    info: dict[str, Any]
    rules: str
    """The entry point of its class."""
    web_files: dict[str, bytes]


class Status(Struct, frozen=True):
    """All that the page shows."""

    revision: int
    edition: int
    """Changes when the tables must be loaded again."""
    game: dict[str, Any] | None
    rules: str
    script: Script
    scene: Scene | None
    stale: bool
    """The scene is an earlier one, since the rules now give none."""
    fault: Fault | None
    news: str


class Deal(Struct, tag="deal", forbid_unknown_fields=True):
    seed: Annotated[str, Meta(max_length=100)]
    setup: Setup | None = None


class Seek(Struct, tag="seek", forbid_unknown_fields=True):
    step: Annotated[int, Meta(ge=0)]


class Play(Struct, tag="play", forbid_unknown_fields=True):
    step: int
    """The position in which the move was chosen, so that a double click makes one move."""
    seat: int
    move: dict[str, Any]


class AskBot(Struct, tag="bot", forbid_unknown_fields=True):
    step: int
    level: Level
    seats: list[int]
    """The seats for which it may move."""
    hurry: bool = False
    """Make as many moves as a moment allows, instead of one."""


Command = Deal | Seek | Play | AskBot


class Job(Struct, frozen=True):
    script: Script
    bot: AskBot | None = None
