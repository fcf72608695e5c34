"""Reads from the server's source every message with which it can refuse, with `{}` for a value."""

import ast
from collections.abc import Iterator

from tests.spec.documents import ROOT

MAKERS = {
    "Refusal": (1, "%s"),
    "BadFrame": (0, "%s"),
    "SetupError": (0, "%s"),
    "RateLimit": (5, "the limit is {} %s"),
    "rate": (3, "the limit is {} %s"),
    "hourly": (3, "the limit is {} %s"),
    "_refusal": (1, "the {} %s"),
    "_weak": (0, "the password %s"),
}
"""What makes a refusal: which argument has its words, and the message that they become.

`unavailable` is not here, because a player is told the same whatever its cause.
"""


def refusals() -> dict[str, str]:
    """Each message, and a place where it is made."""
    found = {}
    for path in [*(ROOT / "server").rglob("*.py"), *(ROOT / "protocol").rglob("*.py")]:
        for line, message in messages_in(path.read_text(encoding="utf-8")):
            found[message] = f"{path.relative_to(ROOT)}:{line}"
    return found


def messages_in(source: str) -> Iterator[tuple[int, str]]:
    for scope in ast.walk(ast.parse(source)):
        if not isinstance(scope, ast.FunctionDef | ast.AsyncFunctionDef) or scope.name in MAKERS:
            continue
        for call in (each for each in ast.walk(scope) if isinstance(each, ast.Call)):
            if maker := MAKERS.get(ast.unparse(call.func)):
                place, frame = maker
                named = [each.value for each in call.keywords if each.arg in ("unit", "message")]
                for words in named or call.args[place : place + 1]:
                    yield from ((call.lineno, frame % text) for text in _texts(words, scope))


def _texts(node: ast.expr, scope: ast.AST) -> list[str]:
    """Words that are made elsewhere are given as their expression, in angle brackets."""
    if isinstance(node, ast.Constant):
        return [str(node.value)]
    if isinstance(node, ast.JoinedStr):
        return [
            "".join(
                str(each.value) if isinstance(each, ast.Constant) else "{}" for each in node.values
            )
        ]
    if isinstance(node, ast.IfExp):
        return _texts(node.body, scope) + _texts(node.orelse, scope)
    assigned = [
        each.value
        for each in ast.walk(scope)
        if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == ast.unparse(node)
    ]
    return [text for each in assigned for text in _texts(each, scope)] or [f"<{ast.unparse(node)}>"]
