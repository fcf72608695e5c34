"""Loads a user's function and runs it as a bot."""

import importlib
import importlib.util
import inspect
import sys
from pathlib import Path
from typing import cast

from wyrmhall_client.table import Bot, Move, Turn
from wyrmhall_client.terminal.arguments import UsageError
from wyrmhall_client.terminal.threads import in_background


def load_bot(spec: str) -> Bot:
    """The function that `file.py:function` or `module:function` names."""
    source, _, name = spec.rpartition(":")
    if not source or not name.isidentifier():
        raise UsageError(f"expected the bot as file.py:function or module:function, got {spec!r}")
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise UsageError(f"there is no file {source}")
    sys.path.insert(0, str(Path(source).resolve().parent if is_file else Path.cwd()))
    try:
        module = _run_file(source) if is_file else importlib.import_module(source)
    except Exception as error:
        raise UsageError(f"{source} failed to load: {type(error).__name__}: {error}") from None
    function = getattr(module, name, None)
    if not callable(function):
        raise UsageError(f"{source} has no function {name!r}")
    if inspect.iscoroutinefunction(function):
        return cast(Bot, function)

    async def off_the_loop(turn: Turn) -> Move:
        """Run a sync bot in a thread, so that the socket answers pings while it thinks."""
        move = await in_background(lambda: function(turn))
        return cast(Move, await move if inspect.isawaitable(move) else move)

    return off_the_loop


def _run_file(path: str) -> object:
    spec = importlib.util.spec_from_file_location("wyrmhall_user_bot", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
