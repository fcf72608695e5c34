"""Someone has decided, for each of the server's refusals, what a player reads.

The app's `ui/errors.test.ts` checks that those sentences are free of technical words.
"""

import json
from pathlib import Path

import pytest

from tests.spec.refusals import messages_in, refusals
from tests.support.web import WEB


def decided():
    for path in (WEB / "app/src/ui/refusals").glob("*.json"):
        words = json.loads(path.read_text(encoding="utf-8"))
        yield from (*words.get("plain", ()), *words.get("reworded", ()))
    for path in Path(__file__).with_name("refusals_of_programs").glob("*.txt"):
        lines = path.read_text(encoding="utf-8").splitlines()
        yield from (line for line in lines if line and not line.startswith("#"))


DECIDED = set(decided())


@pytest.fixture(scope="module")
def made():
    return refusals()


def test_every_refusal_has_words_for_players_or_cannot_reach_one(made):
    new = [f"{place}: {message}" for message, place in made.items() if message not in DECIDED]
    assert not new, "add these to the app's ui/refusals/, or to refusals_of_programs/"


def test_no_words_are_kept_for_a_refusal_that_has_changed_or_gone(made):
    assert DECIDED - made.keys() == set()


def test_a_message_is_found_however_it_is_put_together():
    source = """
def handle(seat):
    limit = f"at most {MOST} `seats`"
    RateLimit(cluster, settings, "x", 5, HOUR_MS, "frames an hour")
    raise Refusal("forbidden", limit if seat else explain(seat))
"""
    found = {message for _, message in messages_in(source)}
    assert found == {"at most {} `seats`", "the limit is {} frames an hour", "<explain(seat)>"}
