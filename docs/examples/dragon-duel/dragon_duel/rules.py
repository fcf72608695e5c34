"""The rules of Dragon Duel."""

from dataclasses import dataclass, field
from typing import Literal

from wyrmhall.engine import Event, Move, Random

DECK = sorted([*range(1, 11)] * 3)
HAND = 5
MOST_IN_PLAY = 3
REWARD = 2
BOOST = 3
DRAWS_A_CARD = (2, 3)
DEFENDS_WELL = (4, 5)


@dataclass
class Player:
    hand: list[int]
    deck: list[int]
    dragons: list[int] = field(default_factory=list)
    discards: list[int] = field(default_factory=list)
    tokens: int = 2


@dataclass
class State:
    players: list[Player]
    goal: int
    turn: int = 0
    has_played: bool = False
    over: bool = False


def deal(random: Random) -> Player:
    cards = DECK.copy()
    random.shuffle(cards)
    return Player(hand=sorted(cards[:HAND]), deck=cards[HAND:])


def legal_moves(state: State) -> list[Move]:
    player = state.players[state.turn]
    moves: list[Move] = [{"action": "end_turn"}]
    if not state.has_played and len(player.dragons) < MOST_IN_PLAY:
        moves += [{"action": "play", "dragon": dragon} for dragon in sorted(set(player.hand))]
    targets: list[dict[str, int]] = []
    for seat, enemy in enumerate(state.players):
        if seat != state.turn:
            defenders = sorted(set(enemy.dragons))
            targets += [{"enemy": seat, "defender": d} for d in defenders] or [{"enemy": seat}]
    return moves + [
        {"action": "attack", "dragon": dragon, **target, "boost": boost}
        for dragon in sorted(set(player.dragons))
        for target in targets
        for boost in ([False, True] if player.tokens else [False])
    ]


def play(state: State, dragon: int) -> list[Event]:
    player = state.players[state.turn]
    player.hand.remove(dragon)
    player.dragons.append(dragon)
    state.has_played = True
    played: Event = {"kind": "played", "seat": state.turn, "dragon": dragon}
    return [played, *draw(state)] if dragon in DRAWS_A_CARD else [played]


def fight(move: Move) -> Literal["won", "tied", "lost"]:
    dragon, defender = move["dragon"], move.get("defender")
    if defender is None or (dragon, defender) == (1, 10):
        return "won"
    if (dragon, defender) == (10, 1):
        return "lost"
    attack = dragon + (BOOST if move["boost"] else 0)
    defence = defender + (2 if defender in DEFENDS_WELL else 0)
    return "won" if attack > defence else "tied" if attack == defence else "lost"


def attack(state: State, move: Move) -> list[Event]:
    player = state.players[state.turn]
    outcome = fight(move)
    if move["boost"]:
        player.tokens -= 1
    if outcome == "won":
        player.tokens += REWARD
    else:
        discard(player, move["dragon"])
    if outcome != "lost" and "defender" in move:
        discard(state.players[move["enemy"]], move["defender"])
    details = {key: value for key, value in move.items() if key != "action"}
    return [{"kind": "attacked", "seat": state.turn, **details, "outcome": outcome}]


def discard(player: Player, dragon: int) -> None:
    player.dragons.remove(dragon)
    player.discards.append(dragon)


def draw(state: State) -> list[Event]:
    player = state.players[state.turn]
    if not player.deck:
        return []
    player.hand = sorted([*player.hand, player.deck.pop()])
    return [{"kind": "drew", "seat": state.turn}]


def end_turn(state: State) -> list[Event]:
    events = draw(state)
    state.turn = (state.turn + 1) % len(state.players)
    state.has_played = False
    if state.turn == 0:
        state.over = any(p.tokens >= state.goal or not p.deck for p in state.players)
    return events
