"""Draws again what a viewer cannot know: the other side's picks and its sealed choice."""

from wyrmhall.engine import Random
from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.state import Side, State


def redeal(state: State, viewer: int | None, random: Random) -> State:
    other = state.copy()
    for seat, side in enumerate(other.sides):
        if seat == viewer:
            continue
        side.picks = _other_picks(side, known=state.phase == "over", random=random)
        if side.sealed is not None and state.phase == "replace":
            side.sealed = random.choice(rules.replacements(side))
        elif side.sealed is not None:
            side.sealed = random.choice(rules.choices(other, seat))
    return other


def _other_picks(side: Side, *, known: bool, random: Random) -> tuple[int, ...]:
    """Only the lead's place in the order is ever shown."""
    possible = sorted(side.picks) if known else range(len(side.dragons))
    unseen = [dragon for dragon in possible if dragon not in side.seen]
    random.shuffle(unseen)
    followers = [*side.seen[1:], *unseen[: len(side.picks) - len(side.seen)]]
    random.shuffle(followers)
    return (*side.seen[:1], *followers)
