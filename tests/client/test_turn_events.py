"""The events that a bot is given at each turn, on a server and in the arena."""

import asyncio
import json

import pytest

from tests.support.wire import Wire
from wyrmhall.engine import Playout
from wyrmhall.engine.arena import Contest, play_game


class Diary:
    """A bot that notes its turns, and resigns after some."""

    def __init__(self, table, turns, each_turn=lambda number: None):
        self.table, self.turns, self._limit, self._each_turn = table, [], turns, each_turn

    async def __call__(self, turn):
        self.turns.append(turn)
        self._each_turn(len(self.turns))
        if len(self.turns) == self._limit:
            self.history = game_events(await self.table.recap(0))
            await self.table.resign()
        return turn.moves[-1]

    async def play(self):
        await self.table.play(self)
        return self

    @property
    def told(self):
        return [event for turn in self.turns for event in turn.events]


def game_events(events):
    return [event for event in events if not event["kind"].startswith("table.")]


async def against_a_bot(client):
    table = await client.create("dragonheart")
    await table.add_bot("easy")
    return table


async def test_the_turns_add_up_to_the_history_without_a_request_for_each(user, relay):
    diary = await Diary(await against_a_bot(await user(at=relay)), 6).play()
    assert diary.told == diary.history != []
    assert all(turn.events_complete for turn in diary.turns)
    assert sum("skip_undone" in request for request in relay.sent("recap")) <= 1


@pytest.mark.parametrize("fault", ["a cut", "a lost patch"])
async def test_nothing_is_missed_or_repeated_after(fault, user, relay):
    def disturb(number):
        action = relay.cut if fault == "a cut" else lambda message: []
        if number in (2, 4):
            relay.once("down", lambda it: it["type"] == "patch" and not it.get("prompt"), action)

    diary = await Diary(await against_a_bot(await user(at=relay)), 8, disturb).play()
    assert relay.sent("watch")
    assert diary.told == diary.history
    assert all(turn.events_complete for turn in diary.turns)


async def test_a_bot_that_is_started_again_is_told_all_since_the_deal(user):
    first = await user()
    table = await against_a_bot(first)
    for _ in range(4):
        await table.until(lambda table: table.prompt)
        seq = await table.move(table.prompt["moves"][0])
        await table.until(lambda table, seq=seq: table.seq >= seq)
    again = await (await user(token=first.token)).watch(table.id)
    diary = await Diary(again, 1).play()
    assert diary.turns[0].events == diary.history != []


async def test_a_gap_that_the_server_cannot_fill_is_admitted(user, relay):
    def refuse(message):
        unknown = message["type"] == "recap" and "skip_undone" in message
        return [message | {"table": "elsewhere"} if unknown else message]

    relay.up = refuse
    table = await against_a_bot(await user(at=relay))
    await table.until(lambda table: table.prompt)
    diary = await Diary(table, 3).play()
    assert [turn.events_complete for turn in diary.turns] == [False, True, True]


async def test_a_move_that_was_taken_back_is_left_out(user, server):
    bot = await user()
    table = await bot.create("hero-realms")
    person = await (await user()).join(table.id)
    taken_back = []

    async def dither():
        if person.prompt.get("undo") and not taken_back:
            seq = person.seq
            taken_back.extend(await person.recap(seq - 1))
            await person.undo()
            await person.until(lambda table: table.seq > seq)
            return person.prompt["moves"][0]
        moves = person.prompt["moves"]
        return moves[0] if taken_back else next(move for move in moves if move["do"] == "play")

    turns = []

    async def passive(turn):
        turns.append(turn)
        if taken_back:
            await table.resign()
        return turn.moves[0]

    async def by_hand():
        while True:
            await person.until(lambda table: table.prompt or table.over)
            if person.over:
                return
            seq = await person.move(await dither())
            await person.until(lambda table, seq=seq: table.seq >= seq)

    await asyncio.gather(table.play(passive), by_hand())
    told, everything = [e for turn in turns for e in turn.events], await table.recap(0)
    undone = everything.index({"kind": "table.undone", "seat": person.seat})
    assert taken_back and everything[undone - len(taken_back) : undone] == taken_back
    del everything[undone - len(taken_back) : undone]
    assert told == game_events(everything)

    # Whoever was told of the move already is told of the undo.
    wire = await (await Wire.open(server.ws_url)).hello(token=bot.token)
    entries = (await bot.api.replay(table.id))["entries"]
    undo = 1 + next(n for n, entry in enumerate(entries) if entry["kind"] == "undo")
    page = await wire.ask("recap", table=table.id, since=undo - 1, until=undo, skip_undone=True)
    assert page["events"] == [{"kind": "table.undone", "seat": person.seat}]
    await wire.close()


def test_the_arena_gives_the_same_history(tmp_path):
    notes, bot = tmp_path / "notes.jsonl", tmp_path / "noting.py"
    bot.write_text(
        "import json\n"
        "def choose(turn):\n"
        f"    with open({str(notes)!r}, 'a') as file:\n"
        "        print(json.dumps([turn.seat, turn.events, turn.events_complete]), file=file)\n"
        "    turn.events.clear()\n"
        "    return turn.moves[-1]\n"
    )
    play_game(Contest("dragonheart", (f"{bot}:choose",) * 2, 2, {}, seed=3), 0)
    play, history, told = Playout("dragonheart", seed=3), [], {0: [], 1: []}
    for seat, events, complete in map(json.loads, notes.read_text().splitlines()):
        told[seat] += events
        assert complete and told[seat] == history
        history += json.loads(json.dumps(play.play(seat, play.moves(seat)[-1])))
    assert play.result and history
