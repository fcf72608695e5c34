"""How long the fuzz tests run, and the input that they share."""

import os
from functools import cache

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from msgspec import inspect

from wyrmhall.engine import installed_games
from wyrmhall_protocol.requests import REQUESTS

LONG = os.environ.get("WYRMHALL_FUZZ") == "long"
GAMES = sorted(installed_games())
PROVOKED = ("admin: refused", "a player says that they saw entry")
"""The warnings for a wrong admin token, and for a `since` beyond the journal's end."""


def effort(examples, **more):
    """The same few examples on every run, or under `make fuzz` forty times as many new ones."""
    return settings(
        max_examples=examples * (40 if LONG else 1),
        derandomize=not LONG,
        database=None,
        deadline=None,
        print_blob=True,
        # A server is not put back between examples, so a smaller one may not fail again.
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
        **more,
    )


ODD_TEXT = ["", " ", "0", "-1", "\0", "\n", "\x1b[2J", "'; --", "%", "\u202e", "\u0130", "x" * 1025]
texts = st.text(max_size=20) | st.sampled_from(ODD_TEXT)
EDGES = [sign * 2**bits + step for sign in (1, -1) for bits in (31, 53, 62) for step in (-1, 0, 1)]
integers = st.integers(-1, 6) | st.sampled_from(EDGES)
values = st.recursive(
    st.none() | st.booleans() | integers | texts | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def damaged(draw, originals):
    """Bytes with a few stretches replaced, and perhaps their end cut off."""
    data = draw(originals)
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.binary(max_size=3)) + data[at + draw(st.integers(0, 3)) :]
    return data[: draw(st.none() | st.integers(0, len(data)))]


def _of_type(kind):
    match kind:
        case inspect.UnionType():
            return st.one_of([_of_type(each) for each in kind.types])
        case inspect.StructType():
            return fields_of(kind.cls)
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.ListType():
            return st.lists(_of_type(kind.item_type), max_size=3)
        case inspect.DictType():
            return st.dictionaries(texts, _of_type(kind.value_type), max_size=2)
    simple = {inspect.StrType: texts, inspect.IntType: integers, inspect.BoolType: st.booleans()}
    return (simple | {inspect.NoneType: st.none()}).get(type(kind), values)


@cache
def fields_of(struct):
    """Fields of the right types, so that most requests get past the codec."""
    likely = {"game": st.sampled_from(GAMES), "seats": st.integers(1, 6), "table": st.just("?")}
    required, optional = {}, {}
    for field in inspect.type_info(struct).fields:
        if field.name != "id":
            group = required if field.required else optional
            group[field.name] = likely.get(field.name, _of_type(field.type))
    return st.fixed_dictionaries(required, optional=optional)


@st.composite
def requests_of(draw, *kinds):
    kind = draw(st.sampled_from(kinds))
    return kind, draw(fields_of(REQUESTS[kind]))


PROVOKED = ["admin: refused", "a player says that they saw entry"]
"""The warnings that a client can cause: with a wrong admin token, or a made-up `since`."""
