"""`wyrmhall serve`. Its flags are made from the settings, so that the two cannot differ."""

import inspect
import sys
from dataclasses import Field, fields
from typing import Annotated, Any

import segno
import typer

from wyrmhall import logs
from wyrmhall.gateway import serve as gateway
from wyrmhall.settings import Settings, StartError


def serve(**given: Any) -> None:
    """Run a node: the socket, the HTTP API and the browser app, on one port."""
    try:
        settings = Settings(**given)
        logs.configure(settings.json_logs)
        gateway.serve(settings, _announce)
    except StartError as error:
        print(f"wyrmhall: {error}", file=sys.stderr)
        raise typer.Exit(1) from None


def _announce(local: str, shared: str | None) -> None:
    print(f"Wyrmhall is ready at {local}")
    if shared is not None:
        print(f"Others can join at {shared}")
        if sys.stdout.isatty():
            segno.make(shared, micro=False).terminal(compact=True)
    sys.stdout.flush()


def _flag(setting: Field[Any]) -> inspect.Parameter:
    option = typer.Option(
        "--" + setting.name.replace("_", "-"),
        envvar=f"WYRMHALL_{setting.name.upper()}",
        help=setting.metadata["help"],
        rich_help_panel=setting.metadata["group"],
        show_default=bool(setting.default) and setting.name != "web_app",
        show_envvar=False,
    )
    return inspect.Parameter(
        setting.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=setting.default,
        annotation=Annotated[setting.type, option],
    )


_FLAGS = [_flag(setting) for setting in fields(Settings)]
serve.__signature__ = inspect.Signature(_FLAGS)  # type: ignore[attr-defined]
serve.__annotations__ = {flag.name: flag.annotation for flag in _FLAGS}
