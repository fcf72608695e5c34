"""The Eyrie's numbers, read from `raising.toml`."""

from importlib.resources import files

import msgspec
from msgspec import Struct

from wyrmhall.games.dragon_arena.bestiary import Element

ARENA = "dragon-arena"


class _Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Care(_Section, frozen=True):
    at_first: int
    per_day: int
    days_saved: int


class _Hatching(_Section, frozen=True):
    care: int
    shards: int
    rare_percent: int


class _Growth(_Section, frozen=True):
    plain: int
    food: int
    favourite: int
    clan_percent: int
    drake: int
    adult: int
    points_at: list[int]


class _Rewards(_Section, frozen=True):
    battles_per_day: int
    least_moves: int
    least_moves_if_given_up: int
    win_shards: int
    other_shards: int
    arenas: dict[str, Element]


class _Hoard(_Section, frozen=True):
    takes_per_day: int
    new_for_days: int
    foods_per_day_if_new: int
    clans_remembered: int
    log_lines: int


class _Merging(_Section, frozen=True):
    most_dragons: int
    new_for_days: int


class _Mastery(_Section, frozen=True):
    species: int
    growth: int
    sites: int
    secrets: int
    wins: int
    most_wins: int


class _Numbers(_Section, frozen=True):
    max_dragons: int
    care: _Care
    hatching: _Hatching
    growth: _Growth
    foods: dict[str, str]
    favourite_foods: dict[str, str]
    rewards: _Rewards
    hoard: _Hoard
    merging: _Merging
    mastery: _Mastery
    titles: dict[str, int]
    ranks: dict[str, int]


NUMBERS = msgspec.toml.decode(
    files(__package__).joinpath("raising.toml").read_bytes(), type=_Numbers
)
