"""Tournaments."""

from wyrmhall_client.feeds import Feeds
from wyrmhall_client.link import Link
from wyrmhall_client.watchlist import Watchlist


class Tournaments:
    def __init__(self, link: Link, feeds: Feeds, watchlist: Watchlist) -> None:
        self._link = link
        self._feeds = feeds
