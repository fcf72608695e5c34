"""The `wyrmhall` command."""

import importlib
import sys
from importlib.metadata import version
from typing import Annotated, Any, NoReturn

import typer

# A command's module is imported only when it is needed, so that `play` does not load the server.
COMMANDS = {
    "serve": "wyrmhall.cli.serve:serve",
    "demo": "wyrmhall.cli.demo:demo",
    "play": "wyrmhall_client.terminal.commands:play",
    "inbox": "wyrmhall_client.terminal.people_commands:inbox",
    "challenge": "wyrmhall_client.terminal.people_commands:challenge",
    "watch": "wyrmhall_client.terminal.commands:watch",
    "bot": "wyrmhall_client.terminal.commands:bot",
    "replay": "wyrmhall.cli.replays:replay",
    "verify": "wyrmhall.cli.replays:verify",
    "export": "wyrmhall_client.terminal.export_command:export",
    "arena": "wyrmhall.cli.arena:arena",
    "first-mover": "wyrmhall.cli.arena:first_mover",
    "new-game": "wyrmhall.cli.new_game:new_game",
    "dev": "wyrmhall.cli.dev:dev",
    "check-game": "wyrmhall.cli.check_game:check_game",
    "conformance": "wyrmhall_client.conformance.command:conformance",
    "bench": "wyrmhall_client.bench.command:bench",
    "admin": "wyrmhall.cli.admin:admin",
    "store": "wyrmhall.cli.store:store",
}
_NOT_ON_WINDOWS = {"fcntl", "resource", "uvloop"}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"wyrmhall {version('wyrmhall')}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Show the version and exit.")


def _describe(_: Annotated[bool, _VERSION] = False) -> None:
    """Wyrmhall: tabletop games over websockets."""


def _add(app: typer.Typer, name: str) -> None:
    module, _, attribute = COMMANDS[name].partition(":")
    try:
        command = getattr(importlib.import_module(module), attribute)
    except ModuleNotFoundError as error:
        if error.name not in _NOT_ON_WINDOWS:
            raise
        _add_unsupported(app, name, error.name)
        return
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)


def _add_unsupported(app: typer.Typer, name: str, missing: str) -> None:
    @app.command(name, context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
    def refuse() -> NoReturn:
        """Needs Linux or macOS."""
        sys.exit(f"wyrmhall: {name} needs Linux or macOS; there is no {missing} module here")


def _show_switches_bare(command: Any) -> None:
    """Typer would show `--lan <bool>`, as if a switch took a value."""
    for parameter in command.get_params(typer.Context(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _show_switches_bare(subcommand)


def main() -> None:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_describe)
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    for name in asked or ([] if sys.argv[1:2] == ["--version"] else COMMANDS):
        _add(app, name)
    command = typer.main.get_command(app)
    _show_switches_bare(command)
    command(prog_name="wyrmhall")
