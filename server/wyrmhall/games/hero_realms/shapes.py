"""The shapes of what Hero Realms sends. A `card` is a key of the board's `cards`."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from wyrmhall.engine.game import Shapes

Resource = Literal["gold", "combat", "health"]
Usable = Literal["expend", "ally", "sacrifice"]
Place = Literal["discard", "deck_top", "hand"]
Timing = Literal["aims", "stacks", "sifts", "asks", "draws", "plain"]


class AbilityFace(TypedDict):
    """An ability's full `text`, and the same split into fixed gains (for icons) and the `rest`.

    `brief` is the rest in a few words. `timing` says why its moment in a turn may matter.
    """

    text: str
    timing: NotRequired[Timing]
    gold: NotRequired[int]
    combat: NotRequired[int]
    health: NotRequired[int]
    rest: NotRequired[str]
    brief: NotRequired[str]


class CardFace(TypedDict):
    """What is printed on a card. Only champions have `defense` and `guard`."""

    name: str
    type: Literal["action", "champion", "item"]
    cost: int
    faction: NotRequired[Literal["imperial", "guild", "necros", "wild"]]
    defense: NotRequired[int]
    guard: NotRequired[bool]
    primary: NotRequired[AbilityFace]
    expend: NotRequired[AbilityFace]
    ally: NotRequired[AbilityFace]
    sacrifice: NotRequired[AbilityFace]


class InPlay(TypedDict):
    """A card in play; `order` sorts them as they were played."""

    card: str
    order: int
    expended: NotRequired[bool]
    ally: NotRequired[Literal["locked", "ready", "used"]]


class Question(TypedDict):
    """What a player is being asked. Every answer except `skip` has this `kind` as its `do`."""

    kind: Literal[
        "choose", "draw", "discard", "sacrifice", "recover", "force_discard", "stun", "prepare",
        "bequeath",
    ]  # fmt: skip
    text: str
    count: int
    card: NotRequired[str]


class NextAcquire(TypedDict):
    """A pending effect that changes where the next matching purchase goes."""

    card: str
    only: Literal["any", "action"]
    to: Literal["deck_top", "hand"]
    text: str


class PlayerBoard(TypedDict):
    """One player's public state. `hand` and `deck` are sizes; a pile's top card is last."""

    status: Literal["waiting", "acting", "done", "out"]
    health: int
    gold: int
    combat: int
    hand: int
    deck: int
    discard: Sequence[str]
    play: dict[str, InPlay]
    guarded: bool
    prey: Sequence[int]
    rivals: Sequence[int]
    role: NotRequired[Literal["emperor", "commander"]]
    deck_top: NotRequired[Sequence[str]]
    must_discard: NotRequired[int]
    next_acquire: NotRequired[Sequence[NextAcquire]]
    asked: NotRequired[Question]


class Board(TypedDict):
    """The public view. `market` is keyed by slot, "0" to "4"; an empty slot is left out."""

    cards: dict[str, CardFace]
    sides: Sequence[Sequence[int]]
    shared_health: bool
    shared_pools: bool
    round: int
    max_rounds: int
    turn: Sequence[int]
    market: dict[str, str]
    market_deck: int
    fire_gems: int
    sacrificed: Sequence[str]
    players: dict[str, PlayerBoard]


class Teammate(TypedDict):
    """The teammate's hand, in the Hydra format."""

    seat: int
    hand: Sequence[str]


class Private(TypedDict):
    """A seat's own hand, and what is left in its deck. Both are sorted."""

    hand: Sequence[str]
    deck: Sequence[str]
    teammate: NotRequired[Teammate]


class SimpleMove(TypedDict):
    """End the turn, use every expend and ally ability that needs no choice, or skip a step."""

    do: Literal["end_turn", "use_all", "skip"]


class CardMove(TypedDict):
    """Play or discard a card in hand, or recover or bequeath one in the discard pile."""

    do: Literal["play", "discard", "recover", "bequeath"]
    card: str


class PlayAllMove(TypedDict):
    """Play every card in hand that needs no choice, in this order."""

    do: Literal["play_all"]
    cards: list[str]


class UseMove(TypedDict):
    """Use an ability of a card in play; `piece` is its key in `play`."""

    do: Literal["use"]
    ability: Usable
    card: str
    piece: str


class BuyMove(TypedDict):
    """Buy a market card or a Fire Gem."""

    do: Literal["buy"]
    card: str
    to: Place


class AttackMove(TypedDict):
    """Spend combat on a player."""

    do: Literal["attack"]
    target: int
    amount: int


class ChampionMove(TypedDict):
    """Stun a champion of seat `target`, by paying combat or as the effect of an ability."""

    do: Literal["attack_champion", "stun"]
    target: int
    card: str
    piece: str


class ChooseMove(TypedDict):
    """Take one of an ability's two gains."""

    do: Literal["choose"]
    gain: Resource
    amount: int


class DrawMove(TypedDict):
    """Accept an offer to draw; as many cards must then be discarded."""

    do: Literal["draw"]
    count: int


class SacrificeMove(TypedDict):
    """Sacrifice a card that is not in play."""

    do: Literal["sacrifice"]
    card: str
    zone: Literal["hand", "discard"]


class PrepareMove(TypedDict):
    """Prepare one of your expended champions."""

    do: Literal["prepare"]
    card: str
    piece: str


class ForceDiscardMove(TypedDict):
    """Name the opponent who must discard."""

    do: Literal["force_discard"]
    target: int


class TurnEvent(TypedDict):
    """A turn began for these seats."""

    kind: Literal["turn"]
    seats: Sequence[int]
    round: int


class SeatEvent(TypedDict):
    """A player ended their turn, or shuffled their discard pile into a new deck."""

    kind: Literal["end_turn", "shuffle"]
    seat: int


class PieceEvent(TypedDict):
    """A card was played, or a champion was prepared again."""

    kind: Literal["play", "prepare"]
    seat: int
    card: str
    piece: str


class UseEvent(TypedDict):
    """An ability was used. Its effects follow."""

    kind: Literal["use"]
    seat: int
    ability: Usable
    card: str
    piece: str


class GainEvent(TypedDict):
    """A card gave gold, combat or health."""

    kind: Literal["gain"]
    seat: int
    card: str
    gain: Resource
    amount: int


class DrawEvent(TypedDict):
    """A player drew cards."""

    kind: Literal["draw"]
    seat: int
    count: int


class CardEvent(TypedDict):
    """A card was discarded from the hand, or went from the discard pile onto the deck."""

    kind: Literal["discard", "recover"]
    seat: int
    card: str


class SacrificeEvent(TypedDict):
    """A card went to the sacrifice pile, or a Fire Gem back to its own."""

    kind: Literal["sacrifice"]
    seat: int
    card: str
    zone: Literal["hand", "discard", "play"]


class BuyEvent(TypedDict):
    """A card was bought; a teammate paid `borrowed` of the cost. A Fire Gem has no `slot`."""

    kind: Literal["buy"]
    seat: int
    card: str
    to: Place
    cost: int
    slot: NotRequired[int]
    borrowed: NotRequired[int]


class RestockEvent(TypedDict):
    """A market slot was refilled."""

    kind: Literal["restock"]
    slot: int
    card: str


class AttackEvent(TypedDict):
    """A player was attacked, and has `health` left."""

    kind: Literal["attack"]
    seat: int
    target: int
    amount: int
    health: int


class StunEvent(TypedDict):
    """A champion was stunned for `cost` combat, which is 0 when an ability did it."""

    kind: Literal["stun"]
    seat: int
    target: int
    card: str
    piece: str
    cost: int
    borrowed: NotRequired[int]


class TargetEvent(TypedDict):
    """`target` must discard when their turn begins, or is out of the game."""

    kind: Literal["force_discard", "defeat"]
    seat: int
    target: int


class BountyEvent(TypedDict):
    """A hunter gained health for a kill."""

    kind: Literal["bounty"]
    seat: int
    amount: int


class BequeathEvent(TypedDict):
    """A fallen commander left a card to their emperor."""

    kind: Literal["bequeath"]
    seat: int
    target: int
    card: str


class CleanUpEvent(TypedDict):
    """The discard phase: these cards went from play and hand to the discard pile."""

    kind: Literal["clean_up"]
    seat: int
    cards: Sequence[str]


SHAPES = Shapes(
    board=Board,
    private=Private,
    moves=(
        SimpleMove, CardMove, PlayAllMove, UseMove, BuyMove, AttackMove, ChampionMove, ChooseMove,
        DrawMove, SacrificeMove, PrepareMove, ForceDiscardMove,
    ),
    events=(
        TurnEvent, SeatEvent, PieceEvent, UseEvent, GainEvent, DrawEvent, CardEvent,
        SacrificeEvent, BuyEvent, RestockEvent, AttackEvent, StunEvent, TargetEvent, BountyEvent,
        BequeathEvent, CleanUpEvent,
    ),
)  # fmt: skip
