"""The Eyrie: hatching and raising dragons, the team that they make, and the masters' ranks."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import User
from wyrmhall_protocol.fields import Id, Key, Name
from wyrmhall_protocol.messages import Request, Route

DragonElement = Literal["flame", "frost", "storm", "stone"]
DragonAge = Literal["hatchling", "drake", "adult"]
EggKind = Literal["flame", "frost", "storm", "stone", "rare"]
Added = Annotated[int, Meta(ge=0, le=100)]


class DragonStrength(TypedDict):
    health: int
    claw: int
    breath: int


class DragonPortrait(TypedDict):
    """What anyone may see of a dragon. It is drawn from `species`, `age` and the seed `looks`."""

    name: str
    species: str
    species_name: str
    element: DragonElement
    rare: bool
    age: DragonAge
    looks: int


class Dragon(DragonPortrait):
    """One of your own. `grows_at` is the growth of its next age, and `full_growth` the most.

    It has earned `points`, and `training` is what they add. `plan` is what a level battle adds.
    `next_point_at` is the growth that earns another point.
    `favourite_food` is there once you have found it out.
    """

    id: str
    trait_name: str
    trait: str
    hatched_at: int
    growth: int
    grows_at: NotRequired[int]
    full_growth: int
    points: int
    next_point_at: NotRequired[int]
    training: DragonStrength
    plan: DragonStrength
    strength: DragonStrength
    level_strength: DragonStrength
    favourite_food: NotRequired[str]
    foods_tried: list[str]


class Goods(TypedDict):
    """Some food, shards or eggs of one sort. An egg or a shard has the kind of its `egg`."""

    id: str
    name: str
    kind: Literal["food", "shard", "egg"]
    count: int
    egg: NotRequired[EggKind]


class EggOdds(TypedDict):
    species: str
    name: str
    rare: bool
    percent: int
    known: bool


class EggOffer(TypedDict):
    """What hatching one would take now: `care`, and one of the eggs `held` or else `shards`."""

    egg: EggKind
    name: str
    odds: list[EggOdds]
    care: int
    shards: int
    held: int
    can_hatch: bool


class ArtifactCard(TypedDict):
    """One that you have not `found` can be borrowed for level battles."""

    id: str
    name: str
    gain: str
    price: str
    found: bool


class MasteryPart(TypedDict):
    id: Literal["species", "growth", "sites", "secrets", "wins"]
    count: int
    points: int


class Mastery(TypedDict):
    points: int
    title: str
    next_title: NotRequired[str]
    next_at: NotRequired[int]
    parts: list[MasteryPart]


class BattleReward(TypedDict):
    table: str
    found: list[Goods]


class Eyrie(TypedDict):
    """All that you keep. `version` rises with every change, so the higher of two is the later.

    `next_care_at` is left out before the first hatching and while care is full. `team` and
    `exploring` have ids of dragons. `prices` are the points that one more of each strength costs.
    """

    version: int
    care: int
    max_care: int
    next_care_at: NotRequired[int]
    dragons: list[Dragon]
    max_dragons: int
    goods: list[Goods]
    eggs: list[EggOffer]
    artifacts: list[ArtifactCard]
    team: list[str]
    artifact: NotRequired[str]
    favourite: NotRequired[str]
    prices: DragonStrength
    max_points: int
    mastery: Mastery
    rewards_left: int
    last_reward: NotRequired[BattleReward]
    exploring: NotRequired[str]


class DeedOutcome(TypedDict, total=False):
    """What a deed did. A resend with the same `key` gives the same outcome."""

    dragon: str
    growth: int
    grew_to: DragonAge
    loved_it: bool
    story: list[str]
    found: list[Goods]
    artifact: str
    secret: str
    opened: list[str]
    table: str


class EyrieAfter(Eyrie):
    outcome: DeedOutcome


class GetEyrie(Request, tag="eyrie"):
    """Get your care, your dragons and all else that you keep."""

    reply = Eyrie
    resend = "safe"


class Hatch(Request, tag="hatch"):
    """Hatch an egg, and name its dragon. The first is free."""

    egg: EggKind
    name: Name
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class Feed(Request, tag="feed"):
    """Spend a care point to grow a dragon: with one of your foods, or else with plain fare."""

    dragon: Id
    food: Id | None = None
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class Train(Request, tag="train"):
    """Say what a dragon's points add to each strength. With `level`, plan for level battles."""

    dragon: Id
    health: Added = 0
    claw: Added = 0
    breath: Added = 0
    level: bool = False
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class NameDragon(Request, tag="name_dragon"):
    """Give a dragon another name."""

    dragon: Id
    name: Name
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class FavourDragon(Request, tag="favour_dragon"):
    """Choose the dragon that your profile shows."""

    dragon: Id
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class ReleaseDragon(Request, tag="release_dragon"):
    """Let a dragon go for good, to make room."""

    dragon: Id
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class SetTeam(Request, tag="set_team"):
    """Choose the dragons and the artifact that you bring to the arena."""

    dragons: Annotated[list[Id], Meta(max_length=5)]
    artifact: Id | None = None
    key: Key | None = None
    reply = EyrieAfter
    resend = "with_key"


class EyrieChanged(TypedDict):
    """Your Eyrie has changed. Ask for `eyrie` again if you have an earlier `version`."""

    type: Literal["eyrie_changed"]
    version: int


class ArenaRank(TypedDict):
    """A named rank, which begins at a rating in the arena."""

    name: str
    rating: int


class MasterCard(TypedDict):
    """What anyone may see of a master. `rank` is their named rank in the arena."""

    user: User
    mastery: int
    title: str
    dragons: int
    rank: NotRequired[str]
    favourite: NotRequired[DragonPortrait]


class MasterRanks(TypedDict):
    masters: list[MasterCard]
    ranks: list[ArenaRank]


GET_MASTERS = Route("/api/masters", "The hundred greatest masters, and the ranks", MasterRanks)
GET_MASTER = Route("/api/users/{user}/master", "A user's mastery and favourite dragon", MasterCard)
