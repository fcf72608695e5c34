"""Turns battles into figures, and holds each figure against its target."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean, stdev

from tests.balance.battles import ARENAS
from tests.balance.strategies import MOVES
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES

EVEN = (45, 55)
SEATS = (48, 52)
BEATEN = (0, 40)
DRAWN = (0, 5)
USED = (1, 100)
MINUTES = (4, 6)
ROUND_SECONDS = 12
PICKING_SECONDS = 45
"""The two times are guesses at people's pace. No self-play can measure them."""


@dataclass(frozen=True)
class Figure:
    """A number over all the arenas, then in each. `reaches` are half the 95% intervals."""

    name: str
    values: list[float]
    target: tuple[float, float] | None = None
    reaches: list[float] | None = None

    def misses(self):
        low, high = self.target or (float("-inf"), float("inf"))
        return [
            f"{self.name}, {place}: {value:.1f} is outside {low} to {high}"
            for place, value in zip(("overall", *ARENAS), self.values, strict=True)
            if not low <= value <= high
        ]


def win_rate(name, sides, target=None):
    """From (battle, seat) pairs. Each arena has a quarter of them, so it needs steady scores."""
    samples = [[battle.score_of(seat) for battle, seat in sides]]
    samples += [
        [battle.score_of(seat, steady=True) for battle, seat in sides if battle.arena == arena]
        for arena in ARENAS
    ]
    reaches = [196 * stdev(scores) / len(scores) ** 0.5 for scores in samples]
    return Figure(name, [100 * fmean(scores) for scores in samples], target, reaches)


def holders(battles, held):
    """For each thing in `held(battle, seat)`, the sides that had it when the other had not."""
    found = defaultdict(list)
    for battle in battles:
        for seat in (0, 1):
            for thing in held(battle, seat) - held(battle, 1 - seat):
                found[thing].append((battle, seat))
    return found


def species(battles):
    found = holders(battles, lambda battle, seat: battle.species[seat])
    figures = [win_rate(each.name, found[id], EVEN) for id, each in SPECIES.items()]
    rarer = [
        (battle, seat)
        for battle in battles
        for seat in (0, 1)
        if _rare(battle.species[seat]) > _rare(battle.species[1 - seat])
    ]
    return [*figures, win_rate("More rare species than the other side", rarer, (EVEN[0], 51))]


def _rare(team):
    return sum(SPECIES[id].rare for id in team)


def artifacts(battles):
    found = holders(battles, lambda battle, seat: {battle.artifacts[seat]})
    return [win_rate(each.name, found[id], EVEN) for id, each in ARTIFACTS.items()]


def trainings(battles):
    found = holders(battles, lambda battle, seat: {battle.trainings[seat]})
    rates = [
        win_rate(f"Health +{each.health}, claw +{each.claw}, breath +{each.breath}", sides)
        for each, sides in found.items()
    ]
    return sorted(rates, key=lambda figure: figure.name)


def best_trainings(battles):
    """For how many species each training does best, on the side that fields it."""
    scores = defaultdict(lambda: defaultdict(list))
    for battle in battles:
        for seat in (0, 1):
            for id in battle.species[seat]:
                scores[id][battle.trainings[seat]].append(battle.score_of(seat, steady=True))
    return Counter(max(tried, key=lambda each: fmean(tried[each])) for tried in scores.values())


def course(battles):
    groups = [battles, *([b for b in battles if b.arena == arena] for arena in ARENAS)]

    def mean(name, measure, target=None):
        return Figure(name, [fmean(map(measure, group)) for group in groups], target)

    def use(move):
        counts = [Counter(m for battle in group for m in battle.moves) for group in groups]
        shares = [100 * count[move] / count.total() for count in counts]
        return Figure(f"Moves that are a {move}, %", shares, USED)

    return [
        win_rate("Won by the first seat, %", [(battle, 0) for battle in battles], SEATS),
        mean("Drawn, %", lambda battle: 100 * (battle.score == 0.5), DRAWN),
        *map(use, MOVES),
        mean("Rounds", lambda battle: battle.rounds),
        mean("Reach the last round, %", lambda battle: 100 * (battle.rounds == BATTLE.rounds)),
        mean("Minutes", lambda b: (PICKING_SECONDS + ROUND_SECONDS * b.rounds) / 60, MINUTES),
    ]
