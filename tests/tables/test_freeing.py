import asyncio
import signal
import sys

from tests.support.wire import start_table

# A server without the cycle collector, which on a signal says how many matches it still holds.
COUNTING = """
import gc, signal
from wyrmhall.cli import main
from wyrmhall.match.match import Match
gc.disable()
count = lambda: sum(type(each) is Match for each in gc.get_objects())
signal.signal(signal.SIGUSR1, lambda *_: print("matches:", count(), flush=True))
main()
"""


async def test_a_finished_table_is_freed_without_waiting_for_the_collector(start_server, dial):
    server = start_server(command=[sys.executable, "-c", COUNTING], idle_ms=50, tick_ms=20)
    players = [await dial(server) for _ in range(2)]
    await start_table(players)
    for _ in range(3):
        await players[0].ask("resign", table=await start_table(players))

    async with asyncio.timeout(30):
        while not server.log.endswith("matches: 1\n"):
            server.process.send_signal(signal.SIGUSR1)
            await asyncio.sleep(0.2)

    assert "Traceback" not in server.log
