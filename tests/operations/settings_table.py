"""The page's tables of settings. `python -m tests.operations.settings_table` renews them."""

import re
from dataclasses import fields
from itertools import groupby
from pathlib import Path

from wyrmhall.settings import Settings, flag_of

PAGE = Path(__file__).parents[2] / "docs" / "operations.md"
_SECTION = re.compile(r"(?<=<!-- settings -->\n).*(?=<!-- /settings -->)", re.DOTALL)
_UNITS = {"d": 86_400_000, "min": 60_000, "s": 1000}


def _default(setting):
    value = setting.default
    if setting.name == "web_app":
        return "built in"
    if value is False or value == "":
        return "off" if value is False else ""
    if setting.name.endswith("_ms") and value >= 60_000:
        unit, size = next(each for each in _UNITS.items() if value % each[1] == 0)
        return f"`{value}` ({value // size} {unit})"
    return f"`{value}`"


def renewed_page():
    lines = []
    for group, settings in groupby(fields(Settings), lambda each: each.metadata["group"]):
        lines += ["", f"### {group}", "", "| Flag | Default | Meaning |", "|---|---|---|"]
        lines += [
            f"| `{flag_of(s.name)}` | {_default(s)} | {s.metadata['help']} |" for s in settings
        ]
    page, found = _SECTION.subn(lambda _: "\n".join([*lines, "", ""]), PAGE.read_text())
    assert found == 1
    return page


if __name__ == "__main__":
    PAGE.write_text(renewed_page())
