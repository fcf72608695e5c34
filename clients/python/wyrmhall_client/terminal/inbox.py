"""Shows a person their inbox and their own challenges as a numbered list, and takes answers."""

from typing import cast

from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.arguments import UsageError
from wyrmhall_client.terminal.challenges import terms
from wyrmhall_client.terminal.item_actions import REASONS, actions_for_challenge, actions_for_item
from wyrmhall_client.terminal.session import LEAVING, Keyboard
from wyrmhall_client.terminal.tasks import beside
from wyrmhall_client.terminal.text import clock_face, count, safe, series
from wyrmhall_protocol.api import GameInfo
from wyrmhall_protocol.documents import Listing
from wyrmhall_protocol.topics.challenges import OpenChallenge
from wyrmhall_protocol.topics.inbox import Item

HELP = f"""\
accept N            take up a challenge, rematch, seat, or friend or clan request
decline N [REASON]  turn one down. A challenge's reason is one of
                    {", ".join(REASONS)}
play N              go to its table
withdraw N          take back your own challenge
dismiss N           remove an item without answering it
(Enter)             list everything again
quit                leave"""
_DONE = {
    "accept": "Accepted.",
    "decline": "Declined.",
    "withdraw": "Withdrawn.",
    "dismiss": "Dismissed.",
}
_INVITING = ("challenge", "friend_request", "party_invite", "reserved_seat")
"""For these it matters that a guest can choose any name."""

Entry = Item | OpenChallenge


async def mention_unread(client: Client, console: Console) -> None:
    if "inbox" in client.server["features"] and (
        unread := sum(not item["read"] for item in await client.inbox.items())
    ):
        command = f"wyrmhall inbox {client.address.http}"
        console.print(safe(f"You have {count(unread, 'unread item')}. See: {command}", "yellow"))


class InboxView:
    """An entry keeps its number, so that an arrival cannot change what a command means."""

    def __init__(self, client: Client, console: Console) -> None:
        self._client, self._console = client, console
        self._games: dict[str, GameInfo] = {}
        self._entries: dict[tuple[str, str], Entry] = {}
        """In the order of their numbers."""

    async def run(self, keyboard: Keyboard) -> Table | None:
        """Take commands until one leads to a table, which is returned, or the person leaves."""
        known = await self._client.api.catalogue()
        self._games = {game["id"]: game for game in [*known["games"], *known.get("withheld", [])]}
        await self._list()
        if keyboard.interactive:
            self._console.print("New items appear as they come. Type `help` for the commands.")
        async with beside(self._follow()):
            while (line := await keyboard.line()) is not None and line.casefold() not in LEAVING:
                try:
                    if table := await self._obey(*line.casefold().split()):
                        return table
                except errors.Refused as error:
                    self._console.print(safe(f"Refused: {error.message}", "red"))
                except UsageError as error:
                    self._console.print(safe(str(error)))
        return None

    # Showing

    async def _list(self) -> None:
        items, challenges = await self._client.inbox.items(), await self._client.challenges.open()
        asked = {item.get("challenge") for item in items if item["kind"] == "challenge"}
        # These include a challenge that was accepted, or whose item was dismissed.
        others = [each for each in challenges if each["id"] not in asked]
        await self._show(items[::-1], challenges)
        for challenge in reversed(others):
            self._print(challenge, self._standing(challenge), self._terms(challenge["listing"]))
        if not items and not others:
            self._console.print("Nothing is waiting for you.")

    async def _follow(self) -> None:
        async for item in self._client.inbox.follow():
            known = cast(Item | None, self._entries.get(_key(item)))
            if known is None or known["created_at"] != item["created_at"]:
                await self._show([item], await self._client.challenges.open())

    async def _show(self, items: list[Item], challenges: list[OpenChallenge]) -> None:
        listings = {each["id"]: each["listing"] for each in challenges}
        for item in items:
            listing = (
                listings.get(item.get("challenge", "")) if item["kind"] == "challenge" else None
            )
            details = [self._terms(listing)] if listing else []
            if (
                item["kind"] in _INVITING
                and (user := item.get("user"))
                and "registered" not in user
            ):
                details.insert(0, "from a guest")
            self._print(item, item["text"], *details, *self._pages(item), new=not item["read"])
        await self._client.inbox.mark_read(item["id"] for item in items if not item["read"])

    def _pages(self, item: Item) -> list[str]:
        """Where to go for what an item's words leave out."""
        hall = self._client.address.http
        if "tournament" in item:
            link = f"{hall}/tournaments/{item['tournament']}"
            return [f"wyrmhall play {link}" if item["kind"] == "tournament_game" else link]
        return [f"{hall}/clans/{item['clan']}"] if "clan" in item else []

    def _standing(self, challenge: OpenChallenge) -> str:
        own = challenge["user"]["id"] == self._client.user["id"]
        whose = "Your" if own else f"{challenge['user']['name']}'s"
        invited = series(
            f"{each['user']['name']} ({each.get('answer', 'no answer yet')})"
            for each in challenge["invited"]
        )
        game = challenge["listing"]["game"]
        name = self._games[game]["name"] if game in self._games else game
        return f"{whose} challenge to {name}, for {invited}."

    def _terms(self, listing: Listing) -> str:
        """A game's plug-in may have been removed since."""
        game = self._games.get(listing["game"])
        return terms(listing, game) if game else "not installed"

    def _print(self, entry: Entry, text: str, *details: str, new: bool = False) -> None:
        self._entries[_key(entry)] = entry
        number = list(self._entries).index(_key(entry)) + 1
        self._console.print(safe(f"{number:3} {'*' if new else ' '} {text}", "bold" if new else ""))
        if expires_at := entry.get("expires_at"):
            details += (f"{clock_face(expires_at - self._client.server_time())} left",)
        if details:
            self._console.print(safe(f"      {'; '.join(details)}", "dim"))

    # Answering

    async def _obey(self, word: str = "", number: str = "", *rest: str) -> Table | None:
        if word in ("", "list"):
            await self._list()
            return None
        if word not in ("play", *_DONE):
            self._console.print(HELP)
            return None
        numbered = {str(at): each for at, each in enumerate(self._entries.values(), 1)}
        if number not in numbered:
            raise UsageError(f"Type `{word}` and a number from the list.")
        entry, reason = numbered[number], " ".join(rest)
        if "kind" in entry:
            actions = actions_for_item(self._client, cast(Item, entry), reason)
        else:
            actions = actions_for_challenge(self._client, entry, reason)
        if word not in actions:
            raise UsageError(f"Type {', or '.join(f'`{each} {number}`' for each in actions)}.")
        if (table := await actions[word]()) is None:
            self._console.print(_DONE[word])
        return table


def _key(entry: Entry) -> tuple[str, str]:
    return str(entry.get("kind", "")), entry["id"]
