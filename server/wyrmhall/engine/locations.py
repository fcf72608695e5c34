"""Finds the file and line of a plug-in's fault, as `path:line`."""

import ast
import inspect
import traceback
from pathlib import Path

_ENGINE = Path(__file__).parent


def of_exception(error: BaseException, package: str) -> str | None:
    """The last line of the plug-in's own package that ran, or else of any code that it called."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return f"{error.filename}:{error.lineno}"
    ran = [
        (frame.f_globals.get("__name__", "").partition(".")[0], frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not Path(frame.f_code.co_filename).is_relative_to(_ENGINE)
    ]
    own = [each for each in ran if each[0] == package]
    called = [each for each in ran if each[0] != "importlib"]
    return next((f"{file}:{line}" for _, file, line in reversed(own or called)), None)


def of_class(kind: type, attribute: str | None = None) -> str | None:
    """The line that sets a class attribute or begins a method, or else the class's first."""
    owner = next((base for base in kind.__mro__ if attribute in vars(base)), kind)
    try:
        source, start = inspect.findsource(owner)
    except (OSError, TypeError):
        return None
    classes = (
        node for node in ast.walk(ast.parse("".join(source))) if isinstance(node, ast.ClassDef)
    )
    body = next((c.body for c in classes if c.name == owner.__name__ and c.lineno > start), [])
    lines = (statement.lineno for statement in body if attribute in _assigned(statement))
    return f"{inspect.getsourcefile(owner)}:{next(lines, start + 1)}"


def _assigned(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
        case ast.FunctionDef(name=name):
            return [name]
    return []
