"""What a redeal must leave alone, and which moves may be taken back."""

import pytest

from tests.games.hero_realms.table import GAME, Table
from wyrmhall.engine.randomness import Random

DECK = ("arkus", "cron", "dagger", "gold", "lys", "rake", "ruby", "spark")


@pytest.fixture
def table():
    table = Table()
    table.me.deck = DECK
    return table


def guesses(table, viewer):
    """Seat 0 as the viewer might imagine it."""
    return [GAME.redeal(table.state, viewer, Random(seed)).players[0] for seed in range(30)]


def certain(table, viewer):
    return set.intersection(*(set(guess.hand) for guess in guesses(table, viewer)))


def test_only_its_owner_knows_a_hand_and_nobody_the_order_of_a_deck(table):
    table.me.hand = ("borg", "profit")
    assert certain(table, 0) == {"borg", "profit"}
    assert certain(table, 1) == certain(table, None) == set()
    assert len({guess.deck for guess in guesses(table, 0)}) > 1


def test_hydra_heads_see_each_others_hands():
    table = Table(4, format="hydra")
    table.me.hand = ("borg",)
    assert GAME.private_view(table.state, 1)["teammate"] == {"seat": 0, "hand": ("borg",)}
    assert (certain(table, 1), certain(table, 2)) == ({"borg"}, set())


def test_a_card_put_on_the_deck_is_remembered_there_and_then_in_the_hand(table):
    table.me.discard = ("borg",)
    table.play("smash-and-grab")
    table.do("recover")
    assert {guess.deck[-1] for guess in guesses(table, 1)} == {"borg"}
    table.end_turns(0)
    assert certain(table, 1) == {"borg"}


def test_a_card_bought_into_the_hand_is_remembered_until_it_is_played(table):
    table.play("profit", "deception")
    table.use("ally", "deception")
    table.do("buy", card="bribe")
    assert certain(table, None) == {"bribe"}
    table.do("play", card="bribe")
    assert certain(table, None) == set()


def test_the_last_cards_of_a_deck_are_known_to_be_in_the_hand_after_a_shuffle(table):
    table.me.deck, table.me.discard = ("borg", "profit"), DECK
    table.end_turns(0)
    assert certain(table, 1) == {"borg", "profit"}


def test_a_discard_is_asked_for_even_when_the_hand_is_all_alike(table):
    table.foe.hand = ("gold",) * 5
    table.play("spark")
    table.end_turns(0)
    assert table.moves(seat=1) == [{"do": "discard", "card": "gold"}]


def test_plays_abilities_gems_and_attacks_can_be_undone(table):
    table.play("borg", "cron", "fire-gem")
    table.field(1, "rayla")
    table.me.hand, table.me.combat = ("elven-gift", "gold"), 4
    refused = [move for move in table.moves() if not GAME.undoable(table.state, 0, move)]
    assert {(move["do"], move.get("card")) for move in refused} == {
        ("end_turn", None), ("buy", "spark"), ("buy", "recruit"),
    }  # fmt: skip


def test_a_move_that_draws_cannot_be_undone(table):
    table.play("arkus", "borg")
    table.me.hand = ("command",)
    assert not table.undoable("play")
    assert not table.undoable("play_all")
    assert not table.undoable("use", card="arkus")
    assert not table.undoable("use_all")


def test_an_offered_draw_can_be_undone_only_if_declined(table):
    table.play("elven-gift")
    assert table.undoable("skip")
    assert not table.undoable("draw")


def test_a_stun_that_lets_fire_bomb_draw_cannot_be_undone_by_either_teammate():
    table = Table(4, format="hydra")
    table.field(2, "cron", "rayla")
    table.play("fire-bomb")
    table.players[1].combat = 4
    assert not table.undoable("stun", card="cron")
    assert not table.undoable("attack_champion", 1, card="rayla")


def test_a_killing_blow_cannot_be_undone(table):
    table.me.combat = 50
    assert not table.undoable("attack")


@pytest.mark.parametrize("preset", GAME.presets[2:] + GAME.presets[:1], ids=lambda p: p.name)
def test_no_undoable_move_of_a_whole_game_turns_up_a_card_or_passes_the_turn(preset):
    seats, random = preset.seats[0], Random(2)
    state = GAME.setup(seats, GAME.resolve_options(seats, preset.options), random)
    caused = set()
    while to_move := GAME.to_move(state):
        seat = random.choice(to_move)
        move = random.choice(GAME.legal_moves(state, seat))
        undoable = GAME.undoable(state, seat, move)
        events = GAME.apply(state, seat, move, random)
        caused.update(event["kind"] for event in events if undoable)
    assert "play" in caused
    assert caused.isdisjoint({"draw", "shuffle", "restock", "turn", "defeat"})
