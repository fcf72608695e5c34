"""Clans: clubs with a page, officers and chat."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol import limits
from wyrmhall_protocol.documents import ClanBadge, User
from wyrmhall_protocol.fields import Id, Key, Name
from wyrmhall_protocol.messages import KEYED_PAGE_QUERY, Request, Route

MAX_MEMBERS = 500
MAX_OFFICERS = 20
MAX_REQUESTS = 100
MAX_BANS = 500
MAX_DESCRIPTION = 1000
MAX_MESSAGE = 200

_COLOURS = "red orange gold green teal sky blue purple rose brown black white"
EMBLEM_PARTS = {
    "shape": "shield kite round banner lozenge hexagon",
    "pattern": "plain pale fess bend chevron quarters cross saltire waves rays",
    "charge": "dragon wyrm flame tower egg sword crown claw eye wing gem moon star mountain "
    "tree key",
    "field colour": _COLOURS,
    "pattern colour": _COLOURS,
    "charge colour": _COLOURS,
}
"""An emblem is one word of each, in this order, joined by full stops."""

ClanRole = Literal["owner", "officer", "member"]
Description = Annotated[str, Meta(max_length=MAX_DESCRIPTION)]
LineId = Annotated[int, Meta(ge=0)]


class ClanSummary(ClanBadge):
    """Anyone may join a clan that is `open`. `size` counts its members."""

    description: str
    open: bool
    size: int
    created_at: int


class ClanMember(TypedDict):
    user: User
    role: ClanRole
    joined_at: int


class Clan(ClanSummary):
    """`members` has the owner, the officers and then the rest, the longest-serving first."""

    members: list[ClanMember]


class ClanList(TypedDict):
    """A page of clans, the largest first."""

    clans: list[ClanSummary]
    next: NotRequired[str]


class ClanApplicant(TypedDict):
    """Someone who has asked to join."""

    user: User
    message: NotRequired[str]
    expires_at: int


class ClanOutcast(TypedDict):
    """Someone whom a clan has banned."""

    user: User
    time: int


class ClanView(TypedDict):
    """A clan as you see it. Members get `online`, and its leaders `requests` and `bans`."""

    clan: Clan
    you: Literal["owner", "officer", "member", "requested", "banned", "outsider"]
    online: NotRequired[list[str]]
    requests: NotRequired[list[ClanApplicant]]
    bans: NotRequired[list[ClanOutcast]]


class UsersClan(TypedDict):
    """Both fields are absent for a user who is in no clan."""

    clan: NotRequired[ClanSummary]
    role: NotRequired[ClanRole]


class OwnClan(UsersClan):
    """`requested` is the clan that you have asked to join."""

    requested: NotRequired[ClanSummary]


class ClanId(TypedDict):
    clan: str


class ClanJoined(TypedDict):
    clan: str
    status: Literal["member", "requested"]


class ClanSaid(TypedDict):
    """A line of your clan's chat. `id` rises with each line, and one may come twice."""

    type: Literal["clan_chat"]
    clan: str
    id: int
    user: User
    text: str
    time: int


class ClanLineDeleted(TypedDict):
    """A line of your clan's chat has been deleted."""

    type: Literal["clan_chat_deleted"]
    clan: str
    line: int


class ClanChanged(TypedDict):
    """Your clan has changed, or your place in a clan has. `clan` tells how it is now."""

    type: Literal["clan_changed"]
    clan: str


class ClanChatStored(TypedDict):
    """`line` is absent if it was stored before, and has been deleted since."""

    line: NotRequired[ClanSaid]


class ClanChatPage(TypedDict):
    lines: list[ClanSaid]
    next: NotRequired[int]
    """The `before` that gets older lines."""


class ClanCreate(Request, tag="clan_create"):
    """Found a clan, as its owner. Without an `emblem` it is given one."""

    name: Name
    description: Description = ""
    emblem: Key | None = None
    open: bool = True
    reply = ClanId
    resend = "safe"


class ClanEdit(Request, tag="clan_edit"):
    """As the owner, change the fields that you give. Opening a clan admits those who wait."""

    clan: Id
    name: Name | None = None
    description: Description | None = None
    emblem: Key | None = None
    open: bool | None = None
    resend = "safe"


class ClanClose(Request, tag="clan_close"):
    """As the owner, close a clan for good."""

    clan: Id
    resend = "safe"


class ClanJoin(Request, tag="clan_join"):
    """Join an open clan, or ask to join another, with a `message` for its officers."""

    clan: Id
    message: Annotated[str, Meta(max_length=MAX_MESSAGE)] = ""
    reply = ClanJoined
    resend = "safe"


class ClanLeave(Request, tag="clan_leave"):
    """Leave a clan, or withdraw your request. An owner may name their `successor`."""

    clan: Id
    successor: Name | None = None
    resend = "safe"


class ClanAnswer(Request, tag="clan_answer"):
    """As an officer, accept or decline a request to join."""

    clan: Id
    user: Name
    accept: bool
    resend = "safe"


class ClanSetRole(Request, tag="clan_set_role"):
    """As the owner, promote or demote a member, or with `owner` hand the clan over."""

    clan: Id
    user: Name
    role: ClanRole
    resend = "safe"


class ClanRemove(Request, tag="clan_remove"):
    """As an officer, remove a member, who may come back."""

    clan: Id
    user: Name
    resend = "safe"


class ClanBan(Request, tag="clan_ban"):
    """As an officer, keep any user and their bot accounts out, or with `false` lift the ban."""

    clan: Id
    user: Name
    banned: bool = True
    resend = "safe"


class GetClan(Request, tag="clan"):
    """Get a clan, with what your place in it lets you see."""

    clan: Id
    reply = ClanView
    resend = "safe"


class MyClan(Request, tag="my_clan"):
    """Get your clan and role, or the clan that you have asked to join."""

    reply = OwnClan
    resend = "safe"


class ClanChat(Request, tag="clan_chat"):
    """Say something to your clan."""

    clan: Id
    text: Annotated[str, Meta(min_length=1, max_length=limits.MAX_CHAT)]
    key: Key | None = None
    reply = ClanChatStored
    resend = "with_key"


class ClanChatHistory(Request, tag="clan_chat_history"):
    """The latest lines of your clan's chat, oldest first."""

    clan: Id
    before: LineId | None = None
    reply = ClanChatPage
    resend = "safe"


class ClanChatDelete(Request, tag="clan_chat_delete"):
    """Delete a line of your own, or as an officer anyone's."""

    clan: Id
    line: LineId
    resend = "safe"


GET_CLANS = Route(
    "/api/clans",
    "The clans, the largest first",
    ClanList,
    {
        "search": "Only those with a word in their name that starts so, in one page",
        **KEYED_PAGE_QUERY,
    },
)
GET_CLAN = Route("/api/clans/{clan}", "A clan, with its members", Clan)
GET_USERS_CLAN = Route("/api/users/{user}/clan", "A user's clan, and their role in it", UsersClan)
