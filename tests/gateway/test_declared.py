"""Every route is held to the methods and the query that it declares."""

import re

import pytest

from wyrmhall_protocol.parameters import as_parameter
from wyrmhall_protocol.topics import ROUTES


def somewhere(route):
    return re.sub(r"{\w+}", "x", route.path)


async def test_another_method_is_told_which_are_allowed(hall):
    await hall.start()
    for route in ROUTES:
        response = await hall.request("TRACE", somewhere(route))
        assert (response.status_code, response.json()["code"]) == (405, "bad_request")
        assert route.method in response.headers["Allow"].split(", "), route.path
    assert (await hall.request("PUT", "/mail/unsubscribe")).headers["Allow"] == "GET, HEAD, POST"
    assert set((await hall.request("POST", "/t/any")).headers["Allow"].split(", ")) == {
        "GET",
        "HEAD",
    }


async def test_fetching_what_takes_only_a_post_names_the_method(hall):
    await hall.start()
    response = await hall.get("/api/admin/delete-user")
    assert (response.status_code, response.headers["Allow"]) == (405, "POST")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/api/tables?limit=101", "`limit` must be a whole number from 1 to 100"),
        ("/api/tables?after=1%0A", "`after` must be the `next` of a page"),
        ("/api/tables?status=", "`status` must be one of waiting, playing, finished"),
        ("/api/clans?search=red&after=x", "`after` must be the `next` of a page"),
    ],
)
async def test_a_value_that_does_not_fit_is_named(hall, path, message):
    await hall.start()
    assert (await hall.get(path)).json() == {"code": "bad_request", "message": message}


async def test_a_parameter_that_the_route_lacks_is_ignored(hall):
    await hall.start()
    assert (await hall.get("/api/tables?utm_source=a&utm_source=b")).status_code == 200


def test_every_limit_has_a_range():
    limits = [as_parameter(route.query["limit"]) for route in ROUTES if "limit" in route.query]
    assert limits
    assert all(1 <= each.schema["minimum"] <= each.schema["maximum"] <= 10_000 for each in limits)


async def test_the_last_of_a_repeated_parameter_counts(hall):
    host = await hall.dial()
    for _ in range(3):
        await host.ask("create", game="dragonheart", seats=2)

    assert len((await hall.get("/api/tables?limit=1&limit=2")).json()["tables"]) == 2
