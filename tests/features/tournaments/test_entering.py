"""Who may enter, teams, and what becomes of an entry when its user changes."""

import asyncio

from tests.features.moderation.kit import TOKEN, Operator, bot_of
from tests.features.privacy.kit import tables_holding
from tests.features.tournaments.kit import (
    HYDRA,
    create,
    join,
    page,
    people,
    play_round,
    record,
    start,
    started,
)
from tests.support.accounts import PASSWORD, registered
from wyrmhall.clock import MINUTE_MS


async def refused(tournament, wire, **fields):
    return (await wire.refusal("tournament_join", tournament=tournament, **fields)).message


async def field(hall, tournament):
    """Each entrant's state and users."""
    stored = await record(hall, tournament)
    return [(each.state, stored.players[number]) for number, each in stored.entrants.items()]


def ids(*wires):
    return [wire.user["id"] for wire in wires]


async def test_a_code_is_taken_as_people_type_it_and_guesses_are_limited(hall):
    await hall.start(logins_per_hour=2)
    ada, bo, cy, di = await people(hall, 4)
    tournament = await create(ada, code="Owl's Nest-7")
    assert "needs its entry code" in await refused(tournament, bo)
    await join(tournament, bo, code=" \u200eowl\u2019s nest \u2013 7.")
    await join(tournament, cy, code="OWL'SNEST7")
    assert await join(tournament, bo, ada) == [1, 3], "an entrant or organiser needs no code"
    for _ in range(2):
        assert "not this tournament's" in await refused(tournament, di, code="owl")
    assert "the limit is" in await refused(tournament, di, code="owl's nest-7")


async def test_each_limit_on_entry_names_its_cause(hall):
    ada, bo, cy = await people(hall, 3, register=True)
    guest, bot = await hall.dial(), await bot_of(hall, bo, "Tin")
    for fields, wire, cause in [
        ({"admits": "people"}, bot, "people only"),
        ({"admits": "bots"}, bo, "bot accounts only"),
        ({"rated": True}, guest, "registered"),
        ({"max_rating": 9000}, guest, "registered"),
        ({"min_rating": 9000}, bo, "9000 or more"),
        ({"max_rating": 1}, bo, "1 or less"),
        ({"casters": [bo.user["name"]]}, bo, "a caster"),
        ({"casters": ids(bo)}, bot, "a caster"),
    ]:
        assert cause in await refused(await create(ada, **fields), wire)
    small = await create(ada, max_players=2)
    await join(small, bo, guest)
    assert "is full" in await refused(small, cy)
    await bo.ask("tournament_withdraw", tournament=small)
    await ada.ask("block", user=bo.user["id"])
    assert "does not admit" in await refused(small, bot)
    await join(small, cy)
    assert await field(hall, small) == [("active", ids(guest)), ("active", ids(cy))]
    assert cy.pushes("tournaments_changed")


async def test_requests_that_cross_on_real_nodes_neither_overfill_nor_double(nodes, dial):
    ada = await registered(dial, nodes[0])
    tabs = [ada, await dial(nodes[-1], token=ada.token)]
    made = await asyncio.gather(*(create(tab, max_players=3, key="k") for tab in tabs))
    (tournament,) = set(made)
    wires = [*tabs, *[await dial(nodes[number % len(nodes)]) for number in range(6)]]
    sent = [await wire.send("tournament_join", tournament=tournament) for wire in wires]
    replies = [await wire.reply(each) for wire, each in zip(wires, sent, strict=True)]
    entered = {
        (reply.get("entrant"), *ids(wire)) for reply, wire in zip(replies, wires, strict=True)
    }
    assert sorted(number for number, _ in entered if number) == [1, 2, 3]
    assert {reply.get("code") for reply in replies} == {None, "table_full"}


async def test_entry_closes_at_halfway_but_an_entrant_can_come_back(hall):
    tournament, _, players = await started(hall, 4, rounds=3)
    late, later = await people(hall, 2)
    (number,) = await join(tournament, late)
    entrant = (await record(hall, tournament)).entrants[number]
    assert (entrant.seed, entrant.first_round) == (5, 2)
    await players[3].ask("tournament_withdraw", tournament=tournament)
    await play_round(hall, players)
    assert "no more entries" in await refused(tournament, later)
    assert await join(tournament, players[3]) == [4]
    assert (await record(hall, tournament)).entrants[4].state == "active"


async def test_an_absence_that_cost_a_knockout_series_is_final(hall):
    tournament, _, players = await started(hall, 4, "knockout", break_ms=10 * MINUTE_MS)
    for wire in players[:3]:
        await wire.ask("ready", table=(await wire.push("matched"))["table"])
    await hall.advance(MINUTE_MS)
    await hall.tick(2)
    assert "knocked out" in await refused(tournament, players[3])


async def test_a_named_team_is_for_those_whom_its_captain_knows(hall):
    ada, captain, mate, stranger = await people(hall, 4, register=True)
    tournament = await create(ada, **HYDRA)
    await join(tournament, captain, team="Night Owls")
    assert "captain's friends" in await refused(tournament, stranger, team="night owls")
    party = await captain.ask("party_invite", user=mate.user["id"])
    await mate.ask("party_join", **party)
    await join(tournament, stranger, mate)
    assert await join(tournament, mate, mate, team=" NIGHT  owls") == [1, 1]
    assert await field(hall, tournament) == [
        ("active", ids(captain, mate)),
        ("incomplete", ids(stranger)),
    ]
    assert "no free place" in await refused(tournament, stranger, team="Night Owls")
    drop = {"tournament": tournament, "from_team": True}
    refusal = await mate.refusal("tournament_remove", user=captain.user["id"], **drop)
    assert "only a captain" in refusal.message
    for _ in range(2):
        await captain.ask("tournament_remove", user=mate.user["id"], **drop)
    assert await field(hall, tournament) == [
        ("incomplete", ids(wire)) for wire in (captain, stranger, mate)
    ]
    refusal = await ada.refusal("tournament_start", tournament=tournament)
    assert refusal.message == "it needs 2 full teams to start, and has 1"


async def test_late_players_are_teamed_as_they_come_and_a_gap_can_be_filled(hall):
    tournament, ada, _ = await started(hall, 4, rounds=4, **HYDRA)
    one, two, three = await people(hall, 3)
    number, same = await join(tournament, one, two)
    assert number == same
    entrant = (await record(hall, tournament)).entrants[number]
    assert (entrant.state, entrant.seed, entrant.first_round) == ("active", 3, 2)
    await ada.ask("tournament_remove", tournament=tournament, user=one.user["id"])
    assert (await field(hall, tournament))[-1] == ("incomplete", ids(two))
    assert "taken you out" in await refused(tournament, one)
    await join(tournament, three)
    assert (await field(hall, tournament))[-1] == ("active", ids(two, three))


async def test_banned_and_deleted_players_leave_and_a_deleted_organiser_s_words_go(hall):
    await hall.start(admin_token=TOKEN)
    tournament, ada, players = await started(hall, 4, register=True, description="Ring me")
    await play_round(hall, players)
    await ada.ask("tournament_announce", tournament=tournament, text="My secret")
    correction = {"round": 1, "board": 1, "places": [1, 1], "text": "My secret"}
    await ada.ask("tournament_correct", tournament=tournament, **correction)
    unstarted = await create(ada)
    await Operator(hall).post("ban-user", players[0].user["id"], reason="Rude")
    for wire in (players[1], ada):
        await wire.send("delete_account", password=PASSWORD)
        await wire.closed()
    await hall.tick()
    assert (await field(hall, tournament))[:2] == [
        ("withdrawn", ids(players[0])),
        ("withdrawn", []),
    ]
    shown = await page(hall, tournament)
    assert [note["kind"] for note in shown["notes"]] == ["corrected"]
    assert shown["description"] == ""
    assert not await tables_holding(hall, "My secret")
    assert (await page(hall, unstarted))["status"] == "cancelled"


async def test_a_guest_who_signs_in_keeps_one_entry_and_none_where_they_cast(hall):
    ada, heir = await people(hall, 2, register=True)
    guest = await hall.dial()
    alone, both, cast = await create(ada), await create(ada), await create(ada, casters=ids(heir))
    for tournament in (alone, both, cast):
        await join(tournament, guest)
    await join(both, heir)
    await heir.ask("carry_over", token=guest.token)
    assert await field(hall, alone) == await field(hall, both) == [("active", ids(heir))]
    assert await field(hall, cast) == []


async def clan_of(owner, name, *members):
    clan = (await owner.ask("clan_create", name=name, open=True))["clan"]
    for member in members:
        await member.ask("clan_join", clan=clan)
    return clan


async def test_a_clan_s_event_is_made_by_an_officer_and_left_with_the_clan(hall):
    owner, member, outsider = await people(hall, 3, register=True)
    clan = await clan_of(owner, "Owls", member)
    fields = {"name": "Cup", "format": "swiss", "clan": clan, **HYDRA}
    assert (await member.refusal("tournament_create", **fields)).code == "forbidden"
    tournament = await create(owner, clan=clan, members_only=True)
    assert "members of its clan" in await refused(tournament, outsider)
    await join(tournament, member)
    await member.ask("clan_leave", clan=clan)
    assert await field(hall, tournament) == []
    await owner.ask("clan_close", clan=clan)
    assert (await page(hall, tournament))["status"] == "cancelled"


async def test_a_removal_by_someone_whose_clan_is_in_the_battle_says_so(hall):
    owl, fox, umpire = await people(hall, 3, register=True)
    battle = await create(
        owl, "arena", clans=[await clan_of(owl, "Owls"), await clan_of(fox, "Foxes")]
    )
    plain = await create(umpire)
    for tournament, organiser in ((battle, owl), (plain, umpire)):
        await join(tournament, fox)
        await organiser.ask("tournament_remove", tournament=tournament, user=fox.user["id"])
        (note,) = (await page(hall, tournament))["notes"]
        assert ("by_player" in note) == (tournament == battle)


async def test_a_clan_match_s_line_ups_are_secret_and_lock_at_the_start(hall):
    owl, owlet, fox, cub, outsider = await people(hall, 5, register=True)
    clans = [await clan_of(owl, "Owls", owlet), await clan_of(fox, "Foxes", cub)]
    tournament = await create(owl, "clan_match", clans=clans, boards=1)
    assert "challenges Foxes" in (await fox.push("inbox_item"))["item"]["text"]
    assert "clans that meet" in await refused(tournament, outsider)
    await join(tournament, owl, owlet)
    assert "two clans" in (await owl.refusal("tournament_start", tournament=tournament)).message
    await join(tournament, fox, cub)

    async def line_up(wire, *entrants):
        sent = await wire.send("tournament_lineup", tournament=tournament, entrants=entrants)
        return (await wire.reply(sent)).get("code")

    assert await line_up(cub, 4) == "forbidden"
    assert await line_up(fox, 1) == "not_found"
    assert await line_up(fox, 3, 4) == "bad_request"
    assert await line_up(fox, 3) is await line_up(fox, 4) is await line_up(owl, 2) is None
    assert (await owl.ask("tournament_follow", tournament=tournament))["lineup"] == [2]
    assert [each["counted"] for each in (await page(hall, tournament))["clans"]] == [[], []]
    await start(hall, owl, tournament)
    assert await line_up(fox, 3) == "forbidden"
    assert [set(game.sides) for game in (await record(hall, tournament)).games] == [{2, 4}]
