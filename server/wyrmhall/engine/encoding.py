"""How a game looks to a learning agent: named actions, and an observation made of numbers."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple


class SeatView(NamedTuple):
    """All that a client of one seat is sent. `moves` is empty if it has no decision."""

    seat: int
    board: Any
    private: Any
    moves: Sequence[Any]


class Observation:
    """A row of numbers from 0 to 1, written in named parts. A name may be used many times."""

    def __init__(self) -> None:
        self.values: list[float] = []
        self.parts: list[tuple[str, int]] = []
        """Each part's name and length."""

    def flag(self, name: str, value: object) -> None:
        """1 if the value is true."""
        self.parts.append((name, 1))
        self.values.append(1.0 if value else 0.0)

    def number(self, name: str, value: float, most: float, least: float = 0) -> None:
        """The value's place between `least` and `most`. One outside them counts as the nearer."""
        share = (value - least) / (most - least)
        self.parts.append((name, 1))
        self.values.append(0.0 if share < 0 else 1.0 if share > 1 else share)

    def one_of(self, name: str, value: Hashable, kinds: Iterable[Hashable]) -> None:
        """A number for each kind, which is 1 for the value's. They are all 0 if it is of none."""
        row = [1.0 if kind == value else 0.0 for kind in kinds]
        self.parts.append((name, len(row)))
        self.values += row

    def counts(self, name: str, items: Iterable[Hashable], most: Mapping[Any, int]) -> None:
        """For each key of `most`, how many items equal it, as a share of that many."""
        row = dict.fromkeys(most, 0.0)
        found: dict[Hashable, int] = {}
        for item in items:
            found[item] = found.get(item, 0) + 1
        for item, count in found.items():
            row[item] = min(1.0, count / most[item])
        self.parts.append((name, len(row)))
        self.values += row.values()


class Encoding(ABC):
    """Describes tables of one seat count and options to `wyrmhall.learn`.

    It is given only views, so it cannot show what is hidden, and it works on a server's turn too.
    There a tuple is a list and a dict's keys come in any order, so it must depend on neither.
    """

    splits_moves: ClassVar[bool] = False
    """Whether a move may take several actions. Those taken so far then join the observation."""

    def __init__(self, seats: int, options: Mapping[str, Any]) -> None:
        self.seats = seats
        self.options = options

    @abstractmethod
    def actions(self) -> Iterable[str]:
        """The name of every action, always in the same order."""

    @abstractmethod
    def spell(self, view: SeatView, move: Any) -> Sequence[str]:
        """The actions that make a legal move. They must not also begin another legal move."""

    @abstractmethod
    def observe(self, view: SeatView, out: Observation) -> None:
        """Write the same parts in the same order, whatever the position, even after the end."""

    def seats_from(self, seat: int) -> list[int]:
        """Every seat in rising order round the table, starting with this one."""
        return [(seat + step) % self.seats for step in range(self.seats)]
