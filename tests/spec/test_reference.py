"""The reference names all that the protocol has, each thing in its own row or section."""

import dataclasses
import json
import re
import typing

import pytest

from tests.spec.documents import ROOT, read
from wyrmhall.features.accounts.user_rows import MAX_BOTS
from wyrmhall.features.blocks.rows import MAX_BLOCKED
from wyrmhall.features.chat.mutes import MAX_MUTED
from wyrmhall.features.operations.server_info import describe_server
from wyrmhall.gateway.http.responses import STATUS
from wyrmhall.match.rulings import MAX_EXTRAS
from wyrmhall.settings import Settings
from wyrmhall_protocol import api, documents, limits, topics
from wyrmhall_protocol.errors import Close, ErrorCode
from wyrmhall_protocol.pushes import PUSHES
from wyrmhall_protocol.requests import REQUESTS

PATHS = [ROOT / "docs" / "protocol.md", *(ROOT / "docs" / "protocol").glob("*.md")]
PAGES = [path.read_text(encoding="utf-8") for path in PATHS]


def section(title):
    """The sections with this title, from the main page and from each topic's."""
    pattern = re.compile(rf"^(#+) {re.escape(title)}\n(.*?)(?=^(?!\1#)#+ |\Z)", re.M | re.S)
    return "".join(found[2] for page in PAGES if (found := pattern.search(page)))


def row(title, name):
    """The cells after the first, in the row of a section's table that begins with `name`."""
    found = re.search(rf"^\| `{re.escape(name)}` \|(.*)\|$", section(title), re.M)
    assert found, f"{title} has no row for `{name}`"
    return [cell.strip() for cell in found[1].split("|")]


def names(text):
    return set(re.findall(r"`([^`]+)`", text))


def keys(kind):
    """A TypedDict's keys as the page writes them."""
    return {key + "?" * (key in kind.__optional_keys__) for key in kind.__annotations__}


def documented_fields(document):
    """Of a reply that is too long for its request's row. It may extend another document."""
    text = row("Documents", document)[0]
    extended = re.match(r"Those of `(\w+)`", text)
    return names(text) | (documented_fields(extended[1]) if extended else set())


def typed_dicts(module):
    own = [kind for kind in vars(module).values() if typing.is_typeddict(kind)]
    return [kind for kind in own if kind.__module__ == module.__name__]


@pytest.mark.parametrize("tag", REQUESTS)
def test_a_request_has_its_fields_and_its_reply(tag):
    fields, reply, _ = row("Requests", tag)
    request = REQUESTS[tag]
    schema = read("asyncapi.json")["components"]["schemas"][f"{request.__name__}Request"]
    expected = {name + "?" * (name not in schema["required"]) for name in schema["properties"]}
    assert expected - {"type", "id"} <= names(fields + section(f"`{tag}`"))
    if names(reply) == {request.reply.__name__}:
        assert keys(request.reply) <= documented_fields(request.reply.__name__)
    else:
        # The three share a type, but only `create` answers with an invite.
        assert names(reply) == keys(request.reply) - ({"invite?"} if tag != "create" else set())


@pytest.mark.parametrize("push", PUSHES)
def test_a_push_has_its_fields(push):
    (tag,) = typing.get_args(push.__annotations__["type"])
    assert names(row("Pushes", tag)[0]) == keys(push) - {"type"}


@pytest.mark.parametrize("kind", typed_dicts(documents))
def test_a_document_has_its_fields(kind):
    text = section(f"`{kind.__name__}`") or row("Documents", kind.__name__)[0]
    assert keys(kind) - {"seat?"} <= names(text)


def test_every_event_of_a_table_is_there():
    kinds = typing.get_args(documents.TableEvent.__annotations__["kind"])
    assert {"seat", *kinds} <= names(section("`TableEvent`"))


@pytest.mark.parametrize("code", typing.get_args(ErrorCode))
def test_an_error_has_its_status_and_its_meaning(code):
    status, meaning = row("Errors", code)
    assert status == str(STATUS.get(code, ""))
    assert meaning


@pytest.mark.parametrize("code", Close)
def test_a_close_code_has_its_meaning(code):
    assert row("Close codes", str(code.value))[0]


@pytest.mark.parametrize("route", topics.ROUTES, ids=lambda route: route.path)
def test_a_route_has_its_query_and_its_body(route):
    query, body, _ = row("HTTP", route.path)
    assert names(query) == set(route.query)
    assert names(body) == ({route.body.__name__} if typing.is_typeddict(route.body) else set())


@pytest.mark.parametrize("kind", typed_dicts(api))
def test_a_body_has_its_fields(kind):
    assert names(row("HTTP", kind.__name__)[0]) == keys(kind)


def test_every_limit_has_its_value():
    fixed = {name.lower(): value for name, value in vars(limits).items() if name.isupper()}
    del fixed["max_integer"]
    fixed |= {"max_bots": MAX_BOTS, "max_muted": MAX_MUTED, "max_extras": MAX_EXTRAS}
    fixed["max_blocked"] = MAX_BLOCKED
    settings = {
        each.name: each.default
        for each in dataclasses.fields(Settings)
        if each.metadata["group"].startswith(("Size", "Rates"))
        or f"| `{each.name}` |" in section("Limits")
    }
    for name, value in (fixed | settings | describe_server(Settings(), [], None)["limits"]).items():
        assert row("Limits", name)[0] == f"{value:,}", name


async def test_every_feature_is_there(hall):
    features = set((await hall.start()).info()["features"]) - set(REQUESTS)
    assert features <= names(row("Documents", "ServerInfo")[1] + section("Capabilities"))


def test_the_randomness_vector_is_the_first_in_the_file():
    vector = read("vectors/randomness.json")[0]
    shown = {value if isinstance(value, str) else json.dumps(value) for value in vector.values()}
    assert shown <= names(section("Fair deals"))
