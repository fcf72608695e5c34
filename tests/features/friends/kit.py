from tests.support.accounts import PASSWORD
from wyrmhall.features.friends.followers import REFRESH_MS


async def account(hall, name, node=None):
    wire = await hall.dial(node)
    wire.user = (await wire.ask("register", name=name, password=PASSWORD))["user"]
    return wire


async def befriend(one, other):
    await one.ask("friend_request", user=other.user["id"])
    await other.ask("friend_accept", user=one.user["id"])


async def names(wire):
    """The names on a user's list, under the headings that have any."""
    found = await wire.ask("list_friends")
    found["friends"] = [friend["user"] for friend in found["friends"]]
    return {key: [user["name"] for user in users] for key, users in found.items() if users}


async def items(hall, wire):
    await hall.settle()
    found = (await wire.ask("inbox"))["items"]
    return sorted((item["kind"], item["user"]["name"]) for item in found)


async def followed(hall, wire):
    """The one friend of a follower, once their list has been read again."""
    await hall.run_for(REFRESH_MS + hall.settings.tick_ms)
    (friend,) = wire.pushes("friends")[-1]["friends"]
    return friend
