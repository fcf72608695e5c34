"""The Eyrie's world: its map, the expeditions to its sites, and a master's journal."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.fields import Id, Key
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.eyrie import DragonAge, DragonPortrait, EyrieAfter, Goods


class MapSite(TypedDict):
    """A place on a map that is 1,000 wide and 1,400 tall. `paths` lead to other sites.

    A `hidden` one has no name or blurb. A `shared` one is open because your clan has been there.
    `rumour` hints at what is still to be found, and `wilds` is the age of dragon that it suits.
    """

    id: str
    land: Literal["forest", "mountain", "village"]
    x: int
    y: int
    paths: list[str]
    status: Literal["hidden", "open", "visited"]
    name: NotRequired[str]
    blurb: NotRequired[str]
    rumour: NotRequired[str]
    wilds: NotRequired[DragonAge]
    shared: NotRequired[Literal[True]]
    visits: int


class SceneChoice(TypedDict):
    """`tests` names what matters in it, and `suits` says whether your dragon has that.

    It is an element, a strength or a species' name. A strength has a `chance`, in percent.
    """

    id: str
    text: str
    tests: NotRequired[str]
    suits: NotRequired[bool]
    chance: NotRequired[int]
    fight: NotRequired[Literal[True]]


class Expedition(TypedDict):
    """The scene that waits for you, counted from 1. `story` is what has happened before it.

    With a `table`, it waits for the end of your fight there.
    """

    id: str
    site: str
    dragon: str
    scene: int
    scenes: int
    story: list[str]
    found: list[Goods]
    text: str
    person: NotRequired[str]
    wild: NotRequired[DragonPortrait]
    choices: list[SceneChoice]
    table: NotRequired[str]


class JournalPage(TypedDict):
    id: str
    title: str
    text: str
    site: str


class PastExpedition(TypedDict):
    """All that an expedition told and found. The sites in `opened` lead on from its own."""

    id: str
    site: str
    dragon: str
    story: list[str]
    found: list[Goods]
    opened: list[str]
    artifact: NotRequired[JournalPage]
    secret: NotRequired[JournalPage]
    ending: NotRequired[JournalPage]


class EyrieMap(TypedDict):
    """A rare egg is at most `rare_egg_within` trips away."""

    sites: list[MapSite]
    rare_egg_within: int
    expedition: NotRequired[Expedition]
    last_expedition: NotRequired[PastExpedition]


class EyrieJournal(TypedDict):
    """The pieces of the secret that you hold, out of `pieces`, and what else you have met."""

    secrets: list[JournalPage]
    pieces: int
    people: list[JournalPage]
    artifacts: list[JournalPage]
    ending: NotRequired[JournalPage]


class GetMap(Request, tag="eyrie_map"):
    """Get your map, and the expedition that you are on."""

    reply = EyrieMap
    resend = "safe"


class GetJournal(Request, tag="eyrie_journal"):
    """Get your journal."""

    reply = EyrieJournal
    resend = "safe"


class Explore(Request, tag="explore"):
    """Spend a care point to set out with a dragon for an open site."""

    site: Id
    dragon: Id
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class ExploreChoose(Request, tag="explore_choose"):
    """Answer a scene of your expedition. If that starts a fight, the outcome has its `table`."""

    expedition: Id
    scene: Annotated[int, Meta(ge=1, le=100)]
    choice: Id
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class ExploreLeave(Request, tag="explore_leave"):
    """Turn back, and keep what you have found."""

    expedition: Id
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"
