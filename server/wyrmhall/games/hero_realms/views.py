"""What the table and each seat see."""

from functools import cache, lru_cache
from typing import Any

from wyrmhall.engine.game import View
from wyrmhall.games.hero_realms import wording
from wyrmhall.games.hero_realms.cards import CARDS, RESOURCES, Ability, Card, Step
from wyrmhall.games.hero_realms.shapes import Timing
from wyrmhall.games.hero_realms.state import Piece, Pile, Player, State


def _timing(ability: Ability) -> Timing:
    """Why an ability's moment may matter, so that a client can order a turn without rules."""
    ops = {step.op for step in ability} | {step.then.op for step in ability if step.then}
    if ops & {"stun", "prepare"} or any(step.to == "hand" for step in ability):
        return "aims"
    if ops & {"recover", "next_acquire"}:
        return "stacks"
    if ops & {"sacrifice", "discard"}:
        return "sifts"
    if "choose" in ops:
        return "asks"
    return "draws" if "draw" in ops else "plain"


def _ability_face(ability: Ability) -> View:
    gains = [step for step in ability if step.op in RESOURCES and not step.per]
    face: dict[str, Any] = {"text": wording.text(ability), "timing": _timing(ability)}
    face |= {step.op: step.count for step in gains}
    if rest := tuple(step for step in ability if step not in gains):
        face |= {"rest": wording.text(rest), "brief": wording.brief(rest)}
    return face


def _card_face(card: Card) -> View:
    face: dict[str, Any] = {"name": card.name, "type": card.type, "cost": card.cost}
    if card.faction:
        face["faction"] = card.faction
    if card.defense:
        face |= {"defense": card.defense, "guard": card.guard}
    return face | {name: _ability_face(ability) for name, ability in card.abilities.items()}


FACES = {card.id: _card_face(card) for card in CARDS.values()}


def public_view(state: State) -> View:
    return {
        "cards": FACES,
        "sides": state.sides,
        "shared_health": state.format.one_body,
        "shared_pools": state.format.one_body and state.share_pools,
        "round": state.round,
        "max_rounds": state.max_rounds,
        "turn": state.sides[state.turn],
        "market": _market(state.market),
        "market_deck": len(state.market_deck),
        "fire_gems": state.fire_gems,
        "sacrificed": state.sacrificed,
        "players": {str(player.seat): _player(state, player) for player in state.players},
    }


def private_view(state: State, seat: int) -> View:
    player = state.players[seat]
    view: dict[str, Any] = {"hand": player.hand, "deck": sorted(player.deck)}
    if partner := state.partner(player):
        view["teammate"] = {"seat": partner.seat, "hand": partner.hand}
    return view


@lru_cache(maxsize=1024)
def _market(market: Pile) -> View:
    return {str(slot): card for slot, card in enumerate(market) if card}


def _player(state: State, player: Player) -> View:
    if not player.health:
        status = "out"
    elif player.side != state.turn:
        status = "waiting"
    else:
        status = "acting" if player.acting else "done"
    view: dict[str, Any] = {
        "status": status,
        "health": player.health,
        "gold": player.gold,
        "combat": player.combat,
        "hand": len(player.hand),
        "deck": len(player.deck),
        "discard": player.discard,
        "play": {key: _piece(piece) for key, piece in player.play.items()},
        "guarded": state.guarded(player),
        "prey": player.prey,
        "rivals": player.rivals,
    }
    if emperors := state.format.emperors:
        view["role"] = "emperor" if player.seat in emperors else "commander"
    if player.known_top:
        view["deck_top"] = player.deck[-player.known_top :]
    if player.must_discard:
        view["must_discard"] = player.must_discard
    if player.next_acquire:
        view["next_acquire"] = [_promise(step) for step in player.next_acquire]
    if player.steps:
        view["asked"] = _question(player.steps[0])
    return view


@cache
def _piece(piece: Piece) -> View:
    card = CARDS[piece.card]
    view: dict[str, Any] = {"card": piece.card, "order": piece.order}
    if card.defense:
        view["expended"] = piece.expended
    if "ally" in card.abilities:
        view["ally"] = piece.ally
    return view


@cache
def _promise(step: Step) -> View:
    return {"card": step.card, "only": step.only, "to": step.to, "text": wording.sentence(step)}


@cache
def _question(step: Step) -> View:
    view = {"kind": step.op, "text": wording.sentence(step), "count": step.count}
    return view | {"card": step.card} if step.card else view
