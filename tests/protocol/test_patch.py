import copy
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.spec.documents import read
from wyrmhall_protocol.patch import diff, merge

# Few keys, so that two documents often share them.
KEYS = st.sampled_from("abcd")
SCALARS = st.sampled_from([0, 1, 2, False, True, 0.0, 1.0, "", "x"])
LEAVES = SCALARS | st.lists(SCALARS, max_size=2)


def maps(values):
    return st.dictionaries(KEYS, values)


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
        rest = {name: patch[name] for name in patch if name != key}
        assert text(merge(old, rest)) != text(new)
    assert diff(new, copy.deepcopy(new)) == {}


def test_a_diff_names_only_the_nested_key_that_changed():
    old = {"players": {"0": {"hand": 5, "deck": 9}, "1": {"hand": 5}}}
    new = {"players": {"0": {"hand": 4, "deck": 9}, "1": {"hand": 5}}}
    assert diff(old, new) == {"players": {"0": {"hand": 4}}}


@pytest.mark.parametrize(("old", "new"), [(1, True), (False, 0), (1, 1.0), (1.0, True)])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda x: x,
        lambda x: [2, x],
        lambda x: (x,),
        lambda x: {"b": {"c": x}},
        lambda x: [{"b": [x]}],
    ],
)
def test_values_that_only_python_takes_as_equal_differ(old, new, wrap):
    assert text(diff({"a": wrap(old)}, {"a": wrap(new)})) == text({"a": wrap(new)})


def test_key_order_and_values_that_cannot_be_encoded_make_no_difference():
    odd = object()
    assert diff({"a": [{"x": 1, "y": 2}]}, {"a": [{"y": 2, "x": 1}]}) == {}
    assert diff({"a": [odd], "b": [2**70]}, {"a": [odd], "b": [2**70]}) == {}


def test_a_key_that_goes_as_another_comes_is_removed():
    assert diff({"a": 1}, {"b": 1}) == {"a": None, "b": 1}


def test_merging_shares_the_parts_that_did_not_change():
    document = {"board": {"round": 1}, "seats": {"0": {"name": "Ada"}}}
    assert merge(document, {"board": {"round": 2}})["seats"] is document["seats"]
