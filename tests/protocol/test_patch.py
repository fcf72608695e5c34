import copy
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.spec.documents import read
from wyrmhall_protocol.patch import diff, merge

# Few keys, so that two documents often share them. Booleans have keys of their own, because
# `diff` compares with `==`, under which True is 1.
KEYS = st.sampled_from("abcd")
LEAVES = st.integers(-2, 2) | st.sampled_from(["", "x"]) | st.lists(st.integers(0, 2), max_size=2)


def maps(values):
    flags = st.dictionaries(st.just("flag"), st.booleans())
    return st.builds(dict.__or__, st.dictionaries(KEYS, values), flags)


DOCUMENTS = maps(st.recursive(LEAVES, maps, max_leaves=6))
unhurried = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])


def text(document):
    return json.dumps(document, sort_keys=True)


@pytest.mark.parametrize("vector", read("vectors/merge-patch.json"), ids=lambda each: each["name"])
def test_the_vectors_hold(vector):
    document, result = vector["document"], vector["result"]
    assert text(merge(document, vector["patch"])) == text(result)
    assert text(merge(document, diff(document, result))) == text(result)


@unhurried
@given(DOCUMENTS, DOCUMENTS)
def test_a_diff_merges_into_the_new_document_and_changes_no_argument(old, new):
    before = copy.deepcopy((old, new))
    patch = diff(old, new)
    sent = copy.deepcopy(patch)
    assert text(merge(old, patch)) == text(new)
    assert (old, new, patch) == (*before, sent)


@unhurried
@given(DOCUMENTS, DOCUMENTS)
def test_a_diff_holds_nothing_that_is_not_needed(old, new):
    patch = diff(old, new)
    for key in patch:
        assert merge(old, {name: patch[name] for name in patch if name != key}) != new
    assert diff(new, copy.deepcopy(new)) == {}


def test_a_diff_names_only_the_nested_key_that_changed():
    old = {"players": {"0": {"hand": 5, "deck": 9}, "1": {"hand": 5}}}
    new = {"players": {"0": {"hand": 4, "deck": 9}, "1": {"hand": 5}}}
    assert diff(old, new) == {"players": {"0": {"hand": 4}}}


def test_a_key_that_goes_as_another_comes_is_removed():
    assert diff({"a": 1}, {"b": 1}) == {"a": None, "b": 1}


def test_merging_shares_the_parts_that_did_not_change():
    document = {"board": {"round": 1}, "seats": {"0": {"name": "Ada"}}}
    assert merge(document, {"board": {"round": 2}})["seats"] is document["seats"]
