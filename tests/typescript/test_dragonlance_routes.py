"""Every route that the browser's DragonLance table would light is flown under the real rules."""

import json
import random
import subprocess
from collections import Counter

import msgspec

from tests.games.dragonlance.scene import GAME, Scene
from tests.support.web import WEB
from wyrmhall.engine import Random
from wyrmhall.games.dragonlance.board import COURTYARD, HEXES, TOWER, distance

GAMES = 40
MOVES = 150
EACH_KIND = 10
MOST_POINTS = 5
"""Each point more would nearly double the routes."""
PROPOSE = """
import { readFileSync } from "node:fs";
import { routesOf } from "./routes.mjs";

const propose = ({ board, moves }) =>
  Object.keys(board.dragons).flatMap((id) => routesOf(board, moves, id).map((r) => r.steps));
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(propose)));
"""


def crowded(seed):
    """Dragons scattered among the citadels. Some games have few markers, or overdraw them."""
    pick = random.Random(seed)
    scene = Scene(advanced=True, terrain=True).give("gold", "fear").give("red", "fear")
    state = scene.state
    free = [at for at in HEXES if 2 < distance(at, TOWER) < 7 and at not in state.citadels]
    for name, place in zip(state.dragons, pick.sample(free, len(state.dragons)), strict=True):
        scene.put(name, place, max(3, state.floor(place)))
    scene.put("gold-1", "1,0", 10)
    while seed % 3 == 0 and state.spare_markers() > seed % 5 - 2:
        dragon = pick.choice(list(state.dragons.values()))
        dragon.altitude = min(10, dragon.altitude + 1)
    return state


def kinds(state):
    """What makes a position hard for the client."""
    turn, horde = state.turn, state.members(state.turn.horde)
    owing = [d.place for d in horde if d.place not in ("air", "lair") and d.id not in turn.halted]
    found = {
        "left a citadel": turn.left,
        "in a citadel": "citadel" in owing,
        "on the tower": "tower" in owing,
        "in water": "water" in owing,
        "two owe a step": len(owing) > 1,
        "changed level": turn.trend,
        "crossed twice": any(len(set(edges)) < len(edges) for edges in turn.crossed.values()),
        "few markers": state.spare_markers() < 3,
        "overdrawn markers": state.spare_markers() < 0,
        "closed by Fear": turn.closed,
        "courtyard taken": any(d.hex in COURTYARD for d in horde),
    }
    return [kind for kind, present in found.items() if present], found.keys()


def positions():
    """Some of each kind, from random play that lands, fights and casts Fear whenever it can."""
    seen = Counter()
    for seed in range(GAMES):
        state, pick, dice = crowded(seed), random.Random(seed), Random(seed)
        for _ in range(MOVES):
            if state.result:
                break
            (seat,) = GAME.to_move(state)
            moves = GAME.legal_moves(state, seat)
            present, every = kinds(state)
            flying = state.question.phase == "move" and state.turn.points > 2
            if flying and any(seen[kind] < EACH_KIND for kind in present):
                seen.update(present)
                position = state.copy()
                position.turn.points = min(state.turn.points, MOST_POINTS)
                yield position, seat
            bold = [
                move
                for move in moves
                if move.get("to") in (TOWER, *state.citadels)
                or move["action"] == "attack"
                or (move.get("spell") == "fear" and state.combat)
            ]
            GAME.apply(state, seat, pick.choice(bold or moves), dice)
    assert seen.keys() == set(every)


def short_of_markers():
    """A dragon that must descend to pass a gate, and then has no marker to climb back with."""
    for place, altitude, spare, points in [("3,0", 5, -2, 4), (TOWER, 10, 2, 11)]:
        scene = Scene(points=points).put("gold-1", place, altitude)
        for dragon in [d for d in scene.state.dragons.values() if d.colour != "gold"]:
            if level := min(10, scene.state.spare_markers() - spare):
                scene.put(dragon.id, dragon.hex, level)
        yield scene.keep("gold", 1).state, scene.seat


def proposed(folder, found):
    source = WEB / "app/src/games/dragonlance/routes.ts"
    bundle = [WEB / "node_modules/.bin/rolldown", source, "--file", folder / "routes.mjs"]
    subprocess.run(bundle, check=True, capture_output=True)
    views = [
        {"board": GAME.public_view(state), "moves": GAME.legal_moves(state, seat)}
        for state, seat in found
    ]
    command = ["node", "--input-type=module", "--eval", PROPOSE]
    return json.loads(
        subprocess.check_output(command, cwd=folder, input=msgspec.json.encode(views))
    )


def test_every_lit_route_can_be_flown(tmp_path):
    found = [*positions(), *short_of_markers()]
    longest = 0
    for (start, seat), routes in zip(found, proposed(tmp_path, found), strict=True):
        # Routes come nearest first, and each is an earlier one with one more step.
        reached = {"[]": (start, GAME.legal_moves(start, seat))}
        for steps in routes:
            before, listed = reached[json.dumps(steps[:-1])]
            assert steps[-1] in listed, f"{steps} where {kinds(start)[0]}"
            after = before.copy()
            GAME.apply(after, seat, steps[-1], Random(0))
            reached[json.dumps(steps)] = after, GAME.legal_moves(after, seat)
            longest = max(longest, len(steps))
    assert longest > MOST_POINTS
