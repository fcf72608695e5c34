async def use_the_sdk(connect):
    client = await connect()
    assert "Ladder" in (await client.api.schema())["$defs"]
