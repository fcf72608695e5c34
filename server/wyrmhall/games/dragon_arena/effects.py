"""The vocabulary in which the data files describe moves, traits, artifacts and arenas."""

from typing import Literal

from msgspec import Struct

from wyrmhall.games.dragon_arena.shapes import Action, Element

Act = Literal[Action, "leave"]
"""In a swap, the dragon that comes in does `swap` and the one that goes does `leave`."""
Previous = Literal["guard", "claw", "breath", "soar", "enter"]
Condition = Literal["wounded", "full", "empty", "foe_wounded"]
"""At the start of the round it has half its health or less, all the embers that it can hold, or
none; or its foe has half its health or less."""


class Boost(Struct, frozen=True, forbid_unknown_fields=True):
    """What is added to a dragon for the whole battle. `embers` are those that it starts with."""

    health: int = 0
    claw: int = 0
    breath: int = 0
    embers: int = 0
    max_embers: int = 0


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
    """Numbers that count for a dragon in each round that meets all the conditions given."""

    on: tuple[Act, ...] = ()
    """Its own move. By default any but `leave`."""
    against: tuple[Action, ...] = ()
    """Its foe's move."""
    after: tuple[Previous, ...] = ()
    """What it did last."""
    versus: tuple[Element, ...] = ()
    """Its foe's element."""
    when: Condition | None = None
    from_round: int = 0
    until_round: int = 0

    damage: int = 0
    """Dealt if its move lands: a claw or breath that is not foiled, or a guard against a claw."""
    graze: int = 0
    """Dealt if its move does not land."""
    armour: int = 0
    """Taken off the damage that it is dealt, if there is any."""
    strain: int = 0
    """Health that it loses."""
    heal: int = 0
    """Health that it regains, unless it has fallen."""
    embers: int = 0
    drain: int = 0
    """Embers that its foe loses."""
    cost: int = 0
    """Embers that it must have, and spends."""
    bar: bool = False
    """The move cannot be chosen."""

    def __post_init__(self) -> None:
        looks_at_foe = self.against or self.versus or self.when == "foe_wounded"
        if self.cost or self.bar:
            if looks_at_foe:
                raise ValueError("a cost or a bar cannot depend on the foe, who may swap")
            if not self.on or {"guard", "swap"} & set(self.on):
                raise ValueError("a cost or a bar must be on claw, breath, soar or leave")
        others = (self.damage, self.graze, self.armour, self.strain, self.drain, self.cost)
        if "leave" in self.on and (looks_at_foe or any(others)):
            raise ValueError("a dragon that leaves can only heal, change its embers or be barred")
