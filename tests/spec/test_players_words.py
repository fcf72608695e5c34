"""Someone has decided, for each of the server's refusals, what a player reads.

The app's `ui/errors.test.ts` checks that those sentences are free of technical words.
"""

import json
from pathlib import Path

import pytest

from tests.spec.refusals import messages_in, refusals
from tests.support.web import WEB

WORDS = json.loads((WEB / "app/src/ui/refusals.json").read_text(encoding="utf-8"))
_LINES = Path(__file__).with_name("refusals_of_programs.txt").read_text(encoding="utf-8")
OF_PROGRAMS = {line for line in _LINES.splitlines() if line and not line.startswith("#")}
DECIDED = {*WORDS["plain"], *WORDS["reworded"], *OF_PROGRAMS}


@pytest.fixture(scope="module")
def made():
    return refusals()


def test_every_refusal_has_words_for_players_or_cannot_reach_one(made):
    new = [f"{place}: {message}" for message, place in made.items() if message not in DECIDED]
    assert not new, "add these to the app's ui/refusals.json, or to refusals_of_programs.txt"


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
