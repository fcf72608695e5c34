"""The abilities that count something, ask something, or change a later move."""

import pytest

from tests.games.hero_realms.table import Table


@pytest.fixture
def table():
    return Table()


def test_close_ranks_and_recruit_count_champions(table):
    table.field(0, "borg", "cron")
    table.play("close-ranks", "recruit")
    assert (table.me.combat, table.me.health) == (5 + 2 * 2, 50 + 3 + 2)


@pytest.mark.parametrize(
    ("card", "combat"), [("man-at-arms", 2 + 2), ("master-weyan", 3 + 3), ("wolf-shaman", 2 + 2)]
)
def test_a_champion_counts_other_guards_champions_or_wild_cards(table, card, combat):
    table.field(0, card, "borg", "lys", "cron")
    table.play("natures-bounty")
    table.use("expend", card)
    assert table.me.combat == combat


def test_kraka_counts_himself_among_the_champions(table):
    table.field(0, "kraka", "borg")
    table.play("darian")
    table.use("ally", "kraka")
    assert table.me.health == 50 + 2 * 3


@pytest.mark.parametrize(
    ("card", "gain", "total"),
    [
        ("darian", "health", 54),
        ("tithe-priest", "health", 52),
        ("street-thug", "combat", 2),
        ("cult-priest", "combat", 1),
    ],
)
def test_a_champion_offers_a_second_gain_instead_of_its_first(table, card, gain, total):
    table.field(0, card, "cron")
    table.use("expend", card)
    assert len(table.moves()) == 2
    table.do("choose", gain=gain)
    assert table.board(0)[gain] == total
    assert "asked" not in table.board(0)


@pytest.mark.parametrize("card", ["domination", "rally-the-troops"])
def test_a_prepared_champion_expends_again_but_its_ally_ability_stays_used(table, card):
    table.play("cristov", card)
    table.use("expend", "cristov")
    table.use("ally", "cristov")
    table.use("ally", card)
    assert [move["ability"] for move in table.moves("use", card="cristov")] == ["expend"]


def test_the_player_picks_which_expended_champion_to_prepare(table):
    table.field(0, "borg", "cron", "rayla")
    table.use("expend", "borg")
    table.use("expend", "cron")
    table.play("taxation", "rally-the-troops")
    table.use("ally", "rally-the-troops")
    assert [move["card"] for move in table.moves()] == ["borg", "cron"]
    table.do("prepare", card="cron")
    assert [move["card"] for move in table.moves("use", ability="expend")] == ["cron", "rayla"]


@pytest.mark.parametrize("card", ["dark-reward", "death-touch", "life-drain", "the-rot"])
@pytest.mark.parametrize(("victim", "zone"), [("gold", "hand"), ("dagger", "discard")])
def test_a_necros_action_may_sacrifice_one_card_from_hand_or_discard(table, card, victim, zone):
    table.me.hand, table.me.discard = ("gold",), ("dagger",)
    table.play(card)
    assert table.moves()[0] == {"do": "skip"}
    table.do("sacrifice", card=victim, zone=zone)
    assert table.state.sacrificed == (victim,)
    assert getattr(table.me, zone) == ()
    assert "asked" not in table.board(0)


@pytest.mark.parametrize(("card", "combat"), [("krythos", 3), ("lys", 2)])
@pytest.mark.parametrize(("answer", "times"), [("sacrifice", 2), ("skip", 1)])
def test_a_sacrifice_doubles_a_vampires_combat(table, card, combat, answer, times):
    table.me.discard = ("gold",)
    table.field(0, card)
    table.use("expend", card)
    table.do(answer)
    assert table.me.combat == combat * times


@pytest.mark.parametrize("count", [0, 1, 2])
def test_tyrannor_sacrifices_up_to_two_cards(table, count):
    table.me.discard = ("gold",) * 3
    table.field(0, "tyrannor")
    table.use("expend", "tyrannor")
    for answer in (["sacrifice"] * count + ["skip"])[:2]:
        table.do(answer)
    assert table.state.sacrificed == ("gold",) * count
    assert "asked" not in table.board(0)


def test_a_card_sacrificed_by_another_gives_no_bonus(table):
    table.me.discard = ("influence",)
    table.play("dark-reward")
    table.do("sacrifice")
    assert table.me.combat == 0


def test_a_fire_gem_goes_back_to_its_pile_however_it_is_sacrificed(table):
    table.state.fire_gems, table.me.discard = 14, ("fire-gem",)
    table.play("fire-gem", "dark-reward")
    table.do("sacrifice")
    table.use("sacrifice", "fire-gem")
    assert (table.state.fire_gems, table.state.sacrificed) == (16, ())


@pytest.mark.parametrize(("card", "count"), [("elven-gift", 1), ("rampage", 1), ("rampage", 2)])
def test_an_optional_draw_must_be_paid_for_with_as_many_discards(table, card, count):
    table.me.hand = ("dagger", "dagger")
    table.play(card)
    table.do("draw", count=count)
    for _ in range(count):
        assert not table.moves("skip")
        table.do("discard", card="dagger")
    assert (table.me.hand.count("gold"), table.me.discard) == (count, ("dagger",) * count)
    assert "asked" not in table.board(0)


def test_rampage_offers_only_the_draws_that_can_be_made(table):
    table.me.deck = ("gold",)
    table.play("rampage")
    assert table.moves() == [{"do": "skip"}, {"do": "draw", "count": 1}]


def test_grak_may_sift_when_expended_and_must_with_an_ally(table):
    table.play("grak", "cron")
    table.use("expend", "grak")
    table.do("draw")
    table.do("discard")
    table.use("ally", "grak")
    assert table.moves() == [{"do": "discard", "card": "gold"}]


def test_rake_may_stun_for_nothing(table):
    table.field(0, "rake")
    table.field(1, "grak")
    table.use("expend", "rake")
    table.do("stun")
    assert (table.me.combat, table.foe.discard) == (4, ("grak",))


def test_fire_bomb_draws_only_after_its_target_is_chosen(table):
    table.field(1, "cron", "rayla")
    table.play("fire-bomb")
    assert table.me.hand == ()
    assert table.board(0)["asked"] == {
        "kind": "stun", "card": "fire-bomb", "count": 1, "text": "Stun an enemy champion.",
    }  # fmt: skip
    table.do("stun", card="rayla")
    assert (table.me.hand, table.foe.discard) == (("gold",), ("rayla",))


def test_a_step_that_cannot_be_done_does_not_stop_the_rest(table):
    table.play("fire-bomb")
    assert (table.me.combat, table.me.hand) == (8, ("gold",))


def test_smash_and_grab_may_recover_any_card(table):
    table.me.discard = ("borg", "ruby")
    table.play("smash-and-grab")
    assert [move.get("card") for move in table.moves()] == [None, "ruby", "borg"]
    table.do("recover", card="ruby")
    assert (table.me.deck[-1], table.me.discard) == ("ruby", ("borg",))


def test_varrick_must_recover_a_champion(table):
    table.me.discard = ("borg", "ruby", "cron")
    table.field(0, "varrick")
    table.use("expend", "varrick")
    assert [move["card"] for move in table.moves()] == ["borg", "cron"]
    table.do("recover", card="cron")
    assert table.board(0)["deck_top"] == ("cron",)


def promise(table, *cards):
    table.play("profit", *cards)
    for card in cards:
        table.use("ally", card)
    table.me.gold = 20


def test_bribe_waits_for_an_action_and_puts_it_on_the_deck(table):
    promise(table, "bribe")
    table.do("buy", card="borg", to="discard")
    table.do("buy", card="fire-gem", to="discard")
    table.do("buy", card="spark", to="deck_top")
    table.do("buy", card="recruit", to="discard")
    assert table.me.deck[-1] == "spark"


def test_rasmus_puts_any_purchase_on_the_deck(table):
    promise(table, "rasmus")
    table.do("buy", card="fire-gem")
    assert table.me.deck[-1] == "fire-gem"


def test_deception_puts_a_purchase_in_hand(table):
    promise(table, "deception")
    table.do("buy", card="arkus")
    assert table.moves("play", card="arkus")


def test_matching_promises_are_used_up_together_and_the_buyer_picks(table):
    promise(table, "bribe", "deception", "rasmus")
    assert [move["to"] for move in table.moves("buy", card="spark")] == ["deck_top", "hand"]
    table.do("buy", card="spark", to="hand")
    assert {move["to"] for move in table.moves("buy")} == {"discard"}


def test_a_promise_ends_with_the_turn(table):
    promise(table, "rasmus")
    table.end_turns(0)
    assert "next_acquire" not in table.board(0)
