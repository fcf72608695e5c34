"""What a player may do: the main phase's moves, and the answers to an ability's question."""

from collections.abc import Iterator
from functools import cache

from wyrmhall.engine.game import Move
from wyrmhall.games.hero_realms.cards import CARDS, FIRE_GEM, RESOURCES, Ability, Step, matches
from wyrmhall.games.hero_realms.state import Piece, Pile, Player, State

END_TURN: Move = {"do": "end_turn"}
USE_ALL: Move = {"do": "use_all"}
SKIP: Move = {"do": "skip"}
_PLAY: dict[str, Move] = {card: {"do": "play", "card": card} for card in CARDS}
_BUY: dict[str, Move] = {card: {"do": "buy", "card": card, "to": "discard"} for card in CARDS}


def _needs_no_choice(ability: Ability, one_opponent: bool) -> bool:
    plain = (*RESOURCES, "draw", "force_discard") if one_opponent else (*RESOURCES, "draw")
    return all(step.op in plain and not step.optional for step in ability)


@cache
def plain_cards(name: str, one_opponent: bool) -> frozenset[str]:
    """The cards whose ability `name` needs no choice, including cards without that ability."""
    return frozenset(
        card.id
        for card in CARDS.values()
        if _needs_no_choice(card.abilities.get(name, ()), one_opponent)
    )


def legal_moves(state: State, player: Player) -> list[Move]:
    if player.steps:
        return answers(state, player, player.steps[0])
    moves = [END_TURN]
    if player.hand:
        moves += _plays(player)
    if player.play:
        uses = ability_moves(player)
        if len(uses) > 1 and len(plain_uses(player, uses)) > 1:
            moves.append(USE_ALL)
        moves += uses
    lender = state.lender(player)
    if gold := player.gold + (lender.gold if lender else 0):
        moves += _purchases(state, player, gold)
    if combat := player.combat + (lender.combat if lender else 0):
        moves += _attacks(state, player, combat)
    return moves


def _plays(player: Player) -> list[Move]:
    moves = [_PLAY[card] for card in dict.fromkeys(player.hand)]
    plain = plain_cards("primary", len(player.prey) == 1)
    if cards := [card for card in player.hand if card in plain]:
        cards.sort(key=lambda card: not CARDS[card].defense)
        moves.insert(0, {"do": "play_all", "cards": cards})
    return moves


def ability_moves(player: Player) -> list[Move]:
    return [move for key, piece in player.play.items() for move in _uses(key, piece)]


@cache
def _uses(key: str, piece: Piece) -> list[Move]:
    usable = {"expend": not piece.expended, "ally": piece.ally == "ready", "sacrifice": True}
    return [
        {"do": "use", "ability": name, "card": piece.card, "piece": key}
        for name in CARDS[piece.card].abilities
        if usable.get(name)
    ]


def plain_uses(player: Player, uses: list[Move]) -> list[Move]:
    """The expend and ally abilities that `use_all` takes in one go."""
    one_opponent = len(player.prey) == 1
    return [
        use
        for use in uses
        if use["ability"] != "sacrifice"
        and use["card"] in plain_cards(use["ability"], one_opponent)
    ]


def _purchases(state: State, player: Player, gold: int) -> list[Move]:
    on_sale = dict.fromkeys((*state.market, FIRE_GEM) if state.fire_gems else state.market)
    cards = [card for card in on_sale if card and CARDS[card].cost <= gold]
    if not player.next_acquire:
        return [_BUY[card] for card in cards]
    return [
        {"do": "buy", "card": card, "to": place}
        for card in cards
        for place in sorted({s.to for s in player.next_acquire if matches(card, s.only)})
        or ["discard"]
    ]


def _attacks(state: State, player: Player, combat: int) -> list[Move]:
    moves: list[Move] = [
        {"do": "attack_champion", "target": seat, "card": card, "piece": key}
        for seat, key, card in exposed_champions(state, player)
        if CARDS[card].defense <= combat
    ]
    if player.combat:
        targets = [seat for seat in player.prey if not state.guarded(state.players[seat])]
        moves += [
            {"do": "attack", "target": seat, "amount": amount}
            for seat in targets
            for amount in _amounts(state, player, state.players[seat], len(targets) > 1)
        ]
    return moves


def _amounts(state: State, player: Player, victim: Player, others_open: bool) -> list[int]:
    """The sizes of an attack on a player, largest first: the pool, just enough, and one point."""
    amounts = [player.combat]
    if state.exact_attacks and victim.health < player.combat and not state.ending(player, victim):
        amounts.append(victim.health)
    if others_open and amounts[-1] > 1:
        amounts.append(1)
    return amounts


def exposed_champions(state: State, player: Player) -> Iterator[tuple[int, str, str]]:
    """The seat, piece and card of each enemy champion in reach that no guard covers."""
    for seat in player.rivals:
        rival = state.players[seat]
        if rival.play:
            guarded = state.guarded(rival)
            for key, piece in rival.play.items():
                if CARDS[piece.card].guard or not guarded:
                    yield seat, key, piece.card


def amount(player: Player, step: Step) -> int:
    """How much a step gains. Its own card is in play, so an `other_` count subtracts one."""
    if not step.per:
        return step.count
    cards = [CARDS[piece.card] for piece in player.play.values()]
    if step.per == "other_wild":
        found = sum(card.faction == "wild" for card in cards)
    elif step.per == "other_guard":
        found = sum(card.guard for card in cards)
    else:
        found = sum(card.type == "champion" for card in cards)
    return step.count * (found - step.per.startswith("other_"))


def _kinds(pile: Pile) -> list[str]:
    """Each card once, the cheapest first, so that a timeout gives up the least."""
    return sorted(set(pile), key=lambda card: (CARDS[card].cost, card))


def answers(state: State, player: Player, step: Step) -> list[Move]:
    """The legal answers to a step, or an empty list if it cannot be carried out."""
    op = step.op
    moves: list[Move]
    match op:
        case "choose":
            moves = [{"do": op, "gain": s.op, "amount": amount(player, s)} for s in step.options]
        case "draw":
            most = min(step.count, len(player.deck) + len(player.discard))
            moves = [{"do": op, "count": count} for count in range(1, most + 1)]
        case "discard":
            moves = [{"do": op, "card": card} for card in _kinds(player.hand)]
        case "sacrifice":
            moves = [
                {"do": op, "card": card, "zone": zone}
                for zone, pile in (("discard", player.discard), ("hand", player.hand))
                for card in _kinds(pile)
            ]
        case "recover" | "bequeath":
            moves = [{"do": op, "card": c} for c in _kinds(player.discard) if matches(c, step.only)]
        case "force_discard":
            moves = [{"do": op, "target": seat} for seat in player.prey]
        case "stun":
            moves = [
                {"do": op, "target": seat, "card": card, "piece": key}
                for seat, key, card in exposed_champions(state, player)
            ]
        case "prepare":
            moves = [
                {"do": op, "card": piece.card, "piece": key}
                for key, piece in player.play.items()
                if piece.expended
            ]
        case _:
            raise ValueError(f"the step {op!r} asks nothing")
    return [SKIP, *moves] if moves and step.optional else moves
