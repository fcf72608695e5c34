import logging
import re
from pathlib import Path

from prometheus_client import REGISTRY

import wyrmhall
from wyrmhall.trouble import Repeats, unavailable


def test_every_unavailable_is_made_where_it_is_logged_and_counted():
    sources = Path(wyrmhall.__file__).parent.rglob("*.py")
    made_in = [p.name for p in sources if re.search(r'Refusal\(\s*"unavailable"', p.read_text())]
    assert made_in == ["trouble.py"]


def test_each_is_counted_by_its_cause():
    sample = ("wyrmhall_unavailable_total", {"cause": "full"})
    before = REGISTRY.get_sample_value(*sample)
    assert unavailable("full", "no room").code == "unavailable"
    assert REGISTRY.get_sample_value(*sample) == before + 1


def test_a_flood_of_one_kind_is_one_line_in_ten_seconds_and_hides_no_other_kind():
    repeats, lines = Repeats(), []
    for second, kind in [(0, "a"), (1, "a"), (2, "b"), (9, "a"), (10, "a"), (25, "a")]:
        record = logging.makeLogRecord({"msg": kind, "kind": kind, "created": 1000 + second})
        if repeats.filter(record):
            lines.append(record.getMessage())
    assert lines == ["a", "b", "a (2 more since the last such line)", "a"]
