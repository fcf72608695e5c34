"""Solves a zero-sum game in which both sides choose at once.

All of it is in whole numbers, so every platform finds the same mix.
"""

from collections.abc import Sequence

from wyrmhall.engine import Random

Payoffs = Sequence[Sequence[int]]
"""What the side that chooses a row gains, for each column that the other may choose."""

_FINEST = 1 << 20


def best_mix(payoffs: Payoffs) -> list[int]:
    """A weight for each row, such that the worst column costs as little as it can.

    This is the simplex method on the column side's problem, whose dual prices are the weights.
    """
    rows, columns = len(payoffs), len(payoffs[0])
    lift = 1 - min(map(min, payoffs))
    tableau = [[payoff + lift for payoff in row] + [1] for row in payoffs]
    tableau.append([-1] * columns + [0])
    # A label below `rows` is that row's slack. The others stand for the columns.
    basic, free = list(range(rows)), list(range(rows, rows + columns))
    divisor = 1
    # Bland's rule: taking the lowest label each time rules out an endless loop.
    while gainful := [(free[at], at) for at in range(columns) if tableau[rows][at] < 0]:
        column = min(gainful)[1]
        row = _tightest(tableau, basic, column)
        divisor = _pivot(tableau, row, column, divisor)
        basic[row], free[column] = free[column], basic[row]
    prices = dict(zip(free, tableau[rows], strict=False))
    return [prices.get(row, 0) for row in range(rows)]


def draw(weights: Sequence[int], random: Random) -> int:
    """An index, as likely as its weight."""
    point = random.below(_FINEST) * sum(weights) // _FINEST
    index = 0
    while (point := point - weights[index]) >= 0:
        index += 1
    return index


def _tightest(tableau: list[list[int]], basic: list[int], column: int) -> int:
    """The row that first stops the column from growing."""
    best, room, rate = 0, 1, 0
    for at, label in enumerate(basic):
        row = tableau[at]
        if row[column] > 0:
            slacker = row[-1] * rate - room * row[column]
            if slacker < 0 or (slacker == 0 and label < basic[best]):
                best, room, rate = at, row[-1], row[column]
    return best


def _pivot(tableau: list[list[int]], row: int, column: int, divisor: int) -> int:
    """Pivot without fractions: the last pivot divides each entry exactly. Returns this one."""
    chosen = tableau[row]
    pivot = chosen[column]
    for at, other in enumerate(tableau):
        if at != row:
            factor = other[column]
            tableau[at] = [
                (entry * pivot - factor * across) // divisor
                for entry, across in zip(other, chosen, strict=True)
            ]
            tableau[at][column] = -factor
    chosen[column] = divisor
    return pivot
