"""Casting a card, the window for Dispel, and what each spell does."""

from wyrmhall.engine import Move
from wyrmhall.games.dragonlance import cards, damage, flight, movement, turns
from wyrmhall.games.dragonlance.board import NEIGHBOURS, OPEN, TOWER, Hex
from wyrmhall.games.dragonlance.components import CEILING, DIE
from wyrmhall.games.dragonlance.state import Casting, Combat, Dragon, Play, Question, State


def may_cast(state: State, colour: str, dragon: str = "") -> bool:
    """Whether the horde may cast now. It uses only public facts, so asking reveals no card."""
    return bool(
        state.hordes[colour].hand and state.casts_left(colour) and dragon not in state.turn.casters
    )


def cast(play: Play, colour: str, move: Move) -> None:
    state, turn = play.state, play.state.turn
    where = {key: move[key] for key in ("dragon", "to") if key in move}
    play.tell("cast", horde=colour, spell=move["spell"], **where)
    state.casting += (Casting(colour, move["spell"], **where),)
    turn.casts[colour] = turn.casts.get(colour, 0) + 1
    if "dragon" in move:
        turn.casters += (move["dragon"],)
    cards.take_from_hand(play, colour, move["spell"])
    order, seat = list(state.hordes), state.hordes[colour].seat
    clockwise = order[order.index(colour) :] + order[: order.index(colour)]
    state.dispellers = tuple(other for other in clockwise if state.hordes[other].seat != seat)


def ask_for_dispel(play: Play) -> None:
    """Ask the next horde, or settle the spell when everyone has passed."""
    state = play.state
    if not state.dispellers:
        _settle(play)
        return
    colour, state.dispellers = state.dispellers[0], state.dispellers[1:]
    if may_cast(state, colour):
        state.question = Question("dispel", colour)


def _settle(play: Play) -> None:
    state = play.state
    chain, state.casting = state.casting, ()
    # The last card stands and cancels the one before, so every second card from the end works.
    for depth, casting in enumerate(reversed(chain)):
        play.tell("dispelled" if depth % 2 else "took_effect", **describe(casting))
    cards.discard(play, (casting.spell for casting in chain))
    if len(chain) % 2:
        _take_effect(play, chain[0])


def describe(casting: Casting) -> dict[str, str]:
    return {key: value for key, value in casting._asdict().items() if value}


def _take_effect(play: Play, casting: Casting) -> None:
    state, combat = play.state, play.state.combat
    match casting.spell:
        case "haste":
            turns.roll(play, haste=True)
        case "passwall":
            movement.step(play, state.dragons[casting.dragon], casting.to, "passwall")
        case "teleport":
            state.question = Question("teleport_hex", casting.horde, casting.dragon)
        case "fear":
            caster = state.dragons[casting.dragon]
            if combat:
                _repel(play, combat, caster)
            _frighten(state, caster)
        case spell if combat and casting.dragon == combat.attacker:
            state.combat = combat._replace(attack_spell=spell)
        case spell if combat:
            state.combat = combat._replace(defence_spell=spell)


def _repel(play: Play, combat: Combat, caster: Dragon) -> None:
    state = play.state
    state.turn.closed = tuple(dict.fromkeys(state.turn.closed + NEIGHBOURS[caster.hex]))
    if combat.attacker != state.lancer:
        state.combat = None
        play.tell("repelled", dragon=combat.attacker, target=combat.defender)


def _frighten(state: State, caster: Dragon) -> None:
    near = [state.occupant[place] for place in OPEN[caster.hex] if place in state.occupant]
    state.feared = caster.hex
    state.fleeing = tuple(
        name for name in near if name != state.lancer and state.dragons[name].place == "air"
    )


def frighten_next(play: Play) -> None:
    state = play.state
    dragon, state.fleeing = state.dragons[state.fleeing[0]], state.fleeing[1:]
    if flight.refuges(state, dragon):
        state.question = Question("flee", dragon.colour, dragon.id)
    else:
        damage.hit(play, dragon, "fear", play.random.roll(DIE))


def aim_teleport(play: Play, dragon: Dragon, to: Hex) -> None:
    if to == TOWER:
        movement.relocate(play, dragon, TOWER, CEILING, "teleport")
    else:
        play.state.question = Question("teleport_altitude", dragon.colour, dragon.id, to)
