"""Desk."""

from wyrmhall_client.feeds import Feeds
from wyrmhall_client.link import Link


class Desk:
    def __init__(self, link: Link, feeds: Feeds) -> None:
        self._link = link
        self._feeds = feeds
