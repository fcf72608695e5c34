"""Reign of Dragoness in words."""

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from wyrmhall_client.terminal.games.generic import Display, Doc
from wyrmhall_client.terminal.text import Line, commas, count, field, series


class ReignOfDragoness(Display):
    title = "Reign of Dragoness"

    def table(self) -> Iterator[Line]:
        board = self.board
        yield f"Round {board['round']} of {board['rounds']}"
        for name, player in self.players():
            held = f"{count(player['hand'], 'card')}, {count(player['points'], 'point')}"
            yield f"{name}  {held}{', passed' if player['passed'] else ''}"
        yield Text(f"Suits, weakest first: {', '.join(self._suits())}", "dim")
        if board["pile"]:
            top = board["pile"][-1]
            label = "Last played" if board["phase"] == "over" else "To beat"
            yield field(label, f"{self._pattern(top)}, from {self.name(top['seat'])}")
        elif "opening" in board:
            yield field("Pile", f"empty; the first play must hold {self._card(board['opening'])}")
        else:
            yield field("Pile", "empty; any pattern may lead")

    def hand(self, private: Doc) -> Iterator[Line]:
        faces = [self.board["cards"][key] for key in private["hand"]]
        dragons = [face for face in faces if face["type"] == "dragon"]
        held = [
            Text.assemble((str(number), "bold cyan"), " ", "/".join(f["suit"].title() for f in of))
            for number, of in groupby(dragons, lambda face: face["number"])
        ]
        held += [Text(face["name"], "magenta") for face in faces if face["type"] != "dragon"]
        yield field("Hand", commas(held))

    def guide(self) -> Iterator[Line]:
        yield "Empty your hand. Lead a single, a set of one number or a run; the others must lay"
        yield "a stronger pattern of the same kind and size, or pass. Suits break ties."
        for face in self.board["cards"].values():
            if "text" in face:
                yield field(face["name"], face["text"])

    def move(self, move: Doc) -> str:
        if move["action"] == "pass":
            return "Pass"
        return f"{'Play' if move['action'] == 'play' else 'Revive with'} {self._pattern(move)}"

    def group(self, move: Doc) -> str:
        if move["action"] == "pass":
            return "Pass"
        verb = "Play" if move["action"] == "play" else "Revive with"
        size = "" if move["pattern"] == "single" else f" of {len(move['cards'])}"
        return f"{verb} a {move['pattern']}{size}"

    def event(self, event: Doc) -> str:
        who = self.name(event.get("seat", ""))
        match event["kind"]:
            case "played" if event["revived"]:
                return f"{who} revived the pile with {self._pattern(event)}; everyone is back in."
            case "played":
                return f"{who} played {self._pattern(event)}."
            case "passed":
                return f"{who} passed."
            case "pile_won":
                how = " with the Dragoness" if event["by"] == "dragoness" else ""
                return f"{who} won the pile{how}."
            case "round_ended":
                earned = enumerate(event["points"])
                points = series(f"{self.name(seat)} {number:+}" for seat, number in earned)
                return f"{self.name(event['winner'])} went out in round {event['round']}: {points}."
            case "dealt":
                opening = self._card(event["opening"])
                return f"Round {event['round']} was dealt. {who} opens, holding {opening}."
        return super().event(event)

    def _suits(self) -> list[str]:
        dragons = [face for face in self.board["cards"].values() if face["type"] == "dragon"]
        return [suit.title() for _, suit in sorted({(f["jewels"], f["suit"]) for f in dragons})]

    def _card(self, key: str, number: int | None = None) -> str:
        face = self.board["cards"][key]
        if face["type"] == "dragon":
            return f"{face['number']} {face['suit'].title()}"
        return f"{face['name']} as {number}" if face["type"] == "wild" else str(face["name"])

    def _pattern(self, laid: Doc) -> str:
        cards = ", ".join(map(self._card, laid["cards"], laid["numbers"]))
        return cards if laid["pattern"] == "single" else f"the {laid['pattern']} {cards}"
