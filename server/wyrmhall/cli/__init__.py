"""The `wyrmhall` command."""

import importlib
import sys

import typer

# A command's module is imported only when it is needed, so that `play` does not load the server.
COMMANDS = {
    "serve": "wyrmhall.cli.serve:serve",
    "demo": "wyrmhall.cli.demo:demo",
    "play": "wyrmhall_client.terminal.commands:play",
    "watch": "wyrmhall_client.terminal.commands:watch",
    "bot": "wyrmhall_client.terminal.commands:bot",
    "replay": "wyrmhall.cli.replays:replay",
    "verify": "wyrmhall.cli.replays:verify",
    "arena": "wyrmhall.cli.arena:arena",
    "check-game": "wyrmhall.cli.check_game:check_game",
    "conformance": "wyrmhall_client.conformance.command:conformance",
    "bench": "wyrmhall_client.bench.command:bench",
    "admin": "wyrmhall.cli.admin:admin",
}


def _describe() -> None:
    """Wyrmhall: tabletop games over websockets."""


def main() -> None:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_describe)
    for name in [name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS:
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(importlib.import_module(module), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    app(prog_name="wyrmhall")
