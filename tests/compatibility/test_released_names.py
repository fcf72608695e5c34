"""Every name, signature, game and flag of each release is still there. It needs no server."""

import importlib
import json
from pathlib import Path

import pytest

from tests.compatibility import names


@pytest.fixture(params=["0.1.0"])
def released(request):
    return json.loads((Path(__file__).parent / request.param / "names.json").read_text())


def test_its_modules_keep_their_names_and_signatures(released):
    broken = []
    for module, described in released["modules"].items():
        today = names.describe_names(importlib.import_module(module), described)
        broken += names.breaks(described, today, module)
    assert broken == []


def test_its_games_keep_their_entry_points(released):
    assert list(names.breaks(released["games"], names.describe_games(), "games")) == []


def test_its_commands_keep_their_arguments_and_flags(released):
    assert list(names.breaks(released["commands"], names.describe_commands(), "wyrmhall")) == []


@pytest.mark.parametrize(
    ("today", "complaint"),
    [
        (lambda table, seat=0, team=None, *, level="easy", key=None: None, None),
        (lambda table=None, seat=0, *, level="easy": None, None),
        (lambda table, seat=0: None, "level is gone"),
        (lambda table, seat=1, *, level="easy": None, "was '0', and is '1'"),
        (lambda table, seat, *, level="easy": None, "seat.default is gone"),
        (lambda table, team=None, seat=0, *, level="easy": None, "by position"),
        (lambda table, seat=0, *, level="easy", key: None, "now requires key"),
    ],
)
def test_a_signature_may_only_gain_what_is_optional(today, complaint):
    released = names.describe(lambda table, seat=0, *, level="easy": None)
    found = list(names.breaks(released, names.describe(today), "join"))
    assert [complaint in each for each in found] == ([True] if complaint else [])
