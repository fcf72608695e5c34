"""Names in the SDK."""

from tests.client.helpers import PASSWORD, unique


async def test_a_guest_who_loses_their_name_learns_the_new_one(user):
    name = unique("Wren")
    guest, owner = await user(name), await user()
    pushes = guest.pushes("user")
    await owner.account.register(name, PASSWORD)
    assert (await anext(pushes))["user"] == guest.user
    assert guest.user["name"] == f"Guest {guest.user['id'][:4]}"


async def test_a_name_that_is_like_a_path_has_a_profile_and_a_history(user):
    owner = await user()
    await owner.account.register(unique("Ann"), PASSWORD)
    for name in ("..", ".", unique("../../x?#%"), f"{unique('Orsa')}/history"):
        bot = (await owner.account.bot_token(name))["user"]
        assert (await owner.api.profile(name))["user"] == bot
        assert await owner.api.history(name) == {"matches": []}
