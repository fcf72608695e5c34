"""A prompt's moves as a numbered list that stays short."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from rich.text import Text

from wyrmhall_client.table import Move
from wyrmhall_client.terminal.display import describe, heading
from wyrmhall_client.terminal.games.generic import Doc

FOLD_ABOVE = 14
PAGE = 30


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    group: str
    move: Move


class Menu:
    """A long list is shown as groups, or as pages if it cannot be grouped."""

    def __init__(self, choices: Sequence[Choice], title: str = "", *, fold: bool = True) -> None:
        self.choices = choices
        self.title = title
        self.items: list[Choice | Menu] = list(choices)
        groups: dict[str, list[Choice]] = {}
        for choice in choices:
            groups.setdefault(choice.group, []).append(choice)
        if fold and len(choices) > FOLD_ABOVE and 1 < len(groups) <= PAGE:
            self.items = []
            for name, members in groups.items():
                self.items += [Menu(members, name)] if len(members) > 2 else members
        elif len(choices) > PAGE:
            size = max(PAGE, -(-len(choices) // PAGE))
            pages = [choices[start : start + size] for start in range(0, len(choices), size)]
            self.items = [
                Menu(page, f"From {page[0].label} to {page[-1].label}", fold=False)
                for page in pages
            ]

    @classmethod
    def of(cls, moves: Sequence[Move], public: Doc, seat: int | None = None) -> Self:
        return cls([Choice(describe(m, public, seat), heading(m, public), m) for m in moves])

    def pick(self, number: int) -> "Choice | Menu | None":
        return self.items[number - 1] if 1 <= number <= len(self.items) else None

    def search(self, text: str) -> "Menu":
        """The moves that have a word starting with each word of `text`."""

        def matches(choice: Choice) -> bool:
            label = choice.label.casefold().replace("(", " ").split()
            return all(any(w.startswith(part) for w in label) for part in text.casefold().split())

        return Menu([choice for choice in self.choices if matches(choice)], text)

    def lines(self) -> Iterator[Text]:
        for number, item in enumerate(self.items, 1):
            line = Text.assemble((f"{number:>3}  ", "bold cyan"))
            if isinstance(item, Choice):
                yield line.append(item.label)
            else:
                yield line.append(item.title).append(f" ... {len(item.choices)} moves", "dim")
