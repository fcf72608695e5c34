from collections import Counter

import pytest

from tests.games.dragonlance.scene import GAME
from wyrmhall.engine import Playout, SetupError
from wyrmhall.engine.contract import Effort, Setup, check_contract

SEATINGS = [(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (2, 2), (3, 2), (2, 3)]


def table(leaders, seats=2, seed=0, **options):
    return Playout(GAME, seats, {"advanced": True, "leaders": leaders, **options}, seed=seed)


def choose(play, *colours):
    for colour in colours:
        events = play.play(play.to_move[0], {"action": "choose_leader", "horde": colour})
    return events


def on_offer(play):
    return [move["horde"] for move in play.moves(play.to_move[0])]


def layout(board):
    """Each horde's seat, lair, gate and dragons in turn order, whatever its colour."""
    return [
        (
            board["hordes"][colour]["seat"],
            board["map"]["lairs"][colour],
            board["map"]["gates"][colour],
            [dragon["hex"] for dragon in board["dragons"].values() if dragon["colour"] == colour],
        )
        for colour in board["order"]
    ]


def test_the_advanced_presets_deal_the_leaders():
    for preset in GAME.presets:
        options = GAME.resolve_options(2, preset.options)
        assert options["leaders"] == ("dealt" if options["advanced"] else "by-seat")
    assert GAME.resolve_options(2, {"advanced": True})["leaders"] == "by-seat"


@pytest.mark.parametrize("leaders", ["dealt", "chosen"])
@pytest.mark.parametrize(("seats", "hordes"), SEATINGS)
def test_the_lairs_stay_where_they_were_and_both_sides_play(leaders, seats, hordes):
    for seed in range(25):
        play = table(leaders, seats, seed, hordes=hordes)
        while play.board["phase"] == "choose_leader":
            play.play(play.to_move[0], play.suggest(play.to_move[0], "easy", seed=seed))
        assert layout(play.board) == layout(table("by-seat", seats, seed, hordes=hordes).board)
        assert {horde["side"] for horde in play.board["hordes"].values()} == {"good", "evil"}


def test_every_good_leader_can_be_dealt_against_every_evil_one_in_either_seat():
    deals = [table("dealt", seed=seed) for seed in range(200)]
    pairs = Counter((*play.private(0)["hands"], *play.private(1)["hands"]) for play in deals)
    assert len(pairs) == 18


def test_leaders_are_chosen_in_reverse_turn_order():
    play, choosers = table("chosen", 4, seed=3), []
    waiting = [lair["seat"] for lair in play.board["choosing"]]
    assert GAME.first_mover(play.state) == waiting[-1]
    for colour in ("green", "silver", "red", "bronze"):
        choosers += play.to_move
        assert colour in on_offer(play)
        events = choose(play, colour)
        assert events == [{"kind": "leader_chosen", "horde": colour, "seat": choosers[-1]}]
        assert play.board["phase"] == "roll" or colour not in on_offer(play)
    board = play.board
    assert board["order"] == ("bronze", "red", "silver", "green")
    assert [board["hordes"][colour]["seat"] for colour in board["order"]] == choosers[::-1]
    assert (waiting, board["turn"], "choosing" in board) == (choosers, "bronze", False)


def test_only_the_last_choice_must_bring_in_the_missing_side():
    play = table("chosen", 3)
    choose(play, "gold")
    assert on_offer(play) == ["red", "silver", "blue", "bronze", "green"]
    mixed = play.copy()
    choose(play, "silver")
    assert on_offer(play) == ["red", "blue", "green"]
    choose(mixed, "red")
    assert on_offer(mixed) == ["silver", "blue", "bronze", "green"]


def test_the_sixth_leader_is_not_asked_for_and_gunthar_starts_with_a_card():
    play = table("chosen", 6)
    events = choose(play, "red", "silver", "blue", "bronze", "green")
    assert [(event["kind"], event["horde"]) for event in events] == [
        ("leader_chosen", "green"),
        ("leader_chosen", "gold"),
        ("drew", "gold"),
    ]
    assert (play.board["phase"], play.board["hordes"]["gold"]["cards"]) == ("roll", 1)


def test_nobody_is_out_or_behind_before_choosing():
    play = table("chosen", 3)
    choose(play, "blue")
    assert (GAME.knocked_out(play.state), GAME.places_so_far(play.state)) == ([], [1, 1, 1])


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_takes_toede_and_wins_by_the_gate_and_lair_of_its_own_corner(level):
    play = table("chosen", seed=1)
    seat, count = play.to_move[0], 0
    while play.to_move:
        mover, count = play.to_move[0], count + 1
        play.play(
            mover, play.suggest(seat, level, seed=count) if mover == seat else play.moves(mover)[0]
        )
    board = play.board
    assert (play.result.winners, play.result.reason) == ([seat], "lance brought home")
    assert board["map"]["lairs"]["green"] != table("by-seat").board["map"]["lairs"]["green"]
    assert board["dragons"][board["lancer"]]["hex"] in board["map"]["lairs"]["green"]


def test_dealing_and_choosing_keep_the_contract():
    options = {"advanced": True, "leaders": "chosen", "fast_start": True, "max_rounds": 2}
    setups = [
        Setup("Chosen", 3, options),
        Setup("Chosen", 2, options | {"hordes": 3}),
        Setup("Dealt", 2, options | {"leaders": "dealt"}),
    ]
    check_contract(GAME, Effort(games=1, positions=2, tries=3, hash_seeds=[1]), setups=setups)


def test_version_1_has_no_such_option_and_deals_as_by_seat_does():
    first = GAME.at_version(1)
    with pytest.raises(SetupError, match="unknown field `leaders`"):
        first.resolve_options(2, {"leaders": "by-seat"})
    assert Playout(first, 2, {"advanced": True}).state == table("by-seat").state
    assert (first.version, GAME.at_version(2), GAME.at_version(3)) == (1, GAME, None)
