"""Holds requests to what their routes declare: the methods, and the values of the query."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from wyrmhall.gateway.http.responses import Endpoint, integer
from wyrmhall.gateway.http.segment_route import SegmentRoute
from wyrmhall_protocol import messages
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.parameters import Parameter, as_parameter


def checking_query(route: messages.Route, endpoint: Endpoint) -> Endpoint:
    """The endpoint, given only values that fit. Parameters that the route lacks are ignored."""
    parameters = {name: as_parameter(each) for name, each in route.query.items()}

    async def checked(request: Request) -> ASGIApp:
        for name, parameter in parameters.items():
            # Of a repeated parameter the last counts, as it always has.
            value = request.query_params.get(name)
            if parameter.required if value is None else not _fits(value, name, parameter):
                raise Refusal("bad_request", f"`{name}` must be {parameter.expected}")
        return await endpoint(request)

    return checked


def _fits(value: str, name: str, parameter: Parameter) -> bool:
    schema = parameter.schema
    if schema["type"] == "integer":
        return integer(value, name, schema["minimum"], schema["maximum"]) is not None
    if "enum" in schema:
        return value in schema["enum"]
    return re.fullmatch(schema["pattern"], value) is not None


def is_page(path: str) -> bool:
    """Whether the browser app answers a `GET` of this path, if no route does."""
    return not path.startswith("/api/")


@dataclass(frozen=True, slots=True)
class _WrongMethod:
    allowed: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        text = f"{scope['method']} is not allowed here, only {self.allowed}"
        raise HTTPException(405, text, {"Allow": self.allowed})


def wrong_method_routes(routes: Sequence[Route], app: Route) -> list[Route]:
    """For each path, what answers the methods that none of its routes takes.

    Starlette would name only the first route's methods, and give a `GET` to the app.
    """
    methods: defaultdict[str, set[str]] = defaultdict(set)
    for route in routes:
        methods[route.path].update(route.methods or ())
    answers: list[Route] = []
    for path, allowed in methods.items():
        if is_page(path) and "GET" not in allowed:
            answers.append(Route(path, app.app, methods=["GET"]))
            allowed |= {"GET", "HEAD"}
        answers.append(SegmentRoute(path, _WrongMethod(", ".join(sorted(allowed)))))
    return answers
