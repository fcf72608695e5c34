"""Where a link to an inbox item leads, from outside the app."""

from urllib.parse import quote

from wyrmhall_protocol.topics.inbox import Item


def page_of(item: Item) -> str:
    """The app's page for the most particular thing that the item is about."""
    if "table" in item:
        return f"/t/{quote(item['table'])}"
    if "tournament" in item:
        return f"/tournaments/{quote(item['tournament'])}"
    return f"/clans/{quote(item['clan'])}" if "clan" in item else "/inbox"
