"""A plug-in that release 0.1.0 loaded and played still loads and plays, whatever it declares."""

import pickle
import re
from importlib.metadata import EntryPoint
from pathlib import Path

import httpx
import msgspec
import pytest

from tests.engine.games import Toy
from tests.support.plugins import with_games
from tests.support.servers import Server
from wyrmhall.engine import Game, Options, Playout, Preset, installed_games
from wyrmhall.engine.declaration import flaws_of
from wyrmhall.engine.registry import GROUP, load_entry_point
from wyrmhall.match.catalogue import describe_game
from wyrmhall_client import connect
from wyrmhall_protocol.topics.lobby import GameInfo

RELEASED_NAMES = {
    *("id", "name", "summary", "seats", "shapes", "options_type", "presets", "clock", "version"),
    *("setup", "to_move", "legal_moves", "apply", "public_view", "private_view", "scores"),
    *("result", "redeal", "census", "copy", "undoable", "teams", "think", "complete_options"),
    *("at_version", "resolve_options", "options_schema", "ranks"),
}
NEW_NAMES = {name for name in vars(Game) if not name.startswith("_")} - RELEASED_NAMES


class PlainOptions(msgspec.Struct):
    hand: int = 4
    speed: str = "slow"


class Unusual(Options, frozen=True):
    hand: int = 4
    speed: str = "slow"
    odd: complex | None = None


ODDITIES = {
    "a bad preset": {"presets": (*Toy.presets, Preset("Crowd", (9,), 1))},
    "a preset's seat count": {"presets": (Preset("Pair", 2, 1),)},
    "no presets": {"presets": None},
    "a set of seats": {"seats": {2, 3}},
    "a clock of floats": {"clock": (30e3, 120e3)},
    "no summary": {"summary": None},
    "no shapes": {"shapes": None},
    "options in a plain struct": {"options_type": PlainOptions},
    "options without a schema": {"options_type": Unusual},
    "teams for two alone": {"teams": lambda self, seats, options: {2: [[0], [1]]}[seats]},
    "a lost folder": {"web_folder": Path("/no/such/folder")},
    "a folder of something else": {"web_folder": Path(__file__).parent / "0.1.0"},
    "options for the bot's levels": {"level_options": {"easy": 1}},
    "a flag for each seat": {"knocked_out": lambda self, state: [False, False]},
    **{f"{name} as text": {name: "mine"} for name in NEW_NAMES},
    **{f"{name} as a helper": {name: lambda self: 1} for name in NEW_NAMES},
    **{f"{name} as a property": {name: property(lambda self: "mine")} for name in NEW_NAMES},
}


def load(monkeypatch, kind):
    monkeypatch.setitem(globals(), "Loaded", kind)
    return load_entry_point(EntryPoint("toy", f"{__name__}:Loaded", GROUP))


@pytest.mark.parametrize("oddity", sorted(ODDITIES))
def test_it_is_listed_and_played(monkeypatch, oddity):
    game = load(monkeypatch, type("Odd", (Toy,), ODDITIES[oddity])).at_version(1)
    info = msgspec.json.decode(msgspec.json.encode(describe_game(game)), type=GameInfo)
    assert {preset["name"] for preset in info["presets"]} <= {"Large"}
    assert info.keys().isdisjoint({"web", "level_options", "cooperative"})
    assert (game.standing_questions, game.encoding_type) == ((), None)
    play = Playout(game, 2)
    assert (game.first_mover(play.state), game.knocked_out(play.state)) == (0, ())
    assert len(game.places_so_far(play.state)) == 2
    while play.to_move:
        seat = play.to_move[0]
        move = game.legal_moves(play.state, seat)[0]
        assert game.ends_turn(play.state, seat, move) is False
        game.apply(play.state, seat, move, play.random)
    assert play.result


class Old(Toy):
    """It has a bad preset, has lost its folder, and uses two of the newer names in its rules."""

    presets = (*Toy.presets, Preset("Crowd", (9,), 1))
    web_folder = Path(__file__).parent / "web"
    first_mover = 0

    def ends_turn(self, state):
        return len(state.table) >= 8

    def to_move(self, state):
        return [] if self.ends_turn(state) else [(self.first_mover + len(state.table) // 2) % 2]


class Revised(Old):
    version = 2

    def at_version(self, version):
        return {1: Old(), 2: self}.get(version)


def test_its_earlier_rules_are_mended_too_and_it_can_go_to_another_process(monkeypatch):
    game = pickle.loads(pickle.dumps(load(monkeypatch, Revised)))
    first = game.at_version(1)
    assert (first.version, game.at_version(2), game.at_version(3)) == (1, game, None)
    assert first.first_mover(Playout(first).state) == 0


def test_our_own_games_need_no_mending():
    assert [flaw for game in installed_games().values() for flaw in flaws_of(game, game.id)] == []


async def test_a_node_reports_each_fault_and_plays_the_game(tmp_path):
    env = with_games(tmp_path / "site", {"toy": f"{__name__}:Old"})
    with Server(tmp_path, env=env) as server:
        games = httpx.get(f"{server.url}/api/games").json()["games"]
        [toy] = [game for game in games if game["id"] == "toy"]
        assert [preset["name"] for preset in toy["presets"]] == ["Large"]
        async with connect(server.url, name="Ada") as ada:
            table = await ada.create("toy", 2)
            await table.add_bot("normal")
            await table.play(lambda turn: turn.moves[0])
    for attribute in ("presets", "web_folder", "first_mover", "ends_turn"):
        assert re.search(rf"in spite of a fault: .*plug_ins.py:\d+: `{attribute}`", server.log)
