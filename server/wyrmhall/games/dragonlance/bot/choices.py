"""A bot's answer to each question."""

from collections.abc import Sequence

from wyrmhall.engine import Move
from wyrmhall.games.dragonlance import flight
from wyrmhall.games.dragonlance.board import COURTYARD, OPEN, TOWER
from wyrmhall.games.dragonlance.bot.finish import winning_move
from wyrmhall.games.dragonlance.bot.forecast import Forecast
from wyrmhall.games.dragonlance.bot.outlook import CARD, Outlook
from wyrmhall.games.dragonlance.bot.planner import Planner, first_move
from wyrmhall.games.dragonlance.components import CEILING, DIE, DRAW_UP_TO
from wyrmhall.games.dragonlance.state import Combat, Question, State

AMBUSH_POINTS = 7
"""The fewest points with which it pays to teleport beside the Lancer and circle it."""
NEARLY_THERE = 3
"""Within so many points of the lance, the hard bot keeps Haste for the way home."""
STRONGEST_FIRST = ("green", "blue", "gold", "red", "silver", "bronze")
"""The leaders' colours, by how often they win between normal bots when they are dealt."""


def choose(state: State, seat: int, moves: Sequence[Move], foresight: int) -> Move:
    question = state.question
    assert question
    if len(moves) == 1:
        return moves[0]
    if question.phase == "choose_leader":
        return min(moves, key=lambda move: STRONGEST_FIRST.index(move["horde"]))
    if question.phase in ("move", "pick_die") and (win := winning_move(state, seat, moves)):
        return win
    outlook = Forecast(state, seat, foresight) if foresight else Outlook(state, seat)
    match question.phase:
        case "move":
            return _turn_move(outlook, moves)
        case "roll":
            return moves[0] if foresight and _saves_haste(outlook) else moves[-1]
        case "pick_die":
            return max(moves, key=lambda move: move["die"] + CARD * (move["die"] <= DRAW_UP_TO))
        case "dispel":
            return moves[-1] if _wants_dispel(state, seat) else moves[0]
        case "attack_spell" | "defence_spell":
            assert state.combat
            return _fighting_spell(outlook, state.combat, moves)
        case "use_item":
            return _saving_item(outlook, question, moves)
        case "teleport_hex" | "teleport_altitude":
            return _teleport(outlook, moves)
        case _:
            return max(moves, key=lambda move: _step_gain(outlook, move))


def _saves_haste(outlook: Outlook) -> bool:
    """Whether a second die would be wasted: one should do, or the Lancer cannot be attacked yet."""
    state, lancer = outlook.state, outlook.lancer
    if state.round == state.max_rounds:
        return False
    if not lancer:
        inside = [dragon for dragon in state.members(state.turn.horde) if dragon.hex in COURTYARD]
        return any(outlook.need(dragon) <= NEARLY_THERE for dragon in inside)
    return lancer.place == "tower" and lancer in outlook.enemies


def _turn_move(outlook: Outlook, moves: Sequence[Move]) -> Move:
    plans = Planner(outlook).best_plans()
    fighting = any(plan.fight for plan in plans)
    # The hard bot tries its last dragons first, since the first ones are already in the race.
    for move in reversed(moves) if outlook.foresight else moves:
        if move["action"] == "cast" and _wants_spell(outlook, move, fighting):
            return move
        if move.get("ranged") and _fight_gain(outlook, _fight_of(move)) > 0 and not fighting:
            return move
    for plan in sorted(plans, key=lambda plan: (not plan.fight, -plan.gain)):
        if opening := first_move(outlook, plan, moves):
            return opening
    steps = [move for move in moves if move["action"] in ("fly", "climb", "descend")]
    return max(steps, key=lambda move: _step_gain(outlook, move)) if steps else moves[0]


def _step_gain(outlook: Outlook, move: Move) -> float:
    dragon = outlook.state.dragons[move["dragon"]]
    place, altitude = move.get("to", dragon.hex), move.get("altitude", dragon.altitude)
    before = outlook.progress(dragon, dragon.hex, dragon.altitude)
    return outlook.progress(dragon, place, altitude) - before - max(0, altitude - CEILING)


def _wants_spell(outlook: Outlook, move: Move, fighting: bool) -> bool:
    state, lancer = outlook.state, outlook.lancer
    dragon = state.dragons[move["dragon"]]
    if move["spell"] == "passwall":
        return _step_gain(outlook, move) > CARD
    if move["spell"] != "teleport":
        return False
    if not lancer:
        return flight.is_clear(state, dragon, TOWER) and outlook.need(dragon) > state.turn.points
    return (
        outlook.foresight > 0
        and not fighting
        and lancer in outlook.enemies
        and lancer.place == "air"
        and dragon.id not in state.turn.attacked
        and (state.turn.points >= AMBUSH_POINTS or outlook.need(lancer) <= DIE // 2)
        and any(flight.can_hover(state, dragon, at, lancer.altitude) for at in OPEN[lancer.hex])
    )


def _teleport(outlook: Outlook, moves: Sequence[Move]) -> Move:
    """Teleport to the lance: onto the tower, or beside the Lancer at its altitude."""
    lancer = outlook.lancer
    if not lancer:
        return max(moves, key=lambda move: (move.get("to") == TOWER, _step_gain(outlook, move)))
    if "to" in moves[0]:
        return max(moves, key=lambda move: move["to"] in OPEN[lancer.hex])
    return min(moves, key=lambda move: abs(move["altitude"] - lancer.altitude))


def _wants_dispel(state: State, seat: int) -> bool:
    spell, working = state.casting[0], len(state.casting) % 2 == 1
    if state.hordes[spell.horde].seat == seat:
        return not working
    if not working:
        return False
    if state.combat:
        fighters = state.combat.attacker, state.combat.defender
        return any(state.seat_of(state.dragons[name]) == seat for name in fighters)
    hastens_lancer = state.lancer in state.hordes[spell.horde].dragons
    return spell.spell == "teleport" or (spell.spell == "haste" and hastens_lancer)


def _fight_of(move: Move) -> Combat:
    return Combat(move["dragon"], move["target"], move["aim"], move["ranged"])


def _fight_gain(outlook: Outlook, fight: Combat, extra: int = 0) -> float:
    attacker = outlook.state.dragons[fight.attacker]
    return outlook.fight(fight, outlook.edge(fight) + extra, attacker.hex, attacker.altitude)[0]


def _fighting_spell(outlook: Outlook, fight: Combat, moves: Sequence[Move]) -> Move:
    attacking = outlook.state.seat_of(outlook.state.dragons[fight.attacker]) == outlook.seat
    sign = 1 if attacking else -1

    def value(move: Move) -> float:
        price = CARD if move["action"] == "cast" else 0.0
        if move.get("spell") == "fear" and fight.attacker != outlook.state.lancer:
            return -price
        return sign * _fight_gain(outlook, fight, sign * move.get("bonus", 0)) - price

    return max(moves, key=value)


def _saving_item(outlook: Outlook, question: Question, moves: Sequence[Move]) -> Move:
    dragon = outlook.state.dragons[question.dragon]
    fatal = dragon.altitude - question.damage < outlook.state.floor(dragon.hex)
    if fatal or (question.damage > CARD and "to" not in moves[1]):
        return max(moves[1:], key=lambda move: _step_gain(outlook, move))
    return moves[0]
