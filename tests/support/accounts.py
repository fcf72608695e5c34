import secrets

PASSWORD = "correct horse"


def fresh_name():
    return f"Player {secrets.token_hex(5)}"


async def registered(dial, server):
    wire = await dial(server)
    wire.user = (await wire.ask("register", name=fresh_name(), password=PASSWORD))["user"]
    return wire
