"""Hero Realms in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.text import Text

from wyrmhall_client.terminal.games.generic import Display, Doc
from wyrmhall_client.terminal.text import Line, commas, count, field, sentence, series, words

FACTIONS = {"imperial": "yellow", "guild": "blue", "necros": "red", "wild": "green"}
ABILITIES = {"primary": "", "expend": "Expend: ", "ally": "Ally: ", "sacrifice": "Sacrifice: "}
PLACES = {"discard": "", "deck_top": ", onto the deck", "hand": ", into the hand"}
ZONES = {"hand": "the hand", "discard": "the discard pile", "play": "play"}
GROUPS = {"play": "Play a card", "use": "Use an ability", "buy": "Buy a card"}
FIRE_GEM = "fire-gem"


class HeroRealms(Display):
    title = "Hero Realms"

    def table(self) -> Iterator[Line]:
        board = self.board
        yield self.round()
        yield field("Market", f"{board['market_deck']} more in its deck")
        for slot in sorted(board["market"]):
            yield self._offer(board["market"][slot])
        if board["fire_gems"] and FIRE_GEM in board["cards"]:
            yield self._offer(FIRE_GEM)
        for name, player in self.players():
            yield from self._player(name.rstrip(), player)

    def hand(self, private: Doc) -> Iterator[Line]:
        yield field("Hand", "" if private["hand"] else "empty")
        for key, copies in Counter[str](private["hand"]).items():
            yield Text.assemble(f"  {copies} x ", self._face(key))
        if mate := private.get("teammate"):
            yield field(f"{self.name(mate['seat'])} holds", self._pile(mate["hand"]))

    def guide(self) -> Iterator[Line]:
        yield "Play cards for gold and combat. Gold buys cards; combat stuns champions and wounds"
        yield "players, guards first. An ally ability needs another card of its faction in play."
        for name, player in self.players():
            yield field(f"Discard pile of {name.rstrip()}", self._pile(player["discard"]))
        seen = {
            key
            for player in self.board["players"].values()
            for key in (*player["discard"], *(piece["card"] for piece in player["play"].values()))
        }
        yield from (Text.assemble("  ", self._face(key)) for key in sorted(seen))

    def move(self, move: Doc) -> str:
        face = self.board["cards"].get(move.get("card"), {})
        card, target = face.get("name"), self.name(move.get("target", ""))
        match move["do"]:
            case "end_turn":
                return "End the turn"
            case "use_all":
                return "Use every expend and ally ability that asks nothing"
            case "skip":
                return "Decline"
            case "play_all":
                return f"Play all: {self._pile(move['cards']).plain}"
            case "play" | "discard":
                return f"{sentence(move['do'])} {card}"
            case "recover":
                return f"Put {card} on top of your deck"
            case "bequeath":
                return f"Leave {card} to your emperor"
            case "use":
                verb = "Ally ability of" if move["ability"] == "ally" else sentence(move["ability"])
                return f"{verb} {card}: {face[move['ability']]['text']}"
            case "buy":
                return f"Buy {card} for {face['cost']}{PLACES[move['to']]}"
            case "attack":
                return f"Attack {target} for {move['amount']}"
            case "attack_champion":
                return f"Stun {card} of {target} for {face['defense']} combat"
            case "stun":
                return f"Stun {card} of {target}"
            case "choose":
                return f"Gain {move['amount']} {move['gain']}"
            case "draw":
                return f"Draw {move['count']}, then discard {move['count']}"
            case "sacrifice":
                return f"Sacrifice {card} from {ZONES[move['zone']]}"
            case "prepare":
                return f"Prepare {card}"
            case "force_discard":
                return f"Make {target} discard"
        return super().move(move)

    def group(self, move: Doc) -> str:
        if move["do"] == "attack":
            return f"Attack {self.name(move['target'])}"
        if move["do"] == "attack_champion":
            return "Stun a champion"
        return GROUPS.get(move["do"], sentence(words(move["do"])))

    def event(self, event: Doc) -> str:
        who, target = self.name(event.get("seat", "")), self.name(event.get("target", ""))
        card = self.board["cards"].get(event.get("card"), {}).get("name")
        match event["kind"]:
            case "turn":
                return f"Round {event['round']}, turn of {series(map(self.name, event['seats']))}."
            case "end_turn":
                return f"{who} ended the turn."
            case "shuffle":
                return f"{who} shuffled a new deck."
            case "play":
                return f"{who} played {card}."
            case "prepare":
                return f"{who} prepared {card}."
            case "use":
                return f"{who} used the {event['ability']} ability of {card}."
            case "gain":
                return f"  +{event['amount']} {event['gain']}"
            case "draw":
                return f"{who} drew {count(event['count'], 'card')}."
            case "discard":
                return f"{who} discarded {card}."
            case "recover":
                return f"{who} put {card} on top of their deck."
            case "sacrifice":
                return f"{who} sacrificed {card} from {ZONES[event['zone']]}."
            case "buy":
                return f"{who} bought {card} for {event['cost']}{PLACES[event['to']]}."
            case "restock":
                return f"{card} came to the market."
            case "attack":
                return f"{who} hit {target} for {event['amount']}, leaving {event['health']}."
            case "stun":
                return f"{who} stunned {card} of {target}."
            case "force_discard":
                return f"{who} made {target} discard on their next turn."
            case "defeat":
                return f"{who} defeated {target}."
            case "bounty":
                return f"{who} gained a bounty of {event['amount']} health."
            case "bequeath":
                return f"{who} left {card} to {target}."
            case "clean_up":
                return ""
        return super().event(event)

    def _player(self, name: str, player: Doc) -> Iterator[Line]:
        title = f"{name} ({player['role']})" if "role" in player else name
        if player["status"] == "out":
            yield field(title, "out")
        else:
            pools = f", {player['gold']} gold, {player['combat']} combat"
            sizes = f"hand {player['hand']}, deck {player['deck']}"
            yield field(
                title,
                Text(f"{player['health']} health", "green"),
                Text(pools if player["status"] == "acting" else "", "yellow"),
                f"; {sizes}, discard {len(player['discard'])}",
            )
        if pieces := sorted(player["play"].values(), key=lambda piece: piece["order"]):
            yield Text.assemble("  in play: ", commas(map(self._piece, pieces)))
        if player.get("must_discard"):
            yield f"  must discard {player['must_discard']}"
        yield from (f"  {promise['text']}" for promise in player.get("next_acquire", ()))
        if "asked" in player:
            yield Text(f"  is asked: {player['asked']['text']}", "bold")

    def _name(self, key: str) -> Text:
        face = self.board["cards"][key]
        return Text(face["name"], FACTIONS.get(face.get("faction"), ""))

    def _pile(self, keys: Iterable[str]) -> Text:
        counted = Counter(keys).items()
        return commas(self._name(key) + (f" x{n}" if n > 1 else "") for key, n in counted)

    def _piece(self, piece: Doc) -> Text:
        notes = _defence(self.board["cards"][piece["card"]])
        notes += ["expended"] if piece.get("expended") else []
        return self._name(piece["card"]) + (f" ({', '.join(notes)})" if notes else "")

    def _face(self, key: str) -> Text:
        face = self.board["cards"][key]
        notes = ([face["faction"]] if "faction" in face else []) + _defence(face)
        text = " ".join(label + face[k]["text"] for k, label in ABILITIES.items() if k in face)
        return Text.assemble(
            self._name(key), f" ({', '.join(notes)})" if notes else "", (f"  {text}", "dim")
        )

    def _offer(self, key: str) -> Text:
        return Text.assemble((f"  [{self.board['cards'][key]['cost']}] ", "bold"), self._face(key))


def _defence(face: Doc) -> list[str]:
    if "defense" not in face:
        return []
    return [f"{'guard' if face.get('guard') else 'champion'} {face['defense']}"]
