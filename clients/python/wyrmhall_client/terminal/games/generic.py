"""The display for a game that has none of its own, and the base class of the others."""

from collections.abc import Iterator, Mapping
from typing import Any

from wyrmhall_client.terminal.text import Line, sentence, words

Doc = Mapping[str, Any]


class Display:
    """Describes one state of a match. The caller replaces any control characters."""

    title = ""

    def __init__(self, public: Doc, seat: int | None = None) -> None:
        self.public = public
        self.seat = seat
        """Whose moves are being described, if that is known."""
        self.board: Doc = public.get("board", {})

    def name(self, seat: int | str) -> str:
        """A player's name, with the seat if another has the same."""
        seats = self.public.get("seats", {})
        if str(seat) not in seats:
            return f"Seat {seat}"
        name = seats[str(seat)]["name"]
        shared = sum(other["name"] == name for other in seats.values()) > 1
        return f"{name} #{seat}" if shared else str(name)

    def players(self) -> list[tuple[str, Doc]]:
        """Names with the board's `players`, in seat order and padded to one width."""
        seats = sorted(self.board["players"], key=int)
        width = max(len(self.name(seat)) for seat in seats)
        return [(self.name(seat).ljust(width), self.board["players"][seat]) for seat in seats]

    def round(self) -> str:
        """The board's `round`, with its `max_rounds` once that is near."""
        number, last = self.board["round"], self.board["max_rounds"]
        return f"Round {number} of {last}" if 0 <= last - number < 20 else f"Round {number}"

    def table(self) -> Iterator[Line]:
        """What everyone sees."""
        return _outline(self.board)

    def hand(self, private: Doc) -> Iterator[Line]:
        """What one seat sees."""
        return _outline(private)

    def guide(self) -> Iterator[Line]:
        """What the cards and marks mean."""
        yield "This game has no guide here."

    def move(self, move: Doc) -> str:
        return sentence(_inline(move))

    def group(self, move: Doc) -> str:
        """The heading under which a long menu groups this move."""
        return sentence(_inline(dict(list(move.items())[:1])))

    def event(self, event: Doc) -> str:
        """A sentence for the event, or "" if it needs none."""
        details = {key: value for key, value in event.items() if key not in ("kind", "seat")}
        who = f"{self.name(event['seat'])}: " if "seat" in event else ""
        what = f"{who}{words(event.get('kind', 'event'))}"
        return f"{what} ({_inline(details)})" if details else what


def _inline(value: Any, nested: bool = False) -> str:
    if isinstance(value, Mapping):
        text = ", ".join(f"{words(key)} {_inline(item, True)}" for key, item in value.items())
    elif isinstance(value, list | tuple):
        text = ", ".join(_inline(item, True) for item in value)
    else:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return f"[{text}]" if nested else text or "none"


def _outline(document: Doc, indent: str = "") -> Iterator[Line]:
    for key, value in document.items():
        text = _inline(value)
        if isinstance(value, Mapping) and len(text) > 60:
            yield f"{indent}{words(key)}:"
            yield from _outline(value, indent + "  ")
        else:
            yield f"{indent}{words(key)}: {text}"
