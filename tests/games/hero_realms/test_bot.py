import pytest

from tests.games.hero_realms.table import GAME, Table
from wyrmhall.engine.bots import choose_move
from wyrmhall.engine.randomness import Random

pytestmark = pytest.mark.parametrize("level", ["normal", "hard"])


def take_turn(table, level):
    while 0 in GAME.to_move(table.state):
        table.do(**choose_move(GAME, table.state, 0, level, Random(0)))


def test_a_bot_finds_a_win_that_needs_a_sacrifice_and_ignores_a_champion(level):
    table = Table()
    table.me.hand, table.foe.health = ("hit-job", "influence"), 7
    table.field(1, "myros", "rayla")
    take_turn(table, level)
    assert GAME.result(table.state).winners == [0]


def test_a_bot_strikes_the_winning_blow_before_it_plays_or_buys(level):
    table = Table()
    table.me.hand, table.me.gold, table.me.combat, table.foe.health = ("ruby",), 8, 5, 5
    table.do(**choose_move(GAME, table.state, 0, level, Random(0)))
    assert GAME.result(table.state).winners == [0]


def test_a_bot_spends_only_what_a_kill_needs_and_the_rest_on_its_next_prey(level):
    table = Table(3, format="hunter-last-standing")
    table.me.combat, table.players[1].health = 9, 4
    take_turn(table, level)
    assert GAME.scores(table.state) == [60, 0, 45]


@pytest.mark.parametrize(("discard", "gone"), [(("arkus", "gold"), ("gold",)), (("arkus",), ())])
def test_a_bot_sacrifices_starting_cards_only(level, discard, gone):
    table = Table()
    table.me.hand, table.me.discard = ("death-touch",), discard
    take_turn(table, level)
    assert table.state.sacrificed == gone


def test_a_bot_spends_a_teammates_gold_only_once_they_are_done(level):
    for done, left in ((False, 8), (True, 0)):
        table = Table(4, format="hydra")
        table.state.market, table.state.fire_gems = ("arkus", "", "", "", ""), 0
        table.players[1].gold = 8
        if done:
            table.end_turns(1)
        table.do(**choose_move(GAME, table.state, 0, level, Random(0)))
        assert table.players[1].gold == left


@pytest.mark.parametrize("preset", GAME.presets[2:] + GAME.presets[:1], ids=lambda p: p.name)
def test_bots_fight_every_format_to_a_finish(level, preset):
    seats, random = preset.seats[-1], Random(1)
    state = GAME.setup(seats, GAME.resolve_options(seats, preset.options), random)
    while to_move := GAME.to_move(state):
        seat = random.choice(to_move)
        move = GAME.think(state, seat, level, random)
        assert move in GAME.legal_moves(state, seat)
        GAME.apply(state, seat, move, random)
    assert 0 in GAME.scores(state)
