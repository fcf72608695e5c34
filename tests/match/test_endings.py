import json
import random

import pytest

from tests.match.matches import started
from wyrmhall.match import claims, deadlines
from wyrmhall.match.claims import Absentees
from wyrmhall.match.replays import replay_file
from wyrmhall.match.restore import restore
from wyrmhall.match.verify import BadReplay, read_replay, verify
from wyrmhall.tables.events import TableClosed
from wyrmhall_protocol import entries
from wyrmhall_protocol.entries import canonical
from wyrmhall_protocol.fields import Clock

CLOCK = Clock(10_000, 0)
HYDRA = {"format": "hydra"}


class Played:
    """A match that is extended as a table does it, or as 0.1.0 did if it is `old`."""

    def __init__(self, *setup, old=False, **fields):
        self.match, self.old = started(*setup, **fields), old
        self.journal = [canonical(self.match.created)]
        for seat, each in enumerate(self.match.seats):
            entry = entries.Joined(seat, each.user) if each.user else entries.BotAdded(seat, "easy")
            self.journal.append(canonical(entry))
        self.chance = random.Random(1)

    def add(self, *added, away=()):
        for entry in added:
            if self.old:
                self.match.apply(entry, encoded := canonical(entry))
            else:
                encoded, _ = self.match.extend(entry, away)
            self.journal.append(encoded)

    def play(self, until=lambda match: False, choose=None):
        match = self.match
        while not match.result and not until(match):
            seat = match.asked[0]
            moves = match.play.legal_moves(seat)
            move = choose(seat, moves) if choose else self.chance.choice(moves)
            by = "bot" if match.seats[seat].bot else None
            self.add(entries.Moved(seat, match.n[seat], dict(move), by))
        return match.result

    def well_for(self, *strong):
        """Those seats play as the bot does, and the others do as little as they can."""
        game, play = self.match.game, self.match.play
        return lambda seat, moves: (
            game.think(play.state, seat, "normal", self.chance) if seat in strong else moves[0]
        )

    def knock_one_out(self):
        def out(match):
            return match.game.knocked_out(match.play.state)

        self.play(until=out, choose=self.well_for(0, 1))
        (seat,) = out(self.match)
        return seat, *(each for each in range(self.match.created.size) if each != seat)

    def file(self):
        return json.loads(replay_file(self.journal, self.match.result))

    def ending(self):
        """The winners, places and leavers, once the replay file is seen to give the same."""
        result = self.match.result
        replayed = verify(read_replay(replay_file(self.journal, result)))
        assert replayed.result == result
        closed = TableClosed.of(replayed, result)
        leavers = [int(player.user[1:]) for player in closed.players if player.resigned]
        return result["winners"], list(result["ranks"].values()), leavers


@pytest.mark.parametrize("game", ["dragonheart", "dragons-breath", "reign-of-dragoness"])
def test_a_stand_in_does_not_win_for_a_leaver(game):
    played = Played(game)
    played.add(entries.HandedOver(1, "normal"))
    result = played.play(choose=played.well_for(1))
    assert result["scores"]["1"] > result["scores"]["0"]
    assert played.ending() == ([0], [1, 2], [1])
    assert (played.file()["version"], result["leavers"]) == (2, [1])


def test_a_match_that_the_release_stored_keeps_its_result():
    played = Played(old=True)
    played.add(entries.HandedOver(1, "normal"))
    played.play(choose=played.well_for(1))
    assert played.ending() == ([1], [2, 1], [])
    assert played.file()["version"] == 1


def test_a_leaver_who_comes_back_can_win():
    played = Played()
    played.add(entries.HandedOver(1, "normal"))
    played.play(until=lambda match: match.seq > 20, choose=played.well_for(1))
    played.add(entries.Reclaimed(1))
    played.play(choose=played.well_for(1))
    assert played.ending() == ([1], [2, 1], [])
    assert played.file()["version"] == 1


@pytest.mark.parametrize(("away", "winner"), [([], 1), ([1], 0)])
def test_a_last_turn_that_the_clock_played_costs_the_win_only_if_the_player_is_gone(away, winner):
    whole = Played(clock=CLOCK)
    whole.play(choose=whole.well_for(1))
    moves = [entries.decode_entry(each) for each in whole.journal[3:]]
    [each for each in moves if each.seat == 1][-1].by = "clock"
    played = Played(clock=CLOCK)
    played.add(*moves, away=away)
    assert played.ending()[0] == [winner]


def test_nobody_wins_a_match_that_everyone_left():
    played = Played()
    played.add(entries.HandedOver(1, "normal"), entries.Resigned(0))
    assert played.ending() == ([], [], [])
    assert played.match.result["reason"] == "abandoned"


def test_an_ordinary_resignation_stays_in_version_1():
    played = Played()
    played.add(entries.Resigned(0))
    assert played.ending() == ([1], [2, 1], [0])
    assert played.file()["version"] == 1
    assert played.journal[-1] == b'{"kind":"resign","seat":0}'


def test_when_one_of_the_last_two_resigns_the_knocked_out_seat_stays_last():
    played = Played("hero-realms", 3)
    out, resigner, last = played.knock_one_out()
    played.add(entries.Resigned(resigner))
    winners, ranks, leavers = played.ending()
    assert (winners, leavers) == ([last], [resigner])
    assert [ranks[seat] for seat in (last, resigner, out)] == [1, 2, 3]


def test_the_last_one_standing_wins_even_by_resigning_from_a_match_of_the_release():
    played = Played("hero-realms", 3, old=True)
    out, resigner, last = played.knock_one_out()
    played.add(entries.Resigned(resigner))
    played.old = False
    played.add(entries.Resigned(last))
    winners, ranks, _ = played.ending()
    assert (winners, ranks[out]) == ([last], 3)


def test_a_knocked_out_player_ranks_above_one_who_just_stops_playing():
    played = Played("hero-realms", 3)
    out, leaver, last = played.knock_one_out()
    played.add(entries.HandedOver(leaver, "normal"))
    played.play(choose=played.well_for(leaver))
    _, ranks, _ = played.ending()
    assert [ranks[seat] for seat in (last, out, leaver)] == [1, 2, 3]


@pytest.mark.parametrize("leave", [entries.Resigned, lambda seat: entries.HandedOver(seat, "easy")])
def test_a_knocked_out_player_who_leaves_keeps_their_place(leave):
    played = Played("hero-realms", 4)
    played.add(entries.Resigned(3))
    played.play(lambda match: 2 in match.play.state.fallen, played.well_for(0, 1))
    played.add(leave(2))
    played.play(choose=played.well_for(0))
    _, ranks, leavers = played.ending()
    assert (ranks[2:], leavers) == ([3, 4], [3])


@pytest.mark.parametrize(
    "game", ["dragons-breath", "reign-of-dragoness", "hero-realms", "dragonlance"]
)
def test_when_the_last_person_resigns_the_bots_are_placed_as_they_stood(game):
    played = Played(game, 3, people=1)

    def apart(match):
        scores = match.game.scores(match.play.state)
        return scores[1] != scores[2]

    played.play(until=apart)
    played.add(entries.Resigned(0))
    scores = played.match.result["scores"]
    leader = max((1, 2), key=lambda seat: scores[str(seat)])
    winners, ranks, _ = played.ending()
    assert (winners, ranks[0], ranks[3 - leader]) == ([leader], 3, 2)


def test_a_resigners_teammate_loses_with_their_team():
    played = Played("hero-realms", 4, HYDRA)
    played.add(entries.Resigned(0))
    played.play(choose=played.well_for(2, 3))
    assert played.ending() == ([2, 3], [4, 3, 1, 1], [0])


def test_a_leaver_does_not_share_their_teams_win():
    played = Played("hero-realms", 4, HYDRA)
    played.add(entries.HandedOver(0, "normal"))
    played.play(choose=played.well_for(0, 1))
    assert played.ending() == ([1], [4, 1, 2, 2], [0])


def test_a_rated_player_who_never_moved_causes_an_abort():
    played = Played(clock=CLOCK, rated=True)
    assert deadlines.overdue_entry(played.match, 10_000) == entries.Aborted("no_show")


def test_the_closing_event_counts_the_moves_made_by_hand_and_not_taken_back():
    played = Played("hero-realms", clock=CLOCK)
    match, (seat,) = played.match, played.match.asked
    for _ in range(2):
        card = next(each for each in match.play.legal_moves(seat) if "card" in each)
        played.add(entries.Moved(seat, match.n[seat], dict(card)))
    played.add(entries.Undone(seat, match.n[seat]))
    played.add(deadlines.overdue_entry(match, 10_000), entries.Resigned(0, at=7))
    closed = TableClosed.of(match, match.result)
    assert [closed.players[each].moves for each in (seat, 1 - seat)] == [1, 0]
    assert closed.ended_at == 7


@pytest.mark.parametrize(
    ("setup", "people", "overdue", "gone", "allowed"),
    [
        (("dragonheart", 2), 2, [1], [], ["win", "abort", "bot"]),
        (("dragons-breath", 3), 3, [1], [], ["bot"]),
        (("dragons-breath", 3), 3, [1], [2], ["win", "abort", "bot"]),
        (("dragons-breath", 3), 2, [1], [], ["abort", "bot"]),
        (("hero-realms", 4, HYDRA), 4, [1], [], ["bot"]),
        (("hero-realms", 4, HYDRA), 2, [1], [], ["abort", "bot"]),
        (("hero-realms", 4, HYDRA), 4, [1], [2, 3], ["abort", "bot"]),
        (("hero-realms", 4, HYDRA), 4, [2], [], ["bot"]),
        (("hero-realms", 4, HYDRA), 4, [2, 3], [], ["win", "abort", "bot"]),
        (("dragonheart", 2), 2, [0], [1], []),
    ],
)
def test_what_seat_0_may_claim(setup, people, overdue, gone, allowed):
    absentees = Absentees(frozenset(overdue), frozenset(overdue + gone))
    assert claims.outcomes(started(*setup, people=people), 0, absentees) == allowed


def test_a_knocked_out_player_can_neither_win_nor_call_the_game_off():
    played = Played("hero-realms", 3)
    out, *others = played.knock_one_out()
    gone = frozenset(others)
    assert claims.outcomes(played.match, out, Absentees(gone, gone)) == ["bot"]


def test_verify_refuses_a_claim_against_a_player_who_held_nothing_up():
    played = Played()
    (mover,) = played.match.asked
    played.add(entries.Claimed(mover, "win", [1 - mover]))
    with pytest.raises(BadReplay, match="entry 4 fails: none of those seats was holding"):
        played.ending()


def test_a_teammate_who_has_gone_too_does_not_share_a_claimed_win():
    played = Played("hero-realms", 4, HYDRA)
    played.play(until=lambda match: 0 in match.asked)
    played.add(entries.Claimed(2, "win", [0, 1, 3]))
    assert played.ending() == ([2], [2, 2, 1, 2], [0, 1, 3])


def test_a_claimed_win_replays():
    played = Played()
    (mover,) = played.match.asked
    played.add(entries.Claimed(1 - mover, "win", [mover]))
    assert played.ending()[::2] == ([1 - mover], [mover])
    assert restore(played.match.game, "secret", played.journal).version == 2
