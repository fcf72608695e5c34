"""Checks that hidden information does not leak through a view, an undo or a bot's choice."""

from collections.abc import Mapping

import msgspec

from wyrmhall.engine.bots import LEVELS
from wyrmhall.engine.checks.case import Case, require
from wyrmhall.engine.checks.course import check_census
from wyrmhall.engine.game import Move
from wyrmhall.engine.playout import Playout
from wyrmhall_protocol.equality import position, same

_DEALS = 24


def sight(play: Playout, viewer: int | None) -> dict[str, bytes]:
    """All that a viewer is sent, as bytes, so that the order of keys counts too."""
    parts: dict[str, object] = {"the board": play.board, "to_move": list(play.to_move)}
    if viewer is not None:
        parts |= {"the private view": play.private(viewer), "the moves": play.moves(viewer)}
    return {name: msgspec.msgpack.encode(part) for name, part in parts.items()}


def check_redeal(play: Playout, viewer: int | None, seed: int) -> None:
    who = "a spectator" if viewer is None else f"seat {viewer}"
    other = play.redeal(viewer, seed=seed)
    require(other.state is not play.state, "redeal must return a copy")
    check_census(other, play.game.census(play.state), f"a redeal for {who}")
    second = play.redeal(viewer, seed=seed + 1)
    before, *afters = (sight(world, viewer) for world in (play, other, second))
    for part in before:
        require(
            all(before[part] == after[part] for after in afters),
            f"a redeal for {who} changed {part}: something hidden shows there, if only in order",
        )
    require(
        other.redeal(viewer, seed=seed + 1).state == second.state,
        f"a redeal for {who} depends on how the hidden things lay: sort them before shuffling",
    )


def check_redeal_hides(case: Case) -> None:
    """Find what is secret by comparing many deals, and check that a redeal reshuffles it."""
    play = case.deal()
    deals = [case.deal_from(f"{case.seed} {number}") for number in range(_DEALS)]
    teams = case.game.teams(play.seats, play.options)
    for team in teams:
        outsiders = [other[0] for other in teams if other is not team]
        for seat in team:
            own = play.private(seat)
            if _is_empty(own) or all(same(deal.private(seat), own) for deal in deals):
                continue
            for viewer in [None, *outsiders[:1]]:
                redealt = (play.redeal(viewer, seed=n).private(seat) for n in range(_DEALS))
                require(
                    not all(same(private, own) for private in redealt),
                    f"a redeal for viewer {viewer} never changes what seat {seat} was dealt",
                )
    for viewer in [None, *range(play.seats)]:
        alike: dict[tuple[bytes, ...], Playout] = {}
        for deal in deals:
            twin = alike.setdefault(tuple(sight(deal, viewer).values()), deal)
            require(
                twin is deal
                or twin.redeal(viewer, seed=0).state == deal.redeal(viewer, seed=0).state,
                f"a redeal for viewer {viewer} never changes some hidden thing: "
                "two deals that look alike still differ after it",
            )


def _is_empty(view: object) -> bool:
    """Whether it holds only empty hands, whose names may follow a public part of the deal."""
    if isinstance(view, Mapping):
        return all(map(_is_empty, view.values()))
    return view in ([], ())


def check_still_hidden(play: Playout, viewer: int | None, seat: int, move: Move, seed: int) -> None:
    """What a move does not show a viewer must still be reshuffled after it."""
    worlds = [play.copy(), play.redeal(viewer, seed=seed)]
    if position(worlds[1].moves(seat), move) is None:
        return
    seen = [(list(world.play(seat, move)), sight(world, viewer)) for world in worlds]
    if same(*seen):
        first, second = (world.redeal(viewer, seed=seed).state for world in worlds)
        require(first == second, f"a redeal for viewer {viewer} keeps what this move did not show")


def check_undo(play: Playout, seat: int, move: Move, seed: int) -> None:
    """An undoable move must have the same outcome in every redeal, or it reveals something."""
    if not play.game.undoable(play.state, seat, move):
        return

    def outcome(world: Playout) -> object:
        drawn = world.random.drawn
        events = world.game.apply(world.state, seat, move, world.random)
        if world.random.drawn != drawn or seat not in world.to_move:
            return None  # The table refuses to undo these, whatever the game says.
        return msgspec.msgpack.encode(events), sight(world, seat)

    real = outcome(play.copy())
    require(
        real is None or all(outcome(play.redeal(seat, seed=seed + n)) == real for n in range(2)),
        "a move that claims to be undoable reveals something hidden",
    )


def check_bots(play: Playout, seat: int, seed: int) -> None:
    other = play.redeal(seat, seed=seed)
    for level in LEVELS:
        require(
            same(play.suggest(seat, level, seed=seed), other.suggest(seat, level, seed=seed)),
            f"the {level} bot's move depends on more than seat {seat} knows and its own stream",
        )
