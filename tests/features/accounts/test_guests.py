async def exists(hall, wire):
    return (await hall.get(f"/api/users/{wire.user['id']}")).status_code == 200


async def test_a_guest_is_deleted_after_staying_away_and_not_while_connected(hall):
    away, connected = await hall.dial(), await hall.dial(await hall.start())
    await away.close()

    await hall.advance(hall.settings.guest_ms)
    assert await exists(hall, away)
    await hall.advance(hall.settings.cleanup_ms)

    assert (await exists(hall, away), await exists(hall, connected)) == (False, True)
    back = await hall.dial(hello=False)
    assert (await back.refusal("hello", token=away.token)).code == "unauthorized"
