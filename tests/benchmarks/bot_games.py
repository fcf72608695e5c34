"""What many games between house bots cost the bots' strength, and people's latency."""

import asyncio
import time

from tests.benchmarks.rig import Rig
from tests.benchmarks.slices import summary, warm
from tests.support.metrics import metrics
from tests.support.wire import Wire
from wyrmhall.features.conduct.feature import MAX_BOT_ONLY_TABLES

# `--no-rate-limits` would also lift the bots' pace, so each limit in the way is raised instead.
LIMITS = (
    *("requests_per_second", "sockets_per_address", "guests_per_hour"),
    *("tables_per_user", "new_tables_per_hour", "watches_per_user"),
)


def bot_games(games=1000, rate=300, seconds=15):
    """People's moves before and during that many games of hard bots, on the server's one core."""
    with Rig() as rig:
        server = _paced_server(rig)
        load = warm(rig.wyrmhall(server), tables=100, seconds=2)
        before = summary([load.run(seconds=seconds, rate=rate)])
        asyncio.run(_start_games(server, "dragonheart", games))
        time.sleep(5)
        bots = _BotMoves(server)
        during = summary([load.run(seconds=seconds, rate=rate)])
        ratio = during["p99_ms"] / before["p99_ms"]
        return {"before": before, "during": during, "p99_ratio": ratio, "bots": bots.since()}


def bot_capacity(counts=(50, 200, 800), game="reign-of-dragoness", seconds=10):
    """The hard bots' mean effort on one worker, as games are added."""
    with Rig() as rig:
        server, running, figures = _paced_server(rig), 0, {}
        for count in counts:
            asyncio.run(_start_games(server, game, count - running))
            running = count
            time.sleep(4)
            bots = _BotMoves(server)
            time.sleep(seconds)
            figures[count] = bots.since()
        return figures


def _paced_server(rig):
    return rig.server(limits=True, **dict.fromkeys(LIMITS, 1_000_000))


class _BotMoves:
    def __init__(self, server):
        self._server = server
        self._before = self._read()

    def _read(self):
        return [*metrics(self._server, "bot_effort_sum", "bot_effort_count"), time.monotonic()]

    def since(self):
        effort, count, seconds = (b - a for a, b in zip(self._before, self._read(), strict=True))
        return {"searches_a_second": count / seconds, "mean_effort": effort / count}


async def _start_games(server, game, count):
    async def start(tables):
        host = await (await Wire.open(server.ws_url)).hello()
        for _ in range(tables):
            table = (await host.ask("create", game=game, seats=2, sit=False))["table"]
            for _ in range(2):
                await host.ask("add_bot", table=table, level="hard")
        await host.close()

    each = MAX_BOT_ONLY_TABLES
    await asyncio.gather(*(start(min(each, count - done)) for done in range(0, count, each)))
