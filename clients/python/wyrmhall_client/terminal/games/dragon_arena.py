"""Dragon Arena in words."""

from collections.abc import Iterator

from rich.text import Text

from wyrmhall_client.terminal.games.generic import Display, Doc
from wyrmhall_client.terminal.text import Line, count, field, sentence, series

COLOURS = {"flame": "red", "frost": "cyan", "storm": "magenta", "stone": "yellow"}
MARKS = {"fighting": ">", "resting": "+", "out": "x", "unseen": "?", "unpicked": "-"}
VERBS = {"guard": "guards", "claw": "claws", "breath": "breathes", "soar": "soars", "swap": "swaps"}
RECENT_ROUNDS = 8


def _strengths(dragon: Doc) -> str:
    return (
        f"health {max(0, dragon['health'])}/{dragon['max_health']}, "
        f"{count(dragon['embers'], 'ember')}, claw {dragon['claw']}, breath {dragon['breath']}"
    )


def _reasons(event: Doc) -> str:
    parts = event["parts"]
    if len(parts) == 1:
        return f" ({parts[0]['name']})"
    return " ({})".format(", ".join(f"{part['name']} {part['amount']:+}" for part in parts))


class DragonArena(Display):
    title = "Dragon Arena"

    def table(self) -> Iterator[Line]:
        board = self.board
        yield field(board["arena"]["name"], board["arena"]["text"])
        if board["phase"] == "pick":
            yield f"Each of you picks {board['team_size']} dragons in secret. The first leads."
        else:
            yield f"Round {board['round']} of {board['last_round']}"
        for seat, side in sorted(board["sides"].items()):
            yield field(self.name(seat), f"{count(side['left'], 'dragon')} left")
            yield from self._side(side)

    def _side(self, side: Doc) -> Iterator[Line]:
        for number, dragon in sorted(side["dragons"].items()):
            status, name, species = dragon["status"], dragon["name"], dragon["species_name"]
            if status == "unpicked":
                continue
            kind = dragon["element"] + ("" if name == species else f" {species}")
            yield Text.assemble(
                f" {MARKS[status]} {int(number) + 1} ",
                (f"{name} ({kind})", COLOURS[dragon["element"]]),
                f"  {_strengths(dragon)}",
                style={"fighting": "bold", "out": "dim"}.get(status, ""),
            )
            if status == "fighting" or self.board["phase"] == "pick":
                yield Text(f"     {dragon['trait']['text']}", "dim")
        if artifact := side.get("artifact"):
            yield f"   {artifact['name']}: {artifact['gain']} {artifact['price']}"
        if side["history"]:
            yield f"   Last moves: {', '.join(side['history'][-RECENT_ROUNDS:])}"

    def hand(self, private: Doc) -> Iterator[Line]:
        if self.board["team_size"] > 1:
            yield field("Picked", series((f"dragon {n + 1}" for n in private["picks"]), "none yet"))
        if "sealed" in private:
            yield field("Sealed", self.move(private["sealed"]))

    def guide(self) -> Iterator[Line]:
        yield "You both choose in secret, and the two moves are shown together."
        yield "A guard stops a claw and hurts its owner. A breath spends embers, and passes it."
        yield "Soaring dodges a breath and gains embers, but a claw still hits."
        yield "Flame beats frost, frost storm, storm stone and stone flame: its breath deals more."
        yield "> is fighting, + is resting, x is out, and ? may or may not have been picked."
        for side in self.board["sides"].values():
            for dragon in side["dragons"].values():
                yield field(dragon["name"], dragon["trait"]["text"])

    def move(self, move: Doc) -> str:
        action, side = move["action"], self.board["sides"].get(str(self.seat))
        if "dragon" in move:
            verb = {"pick": "Pick", "swap": "Swap in", "send": "Send in"}[action]
            if side is None:
                return f"{verb} dragon {move['dragon'] + 1}"
            dragon = side["dragons"][str(move["dragon"])]
            return f"{verb} {dragon['name']} ({dragon['element']}, {_strengths(dragon)})"
        if side is None or "prospects" not in side:
            return sentence(action)
        prospect = side["prospects"][action]
        embers = prospect["gain"] - prospect["cost"]
        change = f" {'Gains' if embers > 0 else 'Spends'} {count(abs(embers), 'ember')}."
        return f"{prospect['name']}: {prospect['text']}{change if embers else ''}"

    def group(self, move: Doc) -> str:
        return sentence(move["action"])

    def event(self, event: Doc) -> str:
        who = self._dragon(event["seat"], event["dragon"]) if "dragon" in event else ""
        match event["kind"]:
            case "sealed":
                return f"{self.name(event['seat'])} has chosen."
            case "revealed":
                moves = (
                    f"{self._dragon(seat, choice['dragon'])} {VERBS[choice['action']]}"
                    for seat, choice in enumerate(event["choices"])
                )
                return f"Round {event['round']}: {series(moves)}."
            case "entered":
                return f"{who} enters the arena."
            case "foiled":
                return f"{who} {'stops the claw' if event['attack'] == 'claw' else 'dodges'}."
            case "hurt":
                left = max(0, event["health"])
                return f"{who} loses {event['amount']} health{_reasons(event)}, and has {left}."
            case "healed":
                return f"{who} heals {event['amount']}{_reasons(event)}."
            case "embers" if all(part["source"] in ("move", "limit") for part in event["parts"]):
                return ""
            case "embers":
                return f"{who} now has {count(event['embers'], 'ember')}{_reasons(event)}."
            case "fell":
                return f"{who} is out."
            case "ended" if event["reason"] == "knockout":
                return ""
            case "ended":
                totals = enumerate(zip(event["health"], event["embers"], strict=True))
                told = (
                    f"{self.name(s)} has {h} health and {count(e, 'ember')}" for s, (h, e) in totals
                )
                return f"In all, {'; '.join(told)}."
        return super().event(event)

    def _dragon(self, seat: int, number: int) -> str:
        return (
            f"{self.name(seat)}'s {self.board['sides'][str(seat)]['dragons'][str(number)]['name']}"
        )
