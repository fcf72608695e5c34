"""What the seats and the spectators see."""

from wyrmhall.games.dragon_arena import shapes
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.moves import as_move
from wyrmhall.games.dragon_arena.prospects import prospects
from wyrmhall.games.dragon_arena.state import Side, State


def board(state: State) -> shapes.Board:
    arena = BATTLE.arenas[state.arena]
    return {
        "arena": {"id": state.arena, "name": arena.name, "text": arena.text},
        "phase": state.phase,
        "round": state.round,
        "last_round": BATTLE.rounds,
        "team_size": state.team_size,
        "sides": {str(seat): _side(state, seat) for seat in (0, 1)},
    }


def private(state: State, seat: int) -> shapes.Private:
    side = state.sides[seat]
    view = shapes.Private(picks=list(side.picks))
    if side.sealed is not None:
        view["sealed"] = as_move(side.sealed)
    return view


def _side(state: State, seat: int) -> shapes.Side:
    side = state.sides[seat]
    view = shapes.Side(
        dragons={str(dragon): _dragon(state, side, dragon) for dragon in range(len(side.dragons))},
        left=state.team_size - side.fallen(),
        history=list(side.history),
    )
    if side.artifact is not None:
        artifact = ARTIFACTS[side.artifact]
        view["artifact"] = {
            "id": side.artifact,
            "name": artifact.name,
            "gain": artifact.gain,
            "price": artifact.price,
            "lent": side.artifact_lent,
        }
    if state.phase != "pick":
        view["fighter"] = side.fighter
    if state.phase == "fight":
        view["prospects"] = prospects(state, seat)
    return view


def _dragon(state: State, side: Side, number: int) -> shapes.ShownDragon:
    stance = side.dragons[number]
    fighter, dragon = stance.fighter, stance.fighter.dragon
    species = SPECIES[dragon.species]
    return {
        "name": dragon.name or species.name,
        "species": dragon.species,
        "species_name": species.name,
        "element": species.element,
        "beats": BATTLE.beats[species.element],
        "rare": species.rare,
        "age": dragon.age,
        "looks": dragon.looks,
        "lent": fighter.lent,
        "trait": {"name": species.trait_name, "text": species.trait},
        "max_health": fighter.max_health,
        "claw": fighter.claw,
        "breath": fighter.breath,
        "health": stance.health,
        "embers": stance.embers,
        "max_embers": fighter.max_embers,
        "status": _status(state, side, number),
    }


def _status(state: State, side: Side, dragon: int) -> shapes.Status:
    if dragon in side.seen:
        if side.dragons[dragon].health <= 0:
            return "out"
        return "fighting" if dragon == side.fighter else "resting"
    if state.phase == "over":
        return "resting" if dragon in side.picks else "unpicked"
    return "unpicked" if len(side.seen) == state.team_size else "unseen"
