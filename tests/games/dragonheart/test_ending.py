"""What the views say about the end of the game."""

from tests.games.dragonheart.positions import GAME, play, position
from wyrmhall.engine import Random


def tried_endings(state):
    """The moves that trigger the end, found by playing each on a copy."""
    for move in GAME.legal_moves(state, state.turn):
        last = GAME.apply(GAME.copy(state), state.turn, move, Random(0))[-1]
        if last["kind"] == "last_turn":
            yield {"move": move, "cause": last["cause"]}


def warnings(state, seat):
    return GAME.private_view(state, seat).get("ending", [])


def test_only_the_mover_is_warned_and_of_exactly_the_moves_that_trigger_the_end():
    causes = set()
    for seed in range(30):
        random = Random(seed)
        state = GAME.setup(2, {}, random)
        while not state.over:
            assert warnings(state, state.turn) == list(tried_endings(state))
            assert warnings(state, 1 - state.turn) == []
            causes |= {each["cause"] for each in warnings(state, state.turn)}
            moves = GAME.legal_moves(state, state.turn)
            GAME.apply(state, state.turn, moves[random.below(len(moves))], random)
        assert warnings(state, 0) == warnings(state, 1) == []
    assert causes == {"voyages", "deck"}


def test_the_warning_counts_the_sixth_card_that_the_great_dragon_would_bring():
    state = position(("sorceress", 1), ("troll", 1), ("dwarf", 1), ("ship", 0))
    del state.players[0].deck[2:]
    assert warnings(state, 0) == []
    state.put("petrified_dragon", (2,))
    move = {"play": "sorceress", "values": [1], "take": "petrified_dragon"}
    assert warnings(state, 0) == [{"move": move, "cause": "deck"}]


def test_the_score_piles_are_revealed_only_after_the_last_turn():
    state = position(("troll", 1), sorceress=[2, 1])
    del state.players[0].deck[1:]
    play(state, "troll", 1)
    assert "revealed" not in GAME.public_view(state)
    play(state, "petrified_dragon", 2)
    assert GAME.public_view(state)["revealed"] == {
        "0": {"pile": (("sorceress", 1), ("sorceress", 2)), "score": 3},
        "1": {"pile": (), "score": 0},
    }
