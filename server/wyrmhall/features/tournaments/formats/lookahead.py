"""Keeps a small Swiss from pairing itself into a corner.

Six players can pair three rounds so that a fourth needs a repeat, though five could have had none.
"""

from collections.abc import Iterator, Mapping

Pair = tuple[int, int]
"""The higher number comes first."""

MAX_FIELD = 12
"""Larger fields have too many pairings to list, and seldom enough rounds to be cornered."""
MAX_TRIES = 20_000


def leaving_room(
    found: list[Pair], costs: Mapping[Pair, int], unmet: set[Pair], later: int
) -> list[Pair]:
    """`found`, or else the cheapest pairing after which `later` rounds need no repeat."""
    entrants = sorted({each for pair in found for each in pair})
    if not unmet.issuperset(found):
        return found
    later = min(later, *(sum(each in pair for pair in unmet) - 1 for each in entrants))
    tries = iter(range(MAX_TRIES))

    def has_room(left: set[Pair], rounds: int) -> bool:
        return not rounds or any(
            has_room(left - {*pairing}, rounds - 1)
            for pairing, _ in zip(_pairings(entrants, left), tries, strict=False)
        )

    if has_room(unmet - {*found}, later):
        return found
    others = (pairing for pairing in _pairings(entrants, unmet) if costs.keys() >= {*pairing})
    by_cost = sorted(others, key=lambda pairing: sum(costs[pair] for pair in pairing))
    return next((each for each in by_cost if has_room(unmet - {*each}, later)), found)


def _pairings(entrants: list[int], allowed: set[Pair]) -> Iterator[list[Pair]]:
    if not entrants:
        yield []
        return
    lowest, *others = entrants
    for other in others:
        if (other, lowest) in allowed:
            for rest in _pairings([each for each in others if each != other], allowed):
                yield [(other, lowest), *rest]
