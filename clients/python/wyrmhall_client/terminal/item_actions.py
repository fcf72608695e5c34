"""What each command does to each kind of entry in the terminal's inbox."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast, get_args

from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.arguments import UsageError
from wyrmhall_client.terminal.text import series
from wyrmhall_protocol.topics.challenges import DeclineReason, OpenChallenge
from wyrmhall_protocol.topics.inbox import Item

Action = Callable[[], Awaitable[Table | None]]
Actions = dict[str, Action]
"""By the word that is typed."""

REASONS: tuple[str, ...] = get_args(DeclineReason)


def actions_for_item(client: Client, item: Item, reason: str) -> Actions:
    dismiss: Actions = {"dismiss": partial(client.inbox.dismiss, [item["id"]])}
    match item["kind"]:
        case "challenge":
            return _answers(client, item["challenge"], reason) | dismiss
        case "rematch":
            return {
                "accept": partial(client.join, item["table"]),
                "decline": partial(_decline_rematch, client, item["table"]),
                **dismiss,
            }
        case "reserved_seat":
            return {"accept": partial(client.join, item["table"]), **dismiss}
        case "friend_request":
            return {
                "accept": partial(client.friends.accept, item["user"]["id"]),
                "decline": partial(client.friends.remove, item["user"]["id"]),
                **dismiss,
            }
        case "party_invite":
            return {"decline": partial(client.party.decline, item["party"]), **dismiss}
        case "clan_request":
            answer = partial(client.clans.answer, item["clan"], item["user"]["id"])
            return {"accept": partial(answer, True), "decline": partial(answer, False), **dismiss}
    if "table" in item:
        return {"play": partial(_go_to, client, item["table"]), **dismiss}
    return dismiss


def actions_for_challenge(client: Client, challenge: OpenChallenge, reason: str) -> Actions:
    play: Actions = {"play": partial(_go_to, client, challenge["id"])}
    if challenge["user"]["id"] == client.user["id"]:
        return play | {"withdraw": partial(client.challenges.withdraw, challenge["id"])}
    return play | _answers(client, challenge["id"], reason)


def _answers(client: Client, challenge: str, reason: str) -> Actions:
    if reason and reason not in REASONS:
        raise UsageError(f"The reasons are {series(REASONS)}.")
    why = cast(DeclineReason | None, reason or None)
    return {
        "accept": partial(client.challenges.accept, challenge),
        "decline": partial(client.challenges.decline, challenge, why),
    }


async def _decline_rematch(client: Client, table: str) -> None:
    for offer in await client.rematch_offers():
        if offer["next"] == table:
            await client.decline_rematch(offer)


async def _go_to(client: Client, table_id: str) -> Table:
    table = await client.watch(table_id)
    if table.seat is None:
        await client.unwatch(table)
        raise UsageError("You have no seat at that table.")
    return table
