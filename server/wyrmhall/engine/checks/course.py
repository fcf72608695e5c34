"""Checks on a whole game: it ends, keeps all its components, and is deterministic."""

import json
import os
import pickle
import subprocess
import sys
import zlib
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import msgspec

from wyrmhall.engine.checks.case import Breach, Case, ContractError, require
from wyrmhall.engine.game import Event, Move
from wyrmhall.engine.playout import Playout
from wyrmhall.engine.randomness import FastRandom

# The child process reads `sys.path` first, so that it can import the game as this process did.
_CHILD = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from wyrmhall.engine.checks.course import print_marks; print_marks()"
)


@dataclass(frozen=True, slots=True)
class Step:
    seat: int
    move: Move
    events: Sequence[Event]
    mark: int
    """A checksum of the moves offered, the events and the mover's views."""


def decision(play: Playout) -> Sequence[int]:
    seats = play.to_move
    if not isinstance(seats, Collection):
        raise Breach(f"to_move must return a list of seats, which may be empty, not {seats!r}")
    require(
        list(seats) == [seat for seat in range(play.seats) if seat in seats],
        "to_move must list seats of this game once each, in rising order",
    )
    require(
        bool(seats) == (play.result is None),
        "to_move must be empty exactly when there is a result",
    )
    return seats


def take_step(play: Playout, seat: int, moves: Sequence[Move], move: Move) -> Step:
    events = play.game.apply(play.state, seat, move, play.random)
    if not isinstance(events, Sequence):
        raise Breach(f"apply must return a list of events, which may be empty, not {events!r}")
    try:
        seen = msgspec.msgpack.encode([moves, events, play.board, play.private(seat)])
    except (TypeError, OverflowError) as error:
        raise Breach(f"a view, move or event cannot go on the wire: {error}") from None
    return Step(seat, move, events, zlib.crc32(seen))


def random_steps(case: Case, play: Playout) -> Iterator[Step]:
    chooser = FastRandom(f"moves {case.seed}")
    while seats := decision(play):
        seat = chooser.choice(seats)
        moves = case.game.legal_moves(play.state, seat)
        require(moves, f"seat {seat} is to move but has no legal move")
        case.move = seat, chooser.choice(moves)
        yield take_step(play, seat, moves, case.move[1])
        case.played += 1


def play_at_random(case: Case, longest: int) -> list[Step]:
    play = case.deal()
    census = case.game.census(play.state)
    require(census, "the census is empty; count the pieces, or anything else that is fixed")
    steps = []
    for step in random_steps(case, play):
        steps.append(step)
        check_census(play, census, "a move")
        if play.result is None:
            check_standing(play)
        require(len(steps) <= longest, f"the game did not end within {longest} moves")
    check_ending(play)
    return steps


def play_defaults(case: Case, longest: int) -> None:
    """Play as a table does when every clock has run out."""
    play = case.deal()
    census = case.game.census(play.state)
    while seats := decision(play):
        moves = case.game.legal_moves(play.state, seats[0])
        require(moves, f"seat {seats[0]} is to move but has no legal move")
        case.move = seats[0], moves[0]
        case.game.apply(play.state, seats[0], moves[0], play.random)
        case.played += 1
        require(case.played <= longest, f"the game did not end within {longest} moves")
    check_census(play, census, "the default moves")
    check_ending(play)


def check_census(play: Playout, expected: Counter[Hashable], cause: str) -> None:
    found = play.game.census(play.state)
    # Comparing as plain dicts is much faster. `Counter`'s own comparison is needed only when that
    # fails, because it ignores zero counts.
    if dict.__eq__(found, expected) is not True and found != expected:
        gained, lost = dict(found - expected), dict(expected - found)
        raise Breach(f"{cause} changed the census: gained {gained}, lost {lost}")


def check_standing(play: Playout) -> None:
    """A match can be given up after any move, and is then placed by these two."""
    out, places = play.game.knocked_out(play.state), play.game.places_so_far(play.state)
    require(set(out) <= set(range(play.seats)), f"knocked_out must hold seats, not {out}")
    require(
        [type(place) for place in places] == [int] * play.seats and min(places) == 1,
        f"places_so_far must give every seat an integer place from 1, not {places}",
    )


def check_ending(play: Playout) -> None:
    result, seats = play.result, range(play.seats)
    assert result is not None
    require(
        isinstance(getattr(result, "winners", None), Collection),
        f"result must return a Result whose winners are a list of seats, not {result}",
    )
    winners = list(result.winners)
    require(
        sorted(winners) == [seat for seat in seats if seat in winners] and result.reason,
        f"a result needs a reason, and winners that are distinct seats: {result}",
    )
    require(
        [type(score) for score in play.scores] == [int] * play.seats,
        f"there must be one integer score a seat, not {play.scores}",
    )
    ranks = play.game.ranks(play.state, result)
    require(
        len(ranks) == play.seats and all(ranks[seat] == 1 for seat in winners),
        f"every seat needs a rank, and the winners {winners} the first, not {ranks}",
    )
    require(
        all(type(rank) is int and rank >= 1 for rank in ranks),
        f"ranks must be integers from 1, not {ranks}",
    )
    teams = play.game.teams(play.seats, play.options)
    require(
        sorted(seat for team in teams for seat in team) == list(seats),
        f"the teams must hold every seat once, not {teams}",
    )
    require(
        all(len({seat in winners for seat in team}) == 1 for team in teams),
        f"the winners {winners} split one of the teams {teams}",
    )


def check_hash_seed(played: Sequence[tuple[Case, Sequence[Step]]], hash_seed: int) -> None:
    """Replay the steps in a process with another hash seed, to catch rules that iterate a set."""
    jobs = [(case, len(steps)) for case, steps in played]
    child = subprocess.run(
        [sys.executable, "-c", _CHILD],
        input=pickle.dumps(sys.path) + pickle.dumps(jobs),
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        check=False,
    )
    if child.returncode:
        output = child.stderr.decode(errors="replace")
        raise ContractError(f"the game failed under PYTHONHASHSEED={hash_seed}:\n{output}")
    for (case, steps), marks in zip(played, json.loads(child.stdout.splitlines()[-1]), strict=True):
        with case.blame():
            for case.played, (step, mark) in enumerate(zip_longest(steps, marks)):
                case.move = step.seat, step.move
                require(
                    step.mark == mark,
                    f"the game differs under PYTHONHASHSEED={hash_seed}: is a set iterated?",
                )


def print_marks() -> None:
    marks = []
    for case, length in pickle.load(sys.stdin.buffer):
        with case.blame():
            marks.append([step.mark for step in islice(random_steps(case, case.deal()), length)])
    print("\n" + json.dumps(marks))
