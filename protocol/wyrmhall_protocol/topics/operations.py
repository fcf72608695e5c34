"""The server's own state and description."""

from typing import Any, NotRequired, TypedDict

from wyrmhall_protocol.documents import ServerInfo
from wyrmhall_protocol.messages import Route


class Health(TypedDict):
    """`failing` names what keeps the node from being ready."""

    ok: bool
    failing: NotRequired[list[str]]


GET_HEALTH = Route("/healthz", "The process is alive", Health, access="open")
GET_READINESS = Route(
    "/readyz", "The node can serve; otherwise the status is 503", Health, access="open"
)
GET_METRICS = Route("/metrics", "Prometheus metrics", media_type="text/plain", access="open")
GET_SERVER = Route(
    "/api/server", "The server's version, features and limits", ServerInfo, access="open"
)
GET_ASYNCAPI = Route(
    "/api/spec/asyncapi.json", "The socket's AsyncAPI document", dict[str, Any], access="open"
)
GET_SCHEMA = Route(
    "/api/spec/schema.json", "All of the types, as JSON Schema", dict[str, Any], access="open"
)
GET_OPENAPI = Route(
    "/api/spec/openapi.json", "This API's OpenAPI document", dict[str, Any], access="open"
)
