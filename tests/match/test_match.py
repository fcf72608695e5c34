import random

import pytest

from tests.match.matches import add, move, started
from wyrmhall.match import deadlines, referee
from wyrmhall.match.rulings import MAX_EXTRAS
from wyrmhall.settings import Settings
from wyrmhall_protocol import entries
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.requests import Clock, Move, Pause

CLOCK = Clock(turn_ms=1000, bank_ms=5000)


def left(match, seat):
    clock = match.clocks.view(match.at)["seats"][str(seat)]
    return clock["turn_ms"], clock["bank_ms"]


def play_a_card(moves):
    return next(each for each in moves if "card" in each)


def test_the_turns_time_drains_first_and_then_the_bank():
    match = started(clock=CLOCK)
    quick, slow = move(match, 900), move(match, 1700)
    assert left(match, quick) == (1000, 5000)
    assert left(match, slow) == (1000, 4300)


def test_a_run_of_decisions_shares_one_turns_time_and_undo_gives_none_back():
    match = started("hero-realms", clock=CLOCK)
    seat = move(match, 600, choose=play_a_card)
    assert left(match, seat) == (400, 5000)
    add(match, entries.Undone(seat, match.n[seat]), 600)
    assert left(match, seat) == (0, 4800)
    assert deadlines.deadline(match, Settings()) == match.at + 4800


def test_teammates_clocks_run_together():
    match = started("hero-realms", 4, {"format": "hydra"}, clock=CLOCK)
    first, second = match.asked
    move(match, 1500)
    assert (left(match, first), left(match, second)) == ((1000, 4500), (0, 4500))


def test_neither_a_pause_nor_downtime_costs_time():
    match = started(clock=CLOCK)
    (seat,) = match.asked
    add(match, entries.Paused(0, True), 200)
    add(match, entries.Paused(1, False), 60_000)
    add(match, entries.TakenOver(), 60_000)
    assert left(match, seat) == (800, 5000)


def time_out(match):
    add(match, deadlines.overdue_entry(match, 6000), 6000)


def test_a_long_think_is_stored_as_it_goes_so_that_a_crash_gives_little_back():
    day = 86_400_000
    match = started(clock=Clock(turn_ms=0, bank_ms=day))
    (seat,), wait = match.asked, deadlines.deadline(match, Settings()) - match.at

    add(match, deadlines.overdue_entry(match, wait), wait)
    add(match, entries.TakenOver(), day)

    assert (left(match, seat), match.n[seat]) == ((0, day - day // 20), 1)


def test_a_freeze_of_the_node_times_nobody_out():
    match = started(clock=CLOCK)
    assert isinstance(deadlines.overdue_entry(match, 900), entries.Checkpoint)


def test_a_move_that_the_stand_in_was_quicker_than_still_takes_the_seat_back():
    match = started()
    (seat,) = match.asked
    add(match, entries.HandedOver(seat, "easy"))
    move(match, by="bot")

    entry, answer = referee.move(match, match.seats[seat].user, Move(1, "t", 1, {}))

    assert (entry, answer.code) == (entries.Reclaimed(seat), "stale_prompt")


def test_one_users_endless_pausing_stops_only_that_user():
    match = started()
    for index in range(MAX_EXTRAS):
        add(match, entries.Paused(0, index % 2 == 0))
    with pytest.raises(Refusal, match="at most"):
        referee.pause(match, match.seats[0].user, Pause(1, "t"))
    assert referee.pause(match, match.seats[1].user, Pause(1, "t"))[0] == entries.Paused(1, True)


def test_a_lone_persons_bot_teammate_does_not_share_the_win_that_they_resign():
    match = started("hero-realms", 4, {"format": "hydra"}, people=1)
    add(match, entries.Resigned(0))
    assert match.result["winners"] == [2, 3]


def test_the_third_timed_out_turn_in_a_row_seats_a_bot_until_the_player_acts():
    match = started(clock=CLOCK)
    (seat,) = match.asked
    for _ in range(3):
        assert match.seats[seat].bot is None
        time_out(match)
        move(match)
    assert match.seats[seat].bot == "normal"
    assert match.clocks.running == []
    move(match)
    assert match.seats[seat].bot is None


def test_a_turn_played_in_time_breaks_the_row():
    match = started(clock=CLOCK)
    (seat,) = match.asked
    for act in (time_out, time_out, move, time_out, time_out):
        act(match)
        move(match)
    assert match.seats[seat].bot is None


def test_the_third_timed_out_turn_forfeits_a_rated_game():
    match = started(clock=CLOCK, rated=True)
    seat, _ = move(match), move(match)
    for _ in range(2):
        time_out(match)
        move(match)
    time_out(match)
    assert (match.result["reason"], match.result["winners"]) == ("forfeit", [1 - seat])


def test_whoever_resigns_first_ranks_last():
    match = started("dragons-breath", 3, rated=True)
    add(match, entries.Resigned(2))
    add(match, entries.Resigned(0))
    assert match.result["ranks"] == {"0": 2, "1": 1, "2": 3}


def test_a_team_plays_on_until_all_of_it_has_resigned():
    match = started("hero-realms", 4, {"format": "hydra"})
    add(match, entries.Resigned(2))
    assert match.result is None
    add(match, entries.Resigned(3))
    assert match.result["winners"] == [0, 1]


def test_the_players_entropy_changes_the_deal():
    def deal(entropy):
        return started(entropy=entropy).play.state

    assert deal("a") == deal("a") != deal("b")


@pytest.mark.parametrize("game", ["hero-realms", "dragonlance"])
def test_undo_restores_each_earlier_state_and_changes_no_later_draw(game):
    undone, straight, chance = started(game), started(game), random.Random(1)
    undos = 0
    while undos < 40 and not straight.result:
        states, seat = [], undone.asked[0]
        # Try a few moves on a copy first, to learn which of them can be taken back.
        trial = undone.game.copy(undone.play.state)
        for _ in range(chance.randrange(3)):
            candidate = chance.choice(undone.play.legal_moves(seat))
            if not undone.game.undoable(trial, seat, candidate):
                break
            states.append(undone.game.copy(undone.play.state))
            move(undone, choose=lambda _, chosen=candidate: chosen)
            trial = undone.play.state
            if not undone.play.can_undo(seat):
                return pytest.fail(f"{candidate} is called undoable and cannot be undone")
        for state in reversed(states):
            add(undone, entries.Undone(seat, undone.n[seat]))
            assert undone.play.state == state
            undos += 1
        chosen = chance.choice(straight.play.legal_moves(seat))
        for match in (undone, straight):
            move(match, choose=lambda _, chosen=chosen: chosen)
        assert undone.play.state == straight.play.state
    assert undos >= 40
    return None


def test_another_seats_move_ends_the_chance_to_undo():
    match = started("hero-realms", 4, {"format": "hydra"})
    first, second = match.asked
    move(match, choose=play_a_card)
    assert match.play.can_undo(first)
    add(match, entries.Moved(second, 1, dict(play_a_card(match.play.legal_moves(second)))))
    assert not match.play.can_undo(first)
