"""The command line of the conformance run."""

import asyncio
from typing import Annotated

import typer

from wyrmhall_client.conformance.cases import CASES
from wyrmhall_client.conformance.runner import Outcome, run_case

STDERR_LINES = 3


def conformance(
    command: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND", help="Your client, with its arguments.")
    ],
    case: Annotated[
        list[str] | None, typer.Option(help=f"Run only this case: {', '.join(CASES)}.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds allowed for each case.")] = 20,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show each case's frames.")] = False,
) -> None:
    """Test your own client against a scripted server.

    COMMAND runs once for each case. It must connect to $WYRMHALL_URL, join the table
    $WYRMHALL_TABLE, answer every prompt until the game has finished, print its copy of the table
    as one line of JSON, {"board": ..., "private": ...}, and exit with status 0.
    """
    names = case or list(CASES)
    for name in names:
        if name not in CASES:
            message = f"there is no case {name!r}; the cases are {', '.join(CASES)}"
            raise typer.BadParameter(message, param_hint="--case")
    passed = 0
    for name in names:
        try:
            outcome = asyncio.run(run_case(name, command, timeout))
        except OSError as error:
            typer.echo(f"cannot run {command[0]!r}: {error.strerror}", err=True)
            raise typer.Exit(2) from None
        passed += outcome.failure is None
        for line in _report(name, outcome, verbose):
            # Replace control characters, since this text comes from the client under test.
            typer.echo("".join(char if char.isprintable() else "?" for char in line))
    typer.echo(f"{passed} of {len(names)} cases passed")
    raise typer.Exit(0 if passed == len(names) else 1)


def _report(name: str, outcome: Outcome, verbose: bool) -> list[str]:
    heading = f"FAIL  {name}: {outcome.failure}" if outcome.failure else f"pass  {name}"
    stderr = [f"stderr: {line}" for line in outcome.stderr.splitlines()]
    if verbose:
        details = [*outcome.trace, *stderr]
    else:
        details = stderr[-STDERR_LINES:] if outcome.failure else []
    return [heading, *(f"      {line}" for line in details)]
