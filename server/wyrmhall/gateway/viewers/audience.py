"""This node's channels, as the tables see them."""

from wyrmhall.gateway.viewers.channel import Channel
from wyrmhall.match.views import Update
from wyrmhall.tables.messages import Seqs


class NodeAudience:
    """Implements `tables.audience.Audience`. `Fanout` opens and closes the channels."""

    def __init__(self) -> None:
        self.channels: dict[str, Channel] = {}

    def update(self, update: Update) -> None:
        if channel := self.channels.get(update.table):
            channel.update(update)

    def catch_up(self, table: str, latest: Seqs) -> None:
        if channel := self.channels.get(table):
            channel.catch_up(latest)

    def resync(self, table: str) -> None:
        if self.follows(table):
            self.channels[table].refresh_all()

    def follows(self, table: str) -> bool:
        channel = self.channels.get(table)
        return channel is not None and not channel.over
