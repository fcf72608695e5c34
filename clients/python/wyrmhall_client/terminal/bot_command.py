"""The arguments of `wyrmhall bot`, and its ways of finding games."""

import itertools
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer
from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_client.bot.acceptor import Acceptor, Capacity
from wyrmhall_client.bot.rule import Mode, Pace, Rule, Who
from wyrmhall_client.client import Client
from wyrmhall_client.table import Bot, Table
from wyrmhall_client.terminal.arguments import (
    Against,
    GameOptions,
    Name,
    PassCode,
    Seats,
    UsageError,
    Where,
    find_game,
    one_line_errors,
    run,
    split_options,
)
from wyrmhall_client.terminal.bots import load_bot
from wyrmhall_client.terminal.display import outcome
from wyrmhall_client.terminal.options import read_options
from wyrmhall_client.terminal.playing import report_deal
from wyrmhall_client.terminal.text import new_console, safe
from wyrmhall_client.terminal.tournaments import CodeFlag, Enrolment, TeamFlag, TournamentFlag
from wyrmhall_client.terminal.wishes import Wish, find_table
from wyrmhall_protocol.topics.ratings import Rating

_of_rule = partial(typer.Option, rich_help_panel="Challenges")


def bot(
    function: Annotated[str, typer.Argument(help="file.py:function or module:function.")],
    address: Where,
    game: Annotated[str | None, typer.Argument(help="The game to queue for or accept.")] = None,
    against: Against = None,
    seats: Seats = None,
    option: GameOptions = None,
    matches: Annotated[
        int,
        typer.Option(
            min=0, help="How many to play; 0 is no end, the default with --accept or --ladder."
        ),
    ] = 1,
    name: Name = None,
    token: Annotated[
        str | None, typer.Option(envvar="WYRMHALL_TOKEN", help="A bot account's token.")
    ] = None,
    pass_code: PassCode = None,
    accept: Annotated[
        bool, _of_rule("--accept", help="Wait for challenges, in place of the queue.")
    ] = False,
    also: Annotated[
        list[str] | None, _of_rule(metavar="GAME", help="Another game to accept.")
    ] = None,
    mode: Annotated[Mode, _of_rule(help="Rated or casual games.")] = Mode.ANY,
    pace: Annotated[Pace, _of_rule(help="Live games or games over days.")] = Pace.ANY,
    min_turn: Annotated[int, _of_rule(min=0, help="The fewest seconds a turn.")] = 0,
    who: Annotated[Who, _of_rule(help="Whose; `people` are not bot accounts.")] = Who.ANYONE,
    only: Annotated[
        list[str] | None, _of_rule("--from", metavar="USER", help="Only this user's.")
    ] = None,
    at_once: Annotated[int, _of_rule(min=1, help="Live games at once.")] = Capacity().live,
    over_days: Annotated[
        int, _of_rule(min=1, help="Games over days at once.")
    ] = Capacity().over_days,
    context: typer.Context = None,  # type: ignore[assignment]  # 0.1.0's callers pass none.
    casters: Annotated[
        bool, _of_rule("--casters", help="Also games at which casters see every hand.")
    ] = False,
    tournament: TournamentFlag = None,
    code: CodeFlag = None,
    team: TeamFlag = None,
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Play on GAME's ladder, as a bot account.")
    ] = False,
) -> None:
    """Play your function: in a queue, ladder or tournament, at a link, or for challengers."""
    with one_line_errors():
        server, options = Address.parse(address), split_options(option)
        wish = Wish(game, seats, options, against, not against, allow_bots=True)
        wish.check(server)
        others = game, seats, options, against, accept, ladder, matches != 1
        entry = Enrolment.asked_for(server, tournament, code, team, *others)
        rule = Rule(
            games=(*(also or ()),),
            mode=mode,
            pace=pace,
            least_turn_ms=1000 * min_turn,
            who=who,
            users=(*(only or ()),),
            casters=casters,
        )
        capacity = Capacity(at_once, over_days)
        if ladder and (server.table or against or accept or seats or options):
            raise UsageError("--ladder settles the terms and the opponents, so name only the game")
        if ladder and not token:
            raise UsageError("--ladder needs a bot account's token, in --token or WYRMHALL_TOKEN")
        if accept and (server.table or against):
            raise UsageError("--accept waits for challenges, so it takes no link or --against")
        if not accept and (rule, capacity) != (Rule(), Capacity()):
            raise UsageError("a rule for challenges needs --accept")
        if server.table and matches != 1:
            raise UsageError("a table's link is good for one match")
        rule = replace(
            rule, games=[*filter(None, [game]), *rule.games], seats=seats, options=options
        )
        player = load_bot(function)
    source = context and context.get_parameter_source("matches")
    limited = not source or source.name != "DEFAULT"

    async def main() -> None:
        client = Client(server, name=name, token=token, pass_code=pass_code, retry_for=None)
        async with client:
            runner = _Runner(client, player, new_console())
            if entry:
                await runner.enter(entry)
            elif ladder:
                await runner.climb(game, matches if limited else 0)
            elif accept:
                await runner.accept(rule, replace(capacity, matches=matches if limited else 0))
            else:
                await runner.seek(wish, matches)

    run(main())


class _Runner:
    def __init__(self, client: Client, player: Bot, console: Console) -> None:
        self._client = client
        self._player = player
        self._console = console

    async def seek(self, wish: Wish, matches: int) -> None:
        client = self._client
        left_over = [] if client.address.table else list(client.unfinished)
        for _ in range(matches) if matches else itertools.count():
            if left_over:
                await self._play(await client.watch(left_over.pop()))
            else:
                await self._play(await find_table(client, wish, self._console))

    async def enter(self, entry: Enrolment) -> None:
        await entry.play(self._client, self._console, self._play)

    async def climb(self, game: str | None, matches: int) -> None:
        client = self._client
        game = (await find_game(client.api, game))["id"]
        # Leaving is the way to read one's rating without being paired.
        self._say_rating((await client.ladder.leave(game))["rating"])
        self._say(f"Waiting for a game on the ladder: {client.address.http}/ladder/{game}")
        async with aclosing(client.ladder.play(game)) as tables:
            for _ in range(matches) if matches else itertools.count():
                await self._play(await anext(tables))
                self._say_rating((await client.ladder.leave(game))["rating"])

    def _say_rating(self, rating: Rating) -> None:
        shown = f"{rating['rating']} ± {rating['deviation']} (games: {rating['games']})"
        self._say(f"{self._client.user['name']} is rated {shown}.")

    async def accept(self, rule: Rule, capacity: Capacity) -> None:
        api = self._client.api
        games = [await find_game(api, game) for game in rule.games] or await api.games()
        schemas = (game["options"] for game in games)
        rule = replace(rule, options=read_options(rule.options, *schemas))
        user = self._client.user
        self._say(f"{user['name']} ({user['id']}) is waiting for challenges.")
        await Acceptor(self._client, rule, capacity, self._play_if_seated, self._say).run()

    async def _play_if_seated(self, table: Table) -> None:
        try:
            await self._play(table)
        except errors.NotSeated:
            self._say(f"The seat at {table.watch_link} was taken back.")
            await self._client.unwatch(table)

    async def _play(self, table: Table) -> None:
        self._say(f"{self._client.user['name']} has seat {table.seat} of {table.watch_link}")
        await table.play(self._player)
        self._say(outcome(table.public))
        await report_deal(table, self._console)
        await self._client.unwatch(table)

    def _say(self, text: str) -> None:
        self._console.print(safe(text))
