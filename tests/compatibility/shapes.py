"""Compares a live message with a recorded one: it may have more, but nothing less or different."""

import re

PLACEHOLDER = re.compile(r"<[a-z]+-\d+>")
EXACT = {"type", "kind", "status", "code", "room", "reason", "format", "game", "seq"}
"""Fields that say what a message is, so their value has to match as well as their type."""
DEALT = {"board", "private", "move", "moves"}
"""A game's own documents. Their contents depend on the deal, so only their type is compared."""


def differences(recorded, live, known, path=""):
    """List what `live` lacks. `known` maps placeholders to their live values so far."""
    key = path.rpartition(".")[2]
    if type(recorded) is not type(live):
        return [f"{path} was {recorded!r:.60}, and is {live!r:.60}"]
    # Which parts of a clock a patch holds depends on how many milliseconds have passed.
    if key in DEALT or (key == "clocks" and "turn_ms" not in recorded):
        return []
    if isinstance(recorded, list):
        kept = [each for each in recorded if key != "events" or each["kind"].startswith("table.")]
        return [line for each in kept for line in closest(each, live, known, f"{path}[]")]
    if isinstance(recorded, dict):
        return [
            line
            for name, value in recorded.items()
            for line in _field_differences(name, value, live, known, f"{path}.{name}")
        ]
    if isinstance(recorded, str) and PLACEHOLDER.fullmatch(recorded):
        expected = known.get(recorded, live)
    else:
        expected = recorded if key in EXACT else live
    return [] if live == expected else [f"{path} was {recorded!r}, and is {live!r}"]


def _field_differences(name, value, live, known, path):
    if name.isdecimal():  # A seat, which the deal or the queue may give to another player.
        return closest(value, live.values(), known, path)
    return differences(value, live[name], known, path) if name in live else [f"{path} is gone"]


def closest(recorded, candidates, known, path=""):
    """The differences from the most similar of several live values."""
    found = (differences(recorded, live, known, path) for live in candidates)
    return min(found, key=len, default=[f"{path} is gone"])


def placeholders(recorded, live):
    """Yield each placeholder in a recorded message, with its value in the matching live one."""
    if isinstance(recorded, str) and PLACEHOLDER.fullmatch(recorded):
        yield recorded, live
    elif isinstance(recorded, dict):
        for name in recorded.keys() & live.keys() - DEALT:
            if not name.isdecimal():
                yield from placeholders(recorded[name], live[name])
