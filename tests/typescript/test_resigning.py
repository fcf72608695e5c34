"""The browser's resign dialog, held to what the server does in many random situations."""

import json
import os
import random
import shutil
import subprocess

import pytest

from tests.match.matches import started
from tests.support.web import WEB
from wyrmhall.match import claims
from wyrmhall.match.viewpoint import Viewpoint
from wyrmhall.match.views import Views
from wyrmhall_protocol import entries
from wyrmhall_protocol.fields import Clock
from wyrmhall_protocol.topics import play

MATCHES = 2000
SETUPS = [
    ("dragonheart", 2, {}),
    ("dragons-breath", 3, {}),
    ("hero-realms", 3, {}),
    ("hero-realms", 4, {}),
    ("hero-realms", 4, {"format": "hydra"}),
]
FORETELL = """
import { json } from "node:stream/consumers";
import { runnerImport } from "vite";
const { module } = await runnerImport("./app/src/features/play/leaving.ts");
const fates = (await json(process.stdin)).map(({ events, ...situation }) =>
  module.fateOf({ ...situation, timedOut: module.timedOutIn(situation.table, events) }),
);
console.log(JSON.stringify(fates));
"""
PROMISED = {
    "calledOff": {"called off"},
    "goesOn": {"goes on"},
    "outGoesOn": {"goes on"},
    "outEnds": {"won", "lost", "no winner"},
    "noResult": {"no winner"},
    "win": {"won"},
    "leftToo": {"won", "lost", "no winner"},
    "lose": {"lost"},
    "loseUnlessLeft": {"lost", "no winner"},
}
"""What each of the dialog's sentences allows. No game here has only one team."""


def wander(match, chance, away):
    """Have players move, time out, leave, come back, resign and be knocked out."""
    for _ in range(chance.randrange(8)):
        present = [seat for seat in match.seat_of.values() if seat not in match.resigned]
        seat, mover, roll = chance.choice(present), match.asked[0], chance.random()
        if roll < 0.2:
            entry = entries.Resigned(seat)
        elif roll < 0.4:
            stood_in = match.seats[seat].bot
            entry = entries.Reclaimed(seat) if stood_in else entries.HandedOver(seat, "normal")
        elif roll < 0.55 and match.game.id == "hero-realms":
            knock_out(match, chance)
            continue
        else:
            by = "bot" if match.seats[mover].bot else chance.choice(["clock", "clock", None])
            move = dict(match.play.legal_moves(mover)[0])
            entry = entries.Moved(mover, match.n[mover], move, by)
        match.extend(entry, away)
        if match.result:
            return


def knock_out(match, chance):
    """Fell a waiting player without the hundreds of moves, if two sides would remain."""
    state = match.play.state
    standing = [seat for seat in range(match.created.size) if seat not in state.fallen]
    if len(match.teams) == match.created.size and len(standing) > 2:
        seat = chance.choice([seat for seat in standing if seat not in match.asked])
        state.players[seat].health = 0
        state.fallen += (seat,)


def resign(match, chance, away):
    """What a player's page knows, and what then comes of their resigning."""
    own = chance.choice([seat for seat in match.seat_of.values() if seat not in match.resigned])
    away = away - {own}
    overdue = away & (claims.awaited(match) | claims.played_for(match))
    due = chance.random() < 0.3
    absentees = claims.Absentees(frozenset(overdue), frozenset(away)) if due else claims.Absentees()
    snapshot = Views(match).snapshot(Viewpoint(own), None)
    situation = {
        "table": snapshot["public"] | {"board": {}},
        "events": snapshot["events"],
        "own": own,
        "knockedOut": list(match.game.knocked_out(match.play.state)),
        "claims": claims.outcomes(match, own, absentees),
    }
    entry, _ = claims.resign(match, match.seats[own].user, play.Resign(1, "t"), absentees)
    match.extend(entry, away)
    return situation, outcome(match.result, own)


def outcome(result, own):
    if result is None:
        return "goes on"
    if result["reason"] == claims.CALLED_OFF:
        return "called off"
    if not result["winners"]:
        return "no winner"
    return "won" if own in result["winners"] else "lost"


def resignations():
    for seed in range(MATCHES):
        chance = random.Random(seed)
        game, size, options = chance.choice(SETUPS)
        people = chance.choice([size, size, chance.randint(1, size)])
        match = started(game, size, options, people=people, clock=Clock(10_000, 0))
        away = {seat for seat in range(people) if chance.random() < 0.4}
        wander(match, chance, away)
        if not match.result:
            yield resign(match, chance, away)


def test_the_resign_dialog_foretells_what_the_server_does():
    if not (shutil.which("node") and (WEB / "node_modules").is_dir()):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("it needs Node, and `npm ci` in clients/web")
    situations, outcomes = zip(*resignations(), strict=True)
    command = ["node", "--input-type=module", "--eval", FORETELL]
    given = json.dumps(situations)
    fates = json.loads(subprocess.check_output(command, cwd=WEB, input=given, text=True))

    told = zip(fates, outcomes, situations, strict=True)
    untrue = {(fate, came): seen for fate, came, seen in told if came not in PROMISED[fate]}
    assert not untrue, json.dumps(list(untrue.items()))
    assert set(fates) == set(PROMISED)
