"""The Python SDK as `wyrmhall conformance` runs it. The argument is the encoding."""

import asyncio
import json
import os
import sys

from wyrmhall_client import connect


async def main():
    async with connect(os.environ["WYRMHALL_URL"], encoding=sys.argv[1]) as client:
        table = await client.join(os.environ["WYRMHALL_TABLE"])
        await table.play(lambda turn: turn.moves[-1])
        assert (await table.fair_deal()).verdict == "verified"
        print(json.dumps({"board": table.public["board"], "private": table.private}))


asyncio.run(main())
