"""Hidden information: how to reshuffle it, and which moves reveal some of it."""

from collections.abc import Iterable

from wyrmhall.engine.game import Move
from wyrmhall.engine.randomness import Random
from wyrmhall.games.hero_realms.cards import CARDS, FIRE_GEM, Step
from wyrmhall.games.hero_realms.moves import ability_moves, plain_uses
from wyrmhall.games.hero_realms.state import State, without


def redeal(state: State, viewer: int | None, random: Random) -> State:
    state = state.copy()
    market = sorted(state.market_deck)
    random.shuffle(market)
    state.market_deck = tuple(market)
    for player in state.players:
        partner = state.partner(player)
        in_sight = viewer == player.seat or (partner is not None and viewer == partner.seat)
        known = player.hand if in_sight else player.known_hand
        unknown = player.hand
        for card in known:
            unknown = without(unknown, card)
        buried = len(player.deck) - player.known_top
        pool = sorted(unknown + player.deck[:buried])
        random.shuffle(pool)
        player.deck = (*pool[:buried], *player.deck[buried:])
        player.hand = tuple(sorted((*known, *pool[buried:])))
    return state


def undoable(state: State, seat: int, move: Move) -> bool:
    """A move can be undone if it showed the mover nothing new, even if opponents saw a card."""
    player = state.players[seat]
    # The move may resume an unfinished ability, the player's or a teammate's, that draws a card.
    for member in state.sides[state.turn]:
        if _draws(state.players[member].steps):
            return False
    match move["do"]:
        case "end_turn" | "draw":
            return False
        case "play":
            return not _ability_draws(move["card"], "primary")
        case "play_all":
            return not any(_ability_draws(card, "primary") for card in move["cards"])
        case "use":
            return not _ability_draws(move["card"], move["ability"])
        case "use_all":
            uses = plain_uses(player, ability_moves(player))
            return not any(_ability_draws(use["card"], use["ability"]) for use in uses)
        case "buy":
            return move["card"] == FIRE_GEM or not state.market_deck
        case "attack":
            return bool(move["amount"] < state.players[move["target"]].health)
    return player.acting


def _draws(steps: Iterable[Step]) -> bool:
    return any(step.op == "draw" and not step.optional for step in steps)


def _ability_draws(card: str, name: str) -> bool:
    return _draws(CARDS[card].abilities.get(name, ()))
