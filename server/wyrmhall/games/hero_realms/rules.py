"""The course of a game: the deal, the main phase, the end of a turn, and defeat."""

from collections.abc import Mapping, Sequence
from typing import Any

from wyrmhall.engine.game import Event, Move, Result
from wyrmhall.engine.randomness import Random
from wyrmhall.games.hero_realms.cards import CARDS, FIRE_GEM, Step, matches, pile
from wyrmhall.games.hero_realms.effects import Effects
from wyrmhall.games.hero_realms.formats import FORMATS
from wyrmhall.games.hero_realms.moves import ability_moves, plain_uses
from wyrmhall.games.hero_realms.state import Piece, Pile, Player, State

HAND_SIZE = 5
MARKET_SLOTS = 5


def setup(seats: int, options: Mapping[str, Any], random: Random, version: int) -> State:
    def shuffled(cards: list[str]) -> Pile:
        random.shuffle(cards)
        return tuple(cards)

    format = FORMATS[options["format"]]
    sides = format.sides(seats)
    market = shuffled(pile("market") * format.sets)
    players = [
        Player(seat, side, format.health[seat % len(format.health)], shuffled(pile("starting")))
        for side, members in enumerate(sides)
        for seat in members
    ]
    first = random.below(len(sides))
    state = State(
        format=format,
        max_rounds=options["max_rounds"],
        share_pools=options["share_pools"],
        exact_attacks=version >= 2,
        sides=sides,
        players=players,
        market=market[:MARKET_SLOTS],
        market_deck=market[MARKET_SLOTS:],
        fire_gems=len(pile("gems")) * format.sets,
        first=first,
        turn=first,
    )
    effects = Effects(state, random, [])
    for player in players:
        effects.draw(player, format.opening_hand(len(sides), (player.side - first) % len(sides)))
    _set_reach(state)
    _begin_turn(effects)
    return state


def to_move(state: State) -> list[int]:
    if state.result:
        return []
    return [player.seat for player in state.players if player.acting or player.steps]


def apply(state: State, seat: int, move: Move, random: Random) -> list[Event]:
    effects = Effects(state, random, [])
    player = state.players[seat]
    match move["do"]:
        case "play":
            _play(effects, player, move["card"])
        case "play_all":
            for card in move["cards"]:
                _play(effects, player, card)
        case "use":
            _use(effects, player, move)
        case "use_all":
            for use in plain_uses(player, ability_moves(player)):
                _use(effects, player, use)
        case "buy":
            _buy(effects, player, move["card"], move["to"])
        case "attack":
            _attack(effects, player, state.players[move["target"]], move["amount"])
        case "attack_champion":
            cost = CARDS[move["card"]].defense
            effects.stun(player, move, cost, _pay(state, player, "combat", cost))
        case "end_turn":
            player.acting = False
            effects.events.append({"kind": "end_turn", "seat": seat})
        case _:
            effects.answer(player, move)
    if state.result is None:
        # This move may have removed the targets of a teammate's pending choice.
        for member in state.sides[state.turn]:
            effects.resolve(state.players[member])
        if not player.acting and not to_move(state):
            _finish_turn(effects)
    return effects.events


def _play(effects: Effects, player: Player, card: str) -> None:
    player.take_from_hand(card)
    number = 1
    while (key := f"{card}.{number}") in player.play:
        number += 1
    order = next(reversed(player.play.values())).order + 1 if player.play else 0
    player.play[key] = Piece(card, order)
    if CARDS[card].faction:
        _unlock_allies(player)
    effects.events.append({"kind": "play", "seat": player.seat, "card": card, "piece": key})
    player.steps = CARDS[card].abilities.get("primary", ())
    effects.resolve(player)


def _unlock_allies(player: Player) -> None:
    factions = [CARDS[piece.card].faction for piece in player.play.values()]
    for key, piece in player.play.items():
        card = CARDS[piece.card]
        if piece.ally == "locked" and "ally" in card.abilities and factions.count(card.faction) > 1:
            player.play[key] = piece._replace(ally="ready")


def _use(effects: Effects, player: Player, move: Move) -> None:
    ability, card, key = move["ability"], move["card"], move["piece"]
    effects.events.append(
        {"kind": "use", "seat": player.seat, "ability": ability, "card": card, "piece": key}
    )
    if ability == "expend":
        player.play[key] = player.play[key]._replace(expended=True)
    elif ability == "ally":
        player.play[key] = player.play[key]._replace(ally="used")
    else:
        del player.play[key]
        effects.sacrifice(player, card, "play")
    player.steps = CARDS[card].abilities[ability]
    effects.resolve(player)


def _pay(state: State, player: Player, pool: str, cost: int) -> int:
    """Pay from the player's pool first, and return how much came from the teammate's."""
    own: int = getattr(player, pool)
    setattr(player, pool, max(0, own - cost))
    if own >= cost:
        return 0
    lender = state.lender(player)
    setattr(lender, pool, getattr(lender, pool) - (cost - own))
    return cost - own


def _buy(effects: Effects, player: Player, card: str, place: str) -> None:
    state, cost = effects.state, CARDS[card].cost
    event = {"kind": "buy", "seat": player.seat, "card": card, "to": place, "cost": cost}
    if borrowed := _pay(state, player, "gold", cost):
        event["borrowed"] = borrowed
    player.put(card, place)
    if player.next_acquire:
        player.next_acquire = tuple(s for s in player.next_acquire if not matches(card, s.only))
    effects.events.append(event)
    if card == FIRE_GEM:
        state.fire_gems -= 1
        return
    event["slot"] = slot = state.market.index(card)
    fresh = state.market_deck[-1] if state.market_deck else ""
    state.market_deck = state.market_deck[:-1]
    state.market = (*state.market[:slot], fresh, *state.market[slot + 1 :])
    if fresh:
        effects.events.append({"kind": "restock", "slot": slot, "card": fresh})


def _attack(effects: Effects, player: Player, victim: Player, amount: int) -> None:
    player.combat -= amount
    effects.state.change_health(victim, -amount)
    effects.events.append(
        {"kind": "attack", "seat": player.seat, "target": victim.seat, "amount": amount,
         "health": victim.health}
    )  # fmt: skip
    if victim.health == 0:
        _defeat(effects, player, victim)


def _defeat(effects: Effects, victor: Player, victim: Player) -> None:
    """Remove a defeated player, then end the game or apply the format's reward.

    In a hunt only the victim's hunter can attack them, so `victor` is always that hunter.
    """
    state, format = effects.state, effects.state.format
    for loser in filter(None, (victim, state.partner(victim))):
        loser.discard = tuple(sorted(loser.cards()))
        loser.hand = loser.deck = loser.known_hand = ()
        loser.play, loser.known_top, loser.must_discard = {}, 0, 0
        state.fallen += (loser.seat,)
        effects.events.append({"kind": "defeat", "seat": victor.seat, "target": loser.seat})
    _set_reach(state)
    if reason := state.ending(victor, victim):
        _end(state, state.sides[victor.side], reason)
    elif format.emperors:
        victim.steps = (Step("", "bequeath", optional=True),)
        effects.resolve(victim)
    elif format.bounty:
        state.change_health(victor, format.bounty)
        effects.events.append({"kind": "bounty", "seat": victor.seat, "amount": format.bounty})
        effects.draw(victor, 1)


def _set_reach(state: State) -> None:
    standing = [player.seat for player in state.players if player.health]
    for player in state.players:
        side = state.sides[player.side]
        player.prey, player.rivals = state.format.reach(player.seat, side, standing)


def _standing(state: State, side: int) -> list[Player]:
    return [state.players[seat] for seat in state.sides[side] if state.players[seat].health]


def _finish_turn(effects: Effects) -> None:
    state = effects.state
    for player in _standing(state, state.turn):
        _discard_phase(effects, player)
        effects.draw(player, HAND_SIZE)
    side = state.turn
    while True:
        side = (side + 1) % len(state.sides)
        if side == state.first:
            if state.round == state.max_rounds:
                _end(state, healthiest(state), "most health after the last round")
                return
            state.round += 1
        if _standing(state, side):
            break
    state.turn = side
    _begin_turn(effects)


def _discard_phase(effects: Effects, player: Player) -> None:
    cards = [piece.card for piece in player.play.values()]
    champions = [(key, p.card) for key, p in player.play.items() if CARDS[p.card].defense]
    spent = (*(card for card in cards if not CARDS[card].defense), *player.hand)
    player.play = {key: Piece(card, order) for order, (key, card) in enumerate(champions)}
    player.discard += spent
    player.hand = player.known_hand = player.next_acquire = ()
    player.gold = player.combat = 0
    effects.events.append({"kind": "clean_up", "seat": player.seat, "cards": spent})


def _begin_turn(effects: Effects) -> None:
    state = effects.state
    players = _standing(state, state.turn)
    effects.events.append(
        {"kind": "turn", "seats": [player.seat for player in players], "round": state.round}
    )
    for player in players:
        player.acting = True
        _unlock_allies(player)
        if owed := min(player.must_discard, len(player.hand)):
            player.steps = (Step("", "discard", owed),)
        player.must_discard = 0


def healthiest(state: State) -> list[int]:
    """The seats of the sides that have the most health."""
    totals = [sum(state.players[seat].health for seat in side) for side in state.sides]
    return [player.seat for player in state.players if totals[player.side] == max(totals)]


def places(state: State, winners: Sequence[int]) -> list[int]:
    def merit(player: Player) -> tuple[int, int]:
        if player.seat in winners:
            return 2, 0
        if state.format.teams:
            return 0, 0
        return (1, player.health) if player.health else (0, state.fallen.index(player.seat))

    merits = [merit(player) for player in state.players]
    return [1 + sum(other > own for other in merits) for own in merits]


def _end(state: State, winners: Sequence[int], reason: str) -> None:
    state.result = Result(list(winners), reason, places(state, winners))
    for player in state.players:
        player.acting, player.steps = False, ()
