"""What a battle in the arena earns: shards, and a win towards mastery."""

from functools import partial

from sqlalchemy import Connection

from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.goods import add_goods
from wyrmhall.features.eyrie.master import Reward
from wyrmhall.features.eyrie.numbers import ARENA, NUMBERS
from wyrmhall.games.dragon_arena.options import ArenaOptions
from wyrmhall.tables.events import Player, TableClosed

_REWARDS = NUMBERS.rewards


def is_rewarded(closed: TableClosed) -> bool:
    return closed.game == ARENA and closed.finished and bool(_earners(closed))


def reward_players(deeds: DeedRunner, closed: TableClosed, connection: Connection) -> None:
    changes = {player.user: partial(_reward, closed, player) for player in _earners(closed)}
    deeds.apply_all(connection, changes)


def _earners(closed: TableClosed) -> list[Player]:
    options = ArenaOptions(**closed.options)
    # An expedition rewards its own fights.
    if options.format == "duel" and options.strength == "true" and len(closed.players) == 1:
        return []
    given_up = any(player.resigned for player in closed.players)
    least = _REWARDS.least_moves_if_given_up if given_up else _REWARDS.least_moves
    return [player for player in closed.players if player.moves >= least]


def _reward(closed: TableClosed, player: Player, deed: Deed) -> None:
    master = deed.master
    if master.rewards.today(deed.now) >= _REWARDS.battles_per_day:
        return
    firsts = [each for each in closed.players if each.rank == 1 and not each.resigned]
    won = firsts == [player] and closed.reason != "draw"
    element = _REWARDS.arenas[ArenaOptions(**closed.options).arena]
    shards = {f"{element}-shard": _REWARDS.win_shards if won else _REWARDS.other_shards}
    add_goods(master.goods, shards)
    master.wins += won
    master.rewards = master.rewards.plus(1, deed.now)
    master.last_reward = Reward(closed.table, shards)
