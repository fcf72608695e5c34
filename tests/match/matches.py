"""Pure matches, with time handed in."""

from wyrmhall.engine import load_game
from wyrmhall.engine.randomness import hash_secret
from wyrmhall.match.match import Match
from wyrmhall_protocol import entries


def add(match, entry, after_ms=0):
    entry.at = match.at + after_ms
    if not isinstance(entry, entries.TakenOver):
        entry.used = after_ms
    return match.apply(entry, entries.canonical(entry))


def started(
    game_id="dragonheart", size=2, options=None, secret="secret", entropy="", people=99, **fields
):
    game = load_game(game_id)
    options = game.resolve_options(size, options)
    created = entries.Created(
        "t", game_id, game.version, size, options, hash_secret(secret), **fields
    )
    match = Match(game, created, secret)
    for seat in range(size):
        user = {"id": f"u{seat}", "name": f"Player {seat}"}
        add(
            match,
            entries.Joined(seat, user, entropy)
            if seat < people
            else entries.BotAdded(seat, "easy"),
        )
    return match


def move(match, after_ms=0, by=None, choose=lambda moves: moves[0]):
    seat = match.asked[0]
    chosen = dict(choose(match.play.legal_moves(seat)))
    add(match, entries.Moved(seat, match.n[seat], chosen, by), after_ms)
    return seat
