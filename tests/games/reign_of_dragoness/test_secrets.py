from tests.games.reign_of_dragoness.positions import GAME, position, run
from wyrmhall.engine import Playout


def hands(play, viewer, seat, redeals=60):
    return [play.redeal(viewer, seed=seed).private(seat)["hand"] for seed in range(redeals)]


def test_a_redeal_leaves_the_opening_card_with_the_opener():
    play = position("frond-3 frond-9", "frond-4 frond-5", opened=False)
    assert {hand[0] for hand in hands(play, 1, 0)} == {"frond-3"}
    assert len(set(hands(play, 1, 0))) > 10


def test_a_redeal_deals_nothing_lower_than_the_opening_card():
    play = position("lochen-10 frond-11", "frond-12 safyre-12 page", opened=False)
    run(play, "lochen-10")
    numbers = {card.split("-")[1] for hand in hands(play, 0, 1) for card in hand if "-" in card}
    assert numbers == {"10", "11", "12"}


def test_a_redeal_never_brings_back_a_card_that_was_played():
    play = position("lochen-12 frond-12 dragoness page", "cyklone-12 knight", opened=False)
    run(play, "lochen-12", "cyklone-12", "dragoness")
    seen = {card for hand in hands(play, 0, 1) for card in hand}
    # Nor the revive: alone in a hand, it would have ended the round.
    assert seen == {"aetherie-12", "safyre-12", "squire", "knight"}


def test_no_move_can_be_undone_since_each_is_seen_and_answered():
    play = Playout(GAME, 2)
    seat = play.to_move[0]
    assert not any(play.game.undoable(play.state, seat, move) for move in play.moves(seat))
