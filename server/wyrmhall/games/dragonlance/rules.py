"""Setting up, and the course of play from one decision to the next."""

from collections.abc import Mapping
from typing import Any

from wyrmhall.engine import Move, Random
from wyrmhall.games.dragonlance import combat, damage, leaders, movement, spells, turns
from wyrmhall.games.dragonlance.board import CITADEL_STARTS
from wyrmhall.games.dragonlance.components import DIE, FAST_START, ITEMS, SEATING, SPELLS
from wyrmhall.games.dragonlance.state import (
    Card,
    Citadel,
    Combat,
    EmptyLair,
    Play,
    Question,
    State,
)


def setup(seats: int, options: Mapping[str, Any], random: Random) -> State:
    seating = SEATING[options["hordes"], seats]
    owners = {corner: seat for seat, corners in enumerate(seating) for corner in corners}
    order = _turn_order(sorted(owners), random)
    deck = [Card(key) for key, spell in SPELLS.items() for _ in range(spell.copies)]
    random.shuffle(deck)
    state = State(
        seats=seats,
        advanced=options["advanced"],
        terrain=options["terrain"],
        max_rounds=options["max_rounds"],
        starting_altitude=FAST_START if options["fast_start"] else 0,
        empty_lairs=tuple(EmptyLair(owners[corner], corner) for corner in reversed(order)),
        citadels=_deal_items(random) if options["advanced"] else {},
        deck=tuple(deck),
    )
    leaders.assign(Play(state, random), options.get("leaders", "by-seat"))
    return state


def _turn_order(corners: list[int], random: Random) -> list[int]:
    """Clockwise from the highest roll. Those who tie for it roll again."""
    rivals = corners
    while len(rivals) > 1:
        rolls = {corner: random.roll(DIE) for corner in rivals}
        rivals = [corner for corner in rivals if rolls[corner] == max(rolls.values())]
    first = corners.index(rivals[0])
    return corners[first:] + corners[:first]


def _deal_items(random: Random) -> dict[str, Citadel]:
    items = list(ITEMS)
    random.shuffle(items)
    return {
        place: Citadel(f"citadel-{number}", item)
        for number, (place, item) in enumerate(zip(CITADEL_STARTS, items, strict=True), 1)
    }


def apply(play: Play, move: Move) -> None:
    state = play.state
    question, state.question = state.question, None
    assert question
    _answer(play, question, move)
    while not state.question and not state.result:
        _carry_on(play)


def _answer(play: Play, question: Question, move: Move) -> None:
    dragons = play.state.dragons
    match move["action"]:
        case "fly" | "flee" as how:
            movement.step(play, dragons[move["dragon"]], move["to"], how)
        case "climb" | "descend":
            movement.change_level(play, dragons[move["dragon"]], move["altitude"])
        case "choose_leader":
            leaders.choose(play, move["horde"])
        case "roll":
            turns.roll(play)
        case "end_turn":
            turns.next_turn(play)
        case "attack":
            combat.declare(play, move)
        case "cast":
            spells.cast(play, question.horde, move)
        case "pick_die":
            play.tell("picked", horde=question.horde, points=move["die"])
            turns.keep_dice(play, [move["die"]])
        case "teleport":
            spells.aim_teleport(play, dragons[question.dragon], move["to"])
        case "appear":
            dragon = dragons[question.dragon]
            movement.relocate(play, dragon, question.hex, move["altitude"], "teleport")
        case "push":
            turns.push(play, dragons[question.dragon], move["to"])
        case "use_item":
            damage.use_item(play, dragons[question.dragon], move.get("to"))
        case "pass" if question.phase == "use_item":
            damage.fall(play, dragons[question.dragon], question.damage)


def _carry_on(play: Play) -> None:
    """Resolve the next pending effect, or ask the next question."""
    state = play.state
    if state.casting:
        spells.ask_for_dispel(play)
    elif state.fleeing:
        spells.frighten_next(play)
    elif state.rammed:
        turns.ram_next(play)
    elif state.combat and state.combat.windows:
        _open_window(state, state.combat)
    elif state.combat:
        combat.fight(play, state.combat)
    elif not state.hordes[state.turn.horde].dragons:
        turns.next_turn(play)
    else:
        state.question = Question("move" if state.turn.rolled else "roll", state.turn.horde)


def _open_window(state: State, fight: Combat) -> None:
    window = fight.windows[0]
    state.combat = fight._replace(windows=fight.windows[1:])
    dragon = state.dragons[fight.attacker if window == "attack_spell" else fight.defender]
    if spells.may_cast(state, dragon.colour, dragon.id):
        state.question = Question(window, dragon.colour, dragon.id)
