"""A master's points and title. Nothing that counts towards them can be lost."""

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
    reached = [title for title, least in NUMBERS.titles.items() if least <= points]
    mastery = Mastery(points=points, title=reached[-1], parts=parts)
    if ahead := [each for each in NUMBERS.titles.items() if each[1] > points]:
        mastery["next_title"], mastery["next_at"] = ahead[0]
    return mastery
