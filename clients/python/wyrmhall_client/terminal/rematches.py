"""After a match: offers a rematch, or answers another player's offer."""

from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.client import Client
from wyrmhall_client.table import Table
from wyrmhall_client.terminal.casters import cast_terms
from wyrmhall_client.terminal.session import LEAVING, Keyboard
from wyrmhall_client.terminal.tasks import beside
from wyrmhall_client.terminal.text import safe
from wyrmhall_protocol.topics.rematches import Offer

_OFFER = "Type `rematch` to play again, or press Enter to leave."
_ANSWER = "Type `accept` or `decline`."


class Afterwards:
    def __init__(self, client: Client, table: Table, console: Console) -> None:
        self._client, self._table, self._console = client, table, console
        self._offer: Offer | None = None

    async def next_match(self, keyboard: Keyboard) -> Table | None:
        """The rematch's table, or None if the person leaves."""
        if cast := cast_terms(self._table.public):
            self._console.print(safe(f"In a rematch too, {cast}."))
        self._console.print(_OFFER)
        async with beside(self._show_offers()):
            while (word := (await keyboard.line() or "").casefold()) not in ("", *LEAVING):
                if word != "rematch" and not (self._offer and word in ("accept", "decline")):
                    self._console.print(_ANSWER if self._offer else _OFFER)
                    continue
                try:
                    return await self._obey(word)
                except errors.Refused as error:
                    # As when the offer is declined before its maker has sat down.
                    if word == "rematch" and isinstance(error, errors.Forbidden):
                        self._console.print(safe(f"There is no rematch: {error.message}."))
                        return None
                    self._console.print(safe(f"Refused: {error.message}", "red"))
                    self._console.print(_OFFER)
        return None

    async def _obey(self, word: str) -> Table | None:
        # The offer's end is then the person's own doing, and no news to them.
        offer, self._offer = self._offer, None
        if offer is None:
            return await self._client.rematch(self._table)
        if word == "decline":
            await self._client.decline_rematch(offer)
            return None
        return await self._client.join(offer["next"])

    async def _show_offers(self) -> None:
        if "list_rematches" not in self._client.server["features"]:
            return
        pushes = self._client.pushes("rematch_offer", "rematch_ended", "link")
        while True:
            offers = await self._client.rematch_offers()
            offer = next((each for each in offers if each["table"] == self._table.id), None)
            if offer and not self._offer:
                name = offer["user"]["name"]
                self._console.print(safe(f"{name} wants a rematch. {_ANSWER}", "bold"))
            elif self._offer and not offer:
                self._console.print(f"That offer no longer stands. {_OFFER}")
            self._offer = offer
            if await anext(pushes, None) is None:
                return
