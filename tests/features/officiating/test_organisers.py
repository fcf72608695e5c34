"""What an organiser can do at a table, and who is one."""

import pytest

from tests.features.chat.kit import heard, history, say, texts, watcher
from tests.features.clans.kit import found
from tests.features.tournaments import kit as tournaments
from tests.support.accounts import fresh_name
from tests.support.wire import mover
from tests.tables.test_in_a_tournament import checked, come, seated
from wyrmhall.features.moderation.authority import OPERATOR
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.officiating.feature import RATED_ENDS_PER_DAY
from wyrmhall.match.pauses import ALLOWED_MS

CLOCK = {"turn_ms": 0, "bank_ms": 600_000}
DELAY_MS = 60_000


async def people(hall, count=3):
    return await tournaments.people(hall, count, register=True)


async def organised(organiser, players, **fields):
    fields = {"game": "dragonheart", "seats": 2, "sit": False, "clock": CLOCK, **fields}
    table = (await organiser.ask("create", **fields))["table"]
    await organiser.ask("watch", table=table)
    for player in players:
        await player.ask("join", table=table)
    for player in players:
        await player.view(table, lambda view: view.status == "playing")
    return table


async def role(wire, table):
    return tuple((await wire.ask("table_role", table=table)).values())


async def players_lines(wire, table):
    return (await wire.ask("chat_history", table=table, room="players"))["lines"]


async def test_players_can_neither_lift_a_pause_nor_claim_or_lose_time_during_it(hall):
    organiser, *players = await people(hall)
    table = await organised(organiser, players)
    gone = await mover(players, table)
    stayer = players[players[0] is gone]
    await gone.close()
    for _ in range(2):
        await organiser.ask("pause", table=table)
    await hall.run_for(2 * hall.settings.absence_ms)
    assert stayer.views[table].public["to_move"] == []
    assert (await stayer.refusal("pause", table=table, paused=False)).code == "forbidden"
    assert (await stayer.refusal("claim", table=table, outcome="win")).code == "forbidden"
    await organiser.ask("pause", table=table, paused=False)
    view = await stayer.view(table, lambda view: "paused" not in view.public)
    assert {seat["bank_ms"] for seat in view.public["clocks"]["seats"].values()} == {600_000}
    assert [entry["kind"] for entry in await hall.journal(table)].count("organiser_pause") == 2
    await stayer.ask("resign", table=table)
    assert (await checked(hall, table))[0]["reason"] == "resigned"


async def test_pauses_run_out_by_themselves_even_after_a_restart(hall):
    organiser, *players = await people(hall)
    table = await organised(organiser, players, rated=True)
    await organiser.ask("pause", table=table)
    await organiser.ask("pause", table=table, paused=False)
    await organiser.ask("pause", table=table)
    until = hall.clock.now() + ALLOWED_MS - 60_000
    assert (await players[0].view(table, lambda v: "paused" in v.public)).public[
        "paused_until"
    ] == until
    await hall.stop(hall.nodes[0])
    await hall.start()
    await hall.advance(until - hall.clock.now())
    await hall.run_for(2 * hall.settings.sweep_ms)
    assert (await hall.journal(table))[-1]["paused"] is False
    organiser = await hall.dial(token=organiser.token)
    assert "30 minutes" in (await organiser.refusal("pause", table=table)).message


@pytest.mark.parametrize("delay_ms", [0, DELAY_MS])
async def test_ending_a_rated_game_is_logged_and_counted_once(hall, delay_ms):
    organiser, *players = await people(hall)
    tables = []
    for _ in range(RATED_ENDS_PER_DAY):
        tables.append(await organised(organiser, players, rated=True, delay_ms=delay_ms))
        await organiser.ask("end_table", table=tables[-1])
        await organiser.ask("end_table", table=tables[-1])
    await hall.advance(delay_ms)
    assert (await checked(hall, tables[0]))[0]["reason"] == "organiser"
    log = await ModerationLog(hall.nodes[0].store, hall.clock).page(OPERATOR, None, None)
    ends = [(each["action"], each["moderator"]["id"], each["table"]) for each in log["entries"]]
    assert ends == [("organiser_end", organiser.user["id"], table) for table in reversed(tables)]
    table = await organised(organiser, players, rated=True)
    assert (await organiser.refusal("end_table", table=table)).code == "rate_limited"


@pytest.mark.parametrize("through", ["their own seat", "their bot account"])
async def test_nobody_organises_a_table_at_which_they_play(hall, through):
    host, rival, stranger = await people(hall)
    player = host
    if through == "their bot account":
        player = await hall.dial(token=(await host.ask("bot_token", name=fresh_name()))["token"])
    table = await organised(host, [player, rival], rated=True)
    for wire in (host, rival, stranger):
        assert await role(wire, table) == (False, False)
        assert (await wire.refusal("end_table", table=table)).code == "forbidden"
        assert (await wire.refusal("pause", table=table)).code in ("forbidden", "not_seated")


async def test_an_organiser_talks_with_the_players_from_any_node(hall):
    await hall.start()
    await hall.start()
    organiser, ada, bo = await people(hall)
    table = await organised(organiser, [ada, bo])
    fan = await watcher(hall, table)
    await say(organiser, table, "five minutes left", room="players")
    await say(ada, table, "thanks")
    await hall.settle()
    assert heard(organiser) == heard(ada) == heard(bo) == ["five minutes left", "thanks"]
    for lines in (
        bo.pushes("chat"),
        await players_lines(bo, table),
        await players_lines(organiser, table),
    ):
        assert [line.get("organiser") for line in lines] == [True, None]
    assert heard(fan) == await history(fan, table) == await players_lines(fan, table) == []
    assert (await fan.refusal("chat", table=table, text="hi", room="players")).code == "not_seated"


async def test_a_host_who_names_no_room_is_a_spectator_as_in_the_first_release(hall):
    host, ada, bo = await people(hall)
    table = await organised(host, [ada, bo])
    fan = await watcher(hall, table)
    await say(host, table, "Ada should attack")
    await say(ada, table, "good luck")
    await hall.settle()
    assert heard(host) == heard(fan) == ["Ada should attack"]
    assert heard(bo) == ["good luck"]
    await players_lines(host, table)
    await say(bo, table, "you too")
    await hall.settle()
    assert heard(host)[-1] == "you too"


async def test_an_organiser_is_not_in_a_teams_room(hall):
    organiser, *players = await people(hall, 5)
    table = await organised(organiser, players, **tournaments.HYDRA)
    await players_lines(organiser, table)
    await say(players[0], table, "attack now", room="team")
    await hall.settle()
    assert heard(organiser) == texts(await players_lines(organiser, table)) == []


async def test_an_organiser_who_casts_is_never_heard(hall):
    organiser, ada, bo = await people(hall)
    table = await organised(organiser, [ada, bo], casters=[organiser.user["id"]])
    assert await role(organiser, table) == (True, False)
    assert (await say(organiser, table, "Bo holds a troll"))["room"] == "spectators"
    await organiser.refusal("chat", table=table, text="Bo holds a troll", room="players")
    await say(ada, table, "good luck")
    await hall.settle()
    assert heard(ada) == await history(ada, table) == ["good luck"]
    assert heard(organiser) == ["Bo holds a troll"]


async def test_no_answer_shows_an_organiser_that_a_delayed_game_has_ended(hall):
    organiser, ada, bo = await people(hall)
    table = await organised(organiser, [ada, bo], delay_ms=DELAY_MS)
    await organiser.ask("pause", table=table)
    await bo.view(table, lambda view: "paused" in view.public)
    await ada.ask("resign", table=table)
    for paused in (False, True):
        assert await organiser.ask("pause", table=table, paused=paused) == {}
    assert await organiser.ask("end_table", table=table) == {}
    assert not organiser.views[table].over
    await hall.advance(DELAY_MS)
    assert organiser.views[table].public["result"]["reason"] == "resigned"
    assert (await organiser.refusal("pause", table=table)).code == "forbidden"


async def test_a_tournaments_organiser_organises_its_tables(hall):
    organiser, stranger = await people(hall, 2)
    players, table = await seated(hall, tournament=await tournaments.create(organiser))
    await come(players, table)
    assert [await role(wire, table) for wire in (organiser, stranger)] == [
        (True, True),
        (False, False),
    ]
    await organiser.ask("watch", table=table)
    assert (await say(organiser, table, "last round"))["room"] == "players"
    await organiser.ask("pause", table=table)
    await organiser.ask("end_table", table=table)
    view = await players[0].view(table, lambda view: view.over)
    assert (view.public["result"]["reason"], view.public.get("paused")) == ("organiser", None)


@pytest.mark.parametrize("stake", ["entry", "bot account", "clan"])
async def test_an_organiser_with_a_stake_in_a_tournament_has_no_powers_at_its_tables(hall, stake):
    maker, rival = await people(hall, 2)
    if stake == "clan":
        sides = [await found(maker), await found(rival, name="Owls")]
        tournament = await tournaments.create(maker, "arena", clans=sides, clan=sides[0])
    else:
        tournament, entrant = await tournaments.create(maker), maker
        if stake == "bot account":
            bot = await maker.ask("bot_token", name=fresh_name())
            entrant = await hall.dial(token=bot["token"])
        await tournaments.join(tournament, entrant)
    players, table = await seated(hall, tournament=tournament)
    await come(players, table)
    assert await role(maker, table) == (False, False)
    assert (await maker.refusal("end_table", table=table)).code == "forbidden"
