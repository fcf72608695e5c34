"""A master's points, which can never fall, with their title and their rank in the arena."""

from wyrmhall.features.eyrie.dragons import points_for
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall_protocol.topics.eyrie import Mastery, MasteryPart


def mastery_of(master: Master) -> Mastery:
    worth, travels = NUMBERS.mastery, master.travels
    species, growth = len(master.raised), sum(map(points_for, master.raised.values()))
    sites, secrets, wins = len(travels.visits), len(travels.secrets), master.wins
    parts = [
        MasteryPart(id="species", count=species, points=species * worth.species),
        MasteryPart(id="growth", count=growth, points=growth * worth.growth),
        MasteryPart(id="sites", count=sites, points=sites * worth.sites),
        MasteryPart(id="secrets", count=secrets, points=secrets * worth.secrets),
        MasteryPart(id="wins", count=wins, points=min(wins, worth.most_wins) * worth.wins),
    ]
    points = sum(part["points"] for part in parts)
    mastery = Mastery(points=points, title=title_for(points), parts=parts)
    if ahead := [each for each in NUMBERS.titles.items() if each[1] > points]:
        mastery["next_title"], mastery["next_at"] = ahead[0]
    return mastery


def title_for(points: int) -> str:
    return _highest(NUMBERS.titles, points)


def rank_for(rating: int) -> str:
    return _highest(NUMBERS.ranks, max(0, rating))


def _highest(ladder: dict[str, int], value: int) -> str:
    return [name for name, least in ladder.items() if least <= value][-1]
