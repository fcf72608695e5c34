"""Dragonheart in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from wyrmhall_client.terminal.games.generic import Display, Doc
from wyrmhall_client.terminal.text import Line, commas, count, field, sentence, series, words

# Each space's colour, its slots if it has any, and what playing there does.
SPACES = {
    "treasure": ("yellow", 0, ""),
    "fire_dragon": ("red", 0, "takes the treasures"),
    "petrified_dragon": ("white", 0, "taking them wins the Great Dragon"),
    "sorceress": ("magenta", 0, "takes the treasures or the petrified dragons"),
    "troll": ("green", 0, "takes the sorceresses"),
    "dwarf": ("yellow", 4, "the fourth takes all four"),
    "knight": ("cyan", 2, "the second takes the sorceresses or the trolls"),
    "huntress": ("green", 3, "the third takes the fire dragons"),
    "ship": ("blue", 3, "the third takes what lies below the ship"),
}
PLURALS = {"sorceress": "sorceresses", "huntress": "huntresses", "dwarf": "dwarves"}


def _plural(picture: str) -> str:
    return PLURALS.get(picture, f"{words(picture)}s")


def _laid(picture: str, values: Sequence[int]) -> str:
    if picture == "ship":
        return count(len(values), "ship")
    return f"{words(picture) if len(values) == 1 else _plural(picture)} {series(values)}"


def _cards(cards: Sequence[Any]) -> Text:
    return commas(
        Text(words(picture) + (f" {value}" if value else ""), SPACES[picture][0])
        for picture, value in cards
    )


class Dragonheart(Display):
    title = "Dragonheart"

    def table(self) -> Iterator[Line]:
        board = self.board
        for picture, (colour, slots, effect) in SPACES.items():
            space = board["spaces"][picture]
            if slots:
                laid = ["x" if picture == "ship" else str(value) for value in space["cards"]]
                lying = "".join(f"[{value}]" for value in laid + [" "] * (slots - len(laid)))
            else:
                lying = f"{space['count']}, top {space['top']}" if space["count"] else "-"
            name = sentence(words(picture))
            yield Text.assemble((f"{name:17}", colour), f"{lying:13}", (effect, "dim"))
        yield field("Below the ship", _cards(board["below_ship"]))
        holder = self.name(board["dragon"]) if "dragon" in board else "not yet taken"
        yield field("Voyages", f"{board['voyages']} of 3   ", field("Great Dragon", holder))
        for name, sizes in self.players():
            yield f"{name}  hand {sizes['hand']}, deck {sizes['deck']}, collected {sizes['pile']}"
        for seat, open_pile in board.get("revealed", {}).items():
            scored = f"{self.name(seat)} took {count(open_pile['score'], 'point')}"
            yield field(scored, _cards(open_pile["pile"]))
        if board.get("last_turn") and self.public.get("status") == "playing":
            yield Text("This is the last turn.", "bold red")

    def hand(self, private: Doc) -> Iterator[Line]:
        yield field("Hand", _cards(private["hand"]))
        yield field("Score", f"{private['score']}, from {count(len(private['pile']), 'card')}")
        if ending := private.get("ending"):
            yield Text("These plays would leave your opponent one last turn:", "bold red")
            for each in ending:
                yield f"  {self.move(each['move'])}"

    def guide(self) -> Iterator[Line]:
        yield "Play one or more cards of one picture on its space. What you take scores its values."
        yield "Knights and huntresses that fill their slots go below the ship."
        yield "The Great Dragon is worth 3 points and a sixth card in hand."
        yield "The third voyage, or an empty deck, leaves the other player one last turn."

    def move(self, move: Doc) -> str:
        played = f"Play {_laid(move['play'], move['values'])}"
        if "take" not in move:
            return played
        lying = self.board["spaces"][move["take"]]["count"]
        return f"{played}, taking the {_plural(move['take'])} ({lying or 'none'} there)"

    def group(self, move: Doc) -> str:
        return f"Play {_plural(move['play'])}"

    def event(self, event: Doc) -> str:
        who = self.name(event.get("seat", ""))
        match event["kind"]:
            case "played":
                return f"{who} played {_laid(event['picture'], event['values'])}."
            case "collected" if event["source"] == "below_ship":
                return f"{who} collected {count(event['count'], 'card')} from below the ship."
            case "collected":
                number, picture = event["count"], event["source"]
                cards = words(picture) if number == 1 else _plural(picture)
                return f"{who} collected {number} {cards}."
            case "boarded":
                return f"The {_plural(event['picture'])} went below the ship."
            case "sailed":
                return f"The ships sailed on voyage {event['voyage']}."
            case "dragon_taken":
                loser = f" from {self.name(event['loser'])}" if "loser" in event else ""
                return f"{who} took the Great Dragon{loser}."
            case "card_returned":
                return f"{who} had a card put back on their deck."
            case "last_turn":
                cause = "The voyages are over" if event["cause"] == "voyages" else "A deck is empty"
                return f"{cause}: {who} has the last turn."
        return super().event(event)
