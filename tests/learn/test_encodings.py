import copy
import random

import numpy as np
import pytest

from tests.games.dragonlance.scene import Scene
from tests.learn.tables import EVERY, SHORT
from wyrmhall.engine import Playout, SeatView
from wyrmhall.games.dragonlance.board import LAIRS
from wyrmhall.learn import Codec, Decision
from wyrmhall.learn.codec import seat_view


def reachable(decision):
    """The move at the end of every path that the masks allow."""
    for action in np.flatnonzero(decision.observe()["action_mask"]):
        branch = copy.copy(decision)
        move = branch.take(action)
        yield from reachable(branch) if move is None else [move]


def as_sent(value):
    """With lists for tuples and its keys in another order, as patches may leave it."""
    if isinstance(value, dict):
        return {key: as_sent(value[key]) for key in reversed(value)}
    return [as_sent(item) for item in value] if isinstance(value, (list, tuple)) else value


def check_position(codec, play, redeal):
    for seat in range(play.seats):
        view = seat_view(play, seat)
        moves = list(reachable(Decision(codec, view)))
        assert sorted(map(id, moves)) == sorted(map(id, view.moves))
        numbers = codec.numbers(view)
        assert 0 <= numbers.min() < numbers.max() <= 1
        redealt = seat_view(play.redeal(seat, seed=redeal), seat)
        for twin in (redealt, SeatView(*as_sent(view))):
            assert np.array_equal(codec.numbers(twin), numbers)
            assert codec.spellings(twin) == codec.spellings(view)


def check_game(game, seats, options, seed, every):
    """Half the moves are a bot's, which reaches positions that random play does not."""
    codec, play = Codec(game, seats, options), Playout(game, seats, options, seed=seed)
    chance = random.Random(seed)
    for count in range(1500):
        if not play.to_move:
            break
        seat = chance.choice(play.to_move)
        assert len(codec.spellings(seat_view(play, seat))) == len(play.moves(seat))
        if count % every == 0:
            check_position(codec, play, count)
        play.play(seat, play.suggest(seat, chance.choice(["easy", "normal"]), seed=count))
    check_position(codec, play, "last")


@pytest.mark.parametrize(("game", "seats", "options"), SHORT)
def test_every_move_has_one_path_and_nothing_hidden_shows(game, seats, options):
    check_game(game, seats, options, seed=0, every=7)


@pytest.mark.long
@pytest.mark.parametrize(("game", "seats", "options"), EVERY)
def test_the_same_holds_at_every_preset_and_seat_count(game, seats, options):
    check_game(game, seats, options, seed=1, every=41)


@pytest.mark.parametrize(("game", "seats", "options"), SHORT)
def test_different_positions_look_different(game, seats, options):
    codec, play = Codec(game, seats, options), Playout(game, seats, options)
    seen = {}
    while play.to_move:
        view = seat_view(play, play.to_move[0])
        assert seen.setdefault(codec.numbers(view).tobytes(), view) == view
        play.play(view.seat, play.suggest(view.seat, "easy", seed=len(seen)))


def part(codec, play, seat, name):
    return codec.numbers(seat_view(play, seat))[codec.parts[name]]


def test_a_seat_sees_its_own_hand_and_finds_itself_first():
    codec, play = Codec("hero-realms", 3), Playout("hero-realms", 3)
    sizes = [len(play.private(seat)["hand"]) for seat in range(3)]
    assert sorted(sizes) == [3, 4, 5]
    for seat in range(3):
        assert part(codec, play, seat, "player.hand") * 10 == pytest.approx(np.roll(sizes, -seat))
        assert np.count_nonzero(part(codec, play, seat, "hand")) == len(
            set(play.private(seat)["hand"])
        )


def test_dragonlance_looks_the_same_from_every_lair():
    options = {"fast_start": True, "terrain": True}
    codec, play = Codec("dragonlance", 6, options), Playout("dragonlance", 6, options)
    for seat in range(1, len(LAIRS)):
        for name in ("dragon.hex", "dragon.to_gate", "beside.shut", "beside.friend"):
            assert np.array_equal(part(codec, play, seat, name), part(codec, play, 0, name))


def test_a_dragon_can_fly_where_it_sees_that_the_way_is_open():
    options = {"fast_start": True}
    codec, play = Codec("dragonlance", 3, options), Playout("dragonlance", 3, options)
    flights = [number for number, name in enumerate(codec.actions) if " fly " in name]
    checked = set()
    while len(checked) < 3:
        seat = play.to_move[0]
        if play.board["phase"] == "move" and seat not in checked:
            checked.add(seat)
            mask = Decision(codec, seat_view(play, seat)).observe()["action_mask"]
            blocked = part(codec, play, seat, "beside.shut") + part(
                codec, play, seat, "beside.friend"
            )
            assert np.array_equal(mask[flights], 1 - blocked)
        play.play(seat, play.moves(seat)[0])


def test_the_rare_choice_of_where_to_be_pushed_has_its_actions():
    play = Playout("dragonlance", 6, {"advanced": True})
    scene = Scene(advanced=True).put("red-1", "4,1", 9).put("blue-1", "3,2", 1).next_round()
    play.state = scene.state
    assert play.board["phase"] == "pushed"
    check_position(Codec("dragonlance", 6, play.options), play, 0)
