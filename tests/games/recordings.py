"""Recorded matches, which every later version of the rules must replay to the same result.

Record a game's with `python -m tests.games.recordings GAME`. A recording is JSON Lines: the deal,
then `[seat, move]` for each move, then the outcome. Existing files are never overwritten.
"""

import json
import re
import sys
from pathlib import Path

from wyrmhall.engine import Playout, load_game
from wyrmhall.engine.contract import setups_of

HERE = Path(__file__).parent
MOST = 6
SEEDS_TRIED = 4


def folder_of(game):
    return HERE / game.id.replace("-", "_") / "recorded"


def outcome(play):
    result = play.result
    return {
        "winners": list(result.winners),
        "reason": result.reason,
        "scores": list(play.scores),
        "drawn": play.random.drawn,
    }


def record(game, seats, options, seed):
    """The lines of a match between normal bots, with a random move now and then for variety."""
    play = Playout(game, seats, options, seed=seed)
    deal = {"game": game.id, "version": game.version, "seats": seats, "seed": seed}
    lines = [deal | {"options": play.options}]
    while play.to_move:
        seat = play.to_move[len(lines) % len(play.to_move)]
        level = "normal" if len(lines) % 7 else "easy"
        move = play.suggest(seat, level, seed=f"{seed} {len(lines)}")
        play.play(seat, move)
        lines.append([seat, move])
    return [*lines, outcome(play)]


def replay(lines, game=None):
    """Play a recording's moves under the rules of its version, and return the outcome."""
    deal, *moves, _ = lines
    rules = (game or load_game(deal["game"])).at_version(deal["version"])
    assert rules is not None, f"the rules of version {deal['version']} are gone"
    play = Playout(rules, deal["seats"], deal["options"], seed=deal["seed"])
    for seat, move in moves:
        play.play(seat, move)
    assert play.result is not None, "the recorded moves no longer end the game"
    return outcome(play)


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def chosen_setups(game):
    """Each preset at its fewest seats, then the first at more, to make three if there are few."""
    setups = setups_of(game)
    chosen = list({setup.preset: setup for setup in reversed(setups)}.values())[::-1]
    larger = [s for s in reversed(setups) if s.preset == setups[0].preset and s not in chosen]
    return (chosen + larger)[: max(3, min(len(chosen), MOST))]


def main(game_id):
    game = load_game(game_id)
    folder_of(game).mkdir(parents=True, exist_ok=True)
    for number, setup in enumerate(chosen_setups(game)):
        name = re.sub(r"\W+", "-", setup.preset.lower()).strip("-")
        path = folder_of(game) / f"v{game.version}-{name}-{setup.seats}-seats.jsonl"
        if path.exists():
            print(f"kept  {path}")
            continue
        # The shortest of a few matches keeps the files small.
        seeds = range(number * SEEDS_TRIED, (number + 1) * SEEDS_TRIED)
        lines = min((record(game, setup.seats, setup.options, seed) for seed in seeds), key=len)
        path.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
        print(f"wrote {path}: {len(lines) - 2} moves")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m tests.games.recordings GAME")
    main(sys.argv[1])
