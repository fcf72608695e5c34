"""Opens a table, whoever asks for it."""

from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import Connection

from wyrmhall.engine.randomness import hash_secret, new_secret
from wyrmhall.ids import unguessable
from wyrmhall.match.answers import Setup
from wyrmhall.match.clocks import rated_clock
from wyrmhall.match.games import checked_options, find_game, is_level
from wyrmhall.match.match import Match
from wyrmhall.match.origin import Origin
from wyrmhall.tables.casters import cast_delay
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.index import index_of, next_wake
from wyrmhall.tables.names import all_told_apart
from wyrmhall.tables.offer import require_offered
from wyrmhall.tables.orders import node_full
from wyrmhall.tables.router import Router
from wyrmhall.tables.rows import StoredTable
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import BotAdded, Created, Joined, canonical
from wyrmhall_protocol.fields import Clock


class TableOpener:
    def __init__(self, context: TableContext, router: Router) -> None:
        self._context = context
        self._router = router

    @property
    def has_room(self) -> bool:
        return self._router.has_room

    def offers(self, game: str) -> bool:
        return self._context.settings.offers(game)

    async def open(
        self,
        setup: Setup,
        origin: Origin,
        seating: Sequence[Joined | BotAdded],
        *,
        reserved: Mapping[str, User] | None = None,
        key: str | None = None,
        also: Callable[[Connection, str], None] | None = None,
    ) -> StoredTable:
        """Store a table with its first occupants, and start to run it.

        With a `key` the call is idempotent: a second one, on any node, returns the first table.
        `also` is called with the new table's id in the same transaction, and may raise to stop it.
        """
        require_offered(self._context.settings, setup.game)
        if not self.has_room:
            raise node_full() if self._context.health.serving else self._context.health.refusal()
        game, secret = find_game(setup.game), new_secret()
        options = checked_options(game, setup.seats, setup.options)
        # With no opposing team there is nothing to rate.
        rated, clock = setup.rated and len(game.teams(setup.seats, options)) > 1, setup.clock
        # The queue asks for a rated table, whatever options its players chose.
        rated = rated and is_level(game, options)
        if rated:
            clock = rated_clock(clock, Clock(*game.clock), self._context.settings.rated_turn_ms)
        reserved, joins = reserved or {}, [each for each in seating if isinstance(each, Joined)]
        players = [*(each.user for each in joins), *reserved.values()]
        casters = await self._casters(setup.casters, players)
        named = await self._named([*players, *casters], origin)
        for each in joins:
            each.user = named[each.user["id"]]
        await self._context.loadouts.add_to(game.id, joins)
        created = Created(
            at=self._context.clock.now(),
            table=unguessable(),
            game=game.id,
            rules=game.version,
            size=setup.seats,
            options=options,
            seed_hash=hash_secret(secret),
            clock=clock,
            private=setup.private,
            rated=rated,
            ready_check=setup.ready_check,
            delay_ms=cast_delay(casters, setup.delay_ms),
            no_holidays=setup.no_holidays,
            ready_ms=setup.ready_ms,
            casters=[named[user["id"]] for user in casters],
            reserved={seat: named[user["id"]] for seat, user in reserved.items()},
        )
        origin.write_to(created)
        match, journal = Match(game, created, secret), [canonical(created)]
        for entry in seating:
            entry.at = created.at
            journal.append(canonical(entry))
            match.apply(entry, journal[-1])
        invite = unguessable() if created.private else None
        new = StoredTable(created.table, game.id, game.version, secret, invite, journal, key=key)
        shown = Match(game, created, secret) if created.delay_ms and match.play else match
        index = index_of(match, shown, next_wake(match, self._context.settings))
        with self._router.opening(new.id):
            stored = await self._context.rows.create(new, index, also, match.version > 1)
            if stored is new:
                self._router.adopt(new, anywhere=origin.host is None)
        return stored

    async def _casters(self, casters: Sequence[User], players: Sequence[User]) -> list[User]:
        """Those who can still cast. A tournament or an earlier match may name one who has since
        been deleted, or as whom one of the players has signed in.
        """
        if not casters:
            return []
        rows = self._context.rows
        now = await rows.current_users(user["id"] for user in casters)
        left = {user["id"]: user for user in now.values()}
        playing = await rows.kept_from_playing([user["id"] for user in players], list(left))
        ids = dict.fromkeys(now[user["id"]]["id"] for user in casters if user["id"] in now)
        return [left[user] for user in ids if user not in playing]

    async def _named(self, users: Sequence[User], origin: Origin) -> dict[str, User]:
        """The users as the table shows them, under the ids that they were given by.

        A ticket or an earlier match may have an old name, or a guest who has signed in since.
        """
        ids = {user["id"] for user in users}
        current = {} if ids <= {origin.host} else await self._context.rows.current_users(ids)
        now = {user["id"]: current.get(user["id"], user) for user in users}
        shown = all_told_apart(now.values())
        return {asked: shown[user["id"]] for asked, user in now.items()}

    async def opened_with(self, key: str) -> StoredTable | None:
        return await self._context.rows.with_key(key)
