"""A turn of the two-player game, and the game's end."""

import pytest

from tests.games.hero_realms.table import GAME, Table


@pytest.fixture
def table():
    return Table()


def test_the_default_move_ends_the_turn_which_discards_prepares_and_draws_five(table):
    table.play("ruby", "borg")
    table.use("expend", "borg")
    table.me.hand = ("dagger",)
    assert table.moves()[0] == {"do": "end_turn"}
    table.end_turns(0)
    me = table.board(0)
    assert (me["gold"], me["combat"], me["hand"], me["discard"]) == (0, 0, 5, ("ruby", "dagger"))
    assert me["play"] == {"borg.1": {"card": "borg", "order": 0, "expended": False}}
    assert GAME.to_move(table.state) == [1]


def test_the_discard_pile_is_shuffled_only_when_a_draw_finds_the_deck_empty(table):
    table.me.deck, table.me.discard = ("gold",) * 5, ("ruby",)
    table.end_turns(0, 1)
    assert (table.me.deck, table.me.discard) == ((), ("ruby",))
    table.play("word-of-power")
    assert table.me.hand == ("gold",) * 5 + ("ruby",)


def test_a_purchase_costs_gold_goes_to_the_discard_pile_and_is_replaced(table):
    table.me.gold, table.state.market_deck = 3, ("cron", "lys")
    assert [move["card"] for move in table.moves("buy")] == [
        "spark", "bribe", "recruit", "fire-gem",
    ]  # fmt: skip
    assert table.do("buy", card="recruit") == [
        {"kind": "buy", "seat": 0, "card": "recruit", "to": "discard", "cost": 2, "slot": 2},
        {"kind": "restock", "slot": 2, "card": "lys"},
    ]
    assert (table.me.gold, table.me.health, table.me.discard) == (1, 50, ("recruit",))


def test_an_empty_market_deck_leaves_the_slot_empty(table):
    table.me.gold, table.state.market_deck = 1, ()
    table.do("buy", card="spark")
    assert list(table.board()["market"]) == ["1", "2", "3", "4"]


def test_fire_gems_run_out(table):
    table.me.gold, table.state.fire_gems = 4, 1
    table.do("buy", card="fire-gem")
    assert table.me.gold == 2
    assert not table.moves("buy", card="fire-gem")


def test_a_lone_opponent_is_attacked_with_the_whole_pool(table):
    table.me.combat = 7
    assert table.moves("attack") == [{"do": "attack", "target": 1, "amount": 7}]
    table.do("attack")
    assert (table.me.combat, table.foe.health) == (0, 43)


def test_a_champion_is_attacked_only_when_that_stuns_it_and_for_its_defense(table):
    table.field(1, "rayla", "cron")
    table.me.combat = 5
    table.do("attack_champion")
    assert (table.me.combat, table.foe.discard) == (1, ("rayla",))


def test_guards_cover_their_owner_and_other_champions_but_not_each_other(table):
    table.field(1, "rayla", "borg", "myros")
    table.me.combat = 20
    assert [move["card"] for move in table.moves("attack_champion")] == ["borg", "myros"]
    table.do("attack_champion", card="borg")
    assert not table.moves("attack")
    table.do("attack_champion", card="myros")
    assert table.moves("attack")
    assert table.moves("attack_champion", card="rayla")


def test_an_expended_guard_covers_nothing(table):
    table.play("borg")
    assert table.board(0)["guarded"]
    table.use("expend", "borg")
    assert not table.board(0)["guarded"]


def test_guards_also_cover_champions_from_abilities(table):
    table.field(1, "rayla", "borg", "myros")
    table.play("fire-bomb")
    assert [move["card"] for move in table.moves()] == ["borg", "myros"]


def test_forced_discards_pass_guards_and_are_chosen_when_the_victims_turn_begins(table):
    table.field(1, "borg")
    table.foe.hand = ("arkus", "gold", "ruby")
    table.play("spark", "spark")
    assert (GAME.to_move(table.state), table.board(1)["must_discard"]) == ([0], 2)
    table.end_turns(0)
    assert [move["card"] for move in table.moves(seat=1)] == ["gold", "ruby", "arkus"]
    table.do("discard", 1, card="gold")
    table.do("discard", 1, card="arkus")
    assert table.moves("play", 1) == [{"do": "play", "card": "ruby"}]


def test_discards_beyond_the_hand_are_forgiven(table):
    table.foe.hand = ("gold",)
    table.play("spark", "spark")
    table.end_turns(0)
    table.do("discard", 1)
    table.end_turns(1, 0)
    assert len(table.foe.hand) == 5
    assert "asked" not in table.board(1)


def test_a_card_of_another_faction_or_of_none_is_no_ally(table):
    table.play("taxation", "profit", "gold", "gold")
    assert not table.moves("use")


def test_an_ally_ability_stays_unlocked_after_the_ally_has_gone(table):
    table.play("dark-energy", "influence")
    table.use("sacrifice", "influence")
    assert table.moves("use", ability="ally", card="dark-energy")


def test_an_ally_ability_goes_with_its_own_card(table):
    table.play("taxation", "word-of-power")
    table.use("sacrifice", "word-of-power")
    assert [move["card"] for move in table.moves("use")] == ["taxation"]


def test_champions_that_stay_in_play_are_allies_again_each_turn(table):
    table.play("dire-wolf", "wolf-shaman", "myros", "profit")
    table.use("ally", "dire-wolf")
    table.end_turns(0, 1)
    assert [move["card"] for move in table.moves("use", ability="ally")] == ["dire-wolf"]


def test_play_all_puts_champions_first_and_leaves_choices_and_drawn_cards(table):
    table.me.hand = ("close-ranks", "command", "death-touch", "rake", "spark")
    table.do("play_all", cards=["rake", "close-ranks", "command", "spark"])
    assert table.me.combat == (5 + 2) + 3 + 3
    assert table.me.hand == ("death-touch", "gold")


def test_play_all_leaves_a_forced_discard_that_has_several_targets():
    table = Table(3)
    table.me.hand = ("gold", "spark")
    assert table.moves("play_all") == [{"do": "play_all", "cards": ["gold"]}]


def test_use_all_leaves_choices_and_sacrifices(table):
    table.play("dire-wolf", "cron", "street-thug", "fire-gem")
    table.do("use_all")
    assert (table.me.combat, table.me.hand) == (3 + 4 + 5, ("gold",))
    assert [move["card"] for move in table.moves("use")] == ["street-thug", "fire-gem"]


def test_the_last_player_standing_wins(table):
    table.me.combat = 60
    table.do("attack")
    assert GAME.result(table.state).winners == [0]
    assert (GAME.scores(table.state), GAME.to_move(table.state)) == ([50, 0], [])


@pytest.mark.parametrize(("health", "winners"), [(49, [1]), (50, [0, 1]), (51, [0])])
def test_after_the_last_round_most_health_wins_and_ties_share(health, winners):
    table = Table(max_rounds=2)
    table.me.health = health
    table.end_turns(0, 1, 0)
    assert GAME.result(table.state) is None
    table.end_turns(1)
    assert GAME.result(table.state).winners == winners
