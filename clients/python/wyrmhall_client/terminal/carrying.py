"""Brings the guest whom this terminal remembered along into the account that has logged in."""

from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.client import Client


async def bring_guest(client: Client, token: str, console: Console) -> None:
    if "carry_over" not in client.server["features"]:
        return
    try:
        carried = await client.account.carry_over(token)
    except (errors.NotFound, errors.Forbidden):
        # The token has expired, or was a registered user's, who can log in again.
        return
    running, given_up = len(carried["tables"]), len(carried["given_up"])
    if running or carried["matches"]:
        console.print(
            f"Games kept from your guest: {running} unfinished, {carried['matches']} finished."
        )
    if given_up:
        console.print(f"Seats given up, since your account sits at the same table: {given_up}.")
