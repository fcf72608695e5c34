"""DragonLance's hexes, drawn two characters to a hex."""

from collections.abc import Iterator

from rich.text import Text

from wyrmhall_client.terminal.games.generic import Doc

# Each colour's letter and style.
HORDES = {
    "gold": ("G", "bright_yellow"),
    "red": ("R", "bright_red"),
    "silver": ("S", "bright_white"),
    "blue": ("B", "bright_blue"),
    "bronze": ("Z", "yellow"),
    "green": ("N", "bright_green"),
}
TERRAIN = {"water": ("~~", "blue"), "forest": ("&&", "green"), "mountain": ("^^", "white")}
DIRECTIONS = {
    (1, 0): "east",
    (0, 1): "south-east",
    (-1, 1): "south-west",
    (-1, 0): "west",
    (0, -1): "north-west",
    (1, -1): "north-east",
}
KEY = "TT tower  :: courtyard, walled  [] gate  == lair"
MORE_KEY = {
    "terrain": "  ~~ water  && forest  ^^ mountain",
    "citadel_track": "  CC citadel",
}


def tag(dragon: str) -> str:
    """The short name of a dragon: G3 for gold-3."""
    colour, _, number = dragon.partition("-")
    return f"{HORDES[colour][0]}{number}"


def direction(board: Doc, origin: str, to: str) -> str | None:
    (q, r), (q2, r2) = board["map"]["hexes"][origin], board["map"]["hexes"][to]
    return DIRECTIONS.get((q2 - q, r2 - r))


def draw(board: Doc) -> Iterator[Text]:
    """One line for each row, labelled with its first hex. The first number rises eastward."""
    marks, radius = _marks(board), board["map"]["radius"]
    for r in range(-radius, radius + 1):
        first, last = max(-radius, -radius - r), min(radius, radius - r)
        row = Text.assemble((f"{f'{first},{r}':>7} ", "dim"), " " * (3 * abs(r) // 2))
        for q in range(first, last + 1):
            row.append(*marks.get(f"{q},{r}", (". ", "dim"))).append(" ")
        row.rstrip()
        yield row
    yield Text(KEY + "".join(key for part, key in MORE_KEY.items() if board["map"][part]), "dim")


def _marks(board: Doc) -> dict[str, tuple[str, str]]:
    chart = board["map"]
    marks = dict.fromkeys(chart["courtyard"], ("::", ""))
    marks |= {place: TERRAIN[kind] for place, kind in chart["terrain"].items()}
    for colour, (_, style) in HORDES.items():
        marks |= dict.fromkeys(chart["lairs"][colour], ("==", style))
        marks[chart["gates"][colour][0]] = ("[]", style)
    marks[chart["tower"]] = ("TT", "bold")
    marks |= {citadel["hex"]: ("CC", "magenta") for citadel in board["citadels"].values()}
    for name, dragon in board["dragons"].items():
        emphasis = "reverse" if name == board.get("lancer") else "bold"
        marks[dragon["hex"]] = (tag(name), f"{emphasis} {HORDES[dragon['colour']][1]}")
    return marks
