"""A battle's state."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wyrmhall.games.dragon_arena.fighters import Stance
from wyrmhall.games.dragon_arena.shapes import Action, ArenaId, Phase


class Choice(NamedTuple):
    """A move in a round. `dragon` is the one that a swap brings in."""

    action: Action
    dragon: int | None = None


class Replacement(NamedTuple):
    action: Literal["send"]
    dragon: int


@dataclass(slots=True)
class Side:
    dragons: list[Stance]
    artifact: str | None
    artifact_lent: bool
    picks: tuple[int, ...] = ()
    """Secret, but for those that are `seen`."""
    seen: tuple[int, ...] = ()
    """The dragons that have been in the arena, in the order in which they first came."""
    fighter: int = 0
    """The dragon in the arena, once the picks are made."""
    sealed: Choice | Replacement | None = None
    history: tuple[Action, ...] = ()

    @property
    def stance(self) -> Stance:
        return self.dragons[self.fighter]

    def standing(self) -> list[int]:
        """The picked dragons that can still fight."""
        return [dragon for dragon in self.picks if self.dragons[dragon].health > 0]

    def bench(self) -> list[int]:
        return [dragon for dragon in self.standing() if dragon != self.fighter]

    def fallen(self) -> int:
        return sum(stance.health <= 0 for stance in self.dragons)

    def totals(self) -> tuple[int, int]:
        """The team's health, counting below zero, and its embers."""
        team = [self.dragons[dragon] for dragon in self.picks]
        return sum(each.health for each in team), sum(each.embers for each in team)

    def copy(self) -> "Side":
        return Side(
            self.dragons.copy(),
            self.artifact,
            self.artifact_lent,
            self.picks,
            self.seen,
            self.fighter,
            self.sealed,
            self.history,
        )


@dataclass(slots=True)
class State:
    arena: ArenaId
    team_size: int
    sides: tuple[Side, Side]
    phase: Phase = "pick"
    round: int = 1

    def copy(self) -> "State":
        one, other = self.sides
        return State(self.arena, self.team_size, (one.copy(), other.copy()), self.phase, self.round)


def census(state: State) -> Counter[Hashable]:
    found: Counter[Hashable] = Counter()
    for seat, side in enumerate(state.sides):
        found.update((seat, stance.fighter.dragon.species) for stance in side.dragons)
        found[seat, side.artifact] += 1
    return found
