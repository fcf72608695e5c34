"""One step: reads a tournament, does all that is due, and sets the timer for the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, update

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.changes import STEP
from wyrmhall.features.tournaments.loading import head_of, record_of
from wyrmhall.features.tournaments.records import Head, Record, StoredGame
from wyrmhall.features.tournaments.running import actions, plan
from wyrmhall.features.tournaments.running.announcing import Announcer
from wyrmhall.features.tournaments.running.check_in import checked_in
from wyrmhall.features.tournaments.running.news import News
from wyrmhall.features.tournaments.running.opening import Opening
from wyrmhall.features.tournaments.running.orders import TableOrders
from wyrmhall.features.tournaments.running.outages import Outages
from wyrmhall.features.tournaments.running.pairer import Pairer, compute, is_small, rows_in
from wyrmhall.features.tournaments.running.progress import Grounds, Progress, last_note
from wyrmhall.features.tournaments.running.results import Results
from wyrmhall.features.tournaments.running.rows import Outdated
from wyrmhall.features.tournaments.running.start import Starter, is_due
from wyrmhall.features.tournaments.schema import tournaments
from wyrmhall.features.tournaments.settling import has_unsettled_players, write_places
from wyrmhall.match.games import checked_options, find_game
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall_protocol.errors import Refusal

_PAIRINGS_DROPPED = 2
"""How often a round is paired afresh because someone withdrew while it was being paired."""
_FORFEITS_AT_ONCE = 8
_ROWS_PER_MS, _LONGEST_REST_MS = 10, 2_000


@dataclass(frozen=True, slots=True)
class Steps:
    clock: Clock
    store: Store
    timers: Timers
    cluster: Cluster
    starter: Starter
    pairer: Pairer
    progress: Progress
    opening: Opening
    announcer: Announcer
    results: Results
    orders: TableOrders
    news: News
    outages: Outages

    async def take(self, tournament: str) -> None:
        """Returns once the tournament has nothing more to do, and its timer is set."""
        setbacks = 0
        while True:
            try:
                if await self._act_once(tournament, insist=setbacks >= _PAIRINGS_DROPPED):
                    return
            except Outdated:
                setbacks += 1

    async def _act_once(self, tournament: str, *, insist: bool) -> bool:
        """Returns whether the tournament is asleep."""
        head = await self.store.read(partial(head_of, tournament=tournament))
        if await self.outages.make_up_for(head):
            return False
        if is_due(head, self.clock.now()):
            await self.starter.start(tournament)
            return False
        if head.status in ("waiting", "finished"):
            until = head.starts_at if head.status == "waiting" else None
            return await self.store.write(partial(self._sleep, head=head, until=until))
        grounds = await self.store.read(partial(_grounds, tournament=tournament))
        record = grounds.record
        if record.head.status == "cancelled":
            return await self._wind_up(record)
        if record.head.status == "finished":
            return False
        reached = await self.orders.resign(plan.removed_players(record))
        action: actions.Action | actions.Sleep
        if stuck := await self.orders.adjudicate(plan.overdue(record, self.clock.now())):
            action = plan.give_up(record, stuck)
        else:
            action = await compute(record, partial(plan.decide, await self._situation(record)))
        if not isinstance(action, actions.Sleep):
            await self._perform(action, grounds, insist=insist)
            return False
        until = action.until if reached else self.clock.now() + plan.LOOK_AGAIN_MS
        asleep = await self.store.write(partial(self._sleep, head=record.head, until=until))
        await self._rest(record)
        return asleep

    async def _situation(self, record: Record) -> plan.Situation:
        head = record.head
        online, times = set[str](), None
        if head.terms.rules.format == "arena" or head.terms.needs_check_in:
            online.update(await self.cluster.online(list(record.entrant_of)))
        if head.terms.needs_check_in:
            times = await self.store.read(partial(checked_in, tournament=head.id))
        has_rules = self.opening.opener.offers(head.game) and _has_rules(head)
        return plan.Situation(record, self.clock.now(), online, times, has_rules)

    async def _perform(self, action: actions.Action, grounds: Grounds, *, insist: bool) -> None:
        record, progress, write = grounds.record, self.progress, self.store.write
        match action:
            case actions.Announce(games):
                await self.announcer.announce(record, games)
            case actions.Forfeit(results):
                for start in range(0, len(results), _FORFEITS_AT_ONCE):
                    some = results[start : start + _FORFEITS_AT_ONCE]
                    await write(partial(self.results.forfeit, head=record.head, results=some))
            case actions.OpenTables(games):
                await self._seat(record, games)
            case actions.AddGames(new):
                await write(partial(progress.add_games, grounds=grounds, new=new))
            case actions.KnockOut():
                await write(partial(progress.knock_out, grounds=grounds, action=action))
            case actions.TakeBreak(until):
                await write(partial(progress.take_break, grounds=grounds, until=until))
            case actions.PairRound(number):
                if new := await self.pairer.pair_round(record.field, number):
                    await write(lambda c: progress.begin_round(c, grounds, new, insist=insist))
                else:
                    await self._perform(actions.Finish(plan.TOO_FEW_LEFT), grounds, insist=insist)
            case actions.Finish(reason):
                lines = await compute(record, partial(formats.standings, record.field))
                await write(partial(progress.finish, grounds=grounds, lines=lines, reason=reason))
            case actions.CallOff(why):
                await write(partial(progress.call_off, grounds=grounds, reason=why))

    async def _seat(self, record: Record, games: Sequence[StoredGame]) -> None:
        lapses = self.cluster.lapses
        opened = await self.opening.open(record, games)
        # If a message may have been lost, the tables stay unannounced and are announced again.
        if self.cluster.lapses == lapses:
            await self.announcer.tell_the_absent(record, opened)
            await self._rest(record)

    async def _wind_up(self, record: Record) -> bool:
        """Abort a cancelled tournament's tables, and tell its players."""
        head = record.head
        tables = [game.table_id for game in record.unfinished if game.table_id]
        done = await self.orders.abort(tables, rated=head.terms.rated)
        until = None if done else self.clock.now() + plan.LOOK_AGAIN_MS

        def job(connection: Connection) -> bool:
            if asleep := self._sleep(connection, head, until):
                if has_unsettled_players(connection, head.id):
                    self.news.publish(connection, head.id, "cancelled")
                write_places(connection, record, [], head.ended_at)
            return asleep

        return await self.store.write(job)

    def _sleep(self, connection: Connection, head: Head, until: int | None) -> bool:
        """Move the timer, unless a change that this step has not seen has set it."""
        seen = tournaments.c.id == head.id, tournaments.c.version == head.version
        locking = update(tournaments).where(*seen).values(version=head.version)
        if not connection.execute(locking).rowcount:
            return False
        if until is None:
            self.timers.cancel(connection, STEP, head.id)
        else:
            self.timers.set(connection, STEP, head.id, until)
        return True

    async def _rest(self, record: Record) -> None:
        """Let changes gather, so that reading a large record takes a small share of the time."""
        if not is_small(record):
            await self.clock.sleep(min(rows_in(record) // _ROWS_PER_MS, _LONGEST_REST_MS))


def _has_rules(head: Head) -> bool:
    try:
        checked_options(find_game(head.game), head.terms.seats, head.terms.options)
    except Refusal:
        return False
    return True


def _grounds(connection: Connection, tournament: str) -> Grounds:
    return Grounds(last_note(connection, tournament), record_of(connection, tournament))
