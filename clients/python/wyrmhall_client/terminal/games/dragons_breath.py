"""Dragon's Breath in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.text import Text

from wyrmhall_client.terminal.games.generic import Display, Doc
from wyrmhall_client.terminal.text import Line, commas, count, field, series

STYLES = {"violet": "magenta", "rainbow": "white"}


def _tally(stones: Iterable[str]) -> list[tuple[str, int]]:
    return sorted(Counter(stones).items())


def _stones(stones: Iterable[str]) -> Text:
    return commas(Text(f"{n} {colour}", STYLES.get(colour, colour)) for colour, n in _tally(stones))


def _said(stones: Iterable[str]) -> str:
    return series(f"{number} {colour}" for colour, number in _tally(stones))


def _setting(setting: Doc) -> Text:
    space, stone = setting["space"], setting.get("stone", "")
    if not stone:
        return Text(f"( {space} )", STYLES.get(space, str(space)))
    on = "" if stone == space else f" on {space}"
    return Text(f"[{stone.upper()}{on}]", f"bold {STYLES.get(stone, stone)}")


class DragonsBreath(Display):
    title = "Dragon's Breath"

    def table(self) -> Iterator[Line]:
        board = self.board
        breather = self.name(board["fire_breather"])
        yield f"Round {board['round']} of {board['rounds']}. {breather} breathes the fire."
        egg = "the egg has fallen" if board["egg_fell"] else "the egg is still on top"
        yield field("Nest", f"{count(board['lifted'], 'ring')} lifted, {egg}")
        for layer in sorted(board["nest"], key=int):
            if board["nest"][layer]:
                yield Text.assemble(f"  layer {layer}: ", _stones(board["nest"][layer].values()))
        yield field("Fallen", _stones(board["fallen"]))
        yield field(
            "Chest", _stones(board["chest"]), "   ", field("Aside", _stones(board["aside"]))
        )
        for name, player in self.players():
            done = count(len(player["completed"]), "amulet")
            yield field(name.rstrip(), f"{count(player['score'], 'point')} from {done}")
            for amulet in sorted(player["amulets"].values(), key=lambda each: each["slot"]):
                worth = f"  amulet {amulet['slot'] + 1}, worth {amulet['points']}: "
                yield Text.assemble(worth, Text(" ").join(map(_setting, amulet["spaces"])))

    def guide(self) -> Iterator[Line]:
        yield "The fire-breather lifts a ring, and the stones that fall are taken in turn."
        yield "Fill every space of an amulet to score it. A rainbow space takes any colour."
        yield "( red ) is an empty space, and [RED] one that holds its stone."

    def move(self, move: Doc) -> str:
        if "lift" in move:
            odds = self.board["odds"][move["lift"]]
            egg = "" if self.board["egg_fell"] else f", the egg {odds['egg']}%"
            return f"Lift the ring {move['lift']} (each bared stone falls {odds['stone']}%{egg})"
        if "hoard" in move:
            return f"Put {_said(move['hoard'])} in the chest"
        if "set_aside" in move:
            return f"Set a {move['set_aside']} stone aside"
        target = self._space(move["amulet"], move["space"])
        if "place" in move:
            return f"Put {move['place']} on {target}"
        source = self._space(move["from_amulet"], move["from_space"])
        return f"Shift {move['shift']} from {source} to {target}"

    def group(self, move: Doc) -> str:
        if "place" in move:
            return f"Take a {move['place']} stone"
        if "hoard" in move:
            return f"Put {count(len(move['hoard']), 'stone')} in the chest"
        return "Shift a stone" if "shift" in move else self.move(move)

    def event(self, event: Doc) -> str:
        who = self.name(event.get("seat", ""))
        match event["kind"]:
            case "round_began":
                breather = self.name(event["fire_breather"])
                return f"Round {event['round']} began, with {breather} breathing the fire."
            case "lifted":
                told = f"{who} lifted ring {event['ring']} {event['manner']}: "
                told += f"{_said(event['stones'])} fell."
                if event["egg_fell"]:
                    told += f" The egg fell, and knocked down {_said(event['knocked'])}."
                return told
            case "hoarded":
                return f"{who} put {_said(event['stones'])} in the chest."
            case "placed":
                return f"{who} put a {event['stone']} stone on an amulet."
            case "set_aside":
                return f"{who} set a {event['stone']} stone aside."
            case "shifted":
                where = "within its" if event["from_amulet"] == event["amulet"] else "to another"
                return f"{who} shifted a {event['stone']} stone {where} amulet."
            case "completed":
                return f"{who} completed an amulet for {count(event['points'], 'point')}."
            case "round_ended":
                return f"Round {event['round']} ended."
        return super().event(event)

    def _space(self, amulet: str, space: str) -> str:
        players = self.board["players"].values()
        slot = next(
            each["amulets"][amulet]["slot"] for each in players if amulet in each["amulets"]
        )
        return f"amulet {slot + 1}" + (" (rainbow)" if space == "rainbow" else "")
