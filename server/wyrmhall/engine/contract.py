"""Checks that a game meets the engine's requirements (its contract), by playing seeded games."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from wyrmhall.engine.checks import course, loadouts, position, secrecy, standing, web
from wyrmhall.engine.checks.case import Case, ContractError, require
from wyrmhall.engine.checks.course import Step
from wyrmhall.engine.game import Game
from wyrmhall.engine.randomness import FastRandom, Random
from wyrmhall.engine.schema import game_schema

__all__ = ["ContractError", "Effort", "Setup", "check_contract", "setups_of"]


@dataclass(frozen=True, slots=True)
class Setup:
    preset: str
    seats: int
    options: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Effort:
    """How much is checked for each setup."""

    games: int = 2
    positions: int = 12
    """Random positions to check per game, besides the first with each kind of move or event."""
    tries: int = 8
    """How many legal moves to try at each checked position."""
    bot_positions: int = 1
    hash_seeds: Sequence[int] = (1, 2)
    hash_moves: int = 2_000
    """How many moves of the first game to replay under each of `hash_seeds`."""
    longest: int = 100_000
    """A game with more moves than this is taken never to end."""


def setups_of(game: Game[Any]) -> list[Setup]:
    """Each preset at each of its seat counts, and the defaults at counts that no preset has."""
    setups = [Setup(p.name, seats, p.options) for p in game.presets for seats in p.seats]
    covered = {setup.seats for setup in setups}
    return setups + [Setup("Defaults", seats, {}) for seats in game.seats if seats not in covered]


def check_contract(
    game: Game[Any],
    effort: Effort | None = None,
    *,
    seed: int = 0,
    setups: Sequence[Setup] | None = None,
    on_game: Callable[[Setup, int], None] = lambda setup, moves: None,
) -> None:
    """Raise `ContractError` at the first violation. Call `on_game` after each game that passes."""
    effort = effort or Effort()
    try:
        game_schema(game)
    except (TypeError, NameError) as error:
        raise ContractError(f"no schema can be made of the shapes of {game.id}: {error}") from error
    if game.web_folder:
        web.check_web_folder(game.web_folder)

    openings = []
    for setup in setups_of(game) if setups is None else setups:
        for number in range(effort.games):
            case = Case(game, setup.seats, setup.options, seed + number)
            with case.blame():
                standing.check_questions(game)
                steps = course.play_at_random(case, effort.longest)
                _replay(case, steps, effort)
                loadouts.check_loadouts(case, steps)
            if number == 0:
                openings.append((case, steps[: effort.hash_moves]))
                with case.blame():
                    secrecy.check_redeal_hides(case)
                with case.blame("default play"):
                    course.play_defaults(case, effort.longest)
            on_game(setup, len(steps))
    for hash_seed in effort.hash_seeds:
        course.check_hash_seed(openings, hash_seed)


def _replay(case: Case, steps: Sequence[Step], effort: Effort) -> None:
    """Replay the game to check that it is deterministic, and check sampled positions in depth."""
    chooser = FastRandom(f"sample {case.seed}")
    closely = {*_novelties(steps), *_sample(len(steps), effort.positions, chooser)}
    bots_due = sorted(_sample(len(steps), effort.bot_positions, chooser))
    play = case.deal()
    sent: list[tuple[object, bytes]] = []

    def keep(*values: object) -> None:
        sent.append((values, msgspec.msgpack.encode(values)))

    def check_unchanged(kept: Sequence[tuple[object, bytes]]) -> None:
        require(
            all(msgspec.msgpack.encode(values) == then for values, then in kept),
            "a view, move or event changed after it was returned: it shares part of the state",
        )

    for case.played, step in enumerate(steps):
        moves = play.moves(step.seat)
        require(step.move in moves, "the same seed and moves gave a different game")
        if case.played in closely:
            position.check_position(case, play, (step.seat, step.move), effort.tries, chooser)
            keep(play.board, moves, *map(play.private, range(play.seats)))
        if bots_due and bots_due[0] <= case.played and len(moves) > 1:
            bots_due.pop(0)
            secrecy.check_bots(play, step.seat, case.played)

        case.move = step.seat, step.move
        # Round-trip the move through JSON: after recovery, the rules get an equal move, not the
        # object that they listed.
        stored = msgspec.json.decode(msgspec.json.encode(step.move))
        again = course.take_step(play, step.seat, moves, stored)
        require(again.mark == step.mark, "the same seed and moves gave a different game")
        if case.played in closely:
            check_unchanged(sent[-1:])
            position.check_events(play, again.events)
            position.check_views(play)
            keep(again.events)

    case.played = len(steps)
    position.check_position(case, play, None, effort.tries, chooser)
    check_unchanged(sent)


def _novelties(steps: Sequence[Step]) -> Iterator[int]:
    """The steps where each kind of move or event first occurs, so that rare phases get checked."""
    seen: set[object] = set()
    for index, step in enumerate(steps):
        sorts = {tuple(step.move), *((event.get("kind"), *event) for event in step.events)}
        if not sorts <= seen:
            seen |= sorts
            yield index


def _sample(length: int, count: int, chooser: Random) -> set[int]:
    return {chooser.below(length) for _ in range(count if length else 0)}
