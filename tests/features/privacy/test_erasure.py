import asyncio
import json
import shutil
import threading

import pytest
from sqlalchemy import select, update

from tests.compatibility.make_fixture import folder_of
from tests.features.moderation.kit import TOKEN, Operator, report
from tests.features.privacy.kit import finished_match, member, pass_minutes, tables_holding
from tests.support.accounts import PASSWORD
from tests.support.wire import start_table
from wyrmhall.features.privacy import erasure, mentions
from wyrmhall.features.privacy.journals import renamed
from wyrmhall.match.verify import BadReplay, read_replay, verify
from wyrmhall.store.scheduler import scheduled
from wyrmhall.users.directory import users
from wyrmhall.users.events import UserRenamed
from wyrmhall_protocol.entries import canonical
from wyrmhall_protocol.topics.privacy import DELETED_NAME

NAME, OLD_NAME, BOT_NAME = "Quillfeather", "Quillguest", "Quillbot"
FORCED_NAME = "Quillforced"
TRACE = "quill"
"""It is in each of those names, and in all that the user types."""


async def replay_of(hall, table):
    return (await hall.get(f"/api/tables/{table}/replay")).content


async def names_in_listing(hall, table):
    seats = (await hall.get(f"/api/tables/{table}")).json()["seats"]
    return [seat["name"] for seat in seats.values()]


async def do_everything(hall, quill, bo, cy):
    """Returns the tables that name the user, and those of them that are still open."""
    tables = [await finished_match([quill, bo])]
    await quill.ask("register", name=NAME, password=PASSWORD)
    clock = {"turn_ms": 600_000, "bank_ms": 600_000}
    tables.append(await finished_match([quill, bo], moves=6, rated=True, clock=clock))
    tables.append(await finished_match([bo, quill], private=True, delay_ms=60_000))
    tables.append((await quill.ask("rematch", table=tables[0]))["table"])
    bot = await hall.dial(token=(await quill.ask("bot_token", name=BOT_NAME))["token"])
    tables.append(await finished_match([bot, bo]))
    tables.append((await quill.ask("create", game="dragonheart", seats=2, key=TRACE))["table"])

    for wire in (quill, cy):
        await wire.ask("queue", game="dragonheart", seats=2)
    await hall.tick(2)
    tables.append((await quill.push("matched"))["table"])

    left, kicked, reserved = [
        (await bo.ask("create", game="hero-realms", seats=3, **settings))["table"]
        for settings in ({}, {}, {"reserved": {"1": NAME}})
    ]
    await quill.ask("join", table=left)
    await quill.ask("resign", table=left)
    await bo.ask("kick", table=kicked, seat=(await quill.ask("join", table=kicked))["seat"])
    running = await start_table([bo, cy, quill], "hero-realms")

    await quill.ask("chat", table=running, text=f"{TRACE} says hello")
    await quill.ask("transfer_code")
    await quill.ask("mute", user=bo.user["id"])
    await bo.ask("mute", user=quill.user["id"])
    await bo.ask("tv", game="hero-realms")

    pest, operator = await hall.dial(), Operator(hall)
    for one, other in ((quill, pest), (pest, quill)):
        await one.ask("block", user=other.user["id"])
    for one, other in ((quill, bo), (bo, quill)):
        await report(one, other, table=running, text=f"About {TRACE}")
    await report(cy, bo, table=running)
    await operator.post("resolve", "2", reason=f"{TRACE} was rude")
    await operator.post("add-moderator", NAME, reason=f"{TRACE} asked")
    await operator.post("warn", NAME, reason=f"Mind your words, {TRACE}")
    await operator.post("mute-user", NAME, duration="1m", reason=f"Hush, {TRACE}")
    await operator.post("rename", NAME, name=FORCED_NAME, reason=f"{NAME} is rude")
    return [*tables, left, kicked, reserved, running], [left, kicked, reserved, running]


async def test_a_deleted_users_name_is_nowhere(either_hall, monkeypatch):
    monkeypatch.setattr(mentions, "TABLES_PER_SCAN", 4)
    monkeypatch.setattr(erasure, "TABLES_PER_STEP", 4)
    hall = either_hall
    await hall.start(admin_token=TOKEN)
    quill, bo = await hall.dial(name=OLD_NAME), await member(hall, "Bo")
    cy = await member(hall, "Cy", await hall.start())
    tables, still_open = await do_everything(hall, quill, bo, cy)

    await quill.ask("delete_account", password=PASSWORD)
    for table in tables:
        assert TRACE not in str(await names_in_listing(hall, table)).lower()
    # A rematch would copy the names from the match before it.
    assert (await bo.refusal("rematch", table=tables[1])).code == "forbidden"
    await pass_minutes(hall, 2)
    for table in still_open:
        await bo.ask("resign", table=table)
    await hall.advance(10 * 60_000)
    await hall.tick(5)
    await pass_minutes(hall, 2)

    assert await tables_holding(hall, TRACE) == set()
    # Cy's report of Bo lists the seats of their match.
    kept = {"tables", "journal", "tickets", "moderation_log", "reports"}
    assert await tables_holding(hall, quill.user["id"]) == kept
    owl = await hall.dial()
    seen = [(await hall.get(f"/api/users/{bo.user['id']}/history")).text]
    for table in {*tables, *still_open}:
        await owl.ask("watch", table=table)
        replay = await replay_of(hall, table)
        assert verify(read_replay(replay)).result == owl.views[table].public["result"]
        seen += [replay, (await hall.get(f"/api/tables/{table}/frames?view=open")).text]
    assert TRACE not in str([seen, owl.received]).lower()
    assert await names_in_listing(hall, tables[0]) == [DELETED_NAME, "Bo"]


async def test_open_tables_show_a_deleted_user_to_those_who_stay(hall):
    quill, bo, cy = await member(hall, NAME), await hall.dial(), await hall.dial()
    running = await start_table([bo, cy, quill], "hero-realms")
    waiting = (await bo.ask("create", game="dragonheart", seats=2, reserved={"1": NAME}))["table"]
    await quill.ask("delete_account", password=PASSWORD)
    await hall.tick()
    assert bo.views[running].public["seats"]["2"]["name"] == DELETED_NAME
    assert bo.views[waiting].public["reserved"]["1"]["name"] == DELETED_NAME
    await cy.ask("resign", table=running)
    assert (await names_in_listing(hall, running))[2] == DELETED_NAME


async def test_a_replay_is_left_for_some_minutes_and_then_says_why_it_changed(hall):
    quill, bo = await hall.dial(name=NAME), await hall.dial()
    table = await finished_match([quill, bo], delay_ms=300_000)
    seen = bo.views[table].public["result"]
    await quill.ask("delete_account")
    await pass_minutes(hall, 14)
    earlier = read_replay(await replay_of(hall, table))
    assert verify(earlier, digest=seen["digest"]) and not earlier.name_erased

    await pass_minutes(hall, 1)
    later = read_replay(await replay_of(hall, table))
    assert verify(later).result == seen | {"digest": later.result["digest"]}
    with pytest.raises(BadReplay, match="name has been erased"):
        verify(later, digest=seen["digest"])
    assert await tables_holding(hall, seen["digest"]) == set()


async def test_the_work_outlives_its_node(hall, monkeypatch):
    monkeypatch.setattr(erasure, "LISTINGS_AT_ONCE", 1)
    quill, bo = await hall.dial(name=NAME), await hall.dial()
    tables = [await finished_match([quill, bo]) for _ in range(2)]
    await hall.advance(3_600_000)
    await quill.ask("delete_account")
    assert [(await names_in_listing(hall, table))[0] for table in tables] == [NAME, DELETED_NAME]
    await hall.kill(hall.nodes[0])
    await hall.start()
    await pass_minutes(hall, 2)
    assert await tables_holding(hall, TRACE) == set()
    handlers = await hall.nodes[0].store.fetch_column(select(scheduled.c.handler))
    assert not [name for name in handlers if name.startswith("privacy")]


@pytest.mark.services
@pytest.mark.parametrize("kind", ["postgresql"])
async def test_an_erasure_can_begin_while_an_earlier_one_takes_its_second_look(rows, monkeypatch):
    work = erasure.Erasure(rows.clock, rows.store, rows.timers, None, None, [])
    second_look, next_step, set_timer = work.second_look.name, work.next_step.name, rows.timers.set
    looking, waiting = threading.Event(), threading.Event()

    def look_again(connection):
        set_timer(connection, second_look, "u", 0)
        looking.set()
        assert waiting.wait(30)
        set_timer(connection, next_step, "u", 0)

    def set_meanwhile(connection, name, *rest):
        assert looking.wait(30)
        if name == second_look:
            waiting.set()
        set_timer(connection, name, *rest)

    monkeypatch.setattr(rows.timers, "set", set_meanwhile)
    jobs = look_again, lambda connection: work.begin_for_deleted(connection, ["u"])
    await asyncio.gather(*map(rows.store.write, jobs))
    assert await rows.store.fetch_column(select(scheduled.c.due_at).order_by("due_at")) == [
        rows.clock.now(),
        rows.clock.now() + erasure.REVISIT_MS,
    ]


async def test_a_table_that_is_kept_in_memory_on_any_node_is_loaded_again(hall):
    quill, bo = await hall.dial(name=NAME), await hall.dial()
    table = await finished_match([quill, bo])
    await hall.advance(3_600_000)
    other = await hall.start()
    owl = await hall.dial(other)
    await quill.ask("delete_account")
    await owl.ask("watch", table=table)
    assert hall.owner(table) is other
    await hall.tick()
    await owl.ask("watch", table=table)
    assert owl.views[table].public["seats"]["0"]["name"] == DELETED_NAME


@pytest.mark.parametrize("forced", [True, False])
async def test_only_a_name_that_a_moderator_removed_goes_from_past_matches(forced, hall):
    quill, bo = await hall.dial(name=NAME), await hall.dial()
    table, node = await finished_match([quill, bo]), hall.nodes[0]

    def rename(connection):
        own = update(users).where(users.c.id == quill.user["id"])
        connection.execute(own.values(name="Player 7", name_key=""))
        return node.events.publish(connection, UserRenamed(quill.user["id"], forced))

    await node.events.deliver(await node.store.write(rename))
    assert (await names_in_listing(hall, table))[0] == ("Player 7" if forced else NAME)
    await pass_minutes(hall, 11)
    assert await tables_holding(hall, TRACE) == (set() if forced else {"tables", "journal"})
    assert (await hall.get(f"/api/users/{quill.user['id']}/history")).json()["matches"]

    await quill.ask("delete_account")
    await hall.tick()
    assert (
        verify(read_replay(await replay_of(hall, table))).occupant(0).user["name"] == DELETED_NAME
    )


async def test_a_guest_who_expires_keeps_their_name(hall):
    quill, bo = await hall.dial(name=NAME), await hall.dial()
    table = await finished_match([quill, bo])
    await quill.close()
    await hall.advance(hall.settings.guest_ms + 1)
    await pass_minutes(hall, 2)
    assert (await hall.get(f"/api/users/{quill.user['id']}")).status_code == 404
    assert (await names_in_listing(hall, table))[0] == NAME


@pytest.fixture
def release(tmp_path):
    """Puts the store of 0.1.0 where a `hall` that is asked for after it will open it."""
    folder = folder_of("0.1.0", "sqlite")
    (tmp_path / "data").mkdir()
    shutil.copy(folder / "wyrmhall.sqlite", tmp_path / "data")
    return json.loads((folder / "facts.json").read_text())


async def test_a_match_that_the_first_release_stored_is_rewritten(release, hall):
    name, finished = release["names"][0], release["finished"]
    wire = await hall.dial(hello=False)
    await wire.hello(
        token=(await wire.ask("login", name=name, password=release["password"]))["token"]
    )
    assert name.encode() in await replay_of(hall, finished["table"])
    await wire.ask("delete_account", password=release["password"])
    await pass_minutes(hall, 11)
    assert await tables_holding(hall, f'"{name}"') == set()
    result = verify(read_replay(await replay_of(hall, finished["table"]))).result
    assert result == finished["result"] | {"digest": result["digest"]}


def test_a_user_is_found_in_any_kind_of_entry_but_not_in_a_games_own_data():
    user = {"id": "u", "name": NAME}
    entry = {"kind": "new", "all": [{"by": user}], "move": user, "other": user | {"id": "v"}}
    expected = entry | {"all": [{"by": {"id": "u", "name": "Ünï"}}]}
    assert renamed(canonical(entry), "u", "Ünï") == canonical(expected)
    assert renamed(b'{"name": damaged', "u", "x") == b'{"name": damaged'
