"""DragonLance in words."""

from collections.abc import Iterator

from rich.text import Text

from wyrmhall_client.terminal.games.dragonlance_map import HORDES, direction, draw, tag
from wyrmhall_client.terminal.games.generic import Display, Doc
from wyrmhall_client.terminal.text import Line, commas, count, field, sentence, series, words

AIMS = {"damage": "", "lance": " for the lance", "item": " for its item"}
PLACES = {"tower": "on the tower", "citadel": "in a citadel", "water": "in water"}
MOVED = {
    "fly": "flew",
    "passwall": "passed through the wall",
    "teleport": "teleported",
    "flee": "fled",
    "push": "was pushed",
    "staff": "jumped by the Staff",
}
SEARCHES = {"failed": "found nothing", "empty": "found it empty", "seen": "saw its item"}
SAYINGS = {
    "picked": "{horde} kept the {points}.",
    "drew": "{horde} drew a card.",
    "reshuffled": "The discards were shuffled into a new deck.",
    "climbed": "{dragon} climbed to {altitude}.",
    "descended": "{dragon} descended to {altitude}.",
    "cast": "{horde} cast {spell}.",
    "took_effect": "{spell} took effect.",
    "dispelled": "{spell} was dispelled.",
    "repelled": "Fear stopped the attack of {dragon} on {target}.",
    "fell": "{dragon} fell {levels}, to altitude {altitude}.",
    "crashed": "{dragon} crashed at {hex}.",
    "splashed": "{dragon} came down in the water at {hex}.",
    "rammed": "A citadel struck {dragon} at {hex}.",
    "lance_returned": "The lance went back to the tower.",
    "lance_home": "{dragon} brought the lance home.",
    "citadels_advanced": "The citadels moved on.",
    "item_used": "{dragon} used the {item}.",
    "item_returned": "The {item} went back to its citadel.",
    "item_lost": "{dragon} lost the {item}.",
    "horde_out": "{horde} has no dragons left.",
}


def _sum(fighter: Doc) -> str:
    return "".join(f" {each['amount']:+} {each['name']}" for each in fighter["modifiers"])


class DragonLance(Display):
    title = "DragonLance"

    def table(self) -> Iterator[Line]:
        board = self.board
        yield from draw(board)
        for colour in board["order"]:
            yield from self._horde(colour)
        for citadel in board["citadels"].values():
            if "item" in citadel and citadel["stocked"]:
                yield f"The citadel at {citadel['hex']} holds the {self._item(citadel['item'])}."
        lance = f"carried by {tag(board['lancer'])}" if "lancer" in board else "on the tower"
        points = f", {count(board['points'], 'point')} left" if board["dice"] else ""
        doing = "choosing leaders" if "choosing" in board else f"{board['turn']}'s turn{points}"
        turn = f"{self.round()}, {doing}"
        yield Text.assemble(turn, "   ", field("Lance", lance))
        if fight := board.get("combat"):
            attacker, defender = (
                f"{tag(side['dragon'])} (die{_sum(side)})"
                for side in (fight["attacker"], fight["defender"])
            )
            yield field("Fight", f"{attacker} attacks {defender}{AIMS[fight['aim']]}")
        for card in board.get("casting", ()):
            yield field("Being cast", f"{self._spell(card['spell'])}, by {card['horde']}")
        if "damage" in (asked := board.get("asked", {})):
            yield f"{tag(asked['dragon'])} is about to fall {asked['damage']}."

    def hand(self, private: Doc) -> Iterator[Line]:
        for colour, spells in private["hands"].items():
            yield field(f"Cards of {colour}", commas(map(self._spell, spells)))
        for citadel, item in private["seen"].items():
            place = self.board["citadels"][citadel]["hex"]
            yield f"Seen in the citadel at {place}: the {self._item(item)}"

    def guide(self) -> Iterator[Line]:
        chart = self.board["map"]
        yield "Take the lance from the tower and bring it to your lair. A step costs one point."
        yield f"The ceiling is altitude {chart['ceiling']}. The courtyard is entered by its gates."
        yield "A hex is q,r. Each row of the map starts with the name of its first hex."
        yield field("Letters", commas(f"{mark[0]} {colour}" for colour, mark in HORDES.items()))
        for part in ("spells", "leaders", "items"):
            for key, entry in self.board["guide"][part].items():
                colour = f" ({key})" if part == "leaders" else ""
                yield field(f"{entry['name']}{colour}", entry["text"])

    def move(self, move: Doc) -> str:
        who = tag(move["dragon"]) if "dragon" in move else ""
        where = self._toward(move["dragon"], move["to"]) if "to" in move else ""
        match move["action"]:
            case "choose_leader":
                leader = self.board["guide"]["leaders"][move["horde"]]
                return f"{leader['name']} ({move['horde']}, {leader['side']}): {leader['text']}"
            case "roll":
                return "Roll for movement"
            case "pick_die":
                return f"Keep the {move['die']}"
            case "fly" | "flee" | "push" | "teleport":
                return f"{who}: {move['action']} {where}"
            case "climb" | "descend":
                return f"{who}: {move['action']} to {move['altitude']}"
            case "appear":
                return f"{who}: appear at altitude {move['altitude']}"
            case "attack":
                target = f"{tag(move['target'])}{AIMS[move['aim']]}"
                odds = f"{move['attack']:+} against {move['defence']:+}"
                return f"{who}: attack {target}{' at range' if move['ranged'] else ''} ({odds})"
            case "cast":
                bonus = f" ({move['bonus']:+})" if "bonus" in move else ""
                cast = f"Cast {self._spell(move['spell'])}{bonus}"
                return f"{cast} with {who} {where}".rstrip() if who else cast
            case "use_item":
                return f"{who}: use the {self._item(move['item'])} {where}".rstrip()
            case "pass":
                return "Pass"
            case "end_turn":
                return "End the turn"
        return super().move(move)

    def group(self, move: Doc) -> str:
        if move["action"] == "teleport":
            return f"Teleport to row {move['to'].partition(',')[2]}"
        if move["action"] in ("fly", "climb", "descend"):
            dragon = self.board["dragons"][move["dragon"]]
            return f"Move {tag(move['dragon'])}, at {dragon['hex']} altitude {dragon['altitude']}"
        if move["action"] == "cast":
            return f"Cast {self._spell(move['spell'])}"
        if move["action"] == "attack":
            return f"Attack with {tag(move['dragon'])}"
        return sentence(words(move["action"]))

    def event(self, event: Doc) -> str:
        named = dict(event)
        named |= {key: tag(event[key]) for key in ("dragon", "target", "victim") if key in event}
        named |= {"horde": sentence(event["horde"])} if "horde" in event else {}
        named |= {"spell": self._spell(event["spell"])} if "spell" in event else {}
        named |= {"item": self._item(event["item"])} if "item" in event else {}
        who = named.get("dragon")
        match event["kind"]:
            case kind if kind in SAYINGS:
                return SAYINGS[kind].format_map(named)
            case "leader_chosen":
                leader = self.board["guide"]["leaders"][event["horde"]]["name"]
                return f"{self.name(event['seat'])} took {leader} and the {event['horde']} horde."
            case "turn":
                player = self.name(event["seat"])
                return f"Round {event['round']}, turn of {event['horde']} ({player})."
            case "rolled":
                points = f", for {count(event['points'], 'point')}" if "points" in event else ""
                return f"{named['horde']} rolled {series(event['dice'])}{points}."
            case "moved":
                return f"{who} {MOVED[event['how']]} to {event['to']}."
            case "attacked":
                ranged = " at range" if event["ranged"] else ""
                return f"{who} attacked {named['target']}{AIMS[event['aim']]}{ranged}."
            case "fought":
                throws = " against ".join(
                    f"{tag(side['dragon'])} {side['total']} "
                    f"(rolled {series(side['dice'])}{_sum(side)})"
                    for side in (event["attacker"], event["defender"])
                )
                won = f"{tag(event['winner'])} won" if "winner" in event else "a tie"
                return f"{throws}: {won}."
            case "hit":
                absorbed = f", after {event['absorbed']} was absorbed" if event["absorbed"] else ""
                return f"{who} took {event['damage']} damage from {event['cause']}{absorbed}."
            case "lance_taken":
                return f"{who} took the lance from {named.get('victim', 'the tower')}."
            case "searched":
                found = SEARCHES.get(event["outcome"]) or f"took the {named['item']}"
                return f"{who} searched a citadel, rolled {event['die']} and {found}."
        return super().event(event)

    def _horde(self, colour: str) -> Iterator[Line]:
        horde = self.board["hordes"][colour]
        leader = self.board["guide"]["leaders"].get(colour)
        led = f", led by {leader['name']}" if leader else ""
        yield Text.assemble(
            (sentence(colour), f"bold {HORDES[colour][1]}"),
            f" ({self.name(horde['seat'])}{led}): ",
            f"{count(horde['dragons'], 'dragon')}, {count(horde['cards'], 'card')}",
        )
        flying = [
            self._dragon(name, dragon)
            for name, dragon in sorted(self.board["dragons"].items())
            if dragon["colour"] == colour and dragon["place"] != "lair"
        ]
        for start in range(0, len(flying), 3):
            yield "  " + "  ".join(each.ljust(23) for each in flying[start : start + 3]).rstrip()

    def _dragon(self, name: str, dragon: Doc) -> str:
        notes = [PLACES[dragon["place"]]] if dragon["place"] in PLACES else []
        notes += ["lance"] if name == self.board.get("lancer") else []
        notes += [self._item(dragon["item"])] if "item" in dragon else []
        noted = f" ({', '.join(notes)})" if notes else ""
        return f"{tag(name)} at {dragon['hex']} alt {dragon['altitude']}{noted}"

    def _toward(self, dragon: str, to: str) -> str:
        way = direction(self.board, self.board["dragons"][dragon]["hex"], to)
        sights = {each["hex"]: ", a citadel" for each in self.board["citadels"].values()}
        sights[self.board["map"]["tower"]] = ", the tower"
        return f"{way or ''} to {to}{sights.get(to, '')}".lstrip()

    def _spell(self, key: str) -> str:
        return str(self.board["guide"]["spells"][key]["name"])

    def _item(self, key: str) -> str:
        return str(self.board["guide"]["items"][key]["name"])
