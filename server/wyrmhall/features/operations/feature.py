"""Declares operations: the probes, the metrics, the server's description and the backup."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from wyrmhall.gateway import spec
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.admin import AdminRoute
from wyrmhall.gateway.http.responses import json_response
from wyrmhall.health.monitor import Health
from wyrmhall.health.scrapes import Scrapes
from wyrmhall.store.database import Sqlite
from wyrmhall.store.store import Store
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.documents import ServerInfo
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import operations


@dataclass(frozen=True, slots=True)
class OperationsFeature:
    store: Store
    health: Health
    scrapes: Scrapes
    server_info: Callable[[], ServerInfo]

    def declare(self) -> Feature:
        return Feature(
            routes={
                operations.GET_HEALTH: _get_health,
                operations.GET_READINESS: self._get_readiness,
                operations.GET_METRICS: self._get_metrics,
                operations.GET_SERVER: self._get_server,
                operations.GET_ASYNCAPI: _get_asyncapi,
                operations.GET_SCHEMA: _get_schema,
                operations.GET_OPENAPI: self._get_openapi,
            },
            admin_routes={AdminRoute("GET", "backup"): self._get_backup},
        )

    async def _get_readiness(self, request: Request) -> Response:
        if failing := await self.health.failing():
            return json_response(operations.Health(ok=False, failing=failing), 503)
        return json_response(operations.Health(ok=True))

    async def _get_metrics(self, request: Request) -> Response:
        return Response(await self.scrapes.answer(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _get_server(self, request: Request) -> Response:
        return json_response(self.server_info())

    async def _get_openapi(self, request: Request) -> Response:
        return json_response(_encoded(spec.openapi, "closed_api" in self.server_info()))

    async def _get_backup(self, request: Request) -> Response:
        database = self.store.database
        if not isinstance(database, Sqlite) or database.path is None:
            raise Refusal("forbidden", "the store is PostgreSQL; back it up with pg_dump")
        try:
            folder = tempfile.TemporaryDirectory(prefix="backup-", dir=database.path.parent)
        except OSError as error:
            raise unavailable("database", f"the copy failed: {error.strerror}") from None
        copy = Path(folder.name) / "wyrmhall.sqlite"
        try:
            await database.backup(copy)
        except BaseException:
            folder.cleanup()
            raise
        return FileResponse(copy, background=BackgroundTask(folder.cleanup))


async def _get_health(request: Request) -> Response:
    return json_response(operations.Health(ok=True))


async def _get_asyncapi(request: Request) -> Response:
    return json_response(_encoded(spec.asyncapi))


async def _get_schema(request: Request) -> Response:
    return json_response(_encoded(spec.json_schema))


@cache
def _encoded(make: Callable[..., dict[str, Any]], *arguments: bool) -> bytes:
    return msgspec.json.encode(make(*arguments))
