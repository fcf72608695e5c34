from wyrmhall.users.inbox import Inbox, NewItem


def inbox_of(node):
    return Inbox(node.clock, node.store, node.events)


async def send(hall, to, *ids, kind="friend_accepted", sender=None, node=None, **fields):
    """Add items in one transaction, as a feature would."""
    node, sender = node or hall.nodes[0], sender and sender.user["id"]

    def job(connection):
        for each in ids:
            item = NewItem(id=each, kind=kind, words="{user} waves.", sender=sender, **fields)
            inbox_of(node).add(connection, to.user["id"], item)

    await node.store.write(job)
    await hall.settle()


async def listed(wire, key="id"):
    return [item[key] for item in (await wire.ask("inbox"))["items"]]


def arrived(wire):
    return [push["item"]["id"] for push in wire.pushes("inbox_item")]


def removed(wire):
    return [each for push in wire.pushes("inbox_removed") for each in push["ids"]]
