"""Which players a match rates, and how much it counts for each. docs/ratings.md explains it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

from wyrmhall.features.ratings.skill import Side, Skill, duels, rate
from wyrmhall.tables.events import Player
from wyrmhall_protocol.topics.ratings import Unrated

LEAVER_MOVES = 3
"""Whoever leaves before making this many moves has not played."""
REPEAT_WEIGHTS = (1, 1, 1 / 2, 1 / 2, 1 / 4, 1 / 4, 1 / 8, 1 / 8)
"""What two players' meetings in one week count for. Later ones count for nothing.

Who won makes no difference. Damping only the wins would rate the better of two friends lower.
"""
NEWCOMER_GAMES = 5
NEWCOMER_CEILING = 1800
"""From this rating on, opponents with fewer than `NEWCOMER_GAMES` count for nothing."""

Pair = tuple[str, str]


def pair(user: str, other: str) -> Pair:
    return min(user, other), max(user, other)


def judge(
    players: Sequence[Player],
    skills: Mapping[str, Skill],
    owners: Mapping[str, str],
    meetings: Mapping[Pair, int],
) -> tuple[dict[str, Skill | Unrated], set[Pair]]:
    """Each player's new skill or the reason that they get none, and the pairs who have now met.

    `owners` has the owner of each bot account, and `meetings` each pair's count so far this week.
    """
    everyone = [player.user for player in players]
    # A plug-in game may give no opposing team, or no proper places.
    if len({player.team for player in players}) < 2 or any(each.rank < 1 for each in players):
        return dict.fromkeys(everyone, "no_places"), set()
    if len({owners.get(user, user) for user in everyone}) < len(everyone):
        return dict.fromkeys(everyone, "same_owner"), set()

    def repeat_weight(user: str, opponent: str) -> float:
        earlier = meetings.get(pair(user, opponent), 0)
        return REPEAT_WEIGHTS[earlier] if earlier < len(REPEAT_WEIGHTS) else 0

    def weight(user: str, opponent: str) -> float:
        too_new = skills[opponent].games < NEWCOMER_GAMES
        outgrown = too_new and skills[user].rating >= NEWCOMER_CEILING
        return 0 if outgrown else repeat_weight(user, opponent)

    sides = _sides(players)
    rated = rate(skills, sides, weight)
    met = {pair(*two) for duel in duels(sides) for two in product(duel.own.users, duel.other.users)}
    short_teams = {player.team for player in players if not _played(player)}

    def verdict(player: Player) -> Skill | Unrated:
        own_pairs = [each for each in met if player.user in each]
        if not own_pairs or not _played(player):
            return "too_short"
        if player.team in short_teams:
            return "short_handed"
        if player.user in rated:
            return rated[player.user]
        return "new_opponent" if any(repeat_weight(*each) for each in own_pairs) else "repeated"

    return {player.user: verdict(player) for player in players}, met


def _played(player: Player) -> bool:
    """Of one who stayed we ask a single move, so that leaving early cannot rob them of a win."""
    unknown = player.moves < 0
    return unknown or player.moves >= (LEAVER_MOVES if player.resigned else 1)


def _sides(players: Sequence[Player]) -> list[Side]:
    teams: dict[int, list[Player]] = defaultdict(list)
    for player in players:
        teams[player.team].append(player)
    return [
        Side(
            users=[player.user for player in team],
            rank=min(player.rank for player in team),
            leavers={player.user for player in team if player.resigned},
            played=any(map(_played, team)),
        )
        for team in teams.values()
    ]
