"""Describes the public names of the installed Wyrmhall, and finds what a later one has lost.

Run as a module, it prints the description as JSON.
"""

import ast
import enum
import importlib
import inspect
import json
import os
import pkgutil
import re
import sys
import typing
from importlib.metadata import distribution
from unittest import mock

import msgspec
import typer

PACKAGES = ["wyrmhall_client", "wyrmhall_protocol", "wyrmhall.engine"]
SPECIAL_METHODS = {"__aenter__", "__aexit__", "__aiter__", "__anext__", "__await__", "__len__"}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def describe_release():
    modules = {}
    for package in map(importlib.import_module, PACKAGES):
        below = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in (package, *(importlib.import_module(each.name) for each in below)):
            modules[module.__name__] = describe_names(module, own_names(module))
    return {"modules": modules, "games": describe_games(), "commands": describe_commands()}


def own_names(module):
    """The public names that a module defines or lists in `__all__`, without its other imports."""
    names = set(getattr(module, "__all__", ()))
    for statement in ast.parse(inspect.getsource(module)).body:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names.add(statement.name)
            case ast.Assign() | ast.AnnAssign():
                names |= {
                    node.id
                    for node in ast.walk(statement)
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                }
    # The variable of a comprehension is assigned too, but is not in the module.
    return sorted(name for name in names & vars(module).keys() if not name.startswith("_"))


def describe_names(module, names):
    return {name: describe(getattr(module, name)) for name in names if hasattr(module, name)}


def describe(value):
    if typing.get_origin(value) is typing.Literal:
        return {"values": dict.fromkeys(typing.get_args(value), True)}
    if inspect.isclass(value):
        return describe_class(value)
    if inspect.isfunction(value) or inspect.ismethod(value):
        return {"async": inspect.iscoroutinefunction(value), "parameters": parameters(value)}
    return {}


def describe_class(kind):
    if typing.is_typeddict(kind):
        return {"required": {key: key in kind.__required_keys__ for key in kind.__annotations__}}
    if issubclass(kind, enum.Enum):
        return {"members": {member.name: member.value for member in kind}}
    ours = [base for base in kind.__mro__ if base.__module__.startswith("wyrmhall")]
    members = {}
    for base in ours:
        assigned = re.findall(r"\bself\.(\w+)(?=[^=\n(]* = )", inspect.getsource(base))
        for name in [*vars(base), *inspect.get_annotations(base), *assigned]:
            if not name.startswith("_") or name in SPECIAL_METHODS:
                members[name] = describe(getattr(kind, name, None))
    described = {
        "bases": {
            base.__name__: True for base in kind.__mro__[1:-1] if not base.__name__.startswith("_")
        },
        "members": dict(sorted(members.items())),
        "abstract": sorted(getattr(kind, "__abstractmethods__", ())),
    }
    if issubclass(kind, msgspec.Struct):
        described["tag"] = kind.__struct_config__.tag
    if issubclass(kind, msgspec.Struct) or any({"__init__", "__new__"} & {*vars(b)} for b in ours):
        described["parameters"] = parameters(kind)
    return described


def parameters(function):
    """Each parameter's kind and the `repr` of its default, in order."""
    return {
        each.name: {"kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": stable_repr(each.default)})
        for each in inspect.signature(function).parameters.values()
    }


def stable_repr(value):
    if isinstance(value, str | os.PathLike) and os.path.isabs(value):
        return "<a path in the installation>"
    return re.sub(r" at 0x\w+", "", repr(value))


def describe_games():
    points = distribution("wyrmhall").entry_points.select(group="wyrmhall.games")
    return {point.name: point.value for point in points}


def describe_commands():
    """Run the `wyrmhall` script up to the point where it would read its arguments."""
    main = distribution("wyrmhall").entry_points["wyrmhall"].load()
    with (
        mock.patch.object(sys, "argv", ["wyrmhall"]),
        mock.patch.object(typer.core.TyperGroup, "__call__", autospec=True) as call,
    ):
        main()
    return describe_command(call.call_args.args[0])


def describe_command(command):
    """An argument is described as a positional parameter, and a flag as a keyword."""
    described = {}
    for each in command.params:
        is_flag = each.param_type_name == "option"
        details = {"kind": "KEYWORD_ONLY" if is_flag else "POSITIONAL_ONLY"}
        if not each.required:
            details["default"] = stable_repr(each.default)
        if is_flag:
            details |= {"takes_value": not each.is_flag, "repeats": each.multiple}
        if each.envvar:
            details["variable"] = each.envvar
        described |= dict.fromkeys([*each.opts, *each.secondary_opts], details)
    below = getattr(command, "commands", {})
    return {"parameters": described, **{name: describe_command(below[name]) for name in below}}


def breaks(released, today, path):
    """Yield each difference between two descriptions that is more than an addition."""
    if not (isinstance(released, dict) and isinstance(today, dict)):
        if released != today:
            yield f"{path} was {released!r}, and is {today!r}"
        return
    for key, value in released.items():
        if key not in today:
            yield f"{path}.{key} is gone"
        elif key == "abstract":
            yield from (f"{path}.{name} is now abstract" for name in {*today[key]} - {*value})
        else:
            yield from breaks(value, today[key], f"{path}.{key}")
            if key == "parameters":
                yield from broken_calls(value, today[key], path)


def broken_calls(released, today, path):
    before, after = (
        [name for name, each in described.items() if each["kind"] in POSITIONAL]
        for described in (released, today)
    )
    if after[: len(before)] != before:
        yield f"{path} took {before} by position, and takes {after}"
    for name in today.keys() - released.keys():
        if "default" not in today[name] and not today[name]["kind"].startswith("VAR_"):
            yield f"{path} now requires {name}"


if __name__ == "__main__":
    json.dump(describe_release(), sys.stdout)
