import pytest

from tests.games.hero_realms.table import GAME, Table, deal
from wyrmhall.engine.game import SetupError

HUNTS = ["hunter-first-blood", "hunter-last-standing"]


@pytest.mark.parametrize(
    ("format", "hands", "health"),
    [
        ("free-for-all", [3, 5], [50] * 2),
        ("free-for-all", [3, 4, 5, 5], [50] * 4),
        ("hunter-first-blood", [3, 4, 5], [50] * 3),
        ("hunter-last-standing", [3, 4, 5, 5, 5, 5], [50] * 6),
        ("hydra", [3, 3, 5, 5], [75] * 4),
        ("emperor", [3, 3, 3, 5, 5, 5], [50, 60, 50, 50, 60, 50]),
    ],
)
def test_any_side_may_start_and_it_gets_the_smaller_hands(format, hands, health):
    starters = set()
    for seed in range(40):
        state = deal(len(hands), seed, format=format)
        first = GAME.to_move(state)[0]
        sizes = [len(player.hand) for player in state.players]
        assert sizes[first:] + sizes[:first] == hands
        assert GAME.scores(state) == health
        starters.update(GAME.to_move(state))
    assert len(starters) == len(hands)


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        (7, {}, "2, 3, 4, 5, 6 seats"),
        (2, {"format": "hunter-first-blood"}, "takes 3, 4, 5, 6 seats, not 2"),
        (6, {"format": "hydra"}, "takes 4 seats"),
        (4, {"format": "emperor"}, "takes 6 seats"),
        (2, {"format": "raid"}, "hydra"),
        (2, {"max_rounds": 0}, "1 to 500"),
    ],
)
def test_bad_options_are_refused_with_what_is_allowed(seats, options, message):
    with pytest.raises(SetupError, match=message):
        GAME.resolve_options(seats, options)


def test_with_several_players_open_an_attack_is_for_everything_or_for_one():
    table = Table(3)
    table.me.combat = 4
    blows = [(move["target"], move["amount"]) for move in table.moves("attack")]
    assert blows == [(1, 4), (1, 1), (2, 4), (2, 1)]
    table.field(1, "borg")
    assert table.moves("attack") == [{"do": "attack", "target": 2, "amount": 4}]


@pytest.mark.parametrize(
    ("seats", "options", "target", "health", "amounts"),
    [
        (3, {}, 1, 4, [9, 4, 1]),
        (3, {}, 1, 1, [9, 1]),
        (3, {}, 1, 9, [9, 1]),
        (3, {"format": "hunter-last-standing"}, 1, 4, [9, 4]),
        (6, {"format": "emperor"}, 3, 4, [9, 4]),
        (2, {}, 1, 4, [9]),
        (3, {"format": "hunter-first-blood"}, 1, 4, [9]),
        (4, {"format": "hydra"}, 2, 4, [9, 1]),
        (3, {"version": 1}, 1, 4, [9, 1]),
        (3, {"version": 1, "format": "hunter-last-standing"}, 1, 4, [9]),
    ],
)
def test_an_exactly_lethal_attack_is_offered_if_the_game_would_go_on(
    seats, options, target, health, amounts
):
    table = Table(seats, **options)
    table.me.combat = 9
    table.state.change_health(table.players[target], health - table.players[target].health)
    assert [move["amount"] for move in table.moves("attack", target=target)] == amounts


@pytest.mark.parametrize(("seats", "format"), [(3, "hunter-last-standing"), (6, "emperor")])
def test_surplus_combat_reaches_the_next_target_and_the_last_blow_takes_it_all(seats, format):
    table = Table(seats, format=format)
    first, last = table.players[seats // 2 : seats // 2 + 2]
    table.me.combat, first.health, last.health = 9, 4, 2
    table.do("attack", amount=4)
    assert table.moves("attack") == [{"do": "attack", "target": last.seat, "amount": 5}]


def test_only_the_released_versions_of_the_rules_exist():
    assert [GAME.at_version(version).version for version in (1, 2)] == [1, 2]
    assert GAME.at_version(0) is GAME.at_version(3) is None


def test_the_player_picks_who_must_discard():
    table = Table(3)
    table.play("spark")
    table.do("force_discard", target=2)
    assert [player.must_discard for player in table.players] == [0, 0, 1]


def test_the_defeated_leave_the_table_and_rank_by_how_long_they_lasted():
    table = Table(3)
    table.field(1, "cron")
    table.defeat(1)
    assert (table.board(1)["status"], table.board(1)["play"]) == ("out", {})
    table.end_turns(0)
    table.defeat(0, seat=2)
    assert GAME.result(table.state).ranks == [2, 3, 1]


def test_rounds_are_still_counted_when_the_starting_player_is_out():
    table = Table(3)
    table.end_turns(0)
    table.defeat(0, seat=1)
    table.end_turns(1, 2)
    assert (table.board()["round"], GAME.to_move(table.state)) == (2, [1])


@pytest.mark.parametrize("format", HUNTS)
def test_a_hunter_reaches_the_left_player_and_both_neighbours_champions(format):
    table = Table(4, format=format)
    for seat in (1, 2, 3):
        table.field(seat, "cron")
    table.play("elven-curse")
    assert [player.must_discard for player in table.players] == [0, 1, 0, 0]
    assert (table.targets("attack"), table.targets("attack_champion")) == ([1], [1, 3])
    table.play("fire-bomb")
    assert table.targets("stun") == [1, 3]


def test_first_blood_goes_to_the_victims_right_hand_neighbour():
    table = Table(4, format="hunter-first-blood")
    table.defeat(1)
    assert GAME.result(table.state).winners == [0]


def test_a_kill_earns_a_hunter_ten_health_a_card_and_the_next_prey():
    table = Table(4, format="hunter-last-standing")
    table.defeat(1)
    assert (table.me.health, table.me.hand) == (60, ("gold",))
    assert (table.board(0)["prey"], table.board(2)["rivals"]) == ((2,), (0, 3))


@pytest.fixture
def hydra():
    return Table(4, format="hydra")


def test_hydra_heads_act_together_and_their_pools_last_until_both_have_ended(hydra):
    assert GAME.to_move(hydra.state) == [0, 1]
    hydra.play("ruby")
    hydra.end_turns(0)
    assert (GAME.to_move(hydra.state), hydra.board(0)["status"]) == ([1], "done")
    hydra.do("buy", 1, card="recruit")
    hydra.end_turns(1)
    assert GAME.to_move(hydra.state) == [2, 3]
    assert [len(player.hand) for player in hydra.players[:2]] == [5, 5]


def test_a_hydra_shares_its_health_and_falls_as_one(hydra):
    hydra.play("command")
    hydra.do("attack", target=3, amount=3)
    assert GAME.scores(hydra.state) == [79, 79, 72, 72]
    hydra.defeat(2)
    assert GAME.result(hydra.state).winners == [0, 1]
    assert GAME.teams(4, {"format": "hydra"}) == [[0, 1], [2, 3]]


@pytest.mark.parametrize(("pool", "do"), [("gold", "buy"), ("combat", "attack_champion")])
@pytest.mark.parametrize("share", [True, False])
def test_a_teammate_makes_up_what_one_pool_cannot_pay_if_the_table_allows(pool, do, share):
    table = Table(4, format="hydra", share_pools=share)
    table.field(2, "borg")
    for head in table.players[:2]:
        setattr(head, pool, 4)
    assert bool(table.moves(do, card="borg")) == share
    if share:
        assert table.do(do, card="borg")[0]["borrowed"] == 2
        assert (table.board(0)[pool], table.board(1)[pool]) == (0, 2)


def test_a_teammates_combat_is_not_lent_for_an_attack_on_a_player(hydra):
    hydra.players[1].combat = 5
    assert not hydra.moves("attack")


def test_teammates_are_not_allies(hydra):
    hydra.play("taxation", seat=1)
    hydra.play("recruit")
    assert not hydra.moves("use")


def test_a_guard_covers_the_whole_hydra(hydra):
    hydra.field(2, "borg")
    hydra.field(3, "rayla")
    hydra.me.combat = 10
    assert (hydra.targets("attack"), hydra.targets("attack_champion")) == ([], [2])


def test_an_ability_goes_on_when_a_teammate_takes_one_of_its_two_targets(hydra):
    hydra.field(2, "cron", "rayla")
    hydra.play("fire-bomb")
    hydra.players[1].combat = 4
    hydra.do("attack_champion", 1, card="rayla")
    assert (hydra.players[2].play, hydra.me.hand) == ({}, ("gold",))


@pytest.fixture
def empire():
    return Table(6, format="emperor")


def test_emperor_uses_two_sets_and_one_market():
    board = GAME.public_view(deal(6, format="emperor"))
    assert (len(board["market"]), board["market_deck"], board["fire_gems"]) == (5, 155, 32)


@pytest.mark.parametrize(("seat", "reach"), [(0, [3]), (1, [3, 4, 5]), (2, [5])])
def test_commanders_reach_their_opposite_and_emperors_any_enemy(empire, seat, reach):
    for enemy in (3, 4, 5):
        empire.field(enemy, "cron")
    empire.players[seat].combat = 6
    assert empire.targets("attack", seat) == empire.targets("attack_champion", seat) == reach


def test_an_emperors_team_acts_together_with_separate_pools_guards_and_hands(empire):
    empire.play("ruby", "borg", seat=1)
    assert GAME.to_move(empire.state) == [0, 1, 2]
    assert not empire.moves("buy")
    assert [empire.board(seat)["guarded"] for seat in (0, 1, 2)] == [False, True, False]
    assert "teammate" not in GAME.private_view(empire.state, 0)


def test_a_commander_whose_opposite_has_fallen_turns_on_the_emperor(empire):
    empire.defeat(3)
    empire.me.combat = 2
    assert empire.targets("attack") == [4]


@pytest.mark.parametrize(
    ("answer", "inherited"),
    [({"do": "skip"}, ()), ({"do": "bequeath", "card": "cron"}, ("cron",))],
)
def test_the_turn_waits_for_a_fallen_commander_to_leave_a_card_or_none(empire, answer, inherited):
    empire.field(3, "cron")
    empire.players[3].hand = ("spark",)
    empire.defeat(3)
    assert [move.get("card") for move in empire.moves(seat=3)] == [None, "gold", "spark", "cron"]
    empire.end_turns(0, 1, 2)
    assert GAME.to_move(empire.state) == [3]
    empire.do(seat=3, **answer)
    assert (empire.players[4].discard, GAME.to_move(empire.state)) == (inherited, [4, 5])


def test_a_team_loses_with_its_emperor_and_the_fallen_share_a_win(empire):
    empire.defeat(3)
    empire.do("skip", 3)
    empire.end_turns(0, 1, 2)
    empire.defeat(1, seat=4)
    assert GAME.result(empire.state).winners == [3, 4, 5]


def test_at_the_round_limit_a_teams_health_is_summed():
    table = Table(6, format="emperor", max_rounds=1)
    table.players[1].health, table.players[3].health, table.players[5].health = 45, 40, 40
    table.end_turns(0, 1, 2, 3, 4, 5)
    assert GAME.result(table.state).winners == [0, 1, 2]
