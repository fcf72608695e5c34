"""What a move costs in each game, in process: rules, legal moves, views and diffs."""

import random
import statistics
import time

from tests.match.matches import started
from wyrmhall.engine import installed_games
from wyrmhall.match.views import Views
from wyrmhall_protocol.entries import Moved, canonical


def move_times(game, seats, options, seed, count):
    chance, times = random.Random(seed), []
    while len(times) < count:
        match = started(game.id, seats, options, secret=f"{seed}/{len(times)}")
        views = Views(match)
        while match.asked and len(times) < count:
            seat = chance.choice(match.asked)
            entry = Moved(seat, match.n[seat], chance.choice(match.play.legal_moves(seat)))
            encoded = canonical(entry)
            began = time.perf_counter()
            views.advance(match.apply(entry, encoded))
            times.append(time.perf_counter() - began)
    return times


def measure(rounds=5, count=600):
    """The median move in microseconds, for each preset at its fewest and its most seats."""
    setups = {
        (game.id, preset.name, seats): (game, seats, dict(preset.options))
        for game in installed_games().values()
        for preset in game.presets
        for seats in (min(preset.seats), max(preset.seats))
    }
    times = {key: [] for key in setups}
    for seed in range(rounds):
        for key, setup in setups.items():
            times[key] += move_times(*setup, seed, count)
    return [
        {"game": game, "preset": preset, "seats": seats, "us": statistics.median(each) * 1e6}
        for (game, preset, seats), each in times.items()
    ]
