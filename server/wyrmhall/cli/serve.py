"""`wyrmhall serve`. Its flags are made from the settings, so that the two cannot differ."""

import difflib
import inspect
import logging
import os
import sys
from dataclasses import Field, fields
from pathlib import Path
from typing import Annotated, Any

import segno
import typer

from wyrmhall import logs
from wyrmhall.app import Node
from wyrmhall.gateway import server
from wyrmhall.settings import Settings, StartError, flag_of, variable_of
from wyrmhall.supervisor.node_process import PLACE_VARIABLE
from wyrmhall.supervisor.supervisor import supervise

log = logging.getLogger(__name__)


def serve(**given: Any) -> None:
    """Run a node: the socket, the HTTP API and the browser app, on one port."""
    try:
        settings = Settings(**{each.name: _read(each, given) for each in fields(Settings)})
        _run(settings)
    except StartError as error:
        print(f"wyrmhall: {error}", file=sys.stderr)
        raise typer.Exit(1) from None


def _run(settings: Settings) -> None:
    if place := os.environ.pop(PLACE_VARIABLE, None):
        # Imported late: it loads psycopg, which a node on SQLite does without.
        from wyrmhall.supervisor.member import serve_as_member

        serve_as_member(settings, place)
        return
    logs.configure(settings.json_logs)
    _warn_of_misspelt_variables()

    def announce(local: str, shared: str | None) -> None:
        (_log_start if settings.json_logs else _announce)(local, shared)
        _warn_of_missing_app(settings.web_app)

    if settings.processes > 1:
        supervise(settings, announce)
    else:
        server.serve(settings, Node, announce)


def _read(setting: Field[Any], given: dict[str, Any]) -> Any:
    value = given[setting.name]
    try:
        return int(value) if setting.type is int else value
    except ValueError:
        raise StartError(f"{flag_of(setting.name)} must be a whole number, not {value!r}") from None


def _warn_of_misspelt_variables() -> None:
    """A slip in WYRMHALL_PASS_CODE would leave a closed hall open, without a word."""
    known = [variable_of(setting.name) for setting in fields(Settings)]
    for name in sorted(os.environ.keys() - known):
        if close := difflib.get_close_matches(name, known, n=1, cutoff=0.9):
            log.warning("%s is not a setting, and is ignored; did you mean %s?", name, close[0])


def _warn_of_missing_app(folder: Path) -> None:
    """An installer may have hidden the build's own warning."""
    if not (folder / "index.html").exists():
        log.warning(
            "Wyrmhall is without its browser app, which is not in %s; install Node.js 20.19+ or"
            " 22.12+, and then `make run` or `pip install --force-reinstall` again",
            folder,
        )


def _log_start(local: str, shared: str | None) -> None:
    log.info("Wyrmhall is ready at %s", shared or local)


def _announce(local: str, shared: str | None) -> None:
    print(f"Wyrmhall is ready at {local}")
    if shared is not None:
        print(f"Others can join at {shared}")
        if sys.stdout.isatty():
            segno.make(shared, micro=False).terminal(compact=True)
    sys.stdout.flush()


def _flag(setting: Field[Any]) -> inspect.Parameter:
    option = typer.Option(
        flag_of(setting.name),
        envvar=variable_of(setting.name),
        metavar="NUMBER" if setting.type is int else None,
        help=setting.metadata["help"],
        rich_help_panel=setting.metadata["group"],
        show_default=bool(setting.default) and setting.name != "web_app",
        show_envvar=False,
    )
    return inspect.Parameter(
        setting.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=setting.default,
        # Numbers are read by `_read`, whose complaint is one line like any other.
        annotation=Annotated[str if setting.type is int else setting.type, option],
    )


_FLAGS = [_flag(setting) for setting in fields(Settings)]
serve.__signature__ = inspect.Signature(_FLAGS)  # type: ignore[attr-defined]
serve.__annotations__ = {flag.name: flag.annotation for flag in _FLAGS}
