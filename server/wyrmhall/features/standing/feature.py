"""Declares standing answers. The table keeps and plays them; see `tables/standing.py`."""

from functools import partial

from wyrmhall.clock import MINUTE_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.engine import installed_games
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.router import Router
from wyrmhall.tables.standing_rows import forget_answers
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.topics.standing import GetStanding, SetStanding, StandingSheet

CHANGES_PER_MINUTE = 60


class StandingFeature:
    def __init__(self, settings: Settings, cluster: Cluster, router: Router) -> None:
        self._router = router
        self._changes = RateLimit(
            cluster, settings, "standing", CHANGES_PER_MINUTE, MINUTE_MS, "changes a minute"
        )

    def declare(self) -> Feature:
        return Feature(
            requests={GetStanding: self._ask, SetStanding: self._set},
            events=[EventHandler("standing.forget", TableClosed, _forget, _may_have_answers)],
            capabilities=["standing"],
        )

    async def _set(self, session: Session, request: SetStanding) -> StandingSheet:
        if self._router.is_run_by_first_release(request.table):
            raise unavailable("other_node", "the table's node is too old for standing answers")
        await self._changes.spend(session.me["id"])
        return await self._ask(session, request)

    async def _ask(self, session: Session, request: GetStanding | SetStanding) -> StandingSheet:
        if self._router.is_run_by_first_release(request.table):
            return StandingSheet(questions=[], answers={})
        sheet = await self._router.ask(session.me, request)
        return StandingSheet(questions=sheet.questions, answers=sheet.answers)


def _may_have_answers(closed: TableClosed) -> bool:
    game = installed_games().get(closed.game)
    return game is None or bool(game.standing_questions)


async def _forget(closed: TableClosed) -> Effect:
    return partial(forget_answers, table=closed.table)
