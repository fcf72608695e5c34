"""Opens tables for the bots that are waiting, within the ladder's share of the hall."""

import logging
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, update

from wyrmhall.bots.workers import Workers
from wyrmhall.clock import Clock
from wyrmhall.features.ladder.pairing import Climber, opponent_for, remembered_as
from wyrmhall.features.ladder.rows import Bout, LadderRows, Side, row_of
from wyrmhall.features.ladder.schema import bouts, climbers
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import unguessable
from wyrmhall.match.answers import Setup
from wyrmhall.match.games import find_game, level_options
from wyrmhall.match.origin import QUEUE
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.tables.live import LADDER_KEY
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall_protocol import fields
from wyrmhall_protocol.documents import Level
from wyrmhall_protocol.entries import BotAdded, Joined
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.ladder import LadderPaired

TURN_MS, BANK_MS = 15_000, 60_000

log = logging.getLogger(__name__)


def setup_for(game_id: str) -> Setup:
    """To the rest of the hall, and to a node of any release, it is the queue's casual table."""
    game = find_game(game_id)
    options = level_options(game, 2, None) if 2 in game.seats else None
    if options is None or len(game.teams(2, options)) < 2:
        raise Refusal("not_found", "only a game that two can play against each other has a ladder")
    return Setup(game.id, 2, options, fields.Clock(TURN_MS, BANK_MS), ready_check=True)


class _Overtaken(Exception):
    """A bot has left since it was chosen, or another node has used it or the slot."""


@dataclass(frozen=True, slots=True)
class Seating:
    settings: Settings
    clock: Clock
    store: Store
    rows: LadderRows
    opener: TableOpener
    quota: TableQuota
    workers: Workers
    online: OnlineUsers

    async def fill(self, present: Sequence[Climber], running: list[Bout]) -> None:
        """Whoever has waited longest is seated first."""
        now, taken = self.clock.now(), {bout.slot for bout in running}
        slots = [slot for slot in range(self.settings.ladder_tables) if slot not in taken]
        free = [bot for bot in present if bot.due_at is not None and bot.due_at <= now]
        full = await self.quota.full([bot.user["id"] for bot in free] if slots else [])
        free = [bot for bot in free if bot.user["id"] not in full]
        seated = Counter(side.remembered_as for bout in running for side in bout.sides)
        while slots and self.opener.has_room and not self.workers.busy:
            free = [bot for bot in free if self._has_share(bot, seated)]
            if not free:
                return
            bot = free.pop(0)
            opponent = opponent_for(bot, present, free, now)
            if opponent is None or not self._has_share(opponent, seated):
                continue
            free = [other for other in free if other is not opponent]
            try:
                await self._open(slots[0], bot, opponent)
            except _Overtaken:
                return
            except Refusal as refusal:
                # One bot or game that cannot be seated must not hold up those behind it.
                log.warning("the ladder could not open a table of %s: %s", bot.game, refusal)
            else:
                del slots[0]
                seated.update(map(remembered_as, (bot, opponent)))

    def _has_share(self, player: Climber | Level, seated: Counter[str]) -> bool:
        """An owner gets half of the tables at most, and `hard`, which searches, one a worker."""
        tables = seated[remembered_as(player)]
        if isinstance(player, Climber):
            return tables < max(1, self.settings.ladder_tables // 2)
        return player != "hard" or tables < self.settings.workers

    async def _open(self, slot: int, bot: Climber, opponent: Climber | Level) -> None:
        players = [bot, opponent] if secrets.randbits(1) else [opponent, bot]
        seating: list[Joined | BotAdded] = []
        sides = []
        for seat, player in enumerate(players):
            if isinstance(player, Climber):
                seating.append(Joined(seat, player.user))
                sides.append(Side(remembered_as(player), user=player.user["id"]))
            else:
                seating.append(BotAdded(seat, player))
                sides.append(Side(remembered_as(player), level=player))
        ids = sorted(side.user for side in sides if side.user)

        def store_bout(connection: Connection, table: str) -> None:
            if not self.quota.lock_room(connection, ids, table):
                raise _Overtaken
            for user in ids:
                waiting = row_of(climbers, user, bot.game), climbers.c.table_id.is_(None)
                claim = update(climbers).where(*waiting, climbers.c.due_at <= self.clock.now())
                if not connection.execute(claim.values(table_id=table)).rowcount:
                    raise _Overtaken
            row = self.store.insert(bouts).values(
                slot=slot, table_id=table, game=bot.game, sides=msgspec.json.encode(sides)
            )
            if connection.scalar(row.on_conflict_do_nothing().returning(bouts.c.slot)) is None:
                raise _Overtaken

        table = await self.opener.open(
            setup_for(bot.game), QUEUE, seating, key=LADDER_KEY + unguessable(), also=store_bout
        )
        for user in ids:
            self.online.push(
                user, LadderPaired(type="ladder_paired", game=bot.game, table=table.id)
            )
