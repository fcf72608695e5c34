"""What a returning player is told that they have missed."""

from tests.features.turns.kit import ask_next, fall_asleep, relay_table


def counts(page):
    return [event["count"] for event in page["events"]]


async def test_a_new_device_gets_all_since_the_last_move_in_pages(hall, pair, monkeypatch):
    monkeypatch.setattr("wyrmhall.tables.recap.RECAP_ENTRIES", 3)
    ada, bo = pair
    table = await relay_table(pair)
    await ask_next(ada, table, 1)
    assert counts(await bo.ask("recap", table=table)) == [1]
    for seat in (1, 1, 1, 1, 0):
        await ask_next(bo, table, seat)
    await fall_asleep(hall, table, *pair)

    phone = await hall.dial(hall.nodes[1], token=ada.token)
    first = await phone.ask("recap", table=table)
    second = await phone.ask("recap", table=table, since=first["until"])
    assert (counts(first), counts(second)) == ([2, 3, 4], [5, 6])
    assert counts(await phone.ask("recap", table=table, until=first["since"] + 1)) == [2]
    assert counts(await phone.ask("recap", table=table, since=10**6)) == []
    assert counts(await bo.ask("recap", table=table)) == []
    assert counts(await bo.ask("recap", table=table, since=first["since"])) == [2, 3, 4]


async def test_a_spectator_gets_no_recap_to_look_past_the_delay_with(hall, pair):
    table = await relay_table(pair, delay_ms=60_000)
    assert (await (await hall.dial()).refusal("recap", table=table)).code == "not_seated"
