"""Makes a side of what a seat has brought, and lends it what is missing."""

from itertools import product

import msgspec

from wyrmhall.engine import Loadout, Random
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.fighters import muster
from wyrmhall.games.dragon_arena.options import ArenaOptions
from wyrmhall.games.dragon_arena.state import Side
from wyrmhall.games.dragon_arena.teams import (
    TEAM_SIZE,
    TRAINING_POINTS,
    Dragon,
    Strength,
    Team,
    cost,
)

_LOOKS = 1 << 31
_TRAININGS = [
    Strength(*points)
    for points in product(range(TRAINING_POINTS + 1), repeat=3)
    if cost(Strength(*points)) <= TRAINING_POINTS
]


def side_of(loadout: Loadout | None, options: ArenaOptions, random: Random) -> Side:
    team = msgspec.convert(loadout or {}, Team)
    level, size = options.strength == "level", 1 if options.format == "duel" else TEAM_SIZE
    dragons = [dragon for dragon in team.dragons if dragon.species in SPECIES][:size]
    brought = len(dragons)
    while len(dragons) < size:
        dragons.append(_lend(dragons, random))

    artifact, lent = team.artifact, team.borrowed
    if artifact not in ARTIFACTS or (lent and not level):
        artifact, lent = (random.choice(list(ARTIFACTS)), True) if level else (None, False)
    stances = [
        muster(dragon, artifact, options.arena, level=level, lent=number >= brought)
        for number, dragon in enumerate(dragons)
    ]
    return Side(stances, artifact, lent)


def _lend(team: list[Dragon], random: Random) -> Dragon:
    """A common species that the team lacks, of an element of which it has the fewest.

    It is an untrained drake, so that at true strength a raised dragon is the better one.
    """
    had = [dragon.species for dragon in team]
    elements = [SPECIES[species].element for species in had]
    spare = [id for id, species in SPECIES.items() if not species.rare and id not in had]
    fewest = min(elements.count(SPECIES[id].element) for id in spare)
    species = random.choice([id for id in spare if elements.count(SPECIES[id].element) == fewest])
    plan = random.choice([each for each in _TRAININGS if cost(each) == TRAINING_POINTS])
    return Dragon(species, looks=random.below(_LOOKS), age="drake", plan=plan)


def sample_loadout(random: Random) -> Loadout:
    dragons = tuple(
        Dragon(
            random.choice(list(SPECIES)),
            name=f"Dragon {number + 1}",
            looks=random.below(_LOOKS),
            age=random.choice(list(BATTLE.ages)),
            training=random.choice(_TRAININGS),
            plan=random.choice([None, random.choice(_TRAININGS)]),
        )
        for number in range(random.below(TEAM_SIZE + 1))
    )
    artifact = random.choice([None, *ARTIFACTS])
    return _as_loadout(Team(dragons, artifact, borrowed=bool(artifact) and random.chance(30)))


def anonymous_loadout(loadout: Loadout) -> Loadout:
    team = msgspec.convert(loadout, Team)
    nameless = tuple(msgspec.structs.replace(dragon, name="") for dragon in team.dragons)
    return _as_loadout(msgspec.structs.replace(team, dragons=nameless))


def _as_loadout(team: Team) -> Loadout:
    # Through JSON, because a stored loadout has lists where `to_builtins` would leave tuples.
    loadout: Loadout = msgspec.json.decode(msgspec.json.encode(team))
    return loadout
