"""The server, with DragonLance opening in a set position when the round limit names one.

Some decisions come up once in many games. Only the opening is set: the rules and dice are real.
"""

from tests.games.dragonlance.scene import Scene, duel
from wyrmhall.cli import main
from wyrmhall.games.dragonlance import DragonLance
from wyrmhall.games.dragonlance.state import Question, Turn

FIRST_LIMIT = 900


def raid():
    scene = Scene(seats=2, points=12).put("gold-1", "5,0", 5)
    return scene.put("gold-2", "7,-2", 3).put("blue-1", "-4,0", 4)


def homecoming():
    return Scene(seats=2, points=9).put("gold-1", "6,0", 3, lance=True).keep("gold", 2)


def owing():
    """Two dragons must come out of their citadels."""
    scene = Scene(seats=2, advanced=True).put("gold-1", "6,0", 3).put("gold-2", "0,6", 3)
    scene.play("fly", [1], dragon="gold-1", to="5,0").play("fly", [1], dragon="gold-2", to="0,5")
    scene.state.turn = Turn("gold", rolled=True, points=5)
    return scene


def spell_duel():
    scene = Scene(seats=2, points=4, advanced=True, terrain=True).put("gold-1", "7,-3", 9)
    scene.put("blue-1", "7,0", 10, lance=True).give("gold", "fireball", "dispel_magic")
    return scene.give("blue", "globe_of_invulnerability", "haste")


def sorcery():
    scene = Scene(seats=2, points=None).put("gold-1", "3,-1", 8).put("gold-2", "7,0", 5)
    return scene.put("blue-1", "8,0", 5).give("gold", "haste", "passwall", "teleport", "fear")


def _doomed(item):
    """Gold has flown so far that its attack cannot fail."""
    scene = duel("gold", "blue", seats=2, advanced=True)
    scene.state.turn.spent["gold-1"] = 10
    return scene.put("blue-1", "8,0", 8, item=item)


def flute():
    return _doomed("flute_of_wind_dancing")


def staff():
    return _doomed("staff_of_magius")


def rammed():
    scene = Scene("blue", seats=2, points=0, advanced=True)
    scene.put("blue-1", "4,1", 9).put("gold-1", "3,2", 9)
    return scene.next_round()


def toede():
    scene = Scene("green", seats=2, points=None, advanced=True, hordes=3)
    scene.state.turn.dice, scene.state.question = (3, 8), Question("pick_die", "green")
    return scene


SCENES = [raid, homecoming, owing, spell_duel, sorcery, flute, staff, rammed, toede]


def options_for(scene):
    state = scene().state
    return {
        "max_rounds": FIRST_LIMIT + SCENES.index(scene),
        "advanced": state.advanced,
        "terrain": state.terrain,
        "hordes": len(state.hordes) // state.seats,
    }


if __name__ == "__main__":
    deal = DragonLance.setup

    def setup(game, seats, options, random):
        index = options["max_rounds"] - FIRST_LIMIT
        return SCENES[index]().state if index >= 0 else deal(game, seats, options, random)

    DragonLance.setup = setup
    main()
