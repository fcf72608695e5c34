"""A tournament's standings and games as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from wyrmhall.features.tournaments.model import ABSENT
from wyrmhall.features.tournaments.pages.sheet import Sheet

Cell = str | float | None

# In many languages a spreadsheet also begins a cell at each semicolon.
_SIGNS = r"=+\-@\uff1d\uff0b\uff0d\uff20"
_NOT_PLAINLY_TEXT = re.compile(rf"""^(?=[{_SIGNS}\d\s.,($#'"])|(?<=;)(?=\s*[{_SIGNS}"])""")


def standings_csv(sheet: Sheet) -> bytes:
    whole = sheet.whole
    clans = {each["clan"]["id"]: each["clan"]["name"] for each in whole.get("clans", ())}
    tiebreaks = whole["terms"]["tiebreaks"]
    titles = ["Rank", "Name", "Players", "Clan", "Points", *tiebreaks, "Played", "Wins", "State"]
    rows: list[list[Cell]] = [
        [
            line["rank"],
            _as_text(line["name"]),
            _as_text(", ".join(each["name"] for each in line["players"])),
            _as_text(clans.get(line.get("clan", ""), "")),
            line["points"],
            *line["tiebreaks"],
            line["played"],
            line["wins"],
            line["state"],
        ]
        for line in whole["standings"]
    ]
    return _file(titles, rows)


def games_csv(sheet: Sheet) -> bytes:
    """It has a row for each side of each game."""
    titles = ["Round", "Board", "Game", "Side", "Name", "Place", "Points", "Remark", "Table"]
    return _file(titles, _sides(sheet))


def _sides(sheet: Sheet) -> Iterator[list[Cell]]:
    for round_number, game in sheet.games:
        for side, name in enumerate(game["names"]):
            place = game["places"][side] if "places" in game else None
            remarks = {
                "bye": len(game["names"]) == 1,
                "absent": place == ABSENT,
                "corrected": "corrected" in game,
            }
            yield [
                round_number,
                game["board"],
                game["number"],
                side + 1,
                _as_text(name),
                place or None,
                game["points"][side] if "points" in game else None,
                " ".join(word for word, applies in remarks.items() if applies),
                _as_text(game.get("table", "")),
            ]


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    return _NOT_PLAINLY_TEXT.sub("'", text)


def _file(titles: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([titles, *rows])
    # Excel reads a file without the byte order mark in the system's own encoding.
    return out.getvalue().encode("utf-8-sig")
