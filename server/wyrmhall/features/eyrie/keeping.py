"""Which dragons a master keeps, what they are called, and which of them go to the arena."""

from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.dragons import OwnDragon
from wyrmhall.features.eyrie.master import Master
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS
from wyrmhall.games.dragon_arena.teams import TEAM_SIZE, Team
from wyrmhall.users.names import clean_name
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.eyrie import (
    DeedOutcome,
    FavourDragon,
    NameDragon,
    ReleaseDragon,
    SetTeam,
)


def welcome(master: Master, dragon: OwnDragon) -> None:
    master.dragons.append(dragon)
    master.raised[dragon.species] = max(master.raised.get(dragon.species, 0), dragon.growth)
    master.favourite = master.favourite or dragon.id
    if len(master.team) < TEAM_SIZE:
        master.team.append(dragon.id)


def rename(deed: Deed, request: NameDragon) -> DeedOutcome:
    deed.master.dragon(request.dragon).name = clean_name(request.name)
    return {"dragon": request.dragon}


def favour(deed: Deed, request: FavourDragon) -> DeedOutcome:
    deed.master.favourite = deed.master.dragon(request.dragon).id
    return {"dragon": request.dragon}


def release(deed: Deed, request: ReleaseDragon) -> DeedOutcome:
    master = deed.master
    dragon = master.dragon(request.dragon)
    if dragon.id == master.exploring:
        raise Refusal("forbidden", "that dragon is away on an expedition")
    if len(master.dragons) == 1:
        raise Refusal("forbidden", "you cannot release your only dragon")
    master.dragons.remove(dragon)
    master.team = [each for each in master.team if each != dragon.id]
    if master.favourite == dragon.id:
        master.favourite = master.dragons[0].id
    return {"dragon": dragon.id}


def set_team(deed: Deed, request: SetTeam) -> None:
    master = deed.master
    if len(set(request.dragons)) < len(request.dragons):
        raise Refusal("bad_request", "a dragon can be in the team only once")
    if request.artifact is not None and request.artifact not in ARTIFACTS:
        raise Refusal("not_found", "there is no such artifact")
    master.team = [master.dragon(each).id for each in request.dragons]
    master.artifact = request.artifact


def team_of(master: Master, *, named: bool = True) -> Team:
    dragons = tuple(master.dragon(each).fighter(named=named) for each in master.team)
    borrowed = master.artifact is not None and master.artifact not in master.artifacts
    return Team(dragons, master.artifact, borrowed)
