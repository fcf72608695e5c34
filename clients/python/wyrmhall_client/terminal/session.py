"""Shows a table to a person, and runs the commands that they type."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import cast, get_args

from rich.console import Console

from wyrmhall_client import errors
from wyrmhall_client.client import Client
from wyrmhall_client.feeds import Feed
from wyrmhall_client.link import Message
from wyrmhall_client.table import Table, Update
from wyrmhall_client.terminal.chat import send_chat, show_chat
from wyrmhall_client.terminal.display import describe, guide, narrate, render
from wyrmhall_client.terminal.leavers import claim, show_absences
from wyrmhall_client.terminal.menu import Choice, Menu
from wyrmhall_client.terminal.sanctions import acknowledge_all
from wyrmhall_client.terminal.tasks import Work, race
from wyrmhall_client.terminal.text import Line, safe
from wyrmhall_client.terminal.threads import read_line
from wyrmhall_protocol.documents import Level, Prompt

HELP = """\
NUMBER       play that move, or open that group
WORDS        list only the moves with these words
(Enter)      list all the moves again
board        show the table
guide        explain the game and its cards
hint         ask what a bot would play
undo         take back your last move
say TEXT     chat
team TEXT    chat with your team alone
pause        stop the match, until `resume`
bot [LEVEL]  before the start, seat an easy, normal or hard bot
ready        before the start, pass the ready check
withdraw     before the start, take back your challenge
claim WHAT   once a player has left: win, abort, or bot to play on
resign       give up
quit         leave, and keep your seat"""
ALWAYS = "say TEXT, resign, guide, help"
SPECTATOR_HELP = "Type `board`, `guide`, `say TEXT` or `quit`."

# When input is piped, any other line is held until there is a prompt to answer.
BEFORE_THE_START = ("bot", "ready", "withdraw")
AT_ANY_TIME = (*BEFORE_THE_START, "say", "team", "resume", "claim", "quit", "help", "understood")
LEAVING = ("quit", "exit")


class Keyboard:
    """Standard input, shared by one session after another so that no line is lost between them."""

    def __init__(self) -> None:
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        self._reading: asyncio.Task[str | None] | None = None

    async def line(self) -> str | None:
        self._reading = self._reading or asyncio.create_task(read_line())
        line = await asyncio.shield(self._reading)
        self._reading = None
        return line


def server_news(push: Message) -> str:
    """A `link`, `notice` or `user` push, in words."""
    if push["type"] == "notice":
        return f"Notice from the server: {push['text']}"
    if push["type"] == "user":
        return f"Your name is now {push['user']['name']}."
    return "Connected again." if push["connected"] else "Connection lost; trying again."


class Session:
    def __init__(
        self, client: Client, table: Table, console: Console, keyboard: Keyboard, *, playing: bool
    ) -> None:
        self.client, self.table, self.console = client, table, console
        self.keyboard, self.playing = keyboard, playing
        self.actions: dict[str, Callable[[], Awaitable[object]]] = {
            "hint": self._hint,
            "undo": self._undo,
            "resign": self._resign,
            "ready": table.ready,
            "pause": table.pause,
            "resume": lambda: table.pause(False),
        }
        """A player's commands of one word."""
        self._prompt: Prompt | None = None
        """The prompt whose menus are on the screen."""
        self._all = self._menu = Menu([])
        self._asked = asyncio.Event()
        self._stage: object = None
        self._turn: object = None

    async def run(self, *until: Work) -> bool:
        """Show the match and take commands, until it ends or one of `until` does.

        Returns false if the person left first.
        """
        pushes = self.client.pushes("notice", "link", "user")
        showing = self._show(self.table.updates())
        if self.playing:
            until = (*until, show_absences(self.client, self.table, self.say))
        listening, relaying = self._listen(), self._relay(pushes)
        ended = await race(showing, listening, relaying, show_chat(self.table, self.say), *until)
        return listening not in ended and relaying not in ended

    def say(self, line: Line, style: str = "") -> None:
        self.console.print(safe(line, style))

    async def _show(self, updates: Feed[Update]) -> None:
        async for update in updates:
            for event in update.events:
                if told := narrate(event, update.public):
                    self.say(told)
            if not len(updates):
                self._present(update)

    def _present(self, update: Update) -> None:
        if self.playing and update.seat is None:
            raise errors.NotSeated("not_seated", "you no longer have a seat at this table")
        public, prompt = update.public, update.prompt if self.playing else None
        # A player gets the board with each decision, and a spectator with each turn.
        turn = prompt if self.playing else public.get("to_move")
        stage = (public["status"], public.get("paused"))
        if stage != self._stage or (turn and turn != self._turn):
            self._draw()
        self._stage, self._turn = stage, turn
        if prompt == self._prompt:
            return
        self._prompt = prompt
        self._all = Menu.of(prompt["moves"] if prompt else [], public, update.seat)
        if prompt:
            self._offer(self._all)
            self._asked.set()
        else:
            self._asked.clear()

    def _draw(self) -> None:
        private = self.table.private if self.playing or self.table.view == "open" else None
        self.console.print()
        self.console.print(render(self.table.public, private, now=self.client.server_time()))

    def _offer(self, menu: Menu) -> None:
        self._menu = menu
        for line in menu.lines():
            self.say(line)
        if menu is not self._all:
            self.say("Your move: a number, or Enter to go back", "bold green")
            return
        also = [] if self.table.public.get("rated") else ["hint"]
        also += ["undo"] if self._prompt and self._prompt.get("undo") else []
        self.say(f"Your move: a number, or {', '.join([*also, ALWAYS])}", "bold green")

    async def _relay(self, pushes: Feed[Message]) -> None:
        async for push in pushes:
            self.say(server_news(push), "yellow")

    async def _listen(self) -> None:
        while (line := await self.keyboard.line()) is not None:
            word, _, rest = line.removeprefix("/").partition(" ")
            word = word.casefold()
            if self.playing and not self.keyboard.interactive and word not in AT_ANY_TIME:
                await self._asked.wait()
            if word in LEAVING:
                return
            try:
                await self._obey(word, rest.strip(), line)
            except errors.StalePrompt:
                self.say("Too late: that decision has been closed.", "red")
            except errors.Refused as error:
                self.say(f"Refused: {error.message}", "red")
            except errors.Interrupted:
                self.say("The connection broke, so that may not have arrived.", "red")
        if not self.playing or self.table.over:
            await asyncio.Event().wait()

    async def _obey(self, word: str, rest: str, line: str) -> None:
        table = self.table
        if word in ("help", "?"):
            self.console.print(HELP if self.playing else SPECTATOR_HELP)
        elif word == "board":
            self._draw()
            self._choose_by_words("", quiet=True)
        elif word == "understood":
            self.say(await acknowledge_all(self.client))
        elif word == "guide":
            self.console.print(guide(table.public))
        elif word == "say" or (word == "team" and self.playing):
            await send_chat(self.client, table, word, rest, self.say)
        elif not self.playing:
            self.say(SPECTATOR_HELP)
        elif word == "bot":
            if rest and rest not in get_args(Level):
                self.say("A bot's level is easy, normal or hard.")
            else:
                await table.add_bot(cast(Level, rest or "normal"))
        elif word == "claim":
            await claim(table, rest.casefold(), self.say)
        elif word in self.actions and not rest:
            await self.actions[word]()
        elif line.isdecimal() and len(line) < 6 and self._prompt:
            await self._choose(self._prompt, int(line))
        else:
            self._choose_by_words(line)

    async def _choose(self, prompt: Prompt, number: int) -> None:
        item = self._menu.pick(number)
        if isinstance(item, Choice):
            await self._answer(prompt, self.table.move(item.move, prompt["n"]))
        elif item is not None:
            self._offer(item)
        else:
            self.say(f"Choose a number from 1 to {len(self._menu.items)}.")

    async def _answer(self, prompt: Prompt, request: Awaitable[int]) -> None:
        self._asked.clear()
        try:
            await request
        except errors.Refused:
            if self._prompt is prompt:
                self._asked.set()
            raise

    def _choose_by_words(self, text: str, *, quiet: bool = False) -> None:
        if self._prompt is None:
            if not quiet:
                self.say("You have nothing to decide now. Type `help` for the commands.")
        elif not text:
            self._offer(self._all)
        elif (found := self._all.search(text)).choices:
            self._offer(found)
        else:
            self.say(f"No move has the words {text!r}. Enter lists them all.")

    async def _hint(self) -> None:
        move = await self.table.hint()
        found = [choice for choice in self._all.choices if choice.move == move]
        worded = describe(move, self.table.public, self.table.seat)
        self.say(f"A bot would choose: {worded}", "bold")
        if found:
            self._offer(Menu(found))

    async def _undo(self) -> None:
        if self._prompt and self._prompt.get("undo"):
            await self._answer(self._prompt, self.table.undo(self._prompt["n"]))
        else:
            self.say("There is no move that you may take back.")

    async def _resign(self) -> None:
        self.say("Really resign? Type `yes`.", "bold red")
        if (await self.keyboard.line() or "").casefold() in ("y", "yes"):
            await self.table.resign()
        else:
            self.say("You play on.")


async def spectate(
    client: Client, table: Table, console: Console, keyboard: Keyboard, *until: Work
) -> bool:
    console.print(safe(f"Watching {table.watch_link}"))
    if keyboard.interactive:
        console.print(SPECTATOR_HELP)
    return await Session(client, table, console, keyboard, playing=False).run(*until)
